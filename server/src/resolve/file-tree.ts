import { folderOf } from '../languages/kit/paths';
import { namesOf } from './lookups';

/** The workspace's files by folder and by name. */
export class FileTree {
  private readonly byFolder = new Map<string, string[]>();
  private readonly byName = new Map<string, string[]>();
  private readonly keys: string[];

  constructor(keys: Iterable<string>) {
    this.keys = [...keys].sort();
    for (const key of this.keys) this.folder(folderOf(key)).push(key);
  }

  hasFile = (key: string): boolean => this.filesIn(folderOf(key)).includes(key);
  hasFolder = (folder: string): boolean => this.byFolder.has(folder);
  filesIn = (folder: string): readonly string[] => this.byFolder.get(folder) ?? [];

  filesNamed(name: string): readonly string[] {
    if (this.byName.size === 0) {
      for (const key of this.keys) {
        for (const match of namesOf(key)) if (!this.byName.get(match)?.push(key)) this.byName.set(match, [key]);
      }
    }
    return this.byName.get(name) ?? [];
  }

  private folder(folder: string): string[] {
    let files = this.byFolder.get(folder);
    if (!files) {
      this.byFolder.set(folder, (files = []));
      if (folder !== '') this.folder(folderOf(folder));
    }
    return files;
  }
}
