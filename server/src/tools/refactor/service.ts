/** Refactorings for the tools and the editor. The planner loads on first use, since it brings the grammars with it. */
import path from 'node:path';
import type { SymbolRef } from '../../graph/model';
import { possibleKeys } from '../../lookup/paths';
import { symbolPrint } from '../../memory/look-alikes';
import { InputError } from '../../protocol/input-error';
import type { Plan } from '../../refactor/plan';
import { obstacleTo } from '../../refactor/subjects';
import type { Codebase } from '../../resolve/codebase';

export { Refusal, type Edit, type FileChange, type Plan } from '../../refactor/plan';

/** Whether the action is worth offering. Planning may still refuse. */
export const mayMove = ({ graph }: Codebase, symbol: SymbolRef): boolean => obstacleTo(graph, symbol) === undefined;
export const mayInline = (codebase: Codebase, symbol: SymbolRef): boolean =>
  mayMove(codebase, symbol) && /^(?:function|constant|variable)$/.test(codebase.graph.kindOf(symbol));

/** `to` is absolute, `repo/path`, or relative to the symbol's repository. Throws `Refusal`. */
export async function planMove(codebase: Codebase, symbol: SymbolRef, to: string): Promise<Plan> {
  const plan = await (await import('../../refactor')).planMove(codebase, symbol, destinationOf(codebase, symbol, to));
  const { graph } = codebase;
  const printsOf = (id: string): string[] =>
    [...(graph.file(id.slice(0, id.lastIndexOf('#')))?.symbols ?? [])]
      .filter((one) => `${graph.idOf(one)}.`.startsWith(`${id}.`))
      .map((one) => symbolPrint(codebase, one).hash);
  return { ...plan, moves: plan.moves.map((move) => ({ ...move, prints: printsOf(move.from) })) };
}

/** Throws `Refusal`. */
export async function planInline(codebase: Codebase, symbol: SymbolRef): Promise<Plan> {
  return (await import('../../refactor')).planInline(codebase, symbol);
}

function destinationOf(codebase: Codebase, symbol: SymbolRef, to: string): string {
  const { repo, key: origin } = codebase.graph.fileOf(symbol);
  const [first, ...others] = possibleKeys(codebase, to);
  if (first === undefined || /(?:^|\/)\.git(?:\/|$)|\0/i.test(first))
    throw new InputError(`${to} is outside the open repositories.`);
  const { tree } = codebase.program;
  const written = path.posix.normalize(to.replaceAll('\\', '/')).replace(/\/$/, '');
  // A Python package often bears its repository's name, so `shop/a.py` may be `shop/shop/a.py`.
  const keys = path.isAbsolute(to) ? [first] : [`${repo}/${written}`, ...(first === written ? [first] : [])];
  const exists = (key: string): boolean => codebase.files.has(key) || tree.hasFolder(key);
  const key =
    [...keys, first, ...others].find(exists) ??
    keys.find((one) => tree.hasFolder(path.posix.dirname(one))) ??
    keys[keys.length - 1];
  const isFolder = tree.hasFolder(key) || path.posix.extname(key) === '';
  if (!isFolder) return key;
  if (origin.endsWith('.go')) return `${key}/${path.posix.basename(origin)}`;
  if (origin.endsWith('.py') && codebase.files.has(`${key}/__init__.py`)) return `${key}/__init__.py`;
  throw new InputError(`${to} is not a file's path. Give one such as ${written}/${path.posix.basename(origin)}.`);
}
