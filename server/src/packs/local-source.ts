import fs from 'node:fs';
import path from 'node:path';
import { languageOfPath } from '../languages';
import { packsFolder } from '../store/cache-folders';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt, codeOf } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import {
  catalogueName,
  indexFolderName,
  parseCatalogue,
  parseShard,
  writeCatalogue,
  type Catalogue,
  type CatalogueEntry,
  type Shard,
} from './catalogue';
import { packExtension } from './format';
import { Pack } from './pack';
import { PackError, startsLikePack } from './seal';
import type { PackSource } from './source';

function isPack(file: string): boolean {
  if (file.endsWith(packExtension)) return true;
  const head = Buffer.alloc(100);
  const descriptor = attempt(() => (fs.statSync(file).isFile() ? fs.openSync(file, 'r') : undefined));
  if (descriptor === undefined) return false;
  attempt(() => fs.readSync(descriptor, head));
  fs.closeSync(descriptor);
  return startsLikePack(head);
}

/** The packs directly in a folder, under any names. */
export const packsIn = (folder: string): string[] =>
  fs
    .readdirSync(folder)
    .sort()
    .flatMap((name) => (name.startsWith('.') ? [] : path.join(folder, name)))
    .filter(isPack);

/** A repository may have its own pack lying in it, so a folder with code or other folders is not one of packs. */
export function isFolderOfPacks(folder: string): boolean {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  const isCode = (entry: fs.Dirent): boolean =>
    entry.isDirectory() ? !entry.name.startsWith('.') && entry.name !== indexFolderName : !!languageOfPath(entry.name);
  return entries.length > 0 && !entries.some(isCode) && packsIn(folder).length > 0;
}

/** A pack or a folder of packs on this machine. Its catalogue is kept in the cache, and written again when they change. */
export class LocalSource implements PackSource {
  warnings: string[] = [];
  private readonly folder: string;
  private isWritten = false;
  private known: { stamps: string; catalogue: Promise<Catalogue> } | undefined;

  constructor(
    readonly location: string,
    cache: string,
  ) {
    this.folder = path.join(packsFolder(cache, 'catalogues'), digestOf(location));
  }

  async catalogue(): Promise<Catalogue> {
    let files: string[];
    try {
      files = fs.statSync(this.location).isDirectory() ? packsIn(this.location) : [this.location];
    } catch (error) {
      throw new PackError(`${this.location} cannot be read (${codeOf(error)}).`);
    }
    const stamps = digestOf(JSON.stringify(files.map((file) => [file, stampOf(file)])));
    // The cache may be deleted at any time.
    if (this.known?.stamps !== stamps || (this.isWritten && !fs.existsSync(this.stateFile)))
      this.known = { stamps, catalogue: this.catalogueOf(files, stamps) };
    return this.known.catalogue;
  }

  async shard(name: string): Promise<Shard> {
    const read = (): Shard =>
      parseShard(fs.readFileSync(path.join(this.folder, indexFolderName, name)), name, this.location);
    const shard = attempt(read);
    if (shard) return shard;
    fs.rmSync(this.stateFile, { force: true });
    await this.catalogue();
    try {
      return read();
    } catch {
      throw new PackError(`${this.location} changed while it was read.`);
    }
  }

  pack({ file }: CatalogueEntry): Promise<Pack> {
    return Pack.read(file);
  }

  private get stateFile(): string {
    return path.join(this.folder, 'state.json');
  }

  private async catalogueOf(files: string[], stamps: string): Promise<Catalogue> {
    this.isWritten = false;
    let made = attempt(() => {
      const state = JSON.parse(fs.readFileSync(this.stateFile, 'utf8')) as { stamps: string; refused: string[] };
      const file = path.join(this.folder, catalogueName);
      return state.stamps === stamps ? { ...state, catalogue: parseCatalogue(fs.readFileSync(file), file) } : undefined;
    });
    try {
      if (made) fs.utimesSync(this.folder, new Date(), new Date());
      else {
        made = { stamps, ...(await writeCatalogue(this.folder, files, String)) };
        writeAtomically(this.stateFile, JSON.stringify({ stamps, refused: made.refused }));
      }
    } catch (error) {
      if (!codeOf(error)) throw error;
      throw new PackError(
        `${this.location} cannot be used, since ${this.folder} cannot be written (${codeOf(error)}).`,
      );
    }
    this.isWritten = true;
    this.warnings = made.refused;
    return made.catalogue;
  }
}

export function stampOf(file: string): string | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;
}
