import type { EngineStatus } from '../../engine/engine';
import type { ServerStatus } from '../../protocol/messages';
import { plural } from '../../tools/shared/answer-writer';
import { checkoutsOf } from '../../workspace/repositories';
import type { Session } from './session';

/** An update that is over sooner than this, as most are, is not shown as progress. */
const quietMs = 600;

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

function statusOf({ engine, places }: Session): ServerStatus {
  const status = engine.status();
  const { phase, done, total, files, symbols, skipped, warnings } = status;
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
  function send(): void {
    const status = statusOf(session);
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
