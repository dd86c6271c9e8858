import { Flag, has, lastName, type Decl } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { union, type Type } from '../../languages/kit/types';

/** What a fixture or a dependency hands over: the result of calling it, awaited, or what it yields. */
export function providedBy(provider: Type, user: Decl, ev: Evaluation): Type | undefined {
  const language = ev.languageOf(user.file);
  const decl = provider.is === 'function' ? provider.overloads[0].decl : undefined;
  const yields = decl?.type
    ? []
    : (decl?.values.filter(({ kind, name }) => kind === 'literal' && name === 'Iterator') ?? []);
  let type = yields.length > 0 ? union(yields.map(({ args }) => ev.typeOf(args[0]))) : ev.resultOf(provider);
  if (decl && has(decl, Flag.Async) && yields.length === 0) type = ev.awaited(type, language);
  if (/(Iterator|Generator|Iterable)$/.test(lastName(decl?.type))) type = ev.elementOf(type, language);
  return type.is === 'unknown' || type.is === 'null' ? undefined : type;
}
