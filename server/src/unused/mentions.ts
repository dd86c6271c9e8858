/** Searches each text once for the names of all candidates. It is stricter than `usages`, which ranks for a reader. */
import { Flag } from '../facts/facts';
import { camelCase, pascalCase } from '../frameworks/kit/spelling';
import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { baseNameOf, folderOf } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import { isCommonWord } from '../lookup/common-word';
import { kindOfMention } from '../usages/mention-kind';
import type { Candidate } from './declarations';
import type { Reach } from './reach';

export interface Text {
  key: string;
  path: string;
  text: string;
  /** Set if the graph covers it. */
  file: SourceFile | undefined;
  isTest: boolean;
  isProse: boolean;
}

const words = /[\p{L}_][\p{L}\d_]*/gu;
const hyphenated = /(?<![\w-])\w+(?:-\w+)+/g;
/** The fixed start or end of a name that a string builds, as in `"on_" + event` and `${kind}Handler`. */
const namePrefix = /["'`:.\\](\w{2,60})(?:[$#]?\{|%s|\$\w|["']\s*[+.]\s*[\w$(])/g;
const nameSuffix = /(?:\}|%s|[+.]\s*["'])(\w{3,60})[?!]?["'`]/g;
/** The last step of a namespace that a string adds a name to, as in `'App\\Exports\\' . $kind`. */
const namespacePrefix = /(?<!\w)(\w{2,60})(?:\\{1,2}|\.|::)(?:[$#]?\{|%s|\$\w|["']\s*[+.]\s*[\w$(])/g;
/** How much of a line is looked at on either side of a name. */
const context = 200;

/** Candidates that no mention has been found for yet, by where one would count. Each leaves once, so the work is linear. */
type Pending = Map<string, Set<Candidate>>;

export class Mentions {
  private readonly names = new Set<string>();
  private readonly pending: [product: Pending, tests: Pending] = [new Map(), new Map()];
  private readonly affixes = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly reach: Reach,
    private readonly candidates: Candidate[],
  ) {
    for (const candidate of candidates) {
      const name = graph.nameOf(candidate.symbol).replace(/[?!]$/, '');
      this.names.add(name);
      const own = `${graph.fileOf(candidate.symbol).slot} ${name}`;
      const keys = candidate.scope === 'file' ? [own] : [own, `${candidate.scope} ${name}`];
      for (const pending of this.pending) for (const key of keys) cached(pending, key, () => new Set()).add(candidate);
    }
  }

  read(source: Text): void {
    const { text, file, isTest, isProse } = source;
    // A framework's or an alias's site may spell the name otherwise than the text does.
    for (const { to, name, at } of file ? this.graph.edgesIn(file) : [])
      if (to < 0) this.note(source, name.replace(/[?!]$/, ''), at, true);
    for (const { 0: word, index } of text.matchAll(words)) this.note(source, word, index);
    if (isProse) return;
    for (const { 0: word, index } of text.matchAll(hyphenated)) {
      const snake = word.replaceAll('-', '_');
      if (/[/\\]/.test(text[index - 1] ?? '') && file) continue;
      for (const name of [snake, camelCase(snake), pascalCase(snake)]) this.note(source, name, index);
    }
    if (!file || isTest) return;
    for (const [, prefix] of text.matchAll(namePrefix)) this.affixes.add(`${file.repo} ${prefix}*`);
    for (const [, step] of text.matchAll(namespacePrefix)) this.affixes.add(`${file.repo} ${step}/*`);
    for (const [, suffix] of text.matchAll(nameSuffix)) this.affixes.add(`${file.repo} *${suffix}`);
  }

  /** After all texts, keeps what a built name may mean. */
  finish(): void {
    for (const candidate of this.candidates) {
      // Only through its module can a built name reach an export, and such a module is kept whole.
      if (candidate.owner < 0 && candidate.scope !== 'anywhere') continue;
      const { name, file } = this.graph.info(candidate.symbol);
      const cuts = [...name.matchAll(/(?<=_)|(?=[_A-Z])/g)].map(({ index }) => index);
      const parts = cuts.flatMap((cut) => [`${name.slice(0, cut)}*`, `*${name.slice(cut).replace(/[?!]$/, '')}`]);
      if (candidate.owner < 0) parts.push(`${baseNameOf(folderOf(file.key))}/*`);
      if (parts.some((part) => this.affixes.has(`${file.repo} ${part}`))) this.keep(candidate, false);
    }
  }

  private note(source: Text, name: string, at: number, isSite = false): void {
    if (!this.names.has(name)) return;
    const { graph } = this;
    const { file, isTest } = source;
    const pending = this.pending[Number(isTest)];
    const targets = file ? graph.edgesAt(file, at).map(({ to }) => to) : [];
    const isDeclaration = file && graph.declaredAt(file, at).some((symbol) => graph.nameOf(symbol) === name);
    const isSettled = targets.length > 0 ? targets.every((to) => to >= 0) : isDeclaration;
    const scopes = [file?.slot, 'anywhere', isSettled ? undefined : 'unsettled'];
    const sets = scopes.flatMap((scope) => pending.get(`${scope} ${name}`) ?? []).filter(({ size }) => size > 0);
    if (sets.length === 0 || (!isSite && !isDeclaration && targets.length === 0 && isPlainWord(source, name, at)))
      return;
    for (const set of sets) {
      for (const candidate of set) {
        const own = graph.info(candidate.symbol);
        const isInside = own.file === file && at >= Math.min(own.docStart, own.start) && at < own.end;
        if (isInside || (isSettled && targets.includes(candidate.symbol))) continue;
        set.delete(candidate);
        this.keep(candidate, isTest);
      }
    }
  }

  private keep({ symbol, owner }: Candidate, isTest: boolean): void {
    const reason = isTest ? 'tests' : 'mention';
    // A static method may be an extension, which is called without naming its type.
    if (owner >= 0 && !this.graph.hasFlag(symbol, Flag.Static)) this.reach.keepWith(owner, symbol, reason);
    // A type that configuration names is used by whatever reads that.
    else this.reach.keep(this.reach.whole(symbol), reason);
  }
}

/** A common word in a comment or a sentence. */
function isPlainWord({ text, isProse }: Text, name: string, at: number): boolean {
  if (!isCommonWord(name)) return false;
  const before = text.slice(Math.max(0, at - context), at).replace(/^[^]*\n/, '');
  const [after] = text.slice(at + name.length, at + name.length + context).split(/\r?\n/, 1);
  if (isProse) return !/[`.]$/.test(before) && !after.startsWith('(');
  return kindOfMention({ name, before, after }, 'unparsed') === 'word';
}
