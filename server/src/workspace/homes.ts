import { createHash } from 'node:crypto';
import path from 'node:path';
import envPaths from 'env-paths';

export interface Homes {
  /** Derived data, which may be deleted at any time. */
  cache: string;
  /** The user's own data. */
  data: string;
}

/** Both are under `home`, or else under `CLEW_HOME`, or else in the platform's usual places. */
export function homesOf(home = process.env.CLEW_HOME): Homes {
  if (home) return { cache: path.resolve(home, 'cache'), data: path.resolve(home, 'data') };
  const { cache, data } = envPaths('clew', { suffix: '' });
  return { cache, data };
}

/** A short file name that stands for these strings. */
export function digestOf(...parts: string[]): string {
  return createHash('sha1').update(parts.join('\0')).digest('hex').slice(0, 16);
}
