import { existingPaths, possibleKeys } from '../../lookup/paths';
import { matchSymbols } from '../../lookup/symbols';
import { surfaceMemoriesDefinition } from '../../protocol/tools/memory';
import { plural } from '../shared/answer-writer';
import { implementTool } from '../tool';
import { notesAnswer } from './render';
import { notebookOf } from './service';

const limit = 10;

export const surfaceMemoriesTool = implementTool(surfaceMemoriesDefinition, async (engine, input) => {
  const { task = '', symbols = [], paths = [], budget } = input;
  const notebook = await notebookOf(engine);
  if (!task.trim() && symbols.length + paths.length === 0) {
    const found = await notebook.query({});
    const checkpoints = found.memories.filter(({ kind }) => kind === 'checkpoint');
    const general = found.memories.filter(({ kind, anchors }) => kind !== 'checkpoint' && anchors.length === 0);
    const title = `${plural(checkpoints.length, 'checkpoint')} to resume from and ${plural(general.length, 'general note')}, of ${plural(found.total, 'memory', 'memories')}.`;
    return notesAnswer(title, { ...found, memories: [...checkpoints, ...general] }, { limit, budget });
  }

  const matches = symbols.map((symbol) => matchSymbols(engine, symbol));
  const unknown = symbols.filter((_, i) => matches[i].length === 0);
  const found = await notebook.surface({
    // A symbol that has been deleted may still have notes that name it.
    task: [task, ...unknown].join(' '),
    symbols: matches.flat(),
    paths: paths.flatMap((path) => {
      const existing = existingPaths(engine, path);
      return existing.length > 0 ? existing : possibleKeys(engine, path);
    }),
  });
  const all = plural(found.total, 'memory', 'memories');
  const title =
    found.memories.length > 0
      ? `Notes that bear on this (${found.memories.length} of ${all}):`
      : `None of ${all} bears on this. query_memories searches more loosely.`;
  const warning = unknown.length > 0 ? `No symbol is named ${unknown.map((name) => `"${name}"`).join(', ')}.\n` : '';
  return notesAnswer(warning + title, found, { limit, budget });
});
