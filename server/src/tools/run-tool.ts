import type { Engine } from '../engine/engine';
import type { ToolAnswer } from '../protocol/tool-definition';
import { indexStatus } from '../protocol/tools/graph';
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
  let answer: ToolAnswer;
  try {
    const patience = asksStatus && patienceMs !== undefined ? Math.min(patienceMs, statusPatienceMs) : patienceMs;
    answer = (await caughtUp(engine, signal, patience))
      ? await engine.read(() => {
          signal?.throwIfAborted();
          return tool.run(engine, input, signal);
        })
      : progressAnswer(engine, asksStatus ? undefined : definition.name);
  } catch (error) {
    if (!asksStatus || engine.status().phase !== 'failed') throw error;
    answer = progressAnswer(engine);
  }
  return typeof input.budget === 'number' ? { ...answer, text: clipToBudget(answer.text, input.budget) } : answer;
}

async function caughtUp(engine: Engine, signal?: AbortSignal, patienceMs?: number): Promise<boolean> {
  const done = engine.catchUp(signal).then(() => true);
  if (patienceMs === undefined) return done;
  let timer: NodeJS.Timeout | undefined;
  const impatience = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, patienceMs, false)));
  return Promise.race([done, impatience]).finally(() => clearTimeout(timer));
}
