import fs from 'node:fs';
import path from 'node:path';
import { languageOfPath } from '../languages';
import type { Catalogue, CatalogueEntry, Shard } from '../packs/catalogue';
import { isPackName, isPackPath, packExtension } from '../packs/format';
import { LocalSource, stampOf } from '../packs/local-source';
import type { Pack } from '../packs/pack';
import { PackError } from '../packs/seal';
import type { PackSource } from '../packs/source';
import { buildIdentity, packsFolder } from '../store/cache-folders';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt, codeOf } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import { realPath, type NamedRoot } from '../workspace/repositories';
import type { Conversion } from './convert';
import type { Index } from './schema';

/** An index is decoded whole, which takes about ten times its size in memory. */
export const maxIndexBytes = 256 * 2 ** 20;

export const isScipPath = (location: string): boolean => path.isAbsolute(location) && /\.scip$/i.test(location);

export const scipSourceAt = (location: string, cache: string): PackSource | undefined =>
  isScipPath(location) ? new ScipSource(location, cache) : undefined;

async function readIndex(file: string): Promise<Index> {
  const { indexMessage } = await import('./schema');
  let bytes: Buffer;
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new PackError(`${file} is not a file.`);
    if (stats.size > maxIndexBytes)
      throw new PackError(`${file} is larger than ${maxIndexBytes / 2 ** 20} MB, the limit of a SCIP index.`);
    bytes = fs.readFileSync(file);
  } catch (error) {
    throw error instanceof PackError ? error : new PackError(`${file} cannot be read (${codeOf(error)}).`);
  }
  // The first byte is the tag of the metadata or of a document.
  if (bytes[0] !== 0x0a && bytes[0] !== 0x12) throw new PackError(`${file} is not a SCIP index.`);
  const index = attempt(() => indexMessage.decode(bytes) as unknown as Index);
  if (!index) throw new PackError(`${file} is damaged, or is not a SCIP index: it cannot be decoded to its end.`);
  if (!index.metadata) throw new PackError(`${file} is not a SCIP index: it has no metadata.`);
  if (index.documents.length === 0) throw new PackError(`${file} has no documents.`);
  return index;
}

/** A SCIP index on this machine. It is turned into a pack in the cache, and again when it changes. */
class ScipSource implements PackSource {
  warnings: string[] = [];
  private checkouts: readonly NamedRoot[] = [];
  private readonly folder: string;
  private readonly packs: LocalSource;
  private known: { stamp: string; isWritten: boolean; warnings: Promise<string[]> } | undefined;

  constructor(
    readonly location: string,
    cache: string,
  ) {
    this.folder = path.join(packsFolder(cache, 'catalogues'), digestOf(`scip ${location}`));
    this.packs = new LocalSource(this.folder, cache);
  }

  noteCheckouts(checkouts: readonly NamedRoot[]): void {
    this.checkouts = checkouts;
  }

  async catalogue(): Promise<Catalogue> {
    const { conversion, checkout } = this.plan();
    const stamp = JSON.stringify([attempt(() => stampOf(this.location)), buildIdentity(), conversion.name, checkout]);
    // The cache may be deleted at any time.
    if (this.known?.stamp !== stamp || (this.known.isWritten && this.state()?.stamp !== stamp))
      this.known = { stamp, isWritten: false, warnings: this.convert(conversion, stamp) };
    const { known } = this;
    this.warnings = await known.warnings;
    known.isWritten = true;
    return this.packs.catalogue();
  }

  shard(name: string): Promise<Shard> {
    return this.packs.shard(name);
  }

  pack(entry: CatalogueEntry): Promise<Pack> {
    return this.packs.pack(entry);
  }

  /** `index.scip` is named after its folder. Beside a checkout of that name, it adds only what Clew cannot read. */
  private plan(): { conversion: Conversion; checkout: NamedRoot | undefined } {
    const folder = realPath(path.dirname(this.location));
    const stem = path.basename(this.location).slice(0, -'.scip'.length);
    const own = [stem === 'index' ? path.basename(folder) : stem, 'index'].find(isPackName) as string;
    const around = this.checkouts.find(({ root }) => path.join(folder, path.sep).startsWith(path.join(root, path.sep)));
    const namesake = this.checkouts.find(({ name }) => name === own);
    const checkout = namesake ?? around;
    const base = checkout === around ? folder : checkout?.root;
    const keyInCheckout = (file: string): string | undefined => {
      if (!checkout || !base || !languageOfPath(file) || !fs.existsSync(path.join(base, file))) return undefined;
      return `${checkout.name}/${path.relative(checkout.root, path.join(base, file)).replaceAll(path.sep, '/')}`;
    };
    const name = namesake || (checkout?.root === folder && stem === 'index') ? `${own}.scip` : own;
    return { conversion: { name, folder, keyInCheckout }, checkout };
  }

  private state(): { stamp: string; warnings: string[] } | undefined {
    const read = () =>
      JSON.parse(fs.readFileSync(path.join(this.folder, '.state'), 'utf8')) as ReturnType<typeof this.state>;
    return attempt(read);
  }

  private async convert(conversion: Conversion, stamp: string): Promise<string[]> {
    const state = this.state();
    attempt(() => fs.utimesSync(this.folder, new Date(), new Date()));
    if (state?.stamp === stamp) return state.warnings;
    const index = await readIndex(this.location);
    const outside = index.documents.filter(({ relativePath }) => !isPackPath(relativePath));
    const first = JSON.stringify(outside.at(0)?.relativePath.slice(0, 100));
    const leak = `${this.location} has documents outside its folder, such as ${first}`;
    if (outside.length === index.documents.length) throw new PackError(`${leak}, and none inside.`);
    const warnings = outside.length > 0 ? [`${leak}; they are not in the graph.`] : [];
    const bytes = await (await import('./convert')).packOfIndex(index, conversion);
    if (!bytes) throw new PackError(`${this.location} adds nothing: Clew reads all of its files in the open checkout.`);
    try {
      writeAtomically(path.join(this.folder, `index${packExtension}`), bytes);
      writeAtomically(path.join(this.folder, '.state'), JSON.stringify({ stamp, warnings }));
    } catch (error) {
      throw new PackError(
        `${this.location} cannot be used, since ${this.folder} cannot be written (${codeOf(error)}).`,
      );
    }
    return warnings;
  }
}
