import type { Engine } from '../../engine/engine';
import type { Changes, NewMemory } from '../../memory/notebook';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { storeMemoryDefinition, type Note } from '../../protocol/tools/memory';
import { implementTool } from '../tool';
import { noteLine } from './render';
import { notebookOf } from './service';

const maxSimilarShown = 3;

export const storeMemoryTool = implementTool(storeMemoryDefinition, (engine, { action, id, ...memory }) => {
  if (!action && id === undefined) {
    if (memory.attach || memory.detach) throw new InputError('attach and detach go with action edit and an id.');
    return add(engine, memory);
  }
  if (!action) throw new InputError('With an id, give an action: confirm, edit or forget.');
  if (id === undefined) throw new InputError(`Give the id of the memory to ${action}.`);
  const takes = action === 'edit' ? ['text', 'kind', 'anchors', 'attach', 'detach'] : [];
  const [extra] = Object.entries(memory).find(([key, value]) => value !== undefined && !takes.includes(key)) ?? [];
  if (extra)
    throw new InputError(`${action} does not take "${extra}". To replace a memory, store one that supersedes it.`);
  return alter(engine, action, id, memory);
});

const anchorsOf = ({ anchors }: Note): string =>
  anchors.length > 0 ? `Anchored to ${anchors.map(({ target }) => target).join(', ')}.` : 'It has no anchors.';

function goneNotice({ anchors }: Note): string[] {
  const gone = anchors.filter(({ state }) => state === 'gone').map(({ target }) => target);
  if (gone.length === 0) return [];
  return [
    `It stays stale while ${gone.join(', ')} is gone. Edit it with attach for the code's new place, and detach for the old.`,
  ];
}

async function add(engine: Engine, input: NewMemory): Promise<ToolAnswer> {
  const { memory, created, similar } = await (await notebookOf(engine)).add(input);
  const lines = [
    `${created ? 'Stored' : 'Already stored as'} ${memory.id} (${memory.scope} ${memory.kind} of ${memory.repo}). ${anchorsOf(memory)}`,
  ];
  if (input.supersedes !== undefined) lines.push(`${input.supersedes} is retired.`, ...goneNotice(memory));
  if (created && memory.scope === 'team') lines.push(`Commit .clew/memories/${memory.id}.md to share it.`);
  if (similar.length > 0) {
    lines.push(
      'Near-duplicate of what follows. Forget the one that should go, and use supersedes to replace a memory.',
    );
    lines.push(...similar.slice(0, maxSimilarShown).map(noteLine));
  }
  return { text: lines.join('\n'), data: { memory, created, similar } };
}

async function alter(engine: Engine, action: string, id: string, changes: Changes): Promise<ToolAnswer> {
  const notebook = await notebookOf(engine);
  if (action === 'forget') {
    const memory = await notebook.forget(id);
    return { text: `Forgot ${noteLine(memory)}`, data: { memory } };
  }
  const memory = await (action === 'edit' ? notebook.edit(id, changes) : notebook.confirm(id));
  const done = `${action === 'edit' ? 'Edited' : 'Confirmed'} ${memory.id}. ${anchorsOf(memory)}`;
  return { text: [done, ...goneNotice(memory)].join('\n'), data: { memory } };
}
