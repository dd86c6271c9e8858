import { ChangedWorktrees } from '../engine/changed-worktrees';
import { folderNamed, rootsFor } from '../engine/checkouts';
import type { Engine } from '../engine/engine';
import { settlesWithin } from '../workspace/waiting';
import type { ToolAnswer } from '../protocol/tool-definition';
import { changeImpact } from '../protocol/tools/context';
import { indexStatus, trackRepository } from '../protocol/tools/graph';
import { nameRoots } from '../workspace/repositories';
import type { DerivedIndex } from '../workspace/slices';
import { contractIndexOf, payloadIndexOf } from './contracts/service';
import { fitLength } from './fit-length';
import { progressAnswer } from './graph/index-status';
import { keepingPacks, loadPacksFor, withPackOrigins } from './packs/service';
import { clipToBudget, countTokens } from './shared/tokens';
import { tools } from './table';
import type { Tool } from './tool';
import { definitionOf, validateInput } from './validate';

/** How long an agent is kept waiting for the index before it is told the progress. Clients give up after a minute. */
export const agentPatienceMs = 25_000;
/** Progress is what `index_status` is asked for, so it waits only for a small update. */
const statusPatienceMs = 1000;
/** Calls between services add to an answer, which is still worth having without them. */
const contractPatienceMs = 3000;
/** After this long, a tool that can answer in part without its index does so. */
const lesserAnswerPatienceMs = 8000;
const withoutContracts: Notice = {
  text: 'Contracts are still being searched for, so calls between services are missing here.',
  data: { contractsPending: true },
};
/** Source with line numbers has about this many bytes to a token. */
const bytesPerToken = 4;
const maxNamedWorktrees = 3;
const maxShownGaps = 3;
/** Kept free for the line about the packs in an answer. */
const packLineTokens = 80;

export interface RunOptions {
  signal?: AbortSignal;
  /** If the index is not current after this long, the answer is its progress. Without it, the call waits. */
  patienceMs?: number;
  /** The budget is lowered until the text is no longer than this. */
  maxBytes?: number;
}

interface Call extends Omit<RunOptions, 'patienceMs'> {
  tool: Tool;
  input: Record<string, unknown>;
  /** The time left to wait for the index, up to `most`. */
  patience(most?: number): number;
}

/** Something to know before reading the answer. */
interface Notice {
  text: string;
  data: Record<string, unknown>;
}

const createChangedWorktrees = (): ChangedWorktrees => new ChangedWorktrees();

/**
 * How every host runs a tool: validates, chooses the engine for `root`, catches up with the disk, runs, and holds the
 * budget. Throws `InputError`.
 */
export async function runTool(
  engine: Engine,
  name: string,
  given: unknown,
  { patienceMs = Infinity, ...options }: RunOptions = {},
): Promise<ToolAnswer> {
  const definition = definitionOf(name);
  const { root, ...input } = validateInput(definition, given);
  const tool = tools.find((one) => one.definition.name === definition.name);
  if (!tool) throw new Error(`${definition.name} is defined but not implemented.`);
  const start = performance.now();
  const patience = (most = Infinity): number =>
    patienceMs === Infinity ? Infinity : Math.min(most, start + patienceMs - performance.now());
  const call = { ...options, tool, input, patience };
  if (typeof root !== 'string' || root === '') return answerOn(engine, call, changedWorktreesNotice(engine, tool));

  const served = nameRoots([...engine.roots, ...engine.trackedRoots]);
  const roots = rootsFor(folderNamed(root, served), served);
  // A worktree has the repositories that are tracked with its checkout.
  if (!roots || definition === trackRepository) return answerOn(engine, call);
  const moved = roots.filter((one) => one.root !== one.origin);
  const text = moved.map((one) => `Here ${one.name}/ is ${one.root}.`).join(' ');
  return engine.inWorktree(roots, async (opening) => {
    if (!(await settlesWithin(opening, patience()))) return progressAnswer(engine, definition.name);
    return answerOn(await opening, call, moved.length > 0 ? { text, data: {} } : undefined);
  });
}

async function changedWorktreesNotice(engine: Engine, { definition }: Tool): Promise<Notice | undefined> {
  // These two would otherwise report that nothing has changed, or change the wrong files.
  const isFresh = definition === changeImpact || definition.effect !== 'reads';
  const changedWorktrees = await engine.service(createChangedWorktrees).among(engine.roots, isFresh);
  if (changedWorktrees.length === 0) return undefined;
  const named = changedWorktrees.slice(0, maxNamedWorktrees).join(', ');
  const text = `This is about the main checkout, which has no changes. If you work in a worktree that has (${named}), pass it as root.`;
  return { text, data: { changedWorktrees } };
}

