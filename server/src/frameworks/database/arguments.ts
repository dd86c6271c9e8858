import type { Expr } from '../../facts/facts';
import { snakeCase } from '../kit/spelling';
import type { Queries, Role } from './orm';
import { methodOf, positional, propertiesOf, valueOf, variableOf, wordAt, type Word } from './syntax';

// What the arguments of a query builder's method name. This needs no other file.

export interface NamedColumn {
  word: Word;
  /** What comes before it: relations, or an alias or a table. */
  path: string[];
  writes: boolean;
  /** The model that an option beside it names, in place of the query's own. */
  model?: Expr;
}

export interface Arguments {
  columns: NamedColumn[];
  /** The strings that are SQL. */
  fragments: Expr[];
}

/** Objects within objects. */
const maxDepth = 10;
/** Values read for one call, since variables let one object appear in many places. */
const maxValues = 2000;
const plainName = /^\w+(\.\w+)*$/;

/** Each argument with its role. Named arguments take the role of the next position. */
export function rolesOf(call: Expr, { methods, takesModel }: Queries): [Expr, Role][] {
  const listed = methods.get(methodOf(call)) ?? [];
  const [first] = call.args;
  const leadsWithModel =
    takesModel && first?.kind === 'name' && /^[A-Z][a-z]/.test(first.name) && !/^(source|join)$/.test(listed[0]);
  const roles: Role[] = leadsWithModel ? ['source', ...listed] : listed;
  const count = positional(call).length;
  return call.args.map((arg, i) => [arg, roles.at(arg.kind === 'keyword' ? count : i) ?? 'other']);
}

type Context = Omit<NamedColumn, 'word'> & { depth: number };

export class ArgumentReader implements Arguments {
  readonly columns: NamedColumn[] = [];
  readonly fragments: Expr[] = [];
  private budget = maxValues;

  constructor(private readonly queries: Queries) {}

  readCall(call: Expr): this {
    const roles = rolesOf(call, this.queries);
    for (const [arg, role] of roles) this.read(arg, role, roles.at(1)?.[1] === role);
    const callee = call.target;
    if (!callee || call.args.length === 0 || this.queries.methods.has(methodOf(call))) return this;
    const named = this.queries.dynamic?.exec(callee.name);
    for (const name of named ? snakeCase(named[1]).split('_and_') : [])
      this.columns.push({ word: wordAt(callee, name), path: [], writes: false });
    return this;
  }

  /** With `listsNames`, every item of a list is a name. Otherwise the first is, and the rest are values for it. */
  read(arg: Expr, role: Role, listsNames = true): this {
    const context = { path: [], writes: role === 'write', depth: 0 };
    if (role === 'options') this.keys(arg, context, 'options');
    else if (role === 'join' && /\b(join|on)\s/i.test(textIn(arg))) this.fragments.push(arg);
    else if (role === 'read' || role === 'write' || role === 'sql')
      this.names(arg, context, role === 'sql', listsNames);
    return this;
  }

  private names(arg: Expr, context: Context, takesSql: boolean, listsNames: boolean): void {
    if (context.depth > maxDepth || this.budget-- < 0) return;
    const deeper = { ...context, depth: context.depth + 1 };
    const isRaw = /^(raw|literal|sql|Expr)$/.test(methodOf(arg)) && arg.args.length > 0;
    const value = isRaw ? arg.args[0] : valueOf(arg);
    if (value.kind === 'string' && plainName.test(value.name))
      this.add({ ...wordAt(value, value.name), at: value.at + 1 }, context);
    else if (/[\s(=<>,]/.test(textIn(value)) && /[a-z]/i.test(textIn(value))) {
      if (takesSql || isRaw) this.fragments.push(value);
    } else if (value.kind === 'union') for (const one of value.args) this.names(one, deeper, takesSql, listsNames);
    else {
      const items = /^(literal|tuple|new)$/.test(value.kind) ? positional(value) : [];
      for (const [i, item] of items.entries())
        if (i === 0 || listsNames || item.kind !== 'string')
          this.names(item, deeper, takesSql, listsNames && item.kind === 'string');
      this.keys(value, context, context.depth === 0 && context.writes ? 'columns' : 'both');
    }
  }

  private keys(arg: Expr, outer: Context, are: 'options' | 'columns' | 'both'): void {
    if (outer.depth > maxDepth || this.budget-- < 0) return;
    const value = valueOf(arg);
    const properties = propertiesOf(value);
    const model = properties.find(({ name, value }) => name === 'model' && /^[A-Z]/.test(value?.name ?? ''))?.value;
    const context = { ...outer, depth: outer.depth + 1, ...(model && outer.depth > 0 && { model, path: [] }) };
    for (const part of partsOf(value)) this.keys(part, context, are);
    for (const { value: inner, ...key } of [...properties, ...assignedTo(arg)]) {
      const option = are === 'columns' ? undefined : this.queries.options?.get(key.name);
      // Sequelize's operators are computed keys.
      if (inner && (key.name.startsWith('[') || (option && (are === 'options' || holdsMore(inner))))) {
        const writes = option ? option === 'write' : context.writes;
        if (writes)
          for (const one of [inner, ...positional(valueOf(inner))]) this.keys(one, { ...context, writes }, 'columns');
        else this.names(inner, { ...context, writes }, false, true);
      } else if (are !== 'options' && plainName.test(key.name)) {
        this.add(key, context);
        const within = { ...context, path: [...context.path, key.name] };
        if (inner && inner.kind !== 'string') this.keys(inner, within, 'both');
      }
    }
  }

  private add({ name, ...place }: Word, { path, writes, model }: Context): void {
    const steps = name.split('.');
    const last = steps.pop() ?? '';
    const word = { ...place, name: last, at: place.at + name.length - last.length };
    this.columns.push({ word, path: [...path, ...steps], writes, model });
  }
}

const holdsMore = (expr: Expr): boolean => propertiesOf(expr).length > 0 || positional(valueOf(expr)).length > 0;

/** The literal text of a string, a template or a concatenation. */
function textIn(expr: Expr, depth = 0): string {
  if (expr.kind === 'string') return expr.name;
  const joins = expr.kind === 'template' || (expr.kind === 'operator' && expr.name === '+');
  return joins && depth < maxDepth ? expr.args.map((part) => textIn(part, depth + 1)).join('') : '';
}

/** The objects that are spread into one, or of which it is one. */
function partsOf({ kind, decl, args, target }: Expr): readonly Expr[] {
  if (kind === 'decl' && decl?.kind === 'object') return decl.bases.flatMap((base) => base.target ?? []);
  if (kind === 'spread' && target) return [target];
  return kind === 'union' || kind === 'operator' ? args : [];
}

/** The properties that a local object is given after it is made, as by `where.id = id`. */
function assignedTo(name: Expr) {
  const local = variableOf(name);
  if (!local || !name.decl) return [];
  const { exprs } = name.owner.file;
  const found = [];
  for (let i = name.index - 1; i >= 0 && i > name.index - maxValues && exprs[i].at > local.start - maxValues; i--) {
    const { kind, target, args } = exprs[i];
    if (kind === 'assign' && target?.kind === 'member' && target.target?.decl === local)
      found.push({ ...wordAt(target, target.name), value: args.at(0) });
  }
  return found;
}
