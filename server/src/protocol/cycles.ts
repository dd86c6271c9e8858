import { cached } from './cached';

/**
 * Takes the links in turn, and returns those that would close a cycle, each with the shortest way back from its end to
 * its start. The others have no cycle. With the strongest links first, the weakest are the ones that are blamed.
 */
export function closingLinks<Link extends { from: string; to: string }>(links: readonly Link[]): Map<Link, string[]> {
  const next = new Map<string, string[]>();
  const closing = new Map<Link, string[]>();
  for (const link of links) {
    const before = new Map<string, string | undefined>([[link.to, undefined]]);
    for (const reached of before.keys()) {
      if (before.has(link.from)) break;
      for (const one of next.get(reached) ?? []) if (!before.has(one)) before.set(one, reached);
    }
    if (before.has(link.from)) {
      const way: string[] = [];
      for (let at: string | undefined = link.from; at !== undefined; at = before.get(at)) way.unshift(at);
      closing.set(link, way);
    } else cached(next, link.from, () => []).push(link.to);
  }
  return closing;
}
