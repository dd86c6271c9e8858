import { locate, staleReason, type Surroundings } from '../memory/anchors';
import { MemoryStore } from '../memory/store';
import type { Note, NoteAnchor } from '../protocol/tools/memory';

/**
 * Those of today's stale memories that have an anchor which was fresh in the past. Only team memories count, since a
 * review is for others to read.
 */
export async function madeStale(
  stale: Note[],
  past: Omit<Surroundings, 'labels'>,
): Promise<{ note: Note; anchor: NoteAnchor; reason: string }[]> {
  const shared = stale.filter(({ scope }) => scope === 'team');
  if (shared.length === 0) return [];
  const store = new MemoryStore(past.codebase);
  const around = { ...past, labels: await store.labels() };
  const stored = new Map((await store.load()).memories.map(({ file, content }) => [file, content.anchors]));
  return shared.flatMap((note) =>
    note.anchors
      .flatMap((anchor, i) => {
        const [reason, written] = [staleReason(anchor), stored.get(note.file)?.[i]];
        const wasFresh = reason && written && locate(around, written, note.repo, () => []).state === 'fresh';
        return wasFresh ? { note, anchor, reason } : [];
      })
      .slice(0, 1),
  );
}
