/** Keeps a refactoring out of packs, and names the uses there that it must leave. */
import type { Edge, SymbolRef } from '../../graph/model';
import { repoOf } from '../../languages/kit/paths';
import { Refusal, type Plan } from '../../refactor/plan';
import type { Codebase } from '../../resolve/codebase';
import { packOf } from '../../workspace/repositories';
import { plural, someOf } from '../shared/answer-writer';

export function assertWritable({ repositories }: Codebase, key: string, line = 1): void {
  if (packOf(repositories, repoOf(key)))
    throw new Refusal(key, line, `${repoOf(key)} is a read-only pack; track a checkout of it to change its code`);
}

/** `isAffected` says which uses the plan would change in a checkout. */
export async function outsidePacks(
  codebase: Codebase,
  symbol: SymbolRef,
  planning: () => Promise<Plan>,
  isAffected: (use: Edge) => boolean = () => true,
): Promise<Plan> {
  const { graph, files } = codebase;
  assertWritable(codebase, graph.fileOf(symbol).key, graph.info(symbol).line);
  const plan = await planning();
  for (const { key } of plan.files) assertWritable(codebase, key);
  const uses = [symbol, ...plan.moves.flatMap(({ from }) => graph.byId(from) ?? [])]
    .flatMap((one) => graph.edgesTo(one))
    .filter((use) => files.get(use.file.key)?.isPacked && isAffected(use));
  const places = new Map(uses.map(({ file: { key }, line }) => [`${key}:${line}`, { key, line }]));
  if (places.size === 0) return plan;
  const warning = `Warning: read-only packs use it on ${plural(places.size, 'line')}, which cannot be changed and may break: ${someOf([...places.keys()])}.`;
  return { ...plan, notes: [warning, ...plan.notes], inPacks: [...places.values()] };
}
