import type { Engine } from '../engine/engine';
import type { ToolAnswer } from '../protocol/tool-definition';
import { indexStatus } from '../protocol/tools/graph';
import { searchProgressAnswer } from './context/service';
import { progressAnswer } from './graph/index-status';
import { clipToBudget } from './shared/tokens';
import { tools } from './table';
import { definitionOf, validateInput } from './validate';

/** How long an agent is kept waiting for the index before it is told the progress. Clients give up after a minute. */
export const agentPatienceMs = 25_000;
/** Progress is what `index_status` is asked for, so it waits only for a small update. */
const statusPatienceMs = 1000;

export interface RunOptions {
  signal?: AbortSignal;
  /** If the index is not current after this long, the answer is its progress. Without it, the call waits. */
  patienceMs?: number;
}

/** How every host runs a tool: validates, catches up with the disk, runs, and holds the budget. Throws `InputError`. */
export async function runTool(
  engine: Engine,
  name: string,
  given: unknown,
  { signal, patienceMs }: RunOptions = {},
): Promise<ToolAnswer> {
  const definition = definitionOf(name);
  const input = validateInput(definition, given);
  const tool = tools.find((one) => one.definition.name === definition.name);
  if (!tool) throw new Error(`${definition.name} is defined but not implemented.`);

  const asksStatus = definition.name === indexStatus.name;
  const patience = asksStatus && patienceMs !== undefined ? Math.min(patienceMs, statusPatienceMs) : patienceMs;
  let timer: NodeJS.Timeout | undefined;
  const impatience = new Promise<undefined>((resolve) => {
    if (patience !== undefined) timer = setTimeout(resolve, patience, undefined);
  });
  const run = async (): Promise<ToolAnswer> => {
    const result = engine.read(() => {
      signal?.throwIfAborted();
      return tool.run(engine, input, signal);
    });
    if (definition.effect !== 'reads') return result;
    // The first search of a large graph builds an index of its own, which goes on after this call has given up.
    return (await Promise.race([result, impatience])) ?? searchProgressAnswer(engine, definition.name) ?? result;
  };
  let answer: ToolAnswer;
  try {
    const isCurrent = await Promise.race([engine.catchUp(signal).then(() => true), impatience]);
    answer = isCurrent ? await run() : progressAnswer(engine, asksStatus ? undefined : definition.name);
  } catch (error) {
    if (!asksStatus || engine.status().phase !== 'failed') throw error;
    answer = progressAnswer(engine);
  } finally {
    clearTimeout(timer);
  }
  return typeof input.budget === 'number' ? { ...answer, text: clipToBudget(answer.text, input.budget) } : answer;
}
