/** The files of a refactoring in the making. Each edit parses its file again, so nodes never outlive an edit. */
import { diffLines } from 'diff';
import { parserFor } from '../extract/parse';
import { languageOfPath, type KnownDialect } from '../languages';
import type { Dialect, Language } from '../languages/kit/language';
import type { SyntaxNode, SyntaxTree } from '../languages/kit/syntax-node';
import type { Type } from '../languages/kit/types';
import { lacksSource } from '../lookup/source';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { recorders, ScopeRecorder } from './locals';
import { applyEdits, Refusal, type Edit, type FileChange } from './plan';
import { descendants } from './syntax';

type Parse = (text: string) => SyntaxTree;

/** Media, data and generated listings. */
const neverImports =
  /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|otf|eot|mp[34]|zip|gz|jar|wasm|csv|tsv|po|mo|css|map|snap|lock|log|patch|diff)$|-lock\.\w+$|\/\.clew\//i;

export class Draft {
  text: string;
  private parsed: SyntaxTree | undefined;
  private readonly known = new Map<unknown, unknown>();
  private firstProblem: string | undefined;
  /** Each call of `edit`, with its edits in order. */
  private readonly history: Edit[][] = [];

  constructor(
    readonly key: string,
    /** Undefined for a new file. */
    readonly original: string | undefined,
    private readonly parse: Parse,
    public lineEnd = /\r\n|\n/.exec(original ?? '')?.[0],
  ) {
    this.text = original ?? '';
  }

  get tree(): SyntaxTree {
    this.parsed ??= this.parse(this.text);
    this.firstProblem ??= this.parsed.problem;
    return this.parsed;
  }

  get root(): SyntaxNode {
    return this.tree.root;
  }

  /** A result that holds until the next edit. */
  memo<Value>(key: unknown, compute: () => Value): Value {
    return cached(this.known, key, compute) as Value;
  }

  edit(edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    const ownEnds = edits.map((edit) => ({ ...edit, text: edit.text.replace(/\r?\n/g, this.lineEnd ?? '\n') }));
    this.firstProblem ??= this.tree.problem;
    this.text = applyEdits(this.text, ownEnds);
    this.history.push(ownEnds.sort((a, b) => a.start - b.start || a.end - b.end));
    this.parsed = undefined;
    this.known.clear();
  }

  /** Where the code at an offset of the original is now. Removed code gives the place that it left. */
  currentOffset(offset: number): number {
    return this.history.reduce((at, edits) => {
      const passed = edits.filter(({ end }) => end <= at);
      const inside = edits.find(({ start, end }) => start <= at && at < end);
      return passed.reduce((sum, { start, end, text }) => sum + text.length - (end - start), inside?.start ?? at);
    }, offset);
  }

  /** Where the code at an offset was in the original. Undefined for inserted code; a replacement gives what it replaced. */
  originalOffset(offset: number): number | undefined {
    for (const edits of [...this.history].reverse()) {
      for (const { start, end, text } of edits) {
        if (offset < start) break;
        if (offset < start + text.length) {
          if (start === end) return undefined;
          offset = start;
          break;
        }
        offset -= text.length - (end - start);
      }
    }
    return offset;
  }

  /** The line that an offset's code had before any edit, as far as it can be told. */
  lineAt(offset: number): number {
    const line = this.text.slice(0, offset).split('\n').length;
    const [lines, old] = [this.text.split('\n'), (this.original ?? '').split('\n')];
    const distance = (i: number): number => Math.abs(i + 1 - line);
    const same = old.flatMap((text, i) => (text === lines[line - 1] ? i : []));
    return same.length > 0 ? same.sort((a, b) => distance(a) - distance(b))[0] + 1 : line;
  }

  refuse(at: { start: number } | undefined, reason: string): never {
    throw new Refusal(this.key, at ? this.lineAt(at.start) : 1, reason);
  }

  /** With a name, an error matters only if it may hide a use of that name. */
  assertReadable(name?: string): void {
    const { problem } = this.tree;
    if (!problem) return;
    const hides = (node: SyntaxNode): boolean => node.type === 'ERROR' && node.text.includes(name ?? '');
    if (name === undefined || hides(this.root) || descendants(this.root).some(hides) || !problem.startsWith('syntax')) {
      throw new Refusal(
        this.key,
        Number(/line (\d+)/.exec(problem)?.[1] ?? 1),
        `the file is not read in full: ${problem}`,
      );
    }
  }

  change(): FileChange {
    const { problem } = this.tree;
    if (problem && !this.firstProblem) this.refuse(undefined, `the result would not parse: ${problem}`);
    const edits: Edit[] = [];
    let at = 0;
    for (const { added, removed, value } of diffLines(this.original ?? '', this.text)) {
      if ((added || removed) && edits.at(-1)?.end !== at) edits.push({ start: at, end: at, text: '' });
      if (!added) at += value.length;
      if (added) edits[edits.length - 1].text += value;
      else if (removed) edits[edits.length - 1].end = at;
    }
    return { key: this.key, before: this.original, after: this.text, edits };
  }
}

/** The tree of a translated file is not that of its text, so it is searched as other files are and never edited. */
function editableDialectOf(key: string): KnownDialect | undefined {
  const dialect = languageOfPath(key);
  return dialect?.translate ? undefined : dialect;
}

