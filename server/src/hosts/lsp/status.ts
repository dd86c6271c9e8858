import type { EngineStatus } from '../../engine/engine';
import type { Progress } from '../../engine/status';
import type { ServerStatus } from '../../protocol/messages';
import { plural } from '../../tools/shared/answer-writer';
import { checkoutsOf } from '../../workspace/repositories';
import type { Session } from './session';

/** An update that is over sooner than this, as most are, is not shown as progress. */
const quietMs = 600;
/** About how much of a first index goes to reading the files. */
const readingPercent = 60;

function describe({ phase, deriving, done, total, files, symbols, warnings }: EngineStatus): string {
  const share = `${done.toLocaleString('en')} of ${plural(total, 'file')}`;
  if (deriving) return `${deriving === 'contracts' ? 'Finding contracts in' : 'Preparing search in'} ${share}`;
  return {
    scanning: 'Listing files',
    parsing: `Reading ${share}`,
    linking: `Linking ${share}`,
    ready: `${plural(symbols, 'symbol')} in ${plural(files, 'file')}`,
    failed: warnings[0] ?? 'Indexing failed.',
  }[phase];
}

/**
 * Returns a function that gives one percentage for reading and linking together, which only rises until the index is at
 * rest. What is derived afterwards has none, since the graph already answers.
 */
export function overallProgress(): (progress: Progress) => Pick<Progress, 'done' | 'total'> {
  let reached = 0;
  return ({ phase, done, total }) => {
    if (phase !== 'parsing' && phase !== 'linking') return { done: (reached = 0), total: 0 };
    const [from, to] = phase === 'parsing' ? [0, readingPercent] : [readingPercent, 100];
    reached = Math.max(reached, Math.floor(from + ((to - from) * done) / Math.max(1, total)));
    return { done: reached, total: 100 };
  };
}

function statusOf({ engine, places }: Session, progressOf: ReturnType<typeof overallProgress>): ServerStatus {
  const status = engine.status();
  const { done, total } = progressOf(status);
  const { phase, files, symbols, skipped, warnings } = status;
  const repositories = checkoutsOf(engine.repositories).map(({ name, root }) => ({
    name,
    uri: places.uriOf(name),
    tracked: engine.trackedRoots.includes(root),
  }));
  const common = { done, total, files, symbols, skipped, warnings, repositories, packSources: engine.packSources };
  if (engine.roots.length === 0) return { ...common, phase: 'empty', message: 'Open a folder for Clew to index.' };
  const isAtRest = (phase === 'ready' && !status.deriving) || phase === 'failed';
  const { offeredCatalogues } = status;
  return { ...common, offeredCatalogues, phase: isAtRest ? phase : 'indexing', message: describe(status) };
}

/** Tells the client how the index is doing. */
export function reportStatus(session: Session): void {
  let readyUntil = -Infinity;
  let wasReady = false;
  let lastWarnings: string[] = [];
  const progressOf = overallProgress();
  function send(): void {
    const status = statusOf(session, progressOf);
    if (wasReady) readyUntil = performance.now();
    wasReady = status.phase !== 'indexing';
    if (!wasReady && performance.now() < readyUntil + quietMs) return;
    for (const warning of status.warnings)
      if (!lastWarnings.includes(warning)) session.connection.console.warn(warning);
    lastWarnings = status.warnings;
    session.notify('clew/status', status);
  }
  session.engine.onProgress(send);
  send();
}
