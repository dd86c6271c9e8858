import { createHash } from 'node:crypto';
import type { ReviewFinding } from './model';

/** `identity` says what the finding is about, and holds no line number, repository or revision. */
export type Draft = Omit<ReviewFinding, 'fingerprint'> & { identity: string };

/** Findings that are alike in all but their line are numbered. */
export function fingerprinted(drafts: Draft[]): ReviewFinding[] {
  const counts = new Map<string, number>();
  return drafts.map(({ identity, ...finding }) => {
    const { check, path, source } = finding;
    const content = JSON.stringify([check, path, identity, source.replace(/\s+/g, '')]);
    const hash = createHash('sha256').update(content).digest('hex').slice(0, 32);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return { ...finding, fingerprint: `${hash}:${counts.get(hash)}` };
  });
}
