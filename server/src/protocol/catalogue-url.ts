import { InputError } from './input-error';

export const catalogueName = 'catalogue.json';
const maxUrlLength = 2000;

/** A scheme has two letters or more, which tells it from a drive on Windows. */
export const isUrl = (text: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(text);

export const isHttp = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'http:';

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/**
 * The one spelling of a catalogue's URL, from its own or its folder's. Throws `InputError`, which does not repeat the
 * text, since that may hold a secret.
 */
export function catalogueUrlOf(text: string, subject = "A catalogue's URL"): string {
  const url = text.length <= maxUrlLength && URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !isHttp(url))
    throw new InputError(`${subject} must be a valid one that starts with https:// or http://.`);
  if (url.username || url.password || url.search)
    throw new InputError(
      `${subject} must hold no user name, password or query, since it is stored and shown. Give a token in CLEW_REGISTRY_TOKEN.`,
    );
  if (url.pathname.endsWith('.clewpack'))
    throw new InputError(`${subject} must not be that of a pack. Download the pack, or name its catalogue.`);
  return (
    url.origin + (url.pathname.endsWith('.json') ? url.pathname : url.pathname.replace(/\/*$/, `/${catalogueName}`))
  );
}