export const writableKeys = ({ files }: Codebase): string[] =>
  [...files.values()].flatMap(({ key, isPacked }) => (isPacked ? [] : key));

/** The files of one language. */
export class Drafts {
  readonly notes = new Set<string>();
  readonly keys: string[];
  private readonly drafts = new Map<string, Draft>();
  private readonly others = new Map<string, { key: string; text: string }[]>();
  private readonly tooLarge = new Set<string>();
  private readonly resolved = new Map<string, Type | undefined>();

  static async open(codebase: Codebase, language: Language): Promise<Drafts> {
    const parsers = new Map<string, Parse>();
    for (const { grammar } of language.dialects) if (grammar) parsers.set(grammar, await parserFor(grammar));
    return new Drafts(codebase, language, parsers);
  }

  private constructor(
    readonly codebase: Codebase,
    readonly language: Language,
    private readonly parsers: Map<string, Parse>,
    private readonly texts = new Map<string, string | undefined>(),
  ) {
    this.keys = writableKeys(codebase)
      .filter((key) => editableDialectOf(key)?.language === language)
      .sort();
  }

  /** The same files without any edit. */
  fresh(): Drafts {
    return new Drafts(this.codebase, this.language, this.parsers, this.texts);
  }

  get(key: string): Draft {
    let draft = this.drafts.get(key);
    if (!draft) {
      const text = this.codebase.readText(key);
      if (text === undefined && this.codebase.files.has(key))
        throw new Refusal(
          key,
          1,
          lacksSource(this.codebase, key)
            ? 'the file would have to be read, and is packed without source'
            : 'the file is too large or is not text',
        );
      const dialect: Dialect | undefined = editableDialectOf(key);
      const parse = this.parsers.get(dialect?.grammar ?? '');
      if (!dialect && languageOfPath(key)) throw new Refusal(key, 1, 'Clew does not rewrite templates and notebooks');
      if (!parse || !dialect) throw new Refusal(key, 1, `it is not a ${this.language.name} file`);
      this.drafts.set(key, (draft = new Draft(key, text, (source) => this.read(source, dialect, parse))));
    }
    return draft;
  }

  has(key: string): boolean {
    return this.codebase.files.has(key) || this.drafts.has(key);
  }

  /** Whether it is a file of this language, rather than a folder, an asset or a library. */
  isSource(key: string): boolean {
    return this.has(key) && editableDialectOf(key)?.language === this.language;
  }

  isEdited(key: string): boolean {
    const draft = this.drafts.get(key);
    return draft !== undefined && draft.text !== (draft.original ?? '');
  }

  /** The files whose text has one of these strings. They are a superset of those that use a name, whatever the graph missed. */
  mentioning(strings: string[]): Draft[] {
    return this.matching((text) => strings.some((one) => text.includes(one)));
  }

  matching(test: (text: string) => boolean): Draft[] {
    return [...new Set([...this.keys, ...this.drafts.keys()])].flatMap((key) => {
      const text = this.drafts.get(key)?.text ?? this.textOf(key);
      if (text === undefined) {
        this.tooLarge.add(key);
        this.notes.add(`${key} is too large to read, so uses in it were not looked for.`);
      }
      return text !== undefined && test(text) ? [this.get(key)] : [];
    });
  }

  /** The files of this language that a search could not read. */
  unreadable(): string[] {
    return [...this.tooLarge];
  }

  /** The text files of other kinds that have this string, such as notebooks and templates. */
  otherFilesWith(string: string): { key: string; text: string }[] {
    const found =
      this.others.get(string) ??
      writableKeys(this.codebase).flatMap((key) => {
        const isOther = !this.isSource(key) && !neverImports.test(key);
        const text = isOther ? this.textOf(key) : undefined;
        if (isOther && text === undefined && /\.(?:ipynb|mdx|astro)$/.test(key)) this.tooLarge.add(key);
        return text?.includes(string) ? { key, text } : [];
      });
    this.others.set(string, found);
    return found;
  }

  /** What an import in `from` names, by the language's own rules. The file need not exist yet. */
  resolve(specifier: string, from: string): Type | undefined {
    const question = `${from}\0${specifier}`;
    if (!this.resolved.has(question)) {
      const { program, graph } = this.codebase;
      const file = [from, ...this.drafts.keys()].map((key) => graph.file(key)).find((one) => one?.symbols.length);
      const facts = file && program.factsOf(file);
      const { project } = program.evaluator();
      this.resolved.set(question, facts && this.language.resolveModule?.(specifier, { ...facts, path: from }, project));
    }
    return this.resolved.get(question);
  }

  private read(text: string, dialect: Dialect, parse: Parse): SyntaxTree {
    const source = dialect.prepare?.(text) ?? text;
    const tree = parse(source);
    recorders.set(tree.root, new ScopeRecorder(this.language, dialect.name, tree, source, text, parse));
    return tree;
  }

  /** A refactoring searches the same files many times, and the workspace caches only a few. */
  private textOf(key: string): string | undefined {
    return cached(this.texts, key, () => this.codebase.readText(key));
  }

  edited(): Draft[] {
    return [...this.drafts.values()]
      .filter(({ text, original }) => text !== (original ?? ''))
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
