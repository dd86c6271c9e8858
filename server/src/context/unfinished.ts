import type { Decl } from '../facts/facts';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import type { LostMember } from './common-names';
import type { Declared } from './symbol-changes';

/** A place that a change has left behind. */
export interface Unfinished {
  type: 'stale-use' | 'arguments' | 'implementation' | 'migration';
  file: SourceFile;
  line: number;
  at: number;
  message: string;
  /** False where only a name ties it to the change. */
  isCertain: boolean;
  /** For a use of a name that is gone. */
  lost?: LostMember;
}

/** The symbol of a declaration in today's version of its file; -1 if it has none. */
export function symbolOf({ graph }: Pick<Codebase, 'graph'>, { key, decl }: Pick<Declared, 'key' | 'decl'>): SymbolRef {
  const file = graph.file(key);
  if (decl.kind === 'module') return file?.symbols.at(0) ?? -1;
  return (file && graph.declaredAt(file, decl.at).find((symbol) => graph.isListed(symbol))) ?? -1;
}

/** The name of the type that a member belongs to; empty at the top level. */
export const ownerNameOf = ({ parent }: Decl): string => (parent && parent.kind !== 'module' ? parent.name : '');
