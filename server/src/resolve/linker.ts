import type { Outline } from '../facts/outline';
import { wholeFileLookup } from '../facts/surface';
import type { FileHeader, Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { folderOf, foldersUp } from '../languages/kit/paths';
import { messageOf } from '../workspace/errors';
import { inSlices } from '../workspace/slices';
import { containersOf } from './containers';
import { edgeRowsOf, unprovedRowsOf } from './edges';
import {
  changedLookups,
  goneFolderLookup,
  intersects,
  listLookup,
  namedLookup,
  namesOf,
  newFolderLookup,
  pathLookup,
  textLookup,
} from './lookups';
import { Program, type Sources } from './program';
import { SharedEvaluator } from './shared-evaluator';

const noSurface = new Uint32Array(0);

/** Enters files into the graph, and resolves again exactly those whose lookups a change has outdated. */
export class Linker {
  readonly program: Program;
  /** How many files the last `link` resolved. */
  resolved = 0;
  private readonly unresolved = new Set<string>();
  private readonly changed = new Set<number>();
  private readonly vacatedFolders = new Set<string>();
  /** Until something is resolved, no change needs remembering. */
  private isBlank: boolean;
  /** Serves the files of one `link`, during which no symbol changes. */
  private readonly evaluators: SharedEvaluator;

  constructor(
    private readonly graph: Graph,
    private readonly sources: Sources,
  ) {
    this.program = new Program(graph, sources);
    this.evaluators = new SharedEvaluator(this.program);
    this.isBlank = graph.slots.length === 0;
  }

  /** Without an outline the file is listed as skipped. */
  setFile(header: FileHeader, outline?: Outline): void {
    const key = `${header.repo}/${header.path}`;
    const old = this.graph.file(key);
    const file = this.graph.setFile(header, outline, outline && containersOf(key, outline));
    this.unresolved.add(key);
    this.announce(key, !old, old?.surface, file.surface);
  }

  removeFile(key: string): void {
    this.announce(key, true, this.graph.file(key)?.surface);
    this.graph.removeFile(key);
    this.unresolved.delete(key);
  }

  /** A file that is not source, such as a manifest, was added, changed or removed. */
  touchOtherFile(key: string): void {
    this.announce(key, true);
  }

  async link({ onProgress }: { onProgress?(done: number, total: number): void } = {}): Promise<void> {
    this.findOutdated();
    const files = this.graph.files().filter(({ key }) => this.unresolved.has(key));
    this.resolved = 0;
    const work = (file: SourceFile): void => {
      this.isBlank = false;
      this.resolve(file);
      this.unresolved.delete(file.key);
      this.resolved++;
    };
    try {
      await inSlices(files, work, (done) => onProgress?.(done, files.length));
    } finally {
      this.evaluators.reset();
    }
  }

  private announce(
    key: string,
    mayComeOrGo: boolean,
    before: Uint32Array = noSurface,
    after: Uint32Array = noSurface,
  ): void {
    if (mayComeOrGo) this.program.noticeFile(key);
    if (this.isBlank) return;
    const { changed } = this;
    for (const name of [key, ...namesOf(key)]) changed.add(textLookup(name));
    const names = changedLookups(before, after);
    for (const name of names) changed.add(name);
    if (mayComeOrGo || names.includes(wholeFileLookup)) {
      changed.add(pathLookup(key));
      for (const surface of [before, after]) for (let i = 0; i < surface.length; i += 2) changed.add(surface[i]);
    }
    if (!mayComeOrGo) return;
    changed.add(listLookup(folderOf(key)));
    for (const name of namesOf(key)) changed.add(namedLookup(name));
    for (const folder of foldersUp(folderOf(key))) {
      if (this.sources.files.has(key)) changed.add(newFolderLookup(folder));
      else this.vacatedFolders.add(folder);
    }
  }

  private findOutdated(): void {
    const { changed, program } = this;
    for (const folder of this.vacatedFolders)
      if (!program.tree.hasFolder(folder)) changed.add(goneFolderLookup(folder));
    this.vacatedFolders.clear();
    program.invalidate(this.isBlank ? undefined : changed);
    if (changed.size === 0) return;
    for (const file of this.graph.slots) if (file && intersects(file.lookups, changed)) this.unresolved.add(file.key);
    changed.clear();
  }

  private resolve(file: SourceFile): void {
    const evaluator = this.evaluators.forNextFile();
    const { project } = evaluator;
    const facts = project.peek(file);
    if (!facts) return;
    let rows: Int32Array;
    try {
      rows = edgeRowsOf(facts, evaluator.setCurrentFile(facts));
      file.reason = facts.problem;
    } catch (error) {
      // One odd file must not cost the whole index.
      console.error(`${file.key}:`, error);
      this.evaluators.reset();
      rows = unprovedRowsOf(facts, evaluator);
      file.reason = `its names could not be resolved: ${messageOf(error)}`;
    }
    file.status = file.reason ? 'partial' : 'indexed';
    this.graph.setEdges(file, rows, project.log.cutLookups(), project.notes);
  }
}
