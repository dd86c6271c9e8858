import { setTimeout as sleep } from 'node:timers/promises';
import { isHttp, isLoopback } from '../protocol/catalogue-url';
import { codeOf } from '../workspace/errors';
import { PackError } from './seal';
import { authorisation } from './tokens';

const maxRedirects = 5;
const redirects = new Set([301, 302, 303, 307, 308]);
const passingStatuses = new Set([408, 429, 500, 502, 503, 504]);
/** A server that gave no answer is left alone for this long, so that fifty packs do not each wait for it. */
const restMs = 15_000;

export interface DownloadOptions {
  /** The token for the catalogue's origin. It is asked for each time, since the user may set it at any moment. */
  token(): string | undefined;
  /** Ends all downloads. */
  signal?: AbortSignal;
  /** The longest silence. A slow download that goes on is never cut. */
  stallMs?: number;
  /** The wait before each further try. */
  backoffMs?: number[];
}

export interface Validators {
  etag?: string;
  lastModified?: string;
}

interface GetOptions {
  validators?: Validators;
  /** A failure is not tried again. */
  once?: boolean;
}

export interface Download extends Validators {
  /** Undefined if the file is as the validators describe it. */
  bytes: Buffer | undefined;
}

/** `reason` ends a sentence about the file. */
export class DownloadError extends PackError {
  constructor(
    url: URL,
    readonly reason: string,
    /** `silent`: no answer at all. Only `lasting` is not tried again. */
    readonly kind: 'lasting' | 'passing' | 'silent' = 'lasting',
  ) {
    super(`${labelOf(url)} cannot be fetched: ${reason}.`);
  }
}

/** Without the query, which may be a signature. */
export const labelOf = (url: URL): string => url.origin + url.pathname;

/** Why a catalogue or a redirect at `from` may not send Clew to `to`. */
export function objectionTo(from: URL, to: URL): string | undefined {
  if (!isHttp(to)) return 'an address that is not HTTP';
  if (to.username || to.password) return 'an address with a user name or password';
  if (from.protocol === 'https:' && to.protocol !== 'https:') return 'plain HTTP';
  return isLoopback(to) && !isLoopback(from) ? 'this machine' : undefined;
}

/** Fetches the files of one catalogue. */
export class Downloader {
  private readonly resting = new Map<string, { until: number; reason: string }>();

  constructor(
    private readonly origin: string,
    private readonly options: DownloadOptions,
  ) {}

  /** Lets the next download try even a server that was silent a moment ago. */
  wake(): void {
    this.resting.clear();
  }

  /** Throws `PackError`. */
  async get(url: URL, maxBytes: number, { validators = {}, once = false }: GetOptions = {}): Promise<Download> {
    const { signal, backoffMs = [200, 800] } = this.options;
    const rest = this.resting.get(url.origin);
    if (rest && Date.now() < rest.until) throw new DownloadError(url, rest.reason, 'silent');
    for (let tries = 0; ; tries++) {
      try {
        return await this.getOnce(url, maxBytes, validators);
      } catch (error) {
        if (!(error instanceof DownloadError) || error.kind === 'lasting') throw error;
        if (once || tries === backoffMs.length) {
          if (error.kind === 'silent')
            this.resting.set(url.origin, { until: Date.now() + restMs, reason: error.reason });
          throw error;
        }
        await sleep(backoffMs[tries] * (1 + Math.random() / 2), undefined, { signal });
      }
    }
  }

  private async getOnce(url: URL, maxBytes: number, validators: Validators): Promise<Download> {
    const { signal: closing, stallMs = 10_000 } = this.options;
    closing?.throwIfAborted();
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    // Indexing may hold the thread for long, so what has arrived meanwhile is read before a stall is declared.
    let lastHeard = 0;
    const stall = setTimeout(() => setImmediate((heard) => heard === lastHeard && abort(), lastHeard), stallMs);
    const hear = (): void => void (lastHeard++, stall.refresh());
    closing?.addEventListener('abort', abort);
    let response: Response | undefined;
    try {
      response = await this.follow(url, validators, controller.signal);
      hear();
      const { headers, body } = response;
      if (response.status === 304) return { ...validators, bytes: undefined };
      const tooLarge = new DownloadError(url, `it is larger than the ${Math.floor(maxBytes / 2 ** 20)} MB allowed`);
      if (Number(headers.get('content-length')) > maxBytes) throw tooLarge;
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
        hear();
        if ((size += chunk.length) > maxBytes) throw tooLarge;
        chunks.push(chunk);
      }
      const [etag, lastModified] = ['etag', 'last-modified'].map((name) => headers.get(name) ?? undefined);
      return { bytes: Buffer.concat(chunks), etag, lastModified };
    } catch (error) {
      closing?.throwIfAborted();
      if (error instanceof PackError) throw error;
      // Only the code is shown, since a message may repeat a header or a signed address.
      const code = codeOf((error as Error).cause);
      if (/CERT|SIGNATURE/.test(code ?? ''))
        throw new DownloadError(url, `its certificate is not trusted (${code}); NODE_EXTRA_CA_CERTS can name your own`);
      const what = response ? 'the connection was cut' : 'the server cannot be reached';
      const reason = controller.signal.aborted
        ? `the server sent nothing for ${stallMs / 1000} s`
        : what + (code ? ` (${code})` : '');
      throw new DownloadError(url, reason, response ? 'passing' : 'silent');
    } finally {
      clearTimeout(stall);
      closing?.removeEventListener('abort', abort);
      abort();
    }
  }

  /** Follows redirects by hand, so that the token stays behind for good at the first step to another origin. */
  private async follow(url: URL, { etag, lastModified }: Validators, signal: AbortSignal): Promise<Response> {
    const conditions = {
      ...(etag && { 'if-none-match': etag }),
      ...(lastModified && { 'if-modified-since': lastModified }),
    };
    let isHome = true;
    for (let [at, steps] = [url, 0]; steps <= maxRedirects; steps++) {
      isHome &&= at.origin === this.origin;
      const token = isHome ? this.options.token() : undefined;
      const headers = { ...conditions, ...(token && (await authorisation(at, token))) };
      const response = await fetch(at, { headers, signal, redirect: 'manual' });
      const { status } = response;
      if (status === 200 || (status === 304 && (etag ?? lastModified))) return response;
      await response.body?.cancel();
      const location = response.headers.get('location');
      if (!redirects.has(status) || location === null || !URL.canParse(location, at.href)) {
        const advice = isHome ? this.adviceOn(status, token) : ` at ${at.origin}, which gets no token`;
        const kind = passingStatuses.has(status) ? 'passing' : 'lasting';
        throw new DownloadError(url, `the answer is HTTP ${status}${advice}`, kind);
      }
      const next = new URL(location, at);
      const objection = objectionTo(at, next);
      if (objection) throw new DownloadError(url, `it redirects to ${objection}`);
      at = next;
    }
    throw new DownloadError(url, `it redirects more than ${maxRedirects} times`);
  }

  private adviceOn(status: number, token: string | undefined): string {
    if (status !== 401 && status !== 403) return '';
    if (token) return ', so the token is wrong, has expired or may not read it';
    return (
      `, and no token is set for this origin. Use "Clew: Set Registry Token", or set CLEW_REGISTRY_TOKEN and ` +
      `CLEW_REGISTRY_ORIGIN=${this.origin}; a running editor or daemon has only the variables that it started with`
    );
  }
}
