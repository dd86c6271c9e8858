import { at, contentOf, fieldsOf, identifiersIn, listOf, type Identifier, type Node } from './parser';
import { hole } from './statements';

// Finds the tables and columns that a query names, and for each column the tables that it may belong to.

export interface Named extends Identifier {
  /** For a table, itself. For a column, its candidates by scope, the innermost first. */
  scopes: string[][];
  isColumn: boolean;
  path?: string[];
  writes: boolean;
}

/** Something that a query reads from. */
export interface Source {
  /** In lower case: its alias and its name. */
  names: string[];
  /** The tables whose columns it passes on. */
  tables: string[];
  /** It has columns that are not known here. */
  isOpaque: boolean;
}

export interface Scope {
  sources: Source[];
  /** Common table expressions. */
  defined?: Map<string, Source>;
  /** The names that the select list gives, which `ORDER BY` prefers to columns. */
  outputs?: Set<string>;
  outer?: Scope;
  /** What an unknown qualifier is taken for. A fragment's may be a table that is joined elsewhere. */
  isOpen?: boolean;
}

/** Deeper trees are chains of thousands of operators. */
const maxDepth = 400;
const lower = ({ name }: Identifier): string => name.toLowerCase();

export class QueryNames {
  readonly found: Named[] = [];
  /** Every source met, for the fragments that are added to this query at run time. */
  readonly sources: Source[] = [];
  private depth = 0;

  /** Reads any node: a statement, an expression, or a list of them. */
  visit(node: Node, scope: Scope): void {
    if (this.depth > maxDepth || !node || typeof node !== 'object') return;
    this.depth++;
    if (at(node, 'body') && 'with' in node) this.query(node, scope);
    else for (const [key, child] of fieldsOf(node)) this.visitField(key, child, scope);
    this.depth--;
  }

  private visitField(key: string, child: Node, scope: Scope): void {
    switch (key) {
      case 'Identifier':
      case 'CompoundIdentifier':
        return this.column(identifiersIn(child), scope);
      case 'CompoundFieldAccess': {
        const [root, [step, ...steps]] = [at(child, 'root'), listOf(at(child, 'access_chain'))];
        if (!at(root, 'Identifier') || !at(step, 'Dot')) return this.visit(root, scope);
        this.column(identifiersIn([root, step]), scope);
        return this.visit(
          steps.map((one) => at(one, 'Subscript')),
          scope,
        );
      }
      case 'Insert':
        return at(child, 'table') ? this.insert(child, scope) : this.assign(at(child, 'columns'), scope);
      case 'Update':
        return at(child, 'table') ? this.update(child, scope) : this.visit(child, scope);
      case 'Delete':
        return this.delete(child, scope);
      case 'Merge':
        return this.merge(child, scope);
      case 'Truncate':
        return listOf(at(child, 'table_names')).forEach((one) => this.table(at(one, 'name'), undefined, scope, true));
      case 'target':
        return this.assign(child, scope);
      case 'Using':
        for (const column of identifiersIn(child))
          for (const source of scope.sources) this.column([column], { sources: [source] });
        return;
      // The names of functions, types, parameters and collations, and of the table in `t.*`.
      case 'name':
      case 'data_type':
      case 'collation':
      case 'QualifiedWildcard':
      case 'span':
        return;
      default:
        return this.visit(child, scope);
    }
  }

  /** Gives the query as a source of others. */
  query(query: Node, outer: Scope): Source {
    const defined = new Map<string, Source>();
    const scope: Scope = { sources: [], defined, outer };
    for (const common of listOf(at(query, 'with', 'cte_tables'))) {
      const name = lower(identifiersIn(at(common, 'alias', 'name'))[0]);
      if (at(query, 'with', 'recursive')) defined.set(name, { names: [], tables: [], isOpaque: true });
      defined.set(name, this.query(at(common, 'query'), scope));
    }
    const select = at(query, 'body', 'Select');
    const inner = this.body(at(query, 'body'), scope);
    this.visit(at(query, 'order_by'), inner);
    const passesAll = listOf(at(select, 'projection')).some((one) => at(one, 'Wildcard'));
    const starred = listOf(at(select, 'projection')).flatMap((one) =>
      identifiersIn(at(one, 'QualifiedWildcard')).map(lower),
    );
    const passed = inner.sources.filter(({ names }) => passesAll || names.some((name) => starred.includes(name)));
    return { names: [], tables: passed.flatMap(({ tables }) => tables), isOpaque: true };
  }

  private body(body: Node, outer: Scope): Scope {
    // A long union nests to the left.
    for (let union; (union = at(body, 'SetOperation')); body = at(union, 'left')) {
      this.body(at(union, 'right'), outer);
      outer = { sources: [], outer };
    }
    const select = at(body, 'Select');
    if (!select) {
      this.visit(contentOf(body), outer);
      return { sources: [{ names: [], tables: [], isOpaque: true }] };
    }
    const scope = this.from(at(select, 'from'), { sources: [], outer });
    const aliases = listOf(at(select, 'projection')).flatMap((one) => identifiersIn(at(one, 'ExprWithAlias', 'alias')));
    for (const [key, child] of fieldsOf(select)) if (key !== 'from' && key !== 'into') this.visit(child, scope);
    return { ...scope, outputs: new Set(aliases.map(lower)) };
  }

  private from(list: Node, scope: Scope, writes = false): Scope {
    for (const item of listOf(list)) {
      this.relation(at(item, 'relation'), scope, writes);
      for (const join of listOf(at(item, 'joins'))) {
        this.relation(at(join, 'relation'), scope, false);
        this.visit(at(join, 'join_operator'), scope);
      }
    }
    return scope;
  }

