import path from 'node:path';
import { possibleKeys } from '../lookup/paths';
import { InputError } from '../protocol/input-error';
import type { NoteAnchor } from '../protocol/tools/memory';
import type { Codebase } from '../resolve/codebase';

export const looksLikeContract = (given: string): boolean => /^(?:http|grpc|graphql|topic|ws|env)::/.test(given.trim());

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
