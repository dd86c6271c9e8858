/** A move rewrites the memories on the moved code. The editor's undo knows only the source files, so this takes the rest back. */
import type { Codebase } from '../resolve/codebase';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import type { Rewrite } from './memory-folder';

/** So many of the latest moves can be undone. */
const maxMovesKept = 50;

interface Moved {
  /** Symbols' ids. */
  moves: { from: string; to: string }[];
  rewrites: Rewrite[];
  isUndone: boolean;
}

/** Returns a function that registers a move. From then on, its memories' files follow each undo and redo. */
export function moveUndo(
  codebase: Codebase,
  onChange: (listener: () => void) => void,
): (moves: Moved['moves'], rewrites: Rewrite[]) => void {
  let history: Moved[] = [];
  const exists = (id: string): boolean => codebase.graph.byId(id) !== undefined;
  const turn = (moved: Moved, isUndone: boolean): void => {
    moved.isUndone = isUndone;
    for (const { file, before, after } of moved.rewrites) {
      // A memory that was edited or forgotten since is left as it is.
      attempt(() => writeAtomically(file, isUndone ? before : after, { replaces: isUndone ? after : before }));
    }
  };
  onChange(() => {
    for (const moved of history.toReversed()) {
      if (!moved.isUndone && moved.moves.every(({ from, to }) => exists(from) && !exists(to))) turn(moved, true);
    }
    for (const moved of history) {
      if (moved.isUndone && moved.moves.every(({ from, to }) => exists(to) && !exists(from))) turn(moved, false);
    }
  });
  return (moves, rewrites) => void (history = [...history, { moves, rewrites, isUndone: false }].slice(-maxMovesKept));
}
