import type { Decl, FileFacts } from '../facts/facts';
import type { LookupLog, Trail } from './trail';

/** Deeper questions go unanswered, which keeps the evaluator within the stack. */
const maxDepth = 120;
/** Steps for one outermost question, which bounds the time that tangled code can take. */
const maxSteps = 20_000;
/** Beyond any depth. Infinity would cost each entry a boxed number. */
const settled = maxDepth + 1;

interface Entry<Value> {
  value: Value;
  inferred: boolean;
  /** The depth of the outermost unfinished question that the value rests on, or `settled`. */
  restsOn: number;
  /** It met a circle or a limit, so it depends on where the asking began. */
  isTangled: boolean;
  /** How deep the questions under it go. */
  height: number;
  trail: Trail | undefined;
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

/** One kind of question, with its answers about the file in hand and those that all files share. */
export class Question<Key, Value, Context> {
  own: Table<Key, Value> | undefined = undefined;
  readonly shared: Table<Key, Value> = new Map();

  constructor(
    readonly answer: (context: Context, key: Key) => Value,
    readonly fallback: Value,
  ) {}
}

/**
 * Remembers answers, and whether each rests on inference. A question that leads back to itself gets the fallback,
 * and the answers that used it are forgotten once that question is settled.
 *
 * A question about another file is answered as if no file were in hand, and its answer serves later files too. A
 * tangled one is forgotten with the file, so a file's edges do not depend on which files came before it.
 */
export class Memos<Context> {
  inferred = false;
  /** A shared answer is being worked out. */
  isSharing = false;
  /** How many shared answers were worked out. */
  sharedCount = 0;
  private home: FileFacts | undefined;
  private depth = 0;
  private steps = 0;
  private restsOn = settled;
  private isTangled = false;
  private height = 0;
  private readonly provisional: [Table<unknown, unknown>, unknown][] = [];
  private readonly tangled: [Table<unknown, unknown>, unknown][] = [];
  private readonly asked: { own: unknown }[] = [];
  /** Holders and names in turn. A shared answer sees only the searches that it began. */
  private readonly searches: (Decl | string)[] = [];
  private firstSearch = 0;

  constructor(
    private readonly context: Context,
    private readonly log: LookupLog,
  ) {}

  /** Forgets all that holds only for the file that was in hand. */
  turnTo(home: FileFacts | undefined): void {
    this.home = home;
    for (const question of this.asked.splice(0)) question.own = undefined;
    for (const [table, key] of this.tangled.splice(0)) table.delete(key);
  }

  /** Asks about one of a file's declarations or expressions, of which it has `count`. */
  about<Key extends { index: number }, Value>(
    question: Question<Key, Value, Context>,
    key: Key,
    file: FileFacts,
    count: number,
  ): Value {
    if (file !== this.home || this.isSharing) return this.shared(question, key);
    return this.own(question, question.own ?? this.begin(question, new IndexedTable(count)), key);
  }

  /** Asks about anything else, which may have to do with the file in hand. */
  ask<Key, Value>(question: Question<Key, Value, Context>, key: Key): Value {
    if (this.isSharing) return this.shared(question, key);
    return this.own(question, question.own ?? this.begin(question, new Map()), key);
  }

  /** Asks about what has nothing to do with the file in hand. */
  shared<Key, Value>(question: Question<Key, Value, Context>, key: Key): Value {
    let entry = question.shared.get(key);
    // An answer that the limits would cut short here is not taken from an earlier file either.
    if (!entry || (!entry.isTangled && !this.hasRoomFor(entry.height))) {
      if (!this.hasRoomFor(1)) return this.refuse(question);
      entry = this.workShared(question, key);
    }
    if (entry.trail) this.log.addTrail(entry.trail);
    if (entry.isTangled) this.isTangled = true;
    if (entry.height > this.height) this.height = entry.height;
    return this.use(entry);
  }

  isUnsettled<Key, Value>(question: Question<Key, Value, Context>, key: Key, file: FileFacts): boolean {
    const table = file !== this.home || this.isSharing ? question.shared : question.own;
    return (table?.get(key)?.restsOn ?? settled) !== settled;
  }

  /** Whether questions this many levels deep can be answered from here. */
  hasRoomFor(height: number): boolean {
    if (this.depth === 0) this.steps = 0;
    return this.depth + height <= maxDepth && this.steps + height <= maxSteps;
  }

  /** What is being worked out depends on more than its question, so later files must work it out again. */
  tangle(): void {
    this.isTangled = true;
  }

  /** Works something out whose inference does not make the answer in hand any less certain. */
  aside<Value>(compute: () => Value): Value {
    const { inferred } = this;
    const value = compute();
    this.inferred = inferred;
    return value;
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

  private begin<Key, Value>(question: Question<Key, Value, Context>, table: Table<Key, Value>): Table<Key, Value> {
    this.asked.push(question);
    return (question.own = table);
  }

  private refuse<Value>({ fallback }: { fallback: Value }): Value {
    this.isTangled = true;
    return fallback;
  }

  private own<Key, Value>(question: Question<Key, Value, Context>, table: Table<Key, Value>, key: Key): Value {
    const entry = table.get(key);
    if (entry) return this.use(entry);
    return this.hasRoomFor(1) ? this.use(this.work(question, table, key)) : this.refuse(question);
  }

  private use<Value>(entry: Entry<Value>): Value {
    if (entry.inferred) this.inferred = true;
    if (entry.restsOn < this.restsOn) this.restsOn = entry.restsOn;
    return entry.value;
  }

  private workShared<Key, Value>(question: Question<Key, Value, Context>, key: Key): Entry<Value> {
    const { isSharing, isTangled, height, steps, firstSearch } = this;
    const logged = this.log.length;
    this.isSharing = true;
    this.isTangled = false;
    this.height = 0;
    this.firstSearch = this.searches.length;
    const entry = this.work(question, question.shared, key);
    entry.isTangled = this.isTangled;
    entry.height = this.height + 1;
    entry.trail = this.log.cut(logged);
    this.sharedCount++;
    // A later file would not take these steps, so they count for none.
    if (!entry.isTangled) this.steps = steps;
    else this.tangled.push([question.shared, key]);
    this.isSharing = isSharing;
    this.isTangled = isTangled;
    this.height = height;
    this.firstSearch = firstSearch;
    return entry;
  }

  private work<Key, Value>(question: Question<Key, Value, Context>, table: Table<Key, Value>, key: Key): Entry<Value> {
    const { inferred, restsOn } = this;
    const firstProvisional = this.provisional.length;
    const depth = this.depth++;
    const entry: Entry<Value> = {
      value: question.fallback,
      inferred: false,
      restsOn: depth,
      isTangled: true,
      height: 0,
      trail: undefined,
    };
    table.set(key, entry);
    this.steps++;
    this.inferred = false;
    this.restsOn = settled;
    entry.value = question.answer(this.context, key);
    this.depth--;
    entry.inferred = this.inferred;
    entry.restsOn = this.restsOn < depth ? this.restsOn : settled;
    if (entry.restsOn < depth) this.provisional.push([table, key]);
    else if (this.provisional.length > firstProvisional) {
      for (const [owner, asked] of this.provisional.splice(firstProvisional)) owner.delete(asked);
    }
    this.inferred = inferred;
    this.restsOn = restsOn;
    return entry;
  }
}
