import path from 'node:path';
import { existingPaths, possibleKeys } from '../../lookup/paths';
import type { Surroundings, Target } from '../../memory/anchors';
import { InputError } from '../../protocol/input-error';
import type { NoteAnchor } from '../../protocol/tools/memory';
import type { Codebase } from '../../resolve/codebase';
import { findSymbol } from '../shared/find-symbol';

export const looksLikeContract = (given: string): boolean => /^(?:http|grpc|graphql|topic|ws|env)::/.test(given.trim());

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

/** The target of the one anchor that a name stands for: its present or former target, or the end of either. The code may be gone. */
export function anchorNamed(codebase: Codebase, anchors: NoteAnchor[], written: string): string {
  const given = written.trim();
  const name = (path.isAbsolute(given) ? possibleKeys(codebase, given)[0] : undefined) ?? given.replace(/\/$/, '');
  const targetsWhere = (test: (spelling: string) => boolean): string[] => [
    ...new Set(anchors.filter(({ target, was = target }) => test(target) || test(was)).map(({ target }) => target)),
  ];
  const exact = targetsWhere((spelling) => spelling === name);
  const found =
    exact.length > 0 ? exact : targetsWhere((spelling) => [...'/#.'].some((mark) => spelling.endsWith(mark + name)));
  if (found.length === 1) return found[0];
  const all = targetsWhere(() => true).join(', ') || 'none';
  throw new InputError(
    `"${given}" is ${found.length > 1 ? 'more than one' : 'none'} of this memory's anchors: ${all}.`,
  );
}