async function answerOn(
  engine: Engine,
  call: Call,
  pending?: Notice | Promise<Notice | undefined>,
): Promise<ToolAnswer> {
  const { tool, input, signal, patience, maxBytes } = call;
  const { definition } = tool;
  const asksStatus = definition.name === indexStatus.name;
  /** Work that outlasts the patience goes on, so that the next call finds it done. */
  const derives = async (indexes: DerivedIndex[], ms: number): Promise<boolean> => {
    if (await settlesWithin(engine.derive(indexes, signal), ms)) return true;
    setImmediate(() => engine.derive(indexes).catch(() => undefined));
    return false;
  };
  const run = async (answered: Promise<void>): Promise<ToolAnswer | undefined> => {
    // What is tracked first may spare a first index.
    if (definition === trackRepository) return tool.run(engine, input, signal);
    const catchingUp = settlesWithin(engine.catchUp(signal), patience(asksStatus ? statusPatienceMs : Infinity));
    const [isCurrent, notice] = await Promise.all([catchingUp, pending]);
    if (!isCurrent) return;
    const loading = loadPacksFor(engine, definition.name, input, signal, answered);
    if (!(await settlesWithin(loading, patience())))
      return {
        text: `Packs are still being fetched and linked. ${definition.name} was not run; call it again in a moment.`,
        data: { outcome: 'indexing' },
      };
    const indexes = tool.needs?.(engine, input) ?? [];
    if (indexes.length > 0 && !(await derives(indexes, patience(tool.meanwhile && lesserAnswerPatienceMs))))
      return engine.read(() => tool.meanwhile?.(engine, input));
    const indexOf = tool.followsFields?.(engine, input) ? payloadIndexOf : contractIndexOf;
    const contracts = tool.followsContracts ? [indexOf(engine)] : [];
    const isLinked = contracts.length === 0 || (await derives(contracts, patience(contractPatienceMs)));
    const notices = [
      ...(notice ? [notice] : []),
      ...(isLinked ? [] : [withoutContracts]),
      ...packNotices(await loading),
    ];
    return engine.read(async () => {
      // An update may have come in between.
      await engine.derive(isLinked ? [...indexes, ...contracts] : indexes, signal);
      signal?.throwIfAborted();
      const budget = typeof input.budget === 'number' ? input.budget : undefined;
      const runWith = (budget?: number): Promise<ToolAnswer> => runAfterNotices(engine, call, notices, budget);
      if (maxBytes === undefined) return runWith(budget);
      if (!('budget' in definition.input.shape)) return fitLength(await runWith(), maxBytes, undefined);
      if (definition.effect === 'reads') return fitLength(await runWith(budget), maxBytes, runWith);
      // A tool that writes runs only once.
      const once = await runWith(Math.min(budget ?? Infinity, Math.floor(maxBytes / bytesPerToken)));
      return fitLength(once, maxBytes, undefined);
    });
  };
  try {
    return withinBudget(
      (await keepingPacks(run)) ?? progressAnswer(engine, asksStatus ? undefined : definition.name),
      input.budget,
    );
  } catch (error) {
    if (!asksStatus || engine.status().phase !== 'failed') throw error;
    return withinBudget(progressAnswer(engine), input.budget);
  }
}

function packNotices(packGaps: string[]): Notice[] {
  const more = packGaps.length > maxShownGaps ? [`… and ${packGaps.length - maxShownGaps} more such gaps.`] : [];
  const text = [...packGaps.slice(0, maxShownGaps), ...more].join('\n');
  return packGaps.length > 0 ? [{ text: `Not complete: ${text}`, data: { packGaps } }] : [];
}

/** The notices come first, and are paid for out of the budget. */
async function runAfterNotices(
  engine: Engine,
  { tool, input, signal }: Call,
  notices: Notice[],
  budget: number | undefined,
): Promise<ToolAnswer> {
  const lead = notices.map(({ text }) => `${text}\n`).join('');
  const spent = budget ? (lead ? countTokens(lead) : 0) + (engine.mounts.all.size > 0 ? packLineTokens : 0) : 0;
  const left = budget && Math.max(Math.ceil(budget / 2), budget - spent);
  const found = await tool.run(engine, left === undefined ? input : { ...input, budget: left }, signal);
  const answer = engine.mounts.all.size > 0 ? withPackOrigins(engine, found) : found;
  const data = notices.reduce((all, notice) => ({ ...all, ...notice.data }), answer.data);
  return { ...answer, text: lead + answer.text, data };
}

const withinBudget = (answer: ToolAnswer, budget: unknown): ToolAnswer =>
  typeof budget === 'number' ? { ...answer, text: clipToBudget(answer.text, budget) } : answer;
