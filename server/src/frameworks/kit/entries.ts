import { childrenNamed, enclosing, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { groupBy } from '../../protocol/group-by';
import type { Variable } from './renderings';

// The entries of a map with string keys, as far as the code of one function shows them.

const maxSteps = 4;
const merges = /^(dict|array_merge|merge)$/;
const setters = /^(Set|ViewData|setdefault)$/;
const updatesByFunction = new WeakMap<Decl, Map<string, Expr[]>>();

const functionAround = (decl: Decl): Decl => enclosing(decl, ({ kind }) => isCallable(kind)) ?? decl.file.decls[0];
const subjectOf = ({ kind, target }: Expr): Expr | undefined =>
  (kind === 'assign' && target?.kind === 'index') ||
  (kind === 'call' && (target?.name === 'update' || setters.test(target?.name ?? '')))
    ? target?.target
    : undefined;

/** What `map[key] = value`, `map.Set(key, value)` and `map.update(more)` add to a variable. */
export function addedEntriesOf({ name, owner }: Pick<Expr, 'name' | 'owner'>, step = 0): Variable[] {
  const [module] = owner.file.decls;
  const keyOf = (holder: Decl, variable = ''): string => `${functionAround(holder).index} ${variable}`;
  let updates = updatesByFunction.get(module);
  if (!updates) {
    const all = owner.file.exprs.filter((expr) => subjectOf(expr)?.kind === 'name');
    updatesByFunction.set(module, (updates = groupBy(all, (expr) => keyOf(expr.owner, subjectOf(expr)?.name))));
  }
  return (updates.get(keyOf(owner, name)) ?? []).flatMap(({ kind, target, args }) => {
    if (target?.name === 'update') return args.flatMap((more) => entriesOf(more, step + 1));
    const [key, value] = kind === 'assign' ? [target?.args.at(0), args.at(0)] : [args.at(0), args.at(1)];
    return key?.kind === 'string' && value ? { name: key.name, value } : [];
  });
}

/** A keyword argument is one entry. */
export function entriesOf(map: Expr | undefined, step = 0): Variable[] {
  if (!map || step > maxSteps) return [];
  const { kind, name, target, args, decl, owner } = map;
  const within = (parts: readonly Expr[]): Variable[] => parts.flatMap((part) => entriesOf(part, step + 1));
  if (kind === 'keyword') return target && name ? [{ name, value: target }] : [];
  if (kind === 'decl' && decl?.kind === 'object')
    return decl.children.flatMap((field) => field.values.slice(0, 1).map((value) => ({ name: field.name, value })));
  if (kind === 'literal' || kind === 'new') return within(args.filter((part) => /^(keyword|spread)$/.test(part.kind)));
  if (kind === 'spread') return entriesOf(target, step + 1);
  if (kind === 'union' || kind === 'operator' || (kind === 'call' && merges.test(lastName(target))))
    return within(args);
  if (kind === 'name') return [...within(decl?.values ?? []), ...addedEntriesOf(map, step)];
  if (kind !== 'call' || target?.name !== 'compact') return [];
  return args
    .flatMap((part) => (part.kind === 'literal' ? part.args : part))
    .flatMap((key) => childrenNamed(functionAround(owner), `$${key.name}`).map((value) => ({ name: key.name, value })));
}

export const keywordOf = ({ args }: Expr, ...names: string[]): Expr | undefined =>
  args.find(({ kind, name }) => kind === 'keyword' && names.includes(name))?.target;

export const stringOf = (expr: Expr | undefined): string | undefined =>
  expr?.kind === 'string' ? expr.name : undefined;
