import { existingPaths } from '../../lookup/paths';
import { looksLikeContract } from '../../memory/anchor-names';
import type { Surroundings, Target } from '../../memory/anchors';
import { InputError } from '../../protocol/input-error';
import { findSymbol } from '../shared/find-symbol';

/** The code that an anchor, as a person or an agent wrote it, stands for. */
export function targetOf({ codebase, sitesOf }: Surroundings, written: string): Target {
  const given = written.trim();
  if (sitesOf(given).length > 0) return { contract: given };
  const paths = existingPaths(codebase, given);
  const isPlainName = !/[/\\]/.test(given) && codebase.graph.named(given).length > 0;
  if (paths.length === 1 && !isPlainName) return { key: paths[0] };
  if (paths.length > 1 && !isPlainName) {
    throw new InputError(`Not stored: the anchor "${given}" may be any of ${paths.slice(0, 8).join(', ')}.`);
  }
  const found = findSymbol(codebase, given, 300);
  if (found.answer && looksLikeContract(given)) {
    throw new InputError(`Not stored: no contract has the id "${given}". The contracts tool lists them.`);
  }
  if (found.answer) throw new InputError(`Not stored: an anchor is unclear. ${found.answer.text}`);
  const { graph } = codebase;
  return graph.parentOf(found.symbol) < 0 ? { key: graph.fileOf(found.symbol).key } : { symbol: found.symbol };
}
