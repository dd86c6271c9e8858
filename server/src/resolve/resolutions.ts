import { Flag, has, isCallable, isClassLike, type Decl } from '../facts/facts';
import type { Namespace } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import {
  resolution,
  resolvedToType,
  noEnv,
  unknown,
  type Env,
  type Resolution,
  type Member,
} from '../languages/kit/types';
import type { Evaluator } from './evaluator';

export const isTypeDecl = ({ kind }: Decl): boolean => isClassLike(kind) || kind === 'type' || kind === 'typeParameter';
export const isVariable = ({ kind }: Decl): boolean => kind === 'variable' || kind === 'constant' || kind === 'field';
export const isOnlyType = ({ kind }: Decl): boolean => kind === 'interface' || kind === 'type';

function fits(decl: Decl, namespace: Namespace, language: Language): boolean {
  const { kind } = decl;
  if (kind === 'extension' || (kind === 'constructor' && decl.name === decl.parent?.name)) return false;
  if (namespace === 'type')
    return (
      isTypeDecl(decl) ||
      kind === 'namespace' ||
      kind === 'module' ||
      kind === 'macro' ||
      (language.structuralTypes === true && decl.parent?.kind === 'enum')
    );
  if (namespace === 'any' || !language.callsSkipVariables) return true;
  return namespace === 'call' ? !isVariable(decl) : !isCallable(kind) || has(decl, Flag.Getter | Flag.Setter);
}

/** Those of a name's declarations that it can mean in this namespace, with imports followed. */
export function resolutionOf(
  ev: Evaluator,
  decls: readonly Decl[],
  namespace: Namespace,
  env: Env = noEnv,
): Resolution | undefined {
  if (decls.length === 0) return undefined;
  const language = ev.languageOf(decls[0].file);
  let members: Member[] = [];
  let other: Resolution | undefined;
  for (const decl of decls) {
    if (decl.kind !== 'import' && decl.kind !== 'export') {
      if (fits(decl, namespace, language)) members.push({ decl, env });
      continue;
    }
    const imported = ev.importedBy(decl);
    if (imported && imported.members.length > 0) {
      for (const member of imported.members) if (fits(member.decl, namespace, language)) members.push(member);
    } else if (imported) other ??= imported.assumed ? { ...imported, assumed: false } : imported;
    // An import that leads nowhere still hides what lies further out, unless it is being followed right now.
    else if (!ev.isFollowing(decl)) other ??= resolvedToType(unknown);
  }
  if (
    members.length > 1 &&
    (namespace === 'value' || namespace === 'call') &&
    !members.every(({ decl }) => isOnlyType(decl))
  ) {
    members = members.filter(({ decl }) => !isOnlyType(decl));
  }
  // One branch imports the name from outside, and another defines it.
  if (members.length > 0 && other?.type?.is === 'external') ev.markInferred();
  return members.length > 0 ? resolution(members) : other;
}
