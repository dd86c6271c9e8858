/** Memories for other tools and for the editor. */
import type { Engine } from '../../engine/engine';
import type { Move, Notebook } from '../../memory/notebook';
import type { Focus } from '../../memory/recall';
import type { MemoryProblem, Note } from '../../protocol/tools/memory';

export type { MemoryProblem, Note } from '../../protocol/tools/memory';
export { noteLine } from './render';

const defaultNoteCount = 3;

/** Loaded on first use, since it brings a YAML parser and a text index with it. */
export async function notebookOf(engine: Engine): Promise<Notebook> {
  return engine.service((await import('./open-notebook')).openNotebook);
}

/** The notes worth showing unasked beside some code or a task, best first. */
export async function notesFor(engine: Engine, focus: Focus & { limit?: number }): Promise<Note[]> {
  const { memories } = await (await notebookOf(engine)).surface(focus);
  return memories.slice(0, focus.limit ?? defaultNoteCount);
}

/** All that are not retired, those of mounted packs too, fresh and new ones first. */
export async function listMemories(engine: Engine): Promise<{ memories: Note[]; problems: MemoryProblem[] }> {
  return (await notebookOf(engine)).query({ withPacks: true });
}

/** Points anchors at the new ids of moved symbols, their members included. Returns how many memories changed. */
export async function reanchorMemories(engine: Engine, moves: Move[]): Promise<number> {
  return (await notebookOf(engine)).reanchor(moves);
}
