// Paths and URLs in one spelling: `{name}` is one segment, and a last `*` is all that follow.

/** Servers refuse longer ones, so a longer text is something else. */
export const maxAddressLength = 2048;

export const httpMethods = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** `DELETE` for `del`, `deleteAsync`, `MethodDelete` or `HttpDelete`; undefined if the name holds no verb. */
export function methodNamedBy(name: string): string | undefined {
  const verb = /^(?:a?sync|http|method|map|with)?_?(get|post|put|patch|delete|del|head|options)/i.exec(name)?.[1];
  return verb && (/^del/i.test(verb) ? 'DELETE' : verb.toUpperCase());
}

export const segmentsOf = (path: string): string[] => path.split('/').filter((segment) => segment !== '');
export const pathOf = (segments: readonly string[]): string => `/${segments.join('/')}`;
export const joinPaths = (...paths: string[]): string => pathOf(paths.flatMap(segmentsOf));
export const isParameter = (segment: string): boolean => /^\{[^{}]*\}$/.test(segment);
export const withoutNames = (path: string): string => path.replace(/\{[^{}]*\}/g, '{}');

const maxOptional = 3;

/** A route in any framework's spelling, as its canonical paths: the whole one, and those without its optional parameters. */
export function canonicalRoutes(written: string): string[] {
  if (written.length > maxAddressLength) return [];
  const path = written
    .replace(/\(\?P?<(\w+)>(?:[^()]|\([^()]*\))*\)/g, '{$1}')
    .replace(/<path:\w+>|<\w+\.\.>|\{\*+\w*\}|\{\w*\.\.\.\}|\{\w+:(?:path|\.[*+])\}|\[{1,2}\.\.\.\w+\]{1,2}/g, '*')
    .replace(/\{(\w+)\s*[:=<](?:[^{}]|\{[^{}]*\})*?(\??)\}/g, '{$1$2}')
    .replace(/<(?:\w+:)?(\w+)>|\[(\w+)\](?![+*])/g, '{$1$2}')
    .replace(/\{\/:(\w+)\}/g, '/{$1?}')
    .replace(/(^|[/.~@-]):(\w+)(?:\([^()]*\)|\{[^{}]*\}|<[^<>]*>)?(\??)/g, '$1{$2$3}')
    .replace(/\(\.[*+]\)|\*+\w*/g, (wildcard, at: number, whole: string) => (whole[at - 1] === ']' ? wildcard : '*'))
    .replace(/\([^()]*[\\[][^()]*\)|(?<=\/)<[^<>\\[]*[\\[][^<>]*>/g, '{}')
    .replace(/\{\$\}|(^|\/)\^|\/\?|\$$|\\(?=[./-])/g, '$1');
  const segments = segmentsOf(path.replace(/\?(?!\}).*/s, ''));
  // A star before the end stands for one segment.
  for (let i = 0; i < segments.length - 1; i++) if (segments[i] === '*') segments[i] = '{any}';
  const optional = /[.-]?\{\w*\?\}/g;
  const all = pathOf(segments);
  // Optional parameters are left out from the last to the first.
  const shorter = [...all.matchAll(optional)]
    .slice(0, maxOptional)
    .map(({ index }) => all.slice(0, index) + all.slice(index).replace(optional, ''));
  return [all, ...shorter.reverse()].map((one) => joinPaths(one.replaceAll('?}', '}')));
}

export interface Address {
  /** Empty for a relative URL. It may hold holes. */
  host: string;
  port: string;
  /** The name of the unknown text before the path, which may hold a path of its own. */
  base: string | undefined;
  segments: string[];
}

/** Undefined if the text is not an HTTP address. */
export function parseAddress(url: string): Address | undefined {
  if (url.replace(/\?.*/s, '').length > maxAddressLength) return undefined;
  let rest = url
    .trim()
    .replace(/(?<!\{)[?#&].*/s, '')
    .replace(/\{[?&].*/s, '');
  const scheme = /^([a-z][\w+]*|\{[^{}]*\}):\/\/|^(\{[^{}]*(?:proto|scheme)[^{}]*\})?\/\/(?=[\w{])/i.exec(rest);
  if (scheme?.[1] && !/^(https?|lb|https\+http|\{.*)$/i.test(scheme[1])) return undefined;
  if (/^(data|blob|mailto|file|javascript|about):/i.test(rest) || /\s/.test(rest)) return undefined;
  let [host, port, base] = ['', '', undefined as string | undefined];
  const hasAuthority = scheme !== null || /^([\w.-]+|\{[^{}]*\}):(\d+|\{[^{}]*\})(\/|$)|^localhost\//.test(rest);
  if (hasAuthority) {
    rest = rest.slice(scheme?.[0].length ?? 0);
    const [authority] = rest.split('/', 1);
    rest = rest.slice(authority.length);
    [host, port = ''] = authority.replace(/^.*@/, '').split(/:(?![^{[]*[}\]])/);
    // A hole that directly follows the host may be a path.
    if (/[\w}]\{[^{}]*(path|url|uri|endpoint|route)\}$/i.test(authority))
      return { host: host.replace(/\{[^{}]*\}$/, ''), port: '', base: '', segments: [] };
  } else {
    const holes = /^(\{[^{}]*\})+/.exec(rest)?.[0];
    if (holes !== undefined) base = holes.replace(/[{}]/g, ' ').trim();
    rest = rest.slice(holes?.length ?? 0);
  }
  const segments = segmentsOf(rest).filter((segment) => segment !== '.' && segment !== '..');
  // A hole that directly follows the text of the last segment is taken for a query string.
  const last = segments.at(-1)?.replace(/(?<=[a-z\d}])(\{[^{}]*\})+$/i, '');
  if (last) segments[segments.length - 1] = last;
  return { host: host.includes('{') ? host : host.toLowerCase(), port, base, segments };
}

export const isLoopback = (host: string): boolean =>
  /^(localhost|127\.[\d.]+|0\.0\.0\.0|10\.0\.2\.2|\[::1?\]|host\.docker\.internal)$/.test(host);

/** A name on the internet, as opposed to one inside a cluster. */
export const isPublicHost = (host: string): boolean =>
  (/\.(com|org|net|io|dev|app|ai|co|gov|edu|info|cloud|me|tv|xyz|show|build|tech|run|internal|[a-z]{2})$/.test(host) &&
    !isLoopback(host) &&
    (!host.endsWith('.internal') || host.startsWith('metadata.'))) ||
  host.startsWith('169.254.');

/** An address without its user name and password. */
export const withoutUser = (url: string): string => url.replace(/^([^/]*\/\/).*@/, '$1');

/** The start of a configured path at a third party that is safe to keep. The rest may itself be the credential. */
export const publicPart = (path: string): string => /^(\/(api|v\d+)(?=\/|$))*/.exec(path)?.[0] ?? '';

/** A long run of letters and digits in a path is a key or an id, and names no route. */
export const withoutTokens = (segments: readonly string[]): string[] =>
  segments.map((segment) => (segment.match(/[a-z\d]{20,}/gi)?.some((run) => /\d/.test(run)) ? '{token}' : segment));

/** A base address followed by a URL, unless that has a host of its own. */
export const underBase = (base: string, url: string): string =>
  base === '' || /^(\w+:\/\/|\{origin\})/.test(url) ? url : `${base.replace(/\/$/, '')}/${url.replace(/^\//, '')}`;

/** The literal start of a regular expression over paths: `/api/v1` for `^/api/v1/(.*)$`. */
export function literalPrefix(pattern: string): string {
  const plain = pattern.replace(/^\^/, '').replace(/\\(?=[/.-])/g, '');
  return joinPaths(/^(?:[\w/~-]|\.(?![*+]))*/.exec(plain)?.[0] ?? '');
}