  private relation(relation: Node, scope: Scope, writes: boolean): void {
    const content = contentOf(relation);
    const alias = identifiersIn(at(content, 'alias', 'name')).at(0);
    if (at(relation, 'Table') && !at(content, 'args')) return this.table(at(content, 'name'), alias, scope, writes);
    if (at(relation, 'NestedJoin')) return void this.from(at(content, 'table_with_joins'), scope);
    const derived = at(content, 'subquery') ? this.query(at(content, 'subquery'), scope) : undefined;
    if (!derived) this.visit(content, scope);
    scope.sources.push({ names: alias ? [lower(alias)] : [], tables: derived?.tables ?? [], isOpaque: true });
  }

  private table(name: Node, alias: Identifier | undefined, scope: Scope, writes: boolean): void {
    const parts = identifiersIn(name);
    const last = parts.at(-1);
    if (!last) return;
    const names = [lower(last), ...(alias ? [lower(alias)] : [])];
    let known: Source | undefined;
    for (let one: Scope | undefined = scope; one && !known; one = one.outer) known = one.defined?.get(lower(last));
    if (known || last.name.includes(hole))
      return void scope.sources.push({ names, tables: known?.tables ?? [], isOpaque: true });
    // JPQL joins a path, as in `join p.berths b`.
    const start = parts.length > 1 && alias ? this.sourceNamed(lower(parts[0]), scope)?.tables.at(0) : undefined;
    if (start) this.column(parts, scope);
    else this.found.push({ ...last, scopes: [[last.name]], isColumn: false, writes });
    const table = start ? [start, ...parts.slice(1).map((part) => part.name)].join('.') : last.name;
    const source = { names: names.reverse(), tables: [table], isOpaque: false };
    scope.sources.push(source);
    this.sources.push(source);
  }

  private sourceNamed(qualifier: string, scope: Scope | undefined): Source | undefined {
    if (!scope) return undefined;
    return (
      scope.sources.find(({ names }) => names[0] === qualifier) ??
      this.sourceNamed(qualifier, scope.outer) ??
      scope.sources.find(({ names }) => names.includes(qualifier))
    );
  }

  private column(parts: Identifier[], scope: Scope, writes = false): void {
    const [first] = parts;
    if (!first || parts.some(({ name }) => name.includes(hole))) return;
    const add = (column: Identifier, scopes: string[][], path?: string[]): void =>
      void this.found.push({ ...column, scopes, isColumn: true, path, writes });
    if (parts.length > 1) {
      const source = this.sourceNamed(lower(first), scope);
      const steps = parts.slice(1);
      if (source) {
        const pathTo = (i: number) => (i > 0 ? steps.slice(0, i).map(({ name }) => name) : undefined);
        return steps.forEach((step, i) => add(step, [source.tables], pathTo(i)));
      }
      if (parts.length > 2) return this.column(steps, scope, writes);
      for (let one: Scope | undefined = scope; one; one = one.outer) if (one.isOpen) add(steps[0], [[first.name]]);
      return;
    }
    if (scope.outputs?.has(lower(first))) return;
    const scopes: string[][] = [];
    for (let one: Scope | undefined = scope; one; one = one.outer) {
      // In JPQL a bare alias is the whole row.
      if (one.sources.some(({ names }) => names.length > 1 && names[0] === lower(first))) return;
      if (one.sources.length > 0) scopes.push([...new Set(one.sources.flatMap(({ tables }) => tables))]);
      if (one.sources.some(({ isOpaque }) => isOpaque)) break;
    }
    add(first, scopes);
  }

  /** The columns that are assigned belong to the first source, unless they are qualified. */
  private assign(target: Node, scope: Scope): void {
    const names = at(target, 'ColumnName') ? [target] : listOf(at(target, 'Tuple') ?? target);
    for (const parts of names.map(identifiersIn))
      this.column(parts, parts.length > 1 ? scope : { sources: scope.sources.slice(0, 1) }, true);
  }

  private insert(insert: Node, outer: Scope): void {
    const scope: Scope = { sources: [], outer };
    const alias = identifiersIn(at(insert, 'table_alias')).at(0);
    this.table(at(insert, 'table', 'TableName'), alias, scope, true);
    scope.sources.push(...scope.sources.map((source) => ({ ...source, names: ['excluded'] })));
    this.assign(at(insert, 'columns'), scope);
    this.visit(at(insert, 'source'), outer);
    for (const key of identifiersIn(at(insert, 'on', 'OnConflict', 'conflict_target', 'Columns', 'columns')))
      this.column([key], scope);
    this.visit(
      ['assignments', 'on', 'returning'].map((key) => at(insert, key)),
      scope,
    );
  }

  private update(update: Node, outer: Scope): void {
    const scope = this.from(at(update, 'table'), { sources: [], outer }, true);
    this.from(contentOf(at(update, 'from')), scope);
    this.visit(
      ['assignments', 'selection', 'returning', 'order_by'].map((key) => at(update, key)),
      scope,
    );
  }

  private delete(statement: Node, outer: Scope): void {
    const scope = this.from(contentOf(at(statement, 'from')), { sources: [], outer }, true);
    this.from(at(statement, 'using'), scope);
    this.visit(
      ['selection', 'returning', 'order_by'].map((key) => at(statement, key)),
      scope,
    );
  }

  private merge(merge: Node, outer: Scope): void {
    const scope: Scope = { sources: [], outer };
    this.relation(at(merge, 'table'), scope, true);
    this.relation(at(merge, 'source'), scope, false);
    this.visit([at(merge, 'on'), at(merge, 'clauses')], scope);
  }
}
