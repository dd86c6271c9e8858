import { canonicalRoutes, httpMethods, isParameter, segmentsOf } from './addresses';
import { NearestNames } from './match/nearest';

const plain = (text: string): string => text.replace(/\{[^{}]*\}/g, '{}').toLowerCase();

/** The ids that a person or an agent means by a whole id, `GET /users/7`, a path, or any part of an id. */
export function idsMeantBy(query: string, ids: readonly string[]): string[] {
  const wanted = plain(query.trim());
  const [, verb, path] = /^(?:http::)?(?:([a-z]+)(?:\s+|::))?(?:\w+:\/\/[^/]*)?(\/\S*)$/i.exec(query.trim()) ?? [];
  const method = verb?.toUpperCase();
  const segments = path ? segmentsOf(plain(canonicalRoutes(path)[0])) : undefined;
  const isRoute = (id: string, fills: boolean): boolean => {
    const [kind, own, route] = id.split('::');
    if (kind !== 'http' || !segments || (httpMethods.includes(method) && own !== method && own !== 'ANY')) return false;
    const parts = segmentsOf(plain(route));
    return (
      parts.length === segments.length && parts.every((part, i) => part === segments[i] || (fills && isParameter(part)))
    );
  };
  const dotted = (text: string): string => text.replace(/::|\//g, '.');
  const tests: ((id: string) => boolean)[] = [
    (id) => id === query,
    (id) => plain(id) === wanted || isRoute(id, false),
    (id) => plain(id).endsWith(`::${wanted}`),
    (id) => isRoute(id, true) && /\/[^{/]/.test(id),
    (id) => wanted.split(/\s+/).every((word) => dotted(plain(id)).includes(dotted(word))),
  ];
  return tests.map((test) => ids.filter(test)).find((found) => found.length > 0) ?? [];
}

export function nearestId(query: string, ids: readonly string[]): string | undefined {
  const lastPart = (text: string): string =>
    plain(text)
      .split(/::|\s+/)
      .at(-1) ?? '';
  return new NearestNames(ids, lastPart).find(lastPart(query), 0.5);
}
