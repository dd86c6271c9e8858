import type { Decl, FileFacts } from '../facts/facts';
import type { DependencyLog, DependencySet } from './dependency-log';

/** A query nested deeper than this gets its fallback value, which keeps the evaluator within the stack. */
const maxDepth = 120;
/** Queries executed under one outermost query. This bounds the time that one site can take. */
const maxSteps = 20_000;
/** The `cycleHead` of a result that is part of no cycle. Infinity would cost each entry a boxed number. */
const settled = maxDepth + 1;

/** Whether a result depends on inference, or the first framework whose convention it depends on. */
type Inference = boolean | string;

interface Entry<Value> {
  value: Value;
  inference: Inference;
  /** The depth of the outermost query in progress that the value depends on, or `settled`. */
  cycleHead: number;
  /** It met a cycle or a limit, so it depends on which query was the outermost. */
  isContextDependent: boolean;
  /** How deeply the queries under it nest. */
  height: number;
  dependencies: DependencySet | undefined;
}

export interface Table<Key, Value> {
  get(key: Key): Entry<Value> | undefined;
  set(key: Key, entry: Entry<Value>): unknown;
  delete(key: Key): unknown;
}

/** For the declarations or the expressions of one file, where it is several times faster than a map. */
class IndexedTable<Key extends { index: number }, Value> implements Table<Key, Value> {
  private readonly entries: (Entry<Value> | undefined)[];

  constructor(size: number) {
    this.entries = new Array<Entry<Value> | undefined>(size);
  }

  get({ index }: Key): Entry<Value> | undefined {
    return this.entries[index];
  }

  set({ index }: Key, entry: Entry<Value> | undefined): void {
    this.entries[index] = entry;
  }

  delete(key: Key): void {
    this.set(key, undefined);
  }
}

/** One kind of query, with its results for the current file and those that all files share. */
export class Query<Key, Value, Context> {
  own: Table<Key, Value> | undefined = undefined;
  readonly shared: Table<Key, Value> = new Map();

  constructor(
    readonly compute: (context: Context, key: Key) => Value,
    readonly fallback: Value,
  ) {}
}

/**
 * Memoises queries, each result with its confidence. A query that depends on itself gets its fallback value there, and
 * the results that used that value are dropped when the query finishes.
 *
 * A query about another file runs as if there were no current file, so its result can be shared with later files. A
 * context-dependent result is dropped with the current file. A file's edges therefore do not depend on the order of files.
 */
export class QueryCache<Context> {
  /** A shared query is running. */
  isSharing = false;
  /** How many shared queries were executed. */
  sharedCount = 0;
  private currentFile: FileFacts | undefined;
  /** Whether the running query has used inference so far. */
  private inference: Inference = false;
  private depth = 0;
  private steps = 0;
  private cycleHead = settled;
  private isContextDependent = false;
  private height = 0;
  private readonly provisional: [Table<unknown, unknown>, unknown][] = [];
  private readonly contextDependent: [Table<unknown, unknown>, unknown][] = [];
  private readonly asked: { own: unknown }[] = [];
  /** Alternating holders and names. A shared query sees only the searches that it began. */
  private readonly searches: (Decl | string)[] = [];
  private firstSearch = 0;

  constructor(
    private readonly context: Context,
    private readonly log: DependencyLog,
  ) {}

  /** Drops the results that hold only for the previous file. */
  setCurrentFile(currentFile: FileFacts | undefined): void {
    this.currentFile = currentFile;
    for (const query of this.asked.splice(0)) query.own = undefined;
    for (const [table, key] of this.contextDependent.splice(0)) table.delete(key);
  }

  /** Whether a result about this file is kept for the current file alone. */
  isOwn(file: FileFacts | undefined): boolean {
    return file !== undefined && file === this.currentFile && !this.isSharing;
  }

  /** Asks about one of a file's declarations or expressions, of which it has `count`. */
  about<Key extends { index: number }, Value>(
    query: Query<Key, Value, Context>,
    key: Key,
    file: FileFacts,
    count: number,
  ): Value {
    if (!this.isOwn(file)) return this.shared(query, key);
    return this.own(query, query.own ?? this.begin(query, new IndexedTable(count)), key);
  }

  /** Asks about any other key, which may involve the current file. */
  ask<Key, Value>(query: Query<Key, Value, Context>, key: Key): Value {
    if (this.isSharing) return this.shared(query, key);
    return this.own(query, query.own ?? this.begin(query, new Map()), key);
  }

  /** Asks about a key that does not involve the current file. */
  shared<Key, Value>(query: Query<Key, Value, Context>, key: Key): Value {
    let entry = query.shared.get(key);
    // If the limits would cut this query short here, an earlier file's whole result must not be used either.
    if (!entry || (!entry.isContextDependent && !this.hasRoomFor(entry.height))) {
      if (!this.hasRoomFor(1)) return this.refuse(query);
      entry = this.executeShared(query, key);
    }
    if (entry.dependencies) this.log.addSet(entry.dependencies);
    if (entry.isContextDependent) this.isContextDependent = true;
    if (entry.height > this.height) this.height = entry.height;
    return this.use(entry);
  }

