// A token belongs to one origin, which whoever gives the token names. Nothing in a repository or a catalogue can.
import { AwsV4Signer } from 'aws4fetch';
import { isHttp, isLoopback } from '../protocol/catalogue-url';
import { PackError } from './seal';

/** The token for an origin: the editor's, from its map of origins to tokens, or else the environment's. */
export function tokenFor(origin: string, editorTokens: unknown, environment: NodeJS.ProcessEnv): string | undefined {
  const stored: unknown = (editorTokens as Record<string, unknown> | null | undefined)?.[origin];
  if (typeof stored === 'string' && stored) return stored;
  const { CLEW_REGISTRY_TOKEN = '', CLEW_REGISTRY_ORIGIN = '', CLEW_CATALOGUE = '' } = environment;
  const owner = CLEW_REGISTRY_ORIGIN || CLEW_CATALOGUE;
  const url = URL.canParse(owner) ? new URL(owner) : undefined;
  return (url && isHttp(url) && url.origin === origin && CLEW_REGISTRY_TOKEN.trim()) || undefined;
}

/** The headers that authorise a GET of this URL. Throws `PackError`, which never holds the token. */
export async function authorisation(url: URL, token: string): Promise<Record<string, string>> {
  const refusal = (why: string) => new PackError(`The token for ${url.origin} is not sent, since ${why}.`);
  if (url.protocol !== 'https:' && !isLoopback(url)) throw refusal('plain HTTP would show it to others; use https://');
  if (/[^ -~]/.test(token)) throw refusal('it has characters that a header cannot carry');
  if (!token.startsWith('s3:')) return { authorization: /^\w+ \S/.test(token) ? token : `Bearer ${token}` };
  const [, region, accessKeyId, secretAccessKey, sessionToken] = token.split(':');
  if (!region || !accessKeyId || !secretAccessKey) throw refusal('it must have the form s3:REGION:KEY_ID:SECRET');
  const keys = { region, accessKeyId, secretAccessKey, sessionToken };
  return Object.fromEntries((await new AwsV4Signer({ url: url.href, service: 's3', ...keys }).sign()).headers);
}
