import type { Expr } from '../facts/facts';
import type { Edge, SourceFile } from '../graph/model';
import { canName, familyOfDialect } from '../languages';
import type { Codebase } from '../resolve/codebase';
import { isCommonWord } from '../lookup/common-word';
import { type Occurrence } from './mention-kind';

/** A declaration whose name is looked for. It may be gone by now. */
export interface Subject {
  name: string;
  key: string;
  language: string;
  /** The name of its type; empty at the top level. */
  owner: string;
  /** It has lost this name, so no unproved site is listed as a possible use of it. */
  isGone?: boolean;
  /** Rows travel as dictionaries, so a quoted key may mean a column. */
  isColumn?: boolean;
}

/**
 * `settled`: a declaration, a use of something else, or a site that is listed as possible. `doubtful`: code that was
 * taken for a library's or is in another language, and may mean the subject. `text`: a string, a comment or markup.
 */
export type Verdict = 'settled' | 'doubtful' | 'text';

/** A name may start with a sigil, as PHP's variables and Ruby's symbols do. */
const startsOf = ({ before }: Occurrence, at: number): number[] => (/[$@:]$/.test(before) ? [at, at - 1] : [at]);

/** What the graph and the facts of one file say about the places where some names are written. */
export class ParsedNames {
  private syntax: ReturnType<ParsedNames['readSyntax']> | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly file: SourceFile,
    private readonly subjects: Map<string, Subject[]>,
  ) {}

  /** Undefined if the graph has no site there. */
  byEdges(occurrence: Occurrence, at: number): Verdict | undefined {
    const edgesAt = (start: number): Edge[] => this.codebase.graph.edgesAt(this.file, start);
    // A framework's edge may sit at the quote of the string that holds the name.
    if (/['"]$/.test(occurrence.before) && edgesAt(at - 1).some(({ to, name }) => to >= 0 && name === occurrence.name))
      return 'settled';
    const edges = startsOf(occurrence, at).flatMap(edgesAt);
    if (edges.length === 0) return undefined;
    if (edges.some(({ to }) => to >= 0)) return 'settled';
    return this.judge(occurrence.name, edges.find(({ confidence }) => confidence === 'possible') ?? edges[0]);
  }

  /** Slower, since it reads the file's facts. */
  bySyntax(occurrence: Occurrence, at: number, line: number): Verdict {
    const { name, before } = occurrence;
    const { declared, sites, importLines, parameters } = (this.syntax ??= this.readSyntax());
    const starts = startsOf(occurrence, at);
    if (/['"]$/.test(before) && this.subjects.get(name)?.some(({ isColumn }) => isColumn)) return 'text';
    if (starts.some((start) => declared.has(start)) || importLines.has(line)) return 'settled';
    const site = starts.map((start) => sites.get(start)).find(Boolean);
    if (site) {
      // The graph keeps the calls of what lies outside the workspace, but not its other uses.
      const isWorthResolving = site.kind !== 'keyword' && this.mayUseOutside(name);
      const type = isWorthResolving ? this.codebase.program.evaluator().resolve(site)?.type : undefined;
      return type?.is === 'external'
        ? this.judge(name, { kind: 'references', confidence: 'exact', external: type.path })
        : 'settled';
    }
    // The facts leave out plain reads of a parameter.
    const isParameter =
      !/["'`.:>]$/.test(before) &&
      parameters.some((one) => one.name.replace('$', '') === name && one.at <= at && at < (one.parent?.end ?? 0));
    return isParameter ? 'settled' : 'text';
  }

  /** Whether a global, or something that the file imports from outside, could be taken for the subject. */
  private mayUseOutside(name: string): boolean {
    const imported = this.codebase.graph
      .edgesIn(this.file)
      .flatMap(({ kind, external }) => (kind === 'imports' && external) || []);
    return [`#${name}`, ...imported].some(
      (external) => this.judge(name, { kind: 'references', confidence: 'exact', external }) === 'doubtful',
    );
  }

  /** For a site that is unproved, or leads to the `external` path. */
  private judge(name: string, site: Pick<Edge, 'kind' | 'confidence' | 'external'>): Verdict {
    const { kind, external = '' } = site;
    const isUnproved = site.confidence === 'possible';
    const isCommon = isCommonWord(name);
    const mayMean = ({ key, language, owner, isGone = false }: Subject): boolean => {
      // A page may call its server's or its host's functions by name.
      if (!canName(this.file.language, familyOfDialect(language))) return isUnproved && !isCommon;
      if (isUnproved) return isGone && owner === '' && (!isCommon || kind === 'imports' || external !== '');
      // An import through an alias that only a bundler knows looks like one of a library.
      const module = external.split(/(?<=.)#/)[0].toLowerCase();
      const isAlias = /^[@$]\/|^~/.test(module) || /^#.+#/.test(external);
      if (owner === '' ? isAlias || !isCommon : isAlias && !isCommon) return true;
      const steps = key
        .toLowerCase()
        .replace(/\.\w+$/, '')
        .split('/');
      return !module.startsWith('#') && steps.includes(module.split(/[/.@~$\\:]/).at(-1) ?? '');
    };
    return this.subjects.get(name)?.some(mayMean) ? 'doubtful' : 'settled';
  }

  private readSyntax() {
    const { decls = [], exprs = [] } = this.codebase.program.factsOf(this.file) ?? {};
    const isSite = ({ kind }: Expr): boolean => kind === 'name' || kind === 'member' || kind === 'keyword';
    return {
      declared: new Set(decls.filter(({ name }) => name !== '').map(({ at }) => at)),
      sites: new Map(exprs.filter(isSite).map((site) => [site.at, site])),
      importLines: new Set(exprs.filter(({ kind }) => kind === 'module').map(({ line }) => line)),
      parameters: decls.filter(({ kind, name }) => kind === 'parameter' && this.subjects.has(name.replace('$', ''))),
    };
  }
}
