import type { FileFacts } from '../facts/facts';
import type { InstalledFolders } from '../languages/kit/ecosystem';
import { baseNameOf, folderOf, foldersUp, repoOf } from '../languages/kit/paths';
import type { Probe } from '../workspace/installed-files';
import { probeLookup } from './lookups';
import type { Program } from './program';
import { RecordedProject } from './project';

/** The workspace together with its installed dependencies. */
export class ProjectWithLibraries extends RecordedProject {
  protected override readonly scope: string;
  override readonly installed: InstalledFolders;
  private readonly disk = this.program.libraries.disk;

  constructor(program: Program, { readsUntyped = false } = {}) {
    super(program);
    this.scope = readsUntyped ? 'with all libraries: ' : 'with libraries: ';
    this.installed = {
      readsUntyped,
      holds: (key) => this.disk.holds(key),
      foldersUp: (folder) => [...foldersUp(folder), ...this.disk.foldersAbove(repoOf(folder))],
      foldersIn: (folder) => this.list(folder)?.folders.map((name) => `${folder}/${name}`) ?? [],
      follow: (folder) => this.record(`link ${folder}`).follow(folder),
      environmentsIn: (folder) => this.record(`environments ${folder}`).environmentsIn(folder),
      sharedFolder: (manager) => this.disk.sharedFolder(manager),
    };
  }

  override facts(key: string): FileFacts | undefined {
    const own = super.facts(key);
    if (own || !this.isInstalledFile(key)) return own;
    this.record(`text ${key}`);
    const file = this.program.libraries.file(key);
    // The query runs again once the file is loaded, so a result computed without it must not be shared.
    if (!file) this.evaluator.markContextDependent();
    return file && this.pin(key, () => this.program.factsOf(file));
  }

  override hasFile(key: string): boolean {
    return super.hasFile(key) || this.isInstalledFile(key);
  }

  override hasFolder(key: string): boolean {
    if (super.hasFolder(key)) return true;
    if (!this.disk.holds(folderOf(key))) return this.list(key) !== undefined;
    return this.list(folderOf(key))?.folders.includes(baseNameOf(key)) ?? false;
  }

  override readText(key: string): string | undefined {
    return super.readText(key) ?? (this.isInstalledFile(key) ? this.record(`text ${key}`).readText(key) : undefined);
  }

  override filesIn(folder: string): readonly string[] {
    const own = super.filesIn(folder);
    return own.length > 0 ? own : (this.list(folder)?.files.map((name) => `${folder}/${name}`) ?? own);
  }

  private isInstalledFile(key: string): boolean {
    return this.list(folderOf(key))?.files.includes(baseNameOf(key)) ?? false;
  }

  private list(folder: string) {
    return this.disk.holds(folder) ? this.record(`list ${folder}`).list(folder) : undefined;
  }

  private record(probe: Probe) {
    this.log.add(probeLookup(probe));
    return this.disk;
  }
}
