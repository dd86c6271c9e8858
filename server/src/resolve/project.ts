import { childrenNamed, Flag, isCallable, isClassLike, none, type Decl, type FileFacts } from '../facts/facts';
import { hashText } from '../facts/hash';
import {
  anyMemberLookup,
  bodyAround,
  bodyLookup,
  memberLookup,
  memberListLookup,
  signatureLookup,
  usesLookup,
} from '../facts/surface';
import type { ResolutionNote, SourceFile, SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import { familyOf, languageNamed } from '../languages';
import type { InstalledFolders } from '../languages/kit/ecosystem';
import type { NamedSymbol, Project } from '../languages/kit/evaluation';
import type { Family } from '../languages/kit/language';
import { isInside } from '../languages/kit/paths';
import {
  declaredLookup,
  goneFolderLookup,
  listLookup,
  namedLookup,
  newFolderLookup,
  pathLookup,
  textLookup,
} from './lookups';
import { preludeFacts } from './preludes';
import type { Program } from './program';
import { DependencyLog, type DependencySet } from './dependency-log';

export interface CachedValue extends DependencySet {
  value: unknown;
  entries: Uint32Array;
}

/** The workspace as seen while resolving, which logs every lookup that depends on another file. */
export class RecordedProject implements Project {
  notes: ResolutionNote[] = [];
  readonly log = new DependencyLog();
  /** Declarations and expressions in the facts that it keeps. */
  pinnedSize = 0;
  /** Whether the evaluator is running a query whose result serves other files too. */
  evaluator = { isSharing: false, markContextDependent(): void {} };
  readonly installed?: InstalledFolders;
  /** Keeps its cached values apart from those of a view that sees other files. */
  protected readonly scope: string = '';
  private currentFile: FileFacts | undefined;
  /** A file's declarations keep their identity for as long as this lives, whatever the program evicts. */
  private readonly pinned = new Map<string, FileFacts>();
  private caching = 0;

  constructor(
    readonly program: Program,
    private readonly hiddenFolders: readonly string[] = none,
  ) {}

  /** A file's facts without keeping them, as for the one that is resolved next. */
  peek(file: SourceFile, unpacked?: FileFacts): FileFacts | undefined {
    return this.pinned.get(file.key) ?? unpacked ?? this.program.factsOnce(file);
  }

  setCurrentFile(currentFile: FileFacts | undefined): void {
    this.currentFile = currentFile;
    this.notes = [];
  }

  /** Whether this view sees a file of the workspace. */
  isVisible(key: string): boolean {
    return !this.hiddenFolders.some((folder) => isInside(key, folder));
  }

  facts(key: string): FileFacts | undefined {
    key = this.program.roots.listedKey(key);
    this.log.add(pathLookup(key));
    const file = this.program.graph.file(key);
    return file && this.load(file);
  }

  wildcardModules(key: string): string[] {
    key = this.program.roots.listedKey(key);
    this.log.add(pathLookup(key));
    const file = this.program.graph.file(key);
    const facts = file && (key === this.currentFile?.path ? this.currentFile : this.peek(file));
    const values = facts?.decls[0].children.filter(({ name }) => name === '*').map(({ values }) => values[0]) ?? [];
    return values.filter(({ kind }) => kind === 'module').map(({ name }) => name);
  }

  hasFile(key: string): boolean {
    key = this.program.roots.listedKey(key);
    this.log.add(pathLookup(key));
    return this.program.sources.files.has(key);
  }

  hasFolder(key: string): boolean {
    key = this.program.roots.listedKey(key);
    const exists = this.program.tree.hasFolder(key);
    this.log.add(exists ? goneFolderLookup(key) : newFolderLookup(key));
    return exists;
  }

  readText(key: string): string | undefined {
    key = this.program.roots.listedKey(key);
    this.log.add(textLookup(key));
    return this.program.sources.files.has(key) ? this.program.sources.readText(key) : undefined;
  }

  outerKey(key: string): string {
    return this.program.roots.outerKey(key);
  }

  rootOf(repo: string): string {
    return this.program.roots.repositories.find(({ name }) => name === repo)?.root ?? '';
  }

  filesIn(folder: string): readonly string[] {
    folder = this.program.roots.listedKey(folder);
    this.log.add(listLookup(folder));
    return this.program.tree.filesIn(folder);
  }

  filesNamed(baseName: string): readonly string[] {
    this.log.add(namedLookup(baseName));
    return this.program.tree.filesNamed(baseName);
  }

  manifests(baseName: string): { key: string; text: string }[] {
    this.log.add(textLookup(baseName));
    return this.program.tree
      .filesNamed(baseName)
      .map((key) => ({ key, text: this.program.sources.readText(key) ?? '' }));
  }

  prelude = preludeFacts;

  cached<Value>(key: string, compute: () => Value): Value {
    key = this.scope + key;
    let result = this.program.cachedValues.get(key);
    if (!result) {
      const logged = this.log.length;
      this.caching++;
      try {
        result = { value: compute(), entries: this.log.cutLookups(logged), walk: 0 };
      } finally {
        this.caching--;
      }
      this.program.cachedValues.set(key, result);
    }
    this.log.addSet(result);
    return result.value as Value;
  }

  note(from: FileFacts, about: string, text: string): void {
    const isKnown = this.notes.some((note) => note.about === about && note.text === text);
    if (from === this.currentFile && !this.evaluator.isSharing && !isKnown) this.notes.push({ about, text });
  }

  ownMembers(holder: Decl, name: string): readonly Decl[] {
    if (this.isForeign(holder)) this.log.add(name === '*' ? pathLookup(holder.file.path) : memberLookup(holder, name));
    return childrenNamed(holder, name);
  }

  /** Records that a function's parameters or result are about to be read. */
  useSignature(callable: Decl): void {
    if (this.isForeign(callable)) this.log.add(signatureLookup(callable));
  }

  useBody(decl: Decl): void {
    const body = bodyAround(decl);
    if (this.isForeign(body)) this.log.add(body.parent ? bodyLookup(body) : textLookup(body.file.path));
  }

  filesUsing(name: string, limit: number): string[] | undefined {
    this.log.add(usesLookup(name));
    const keys = this.program.nameUsers.filesUsing(name).filter((key) => this.isVisible(key));
    return keys.length > limit ? undefined : keys;
  }

  allMembers(holder: Decl): readonly Decl[] {
    if (!this.isForeign(holder)) return holder.children;
    this.log.add(holder.parent ? memberListLookup(holder) : textLookup(holder.file.path));
    if (holder.parent)
      for (const { name } of holder.children) if (name !== '*') this.log.add(memberLookup(holder, name));
    return holder.children;
  }

  /** The declarations of a name in a container, ordered by file and position. */
  lookUpInContainer(
    container: string,
    name: string,
    key: number,
    isInTypes = false,
    inPath?: (path: string) => boolean,
  ): readonly Decl[] {
    this.log.add(key);
    if (isInTypes) this.log.add(anyMemberLookup(name));
    const { graph } = this.program;
    const containerId = graph.strings.find(container);
    const symbols = containerId < 0 ? [] : graph.symbols.withName(graph.strings.find(name), containerId);
    if (symbols.length === 0) return none;
    // Every file of a project may reopen one namespace, and then one part stands for all of a repository's.
    const repos = new Set<string>();
    const isWanted = (symbol: SymbolRef): boolean =>
      !isInTypes || graph.kindOf(symbol) !== 'namespace' || repos.size < repos.add(graph.fileOf(symbol).repo).size;
    const chosen = inPath ? symbols.filter((symbol) => inPath(graph.fileOf(symbol).path)) : symbols;
    return graph.sorted(chosen).flatMap((symbol) => (isWanted(symbol) && this.declOf(symbol)) || []);
  }

  isDeclared(name: string): boolean {
    this.log.add(declaredLookup(name));
    return this.program.graph.hasNamed(name);
  }

  symbolsNamed(language: Family, name: string): NamedSymbol[] {
    this.log.add(hashText(name));
    this.log.add(anyMemberLookup(name));
    const { graph } = this.program;
    const family = familyOf(language);
    // Thousands of fields may share a name, so they are dropped before sorting.
    const symbols = graph.symbols.withName(graph.strings.find(name)).filter((symbol) => {
      const kind = graph.kindOf(symbol);
      if (kind === 'field' || kind === 'module' || kind === 'extension' || kind === 'table') return false;
      const parent = graph.parentOf(symbol);
      const holderKind = graph.kindOf(parent);
      const isOfType =
        holderKind === 'extension'
          ? isCallable(kind) || isClassLike(kind)
          : isCallable(kind) && isClassLike(holderKind);
      if (!isOfType && holderKind !== 'module' && holderKind !== 'namespace') return false;
      if (graph.hasFlag(symbol, Flag.Local) || graph.hasFlag(parent, Flag.Local)) return false;
      const file = graph.fileOf(symbol);
      return familyOf(languageNamed(file.language)) === family && this.isVisible(file.key);
    });
    return graph.sorted(symbols).map((ref) => {
      const parent = graph.parentOf(ref);
      const isNested = graph.kindOf(parent) !== 'module';
      return {
        ref,
        key: graph.fileOf(ref).key,
        kind: graph.kindOf(ref),
        flags: graph.symbols.get(ref, Column.Flags),
        holder: isNested ? graph.nameOf(parent) : '',
        container: isNested ? graph.qualifiedName(parent) : '',
        load: () => this.declOf(ref),
      };
    });
  }

  private declOf(symbol: SymbolRef): Decl | undefined {
    const { graph } = this.program;
    const file = graph.fileOf(symbol);
    return this.isVisible(file.key) ? this.load(file)?.decls[graph.symbols.get(symbol, Column.Decl)] : undefined;
  }

  /**
   * Whether lookups in a declaration must be recorded. Those in the current file need not be, since an edit resolves it
   * again anyway, unless the result is shared with other files.
   */
  private isForeign({ file }: Decl): boolean {
    return (file !== this.currentFile || this.caching > 0 || this.evaluator.isSharing) && file.origin === 'workspace';
  }

  private load(file: SourceFile): FileFacts | undefined {
    const { key } = file;
    return (
      this.pinned.get(key) ??
      this.pin(key, () => (key === this.currentFile?.path ? this.currentFile : this.program.factsOf(file)))
    );
  }

  protected pin(key: string, load: () => FileFacts | undefined): FileFacts | undefined {
    let facts = this.pinned.get(key);
    if (!facts && (facts = load())) {
      this.pinned.set(key, facts);
      this.pinnedSize += facts.decls.length + facts.exprs.length;
    }
    return facts;
  }
}