  isInProgress<Key, Value>(query: Query<Key, Value, Context>, key: Key, file: FileFacts): boolean {
    const table = this.isOwn(file) ? query.own : query.shared;
    return (table?.get(key)?.cycleHead ?? settled) !== settled;
  }

  /** Whether queries that nest this deeply can still run. */
  hasRoomFor(height: number): boolean {
    if (this.depth === 0) this.steps = 0;
    return this.depth + height <= maxDepth && this.steps + height <= maxSteps;
  }

  /** The running query depends on more than its key, so later files must run it again. */
  markContextDependent(): void {
    this.isContextDependent = true;
  }

  /** The running query's result depends on an inferred type or a convention. */
  markInferred(inference: true | string = true): void {
    if (typeof this.inference !== 'string') this.inference = inference;
  }

  /** Runs queries and returns their value with its confidence, which does not affect the query around them. */
  withConfidence<Value>(compute: () => Value): { value: Value; confidence: 'exact' | 'inferred'; framework?: string } {
    const outer = this.inference;
    this.inference = false;
    const value = compute();
    const inference = this.inference as Inference;
    this.inference = outer;
    return {
      value,
      confidence: inference ? 'inferred' : 'exact',
      framework: typeof inference === 'string' ? inference : undefined,
    };
  }

  /** For queries whose inference does not make the running query less certain. */
  ignoringInference<Value>(compute: () => Value): Value {
    return this.withConfidence(compute).value;
  }

  /** Modules may import each other's wildcards, so each is entered once for a name. */
  search<Result>(holder: Decl, name: string, search: () => Result): Result {
    this.searches.push(holder, name);
    const result = search();
    this.searches.length -= 2;
    return result;
  }

  isSearching(holder: Decl, name: string): boolean {
    for (let i = this.searches.length - 2; i >= this.firstSearch; i -= 2)
      if (this.searches[i] === holder) return this.searches[i + 1] === name;
    return false;
  }

  private begin<Key, Value>(query: Query<Key, Value, Context>, table: Table<Key, Value>): Table<Key, Value> {
    this.asked.push(query);
    return (query.own = table);
  }

  private refuse<Value>({ fallback }: { fallback: Value }): Value {
    this.isContextDependent = true;
    return fallback;
  }

  private own<Key, Value>(query: Query<Key, Value, Context>, table: Table<Key, Value>, key: Key): Value {
    const entry = table.get(key);
    if (entry) return this.use(entry);
    return this.hasRoomFor(1) ? this.use(this.execute(query, table, key)) : this.refuse(query);
  }

  private use<Value>(entry: Entry<Value>): Value {
    if (entry.inference) this.markInferred(entry.inference);
    if (entry.cycleHead < this.cycleHead) this.cycleHead = entry.cycleHead;
    return entry.value;
  }

  private executeShared<Key, Value>(query: Query<Key, Value, Context>, key: Key): Entry<Value> {
    const { isSharing, isContextDependent, height, steps, firstSearch } = this;
    const logged = this.log.length;
    this.isSharing = true;
    this.isContextDependent = false;
    this.height = 0;
    this.firstSearch = this.searches.length;
    const entry = this.execute(query, query.shared, key);
    entry.isContextDependent = this.isContextDependent;
    entry.height = this.height + 1;
    entry.dependencies = this.log.cut(logged);
    this.sharedCount++;
    // A later file finds the result cached, so its steps must not count against this file either.
    if (!entry.isContextDependent) this.steps = steps;
    else this.contextDependent.push([query.shared, key]);
    this.isSharing = isSharing;
    this.isContextDependent = isContextDependent;
    this.height = height;
    this.firstSearch = firstSearch;
    return entry;
  }

  private execute<Key, Value>(query: Query<Key, Value, Context>, table: Table<Key, Value>, key: Key): Entry<Value> {
    const { inference, cycleHead } = this;
    const firstProvisional = this.provisional.length;
    const depth = this.depth++;
    const entry: Entry<Value> = {
      value: query.fallback,
      inference: false,
      cycleHead: depth,
      isContextDependent: true,
      height: 0,
      dependencies: undefined,
    };
    table.set(key, entry);
    this.steps++;
    this.inference = false;
    this.cycleHead = settled;
    entry.value = query.compute(this.context, key);
    this.depth--;
    entry.inference = this.inference;
    entry.cycleHead = this.cycleHead < depth ? this.cycleHead : settled;
    if (entry.cycleHead < depth) this.provisional.push([table, key]);
    else if (this.provisional.length > firstProvisional) {
      for (const [owner, asked] of this.provisional.splice(firstProvisional)) owner.delete(asked);
    }
    this.inference = inference;
    this.cycleHead = cycleHead;
    return entry;
  }
}
