/** What the formats that mark lines of code have in common. */
import { fingerprinted } from '../../review/fingerprints';
import type { FilePlace, Review, ReviewFinding } from '../../review/model';
import { apiParts, placeText, type Part } from './sections';

export const plainText = (parts: Part[]): string =>
  parts.map((part) => (typeof part === 'string' ? part : part.code)).join(' ');

/** Undefined for a file of another checkout. */
export function pathInCheckout({ repositories }: Review, { repo, path }: FilePlace): string | undefined {
  const folder = repositories.find(({ name }) => name === repo)?.folder;
  return folder === undefined ? undefined : folder ? `${folder}/${path}` : path;
}

/**
 * The findings, then as notes what the public API has lost or changed. A finding in another checkout moves to its side
 * in this one, if it has one, since only that can be marked.
 */
export function annotatedOf(review: Review): ReviewFinding[] {
  const isHere = (place: FilePlace): boolean => pathInCheckout(review, place) !== undefined;
  const findings = review.findings.map((found) => {
    const pack = [found, ...found.related]
      .flatMap(({ repo }) => review.packs?.find((one) => one.repo === repo) ?? [])
      .at(0);
    const one = pack ? { ...found, message: `${found.message} (${pack.repo} is a pack ${pack.description})` } : found;
    const side = isHere(one) ? undefined : one.related.find(isHere);
    return side ? { ...one, ...side, message: `${placeText(review, one)} ${one.message}`, related: [] } : one;
  });
  const notes = review.api
    .filter(({ change }) => change !== 'added')
    .map((one) => ({
      ...{ check: 'api' as const, level: 'note' as const, repo: one.repo, path: one.path, line: one.line },
      ...{ message: plainText(apiParts(one)), source: '', related: [], identity: `${one.change} ${one.name}` },
    }));
  return [...findings, ...fingerprinted(notes)];
}
