import { cached } from '../protocol/cached';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import { untilAborted } from '../workspace/waiting';
import { indexFolderName, parseShard, type Catalogue, type CatalogueEntry, type Shard } from './catalogue';
import { DownloadCache } from './download-cache';
import { Downloader, labelOf, objectionTo, type DownloadOptions } from './downloader';
import { maxPackBytes } from './format';
import { Pack } from './pack';
import { RemoteCatalogue } from './remote-catalogue';
import { PackError } from './seal';
import type { PackSource } from './source';

const maxShardBytes = 32 * 2 ** 20;
/** A pack may be newer than its entry, so it is allowed twice the listed size and this much more. */
const spareBytes = 16 * 2 ** 20;

/** A catalogue on a web server, and the files that it names, each fetched when it is first needed. */
export class RemoteSource implements PackSource {
  private readonly url: URL;
  private readonly cache: DownloadCache;
  private readonly downloader: Downloader;
  private readonly copy: RemoteCatalogue;
  private readonly comingPacks = new Map<string, Promise<Pack>>();
  private readonly comingShards = new Map<string, Promise<Shard>>();

  constructor(
    readonly location: string,
    cache: string,
    options: DownloadOptions,
  ) {
    this.url = new URL(location);
    this.cache = new DownloadCache(cache, location);
    this.downloader = new Downloader(this.url.origin, options);
    this.copy = new RemoteCatalogue(this.url, this.cache, this.downloader);
  }

  get warnings(): string[] {
    return this.copy.warnings;
  }

  catalogue(signal?: AbortSignal): Promise<Catalogue> {
    return this.copy.current(signal);
  }

  refresh(signal?: AbortSignal): Promise<Catalogue> {
    return this.copy.refresh(signal);
  }

  shard(name: string, signal?: AbortSignal): Promise<Shard> {
    return shared(this.comingShards, name, signal, async () => {
      const kept = this.cache.read(name);
      const shard = kept && attempt(() => parseShard(kept, name, this.location));
      if (shard) return shard;
      const bytes = await this.bytesAt(new URL(`${indexFolderName}/${name}`, this.url), maxShardBytes);
      const fetched = parseShard(bytes, name, this.location);
      this.cache.write(name, bytes);
      return fetched;
    });
  }

  pack(entry: CatalogueEntry, signal?: AbortSignal): Promise<Pack> {
    return shared(this.comingPacks, `${entry.checksum} ${entry.name}`, signal, () => this.loadPack(entry));
  }

  private async loadPack({ name, file, checksum, size, committedAt }: CatalogueEntry): Promise<Pack> {
    const url = URL.canParse(file, this.location) ? new URL(file, this.url) : undefined;
    const objection = url ? objectionTo(this.url, url) : 'an address that is not valid';
    if (!url || objection)
      throw new PackError(`${this.location} is not followed to ${name}: it leads to ${objection}.`);
    // One file for each address, so that a new commit's pack takes the place of the last.
    const [packFile, noteFile] = ['clewpack', 'replaces'].map((ending) => `${digestOf(labelOf(url))}.${ending}`);
    const noteOn = (pack: Pack): string => `${pack.checksum} replaces ${checksum}`;
    const keptBytes = this.cache.read(packFile);
    const kept = keptBytes && (await Pack.of(keptBytes, labelOf(url)).catch(() => undefined));
    if (kept?.summary.name === name)
      if (kept.checksum === checksum || this.cache.read(noteFile)?.toString() === noteOn(kept)) return kept;

    const bytes = await this.bytesAt(url, Math.min(maxPackBytes, 2 * size + spareBytes));
    const pack = await Pack.of(bytes, labelOf(url));
    if (pack.summary.name !== name)
      throw new PackError(`${labelOf(url)} is a pack of ${pack.summary.name}, but its catalogue says ${name}.`);
    this.cache.write(packFile, bytes);
    // CI replaces a pack before the catalogue. An older pack comes from a stale proxy, and is asked for again.
    if (pack.checksum !== checksum && pack.summary.committedAt >= committedAt) this.cache.write(noteFile, noteOn(pack));
    return pack;
  }

  private async bytesAt(url: URL, maxBytes: number): Promise<Buffer> {
    // A server that has just failed to confirm its catalogue is probably out of reach.
    const once = this.warnings.length > 0;
    return (await this.downloader.get(url, maxBytes, { once })).bytes ?? Buffer.alloc(0);
  }
}

/** All who ask meanwhile wait for one download, which goes on when one of them gives up. */
function shared<Result>(
  coming: Map<string, Promise<Result>>,
  key: string,
  signal: AbortSignal | undefined,
  load: () => Promise<Result>,
): Promise<Result> {
  return untilAborted(
    cached(coming, key, () => load().finally(() => coming.delete(key))),
    signal,
  );
}
