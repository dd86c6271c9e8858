import { Flag, has, isCallable, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { union, unknown, type Type } from '../../languages/kit/types';
import { isTestPath } from '../../workspace/file-roles';
import type { ProvidedEdge, Provider } from './framework';
import { objectBehind } from './options';
import { register, registered } from './registrations';
import { functionIn } from './wrappers';

export interface ContextTable {
  registry: string;
  /** What a file provides, each under a key: a string, or the name of a token. */
  provided(facts: FileFacts): Iterable<[key: Expr, value: Expr]>;
  /** The key that an expression asks for. */
  asked(expr: Expr, ev: Evaluation): Expr | undefined;
}

const keyOf = (key: Expr): string => (key.kind === 'string' ? `'${key.name}'` : lastName(key));
const tokenOf = (key: Expr | undefined, ev: Evaluation): Decl | undefined =>
  key && ev.resolve(key)?.members.at(0)?.decl;

/** Asking for a key gives what is provided under it. If the key declares a type, the provided functions implement that. */
export function contexts({ registry, provided, asked }: ContextTable): Provider {
  function valuesFor(expr: Expr, ev: Evaluation): Expr[] {
    const key = asked(expr, ev);
    const token = tokenOf(key, ev);
    if (!key || (key.kind !== 'string' && !token)) return [];
    const { path } = expr.owner.file;
    const values = registered(registry, keyOf(key), ev)
      .filter(({ subject, value }) => (token ? tokenOf(subject, ev) === token : inOneRepo(value.owner.file.path, path)))
      .map(({ value }) => value)
      .filter(({ owner: { file } }) => file.path === path || !isTestPath(file.path));
    return token ? values : nearest(values, path, ({ owner }) => owner.file.path);
  }
  return {
    declare(facts) {
      for (const [key, value] of [...provided(facts)]) register(registry, keyOf(key), value, key);
    },
    typeOf(expr, ev) {
      const values = valuesFor(expr, ev);
      return values.length > 0 ? union(values.map((value) => ev.typeOf(value))) : undefined;
    },
    wrapped(call, ev) {
      const values = valuesFor(call, ev);
      return values.length === 1 ? functionIn(values[0], ev) : undefined;
    },
    *edges({ decls: [module] }, ev) {
      for (const { kind, name, type: key, values } of module.children) {
        if (kind !== 'registration' || !name.startsWith(`${registry} `) || !key) continue;
        const token = ev.typeOf(key);
        const [declared = unknown] = token.is === 'instance' ? token.env.values() : [];
        yield* implementations(objectBehind(values[0].flow), declared, ev);
      }
    },
  };
}

function* implementations(object: Decl | undefined, declared: Type, ev: Evaluation): Iterable<ProvidedEdge> {
  // Where the object is known to be of that type, its own methods already have these edges.
  const isTyped = object?.expr && ev.expectedType(object.expr).is !== 'unknown';
  for (const member of object?.children ?? []) {
    const to = isTyped && isCallable(member.kind) ? undefined : ev.memberOf(declared, member.name)?.members.at(0)?.decl;
    const type = to ? ev.typeOfDecl(member) : unknown;
    const own = type.is === 'function' ? type.overloads[0].decl : undefined;
    if (to && own?.file === member.file && own !== to && !has(own, Flag.Hidden))
      yield { kind: 'overrides', site: { name: own.name, line: own.line, at: own.at, owner: own }, to };
  }
}
