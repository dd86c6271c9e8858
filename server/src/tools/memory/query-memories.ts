import { queryMemoriesDefinition } from '../../protocol/tools/memory';
import { plural } from '../shared/answer-writer';
import { implementTool } from '../tool';
import { notesAnswer } from './render';
import { notebookOf } from './service';

export const queryMemoriesTool = implementTool(queryMemoriesDefinition, async (engine, input) => {
  const found = await (await notebookOf(engine)).query(input);
  const count = found.memories.length;
  const all = plural(found.total, 'memory', 'memories');
  let title = count === found.total ? `${all}:` : `${count} of ${all}:`;
  if (input.state === 'retired') title = `${plural(count, 'retired memory', 'retired memories')}.`;
  else if (found.total === 0) title = 'No memories are stored for these repositories. store_memory adds one.';
  else if (count === 0) title = `None of ${all} matches. Call with no arguments to list them.`;
  return notesAnswer(title, found, { limit: input.limit ?? (input.query ? 10 : 50), budget: input.budget });
});
