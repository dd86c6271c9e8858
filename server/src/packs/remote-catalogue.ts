import { createHash } from 'node:crypto';
import * as z from 'zod';
import { attempt } from '../workspace/errors';
import { settlesWithin, untilAborted } from '../workspace/waiting';
import { maxCatalogueBytes, parseCatalogue, type Catalogue } from './catalogue';
import type { DownloadCache } from './download-cache';
import type { Downloader } from './downloader';
import { PackError } from './seal';

const minuteMs = 60_000;
const revalidateMs = minuteMs;
/** How long a question waits for the server when a cached copy could answer. */
const patienceMs = 2000;
const stateName = 'state.json';

/** Shared by all processes, through the cache. */
const stateSchema = z.object({
  /** Of the catalogue's bytes. It names their file, so the validators never describe other bytes. */
  digest: z.string().regex(/^[\da-f]{32}$/),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  /** When the server last sent or confirmed them. */
  confirmedAt: z.number(),
  /** When it was last asked, and what went wrong then. */
  askedAt: z.number(),
  failure: z.string().optional(),
});
type State = z.output<typeof stateSchema>;

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex').slice(0, 32);
const fileOf = ({ digest }: State): string => `${digest}.json`;

function describeAge(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / minuteMs));
  if (minutes < 120) return minutes === 1 ? '1 minute' : `${minutes} minutes`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours` : `${Math.floor(minutes / (24 * 60))} days`;
}

/** The cached copy of a catalogue on a server, kept current. */
export class RemoteCatalogue {
  private held: { state: State; catalogue: Catalogue } | undefined;
  private lastRead = '';
  private fetching: Promise<Catalogue> | undefined;

  constructor(
    private readonly url: URL,
    private readonly cache: DownloadCache,
    private readonly downloader: Downloader,
  ) {}

  get warnings(): string[] {
    const { failure, confirmedAt = 0 } = this.held?.state ?? {};
    if (!failure) return [];
    return [`${failure} The cached catalogue is used, which is ${describeAge(Date.now() - confirmedAt)} old.`];
  }

  async current(signal?: AbortSignal): Promise<Catalogue> {
    this.readCache();
    const { held } = this;
    if (!held) return untilAborted(this.fetch(), signal);
    // The clock may have been put back.
    if (Math.abs(Date.now() - held.state.askedAt) < revalidateMs) return held.catalogue;
    this.note({ askedAt: Date.now() });
    try {
      if (!(await settlesWithin(untilAborted(this.fetch(), signal), patienceMs)))
        this.note({ failure: `${this.url.href} is slow to arrive; clew track waits for it.` });
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
    }
    return (this.held ?? held).catalogue;
  }

  /** Asks the server now, and waits for it. */
  refresh(signal?: AbortSignal): Promise<Catalogue> {
    this.readCache();
    this.downloader.wake();
    return untilAborted(this.fetch(), signal);
  }

  /** Takes over what another process has learned. */
  private readCache(): void {
    const text = this.cache.read(stateName)?.toString() ?? '';
    if (text === this.lastRead) return;
    this.lastRead = text;
    const state = attempt(() => stateSchema.parse(JSON.parse(text)));
    if (!state) return;
    if (state.digest === this.held?.state.digest) return void (this.held.state = state);
    const bytes = this.cache.read(fileOf(state));
    const catalogue = bytes && digestOf(bytes) === state.digest && attempt(() => parseCatalogue(bytes, this.url.href));
    if (catalogue) this.held = { state, catalogue };
  }

  private note(change: Partial<State>): void {
    if (!this.held) return;
    this.held.state = { ...this.held.state, ...change };
    this.cache.write(stateName, JSON.stringify(this.held.state));
  }

  private fetch(): Promise<Catalogue> {
    return (this.fetching ??= this.download()
      .catch((error: unknown) => {
        if (error instanceof PackError) this.note({ failure: error.message });
        throw error;
      })
      .finally(() => (this.fetching = undefined)));
  }

  private async download(): Promise<Catalogue> {
    const before = this.held;
    const known = before && this.cache.touch(fileOf(before.state)) ? before.state : undefined;
    const { bytes, etag, lastModified } = await this.downloader.get(this.url, maxCatalogueBytes, { validators: known });
    const digest = bytes ? digestOf(bytes) : (known?.digest ?? '');
    const catalogue =
      before?.state.digest === digest ? before.catalogue : parseCatalogue(bytes ?? Buffer.alloc(0), this.url.href);
    const state = { digest, etag, lastModified, confirmedAt: Date.now(), askedAt: Date.now() };
    if (bytes) this.cache.write(fileOf(state), bytes);
    this.held = { state, catalogue };
    this.note({});
    if (before && before.state.digest !== digest) this.cache.remove(fileOf(before.state));
    return catalogue;
  }
}
