import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Engine } from '../../engine/engine';
import { trackedWith } from '../../engine/tracked';
import { isCallable } from '../../facts/facts';
import type { Graph } from '../../graph/graph';
import type { SymbolRef } from '../../graph/model';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { toolDefinitions } from '../../protocol/tools';
import { splitWords } from '../../search/words';
import { runTool } from '../../tools/run-tool';
import { describeSize } from '../../tools/shared/progress';
import { homesOf } from '../../workspace/homes';
import type { Workspace } from '../daemon/address';
import { withProgress } from './output';

const sampleSize = 40;
const editCount = 10;

interface Subject {
  id: string;
  words: string;
  key: string;
}

/** What each reading tool is asked about a sampled function. */
const questions: Record<string, (subject: Subject) => object> = {
  search_symbols: ({ words }) => ({ query: words }),
  smart_context: ({ words }) => ({ task: `Fix a bug in ${words}` }),
  get_symbol_source: ({ id }) => ({ symbols: [id] }),
  find_usages: ({ id }) => ({ symbol: id }),
  get_callers: ({ id }) => ({ symbol: id }),
  get_call_chain: ({ id }) => ({ symbol: id }),
  change_impact: ({ id }) => ({ symbols: [id] }),
  repo_map: ({ words }) => ({ focus: words }),
  contracts: () => ({ action: 'check' }),
  query_memories: ({ words }) => ({ query: words }),
  surface_memories: ({ id }) => ({ symbols: [id] }),
  rules: ({ words, key }) => ({ action: 'match', task: words, paths: [key] }),
  index_status: () => ({}),
};

/** Evenly spread over the files, so that runs on the same code ask the same questions. */
function sampleOf(graph: Graph): Subject[] {
  const isSubject = (symbol: SymbolRef): boolean => graph.isListed(symbol) && isCallable(graph.kindOf(symbol));
  const all = graph.files().flatMap((file) => Array.from(file.symbols.filter(isSubject)));
  if (all.length === 0) throw new InputError('These repositories hold no function to ask about.');
  return Array.from({ length: sampleSize }, (_, i) => all[Math.floor((i * all.length) / sampleSize)]).map((symbol) => ({
    id: graph.idOf(symbol),
    words: splitWords(graph.nameOf(symbol)).join(' ') || graph.nameOf(symbol),
    key: graph.fileOf(symbol).key,
  }));
}

async function time(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return Math.round((performance.now() - start) * 10) / 10;
}

function spread(times: number[]): { p50Ms: number; p95Ms: number } {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1];
  return { p50Ms: at(0.5), p95Ms: at(0.95) };
}

async function timeTools(engine: Engine, subjects: Subject[]) {
  const rows = [];
  for (const { name: tool } of toolDefinitions.filter(({ name }) => name in questions)) {
    const times: number[] = [];
    for (const subject of [subjects[0], ...subjects])
      times.push(await time(() => runTool(engine, tool, questions[tool](subject))));
    rows.push({ tool, firstMs: times[0], ...spread(times.slice(1)) });
  }
  return rows;
}

/** The edits are unsaved buffers, so that the user's files are never written. */
async function timeEdits(engine: Engine, subjects: Subject[]) {
  const times: number[] = [];
  for (const { id, key } of subjects.filter((_, i) => i % (sampleSize / editCount) === 0)) {
    const edited = `${engine.readText(key) ?? ''}${'\n'.repeat(times.length + 1)}`;
    engine.setBuffer(engine.absolutePath(key), edited);
    times.push(await time(() => runTool(engine, 'get_callers', { symbol: id })));
  }
  return spread(times);
}

async function measure(roots: string[], home: string) {
  let engine = await Engine.open({ roots, home, packSources: () => [] });
  try {
    const coldIndexMs = await withProgress((show) => {
      engine.onProgress(show);
      return time(() => engine.catchUp().then(() => engine.close()));
    });
    const warmStartMs = await time(async () => {
      engine = await Engine.open({ roots, home, watch: true, packSources: () => [] });
      await engine.catchUp();
    });
    const { files, symbols, edges } = engine.status();
    const subjects = sampleOf(engine.graph);
    const tools = await timeTools(engine, subjects);
    return { files, symbols, edges, coldIndexMs, warmStartMs, edit: await timeEdits(engine, subjects), tools };
  } finally {
    await engine.close();
  }
}

export async function bench({ roots, tracked }: Workspace): Promise<ToolAnswer> {
  const all = [...roots, ...(tracked ? trackedWith(homesOf().data, roots) : [])];
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-bench-'));
  const result = await measure(all, home).finally(() => fs.rmSync(home, { recursive: true, force: true }));
  const machine = {
    cores: os.availableParallelism(),
    node: process.version,
    peakMB: Math.round(process.resourceUsage().maxRSS / 1024),
  };
  const row = (label: string, ...cells: (number | string)[]): string =>
    label.padEnd(22) + cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(1) : cell).padStart(10)).join('');
  const lines = [
    `${describeSize(result)}; ${machine.cores} cores, Node ${machine.node}; peak ${machine.peakMB} MB without the parsers.`,
    row('milliseconds', 'first', 'p50', 'p95'),
    row('cold index', result.coldIndexMs),
    row('warm start', result.warmStartMs),
    row('edit to answer', '', result.edit.p50Ms, result.edit.p95Ms),
    ...result.tools.map(({ tool, firstMs, p50Ms, p95Ms }) => row(tool, firstMs, p50Ms, p95Ms)),
  ];
  return { text: lines.join('\n'), data: { ...result, ...machine } };
}
