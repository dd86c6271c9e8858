import { Flag, has, isCallable, isClassLike, parametersOf, type Decl } from '../facts/facts';
import { sameType, substitute, type Member, type Type } from '../languages/kit/types';
import { basesOf } from './ancestry';
import type { Evaluator } from './evaluator';
import { parameterType } from './overloads';

/** The types whose members a holder's members may override: its bases, or what an object literal is written to fit. */
export function overriddenTypes(ev: Evaluator, holder: Decl): Type[] {
  if (ev.languageOf(holder.file).embeds) return [];
  if (holder.kind !== 'object')
    return isClassLike(holder.kind) || holder.kind === 'extension' ? basesOf(ev, holder) : [];
  const hasMethods = holder.children.some(({ kind }) => isCallable(kind));
  return hasMethods && holder.expr ? [ev.expectedType(holder.expr)] : [];
}

export const canOverride = (decl: Decl): boolean =>
  (decl.kind === 'method' || decl.kind === 'function' || decl.kind === 'field') &&
  !has(decl, Flag.Hidden | Flag.Static | Flag.Local);

/** The nearest member of a base that this one overrides or implements. */
export function overriddenIn(ev: Evaluator, base: Type, member: Decl): Decl | undefined {
  const { overloads } = ev.languageOf(member.file);
  if (overloads && member.kind === 'field') return undefined;
  const candidates = ev.memberOf(base, member.name, isCallable(member.kind) ? 'call' : 'value')?.members ?? [];
  const isOverridable = ({ decl }: Member): boolean =>
    decl !== member && canOverride(decl) && !(overloads && has(decl, Flag.Private));
  const visible = candidates.filter(isOverridable);
  if (!overloads)
    return (visible.find(({ decl }) => has(decl, Flag.Setter) === has(member, Flag.Setter)) ?? visible.at(0))?.decl;
  return visible.find((candidate) => hasSameParameters(ev, member, candidate))?.decl;
}

function hasSameParameters(ev: Evaluator, method: Decl, inherited: Member): boolean {
  const [own, theirs] = [parametersOf(method), parametersOf(inherited.decl)];
  const isOpen = (type: Type): boolean =>
    type.is === 'unknown' || (type.is === 'variable' && type.decl.parent !== method.parent);
  const matches = (parameter: Decl, i: number): boolean => {
    const [a, b] = [parameterType(ev, parameter), substitute(parameterType(ev, theirs[i]), inherited.env)];
    return (
      isOpen(a) ||
      isOpen(b) ||
      (a.is === 'instance' && b.is === 'instance'
        ? a.decl === b.decl
        : a.is === 'function'
          ? b.is === a.is
          : sameType(a, b))
    );
  };
  return own.length === theirs.length && own.every(matches);
}
