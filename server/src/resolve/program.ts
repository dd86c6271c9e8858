import { componentOf, type Decl, type FileFacts } from '../facts/facts';
import { unpackFacts } from '../facts/pack';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import type { Evaluation } from '../languages/kit/evaluation';
import { Evaluator } from './evaluator';
import { FileTree } from './file-tree';
import { Libraries, type LibraryFile, type LibrarySources } from './libraries';
import { intersects } from './lookups';
import { NameUsers } from './name-users';
import { NestedRoots } from './nested-roots';
import { PackageGraph } from './packages';
import { RecordedProject, type CachedValue } from './project';

export interface Sources extends LibrarySources {
  /** Every file of the workspace, source or not, by key. */
  files: ReadonlyMap<string, unknown>;
  readText(key: string): string | undefined;
  packedFacts(file: SourceFile): Uint8Array | undefined;
}

/** Declarations and expressions in each of the two generations of unpacked facts. */
const generationSize = 400_000;

/** The workspace's facts, unpacked on demand and tied to the graph's symbols. */
export class Program {
  readonly cachedValues = new Map<string, CachedValue>();
  readonly libraries: Libraries;
  private recent = new Map<SourceFile | LibraryFile, FileFacts>();
  private older = new Map<SourceFile | LibraryFile, FileFacts>();
  private recentSize = 0;
  private readonly symbolsByDecl = new WeakMap<FileFacts, Int32Array>();
  private users: NameUsers | undefined;
  private fileTree: FileTree | undefined;
  private packageGraph: PackageGraph | undefined;
  private nestedRoots: NestedRoots | undefined;

  constructor(
    readonly graph: Graph,
    readonly sources: Sources,
  ) {
    this.libraries = new Libraries(sources);
  }

  get packages(): PackageGraph {
    return (this.packageGraph ??= new PackageGraph(this));
  }

  get nameUsers(): NameUsers {
    return (this.users ??= new NameUsers(this.graph));
  }

  get tree(): FileTree {
    return (this.fileTree ??= new FileTree(this.sources.files.keys()));
  }

  get roots(): NestedRoots {
    const repositories = this.sources.repositories();
    if (this.nestedRoots?.repositories !== repositories) this.nestedRoots = new NestedRoots(repositories);
    return this.nestedRoots;
  }

  /** Undefined for a skipped file. */
  factsOf(file: SourceFile | LibraryFile): FileFacts | undefined {
    const known = this.recent.get(file);
    if (known) return known;
    const facts = this.older.get(file) ?? this.unpack(file);
    if (!facts) return undefined;
    if (this.recentSize > generationSize) [this.older, this.recent, this.recentSize] = [this.recent, new Map(), 0];
    this.recent.set(file, facts);
    this.recentSize += facts.decls.length + facts.exprs.length;
    return facts;
  }

  /** Like `factsOf`, but does not cache the facts: most files are needed only while they are resolved themselves. */
  factsOnce(file: SourceFile): FileFacts | undefined {
    return this.recent.get(file) ?? this.older.get(file) ?? this.unpack(file);
  }

  declOf(symbol: SymbolRef): Decl | undefined {
    return this.factsOf(this.graph.fileOf(symbol))?.decls[this.graph.symbols.get(symbol, Column.Decl)];
  }

  /** -1 for a local, an import, a lambda or anything outside the workspace. */
  symbolOf(decl: Decl): SymbolRef {
    return this.symbolsByDecl.get(decl.file)?.[decl.index] ?? -1;
  }

  /** The declaration's own symbol, or else the nearest one around it. A component is around its file's top-level code. */
  symbolAround(decl: Decl): SymbolRef {
    const symbols = this.symbolsByDecl.get(decl.file);
    while (symbols?.[decl.index] === -1 && decl.parent) decl = decl.parent;
    return symbols?.[(decl.parent ? decl : (componentOf(decl.file) ?? decl)).index] ?? -1;
  }

  /** Valid until the graph changes. It keeps the facts that it touches, so take a new one for each file. */
  evaluator(currentFile?: FileFacts): Evaluation {
    return new Evaluator(new RecordedProject(this)).setCurrentFile(currentFile);
  }

  /** A file may have been added or removed. */
  noticeFile(key: string): void {
    if (this.fileTree?.hasFile(key) !== this.sources.files.has(key)) this.fileTree = undefined;
  }

  /** Any files may have been added. */
  noticeFiles(): void {
    this.fileTree = undefined;
    this.invalidate();
  }

  /** Drops the cached values that depend on any of these lookups, or all of them. */
  invalidate(changed?: Uint32Array): void {
    this.packageGraph = this.users = undefined;
    for (const [key, { entries }] of this.cachedValues) {
      if (!changed || intersects(entries, changed)) this.cachedValues.delete(key);
    }
  }

  private unpack(file: SourceFile | LibraryFile): FileFacts | undefined {
    const packed = 'packed' in file ? file.packed : this.sources.packedFacts(file);
    if (!packed) return undefined;
    const facts = unpackFacts(packed);
    facts.path = file.key;
    if ('packed' in file) return Object.assign(facts, { origin: 'library' });
    const symbols = new Int32Array(facts.decls.length).fill(-1);
    for (const symbol of file.symbols) symbols[this.graph.symbols.get(symbol, Column.Decl)] = symbol;
    this.symbolsByDecl.set(facts, symbols);
    return facts;
  }
}
