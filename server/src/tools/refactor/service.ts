/** Refactorings for the tools and the editor. The planner loads on first use, since it brings the grammars with it. */
import type { Engine } from '../../engine/engine';
import { isCall, type Edge, type SymbolRef } from '../../graph/model';
import { symbolPrint } from '../../memory/look-alikes';
import { destinationOf } from '../../refactor/destination';
import type { Plan } from '../../refactor/plan';
import type { Codebase } from '../../resolve/codebase';
import { contractWarnings } from './contracts';
import { assertWritable, outsidePacks } from './packs';

export { needsLiteral, Refusal, type Edit, type FileChange, type Plan } from '../../refactor/plan';

/** `to` is absolute, `repo/path`, or relative to the symbol's repository. Throws `Refusal`. */
export async function planMove(codebase: Codebase, symbol: SymbolRef, to: string): Promise<Plan> {
  const { planMove } = await import('../../refactor');
  const plan = await outsidePacks(codebase, symbol, () => {
    const destination = destinationOf(codebase, symbol, to);
    assertWritable(codebase, destination);
    return planMove(codebase, symbol, destination);
  });
  return withPrints(codebase, plan);
}

/** Throws `Refusal`. */
export async function planInline(codebase: Codebase, symbol: SymbolRef, allowsLiteral = false): Promise<Plan> {
  const { planInline } = await import('../../refactor');
  return outsidePacks(codebase, symbol, () => planInline(codebase, symbol, allowsLiteral));
}

/** With `parameter`, it is that parameter of the symbol that is renamed. Throws `Refusal`. */
export async function planRename(engine: Engine, symbol: SymbolRef, to: string, parameter?: string): Promise<Plan> {
  const { planRename } = await import('../../refactor/rename');
  // Only in Python can a call name a parameter.
  const isAffected = (use: Edge): boolean =>
    parameter === undefined ? use.name === engine.graph.nameOf(symbol) : isCall(use) && use.file.language === 'python';
  const plan = await outsidePacks(engine, symbol, () => planRename(engine, symbol, to, parameter), isAffected);
  const warnings = contractWarnings(engine, plan, parameter ?? engine.graph.nameOf(symbol));
  return withPrints(engine, { ...plan, notes: [...warnings, ...plan.notes] });
}

function withPrints(codebase: Codebase, plan: Plan): Plan {
  const { graph } = codebase;
  const printsOf = (id: string): string[] =>
    [...(graph.file(id.slice(0, id.lastIndexOf('#')))?.symbols ?? [])]
      .filter((one) => `${graph.idOf(one)}.`.startsWith(`${id}.`))
      .map((one) => symbolPrint(codebase, one).hash);
  return { ...plan, moves: plan.moves.map((move) => ({ ...move, prints: printsOf(move.from) })) };
}
