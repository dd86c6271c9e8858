import path from 'node:path';
import { CommitLog } from '../../context/commit-log';
import type { History } from '../../context/history';
import { OtherFiles } from '../../context/other-files';
import type { TaskSources } from '../../context/rank-task';
import type { Engine } from '../../engine/engine';
import { Centrality } from '../../graph/centrality';
import type { SymbolRef } from '../../graph/model';
import { cached } from '../../protocol/cached';
import { EmbeddedSearch, fallbackNote, type EmbeddedRanking } from '../../search/embeddings/embedded-search';
import { providerOf } from '../../search/embeddings/settings';
import { SegmentFolder } from '../../search/segment-folder';
import { SymbolIndex } from '../../search/symbol-index';
import { SymbolSearch } from '../../search/symbol-search';
import { digestOf } from '../../workspace/homes';
import { checkoutsOf } from '../../workspace/repositories';
import type { DerivedIndex } from '../../workspace/slices';

const createCentrality = ({ graph }: Engine): Centrality => new Centrality(graph);

export const centralityOf = (engine: Engine): Centrality => engine.service(createCentrality);

function createSearch(engine: Engine): SymbolSearch {
  const folder = new SegmentFolder(
    (repo) => path.join(engine.cacheFolderOf(repo), 'search'),
    (repo) => engine.mounts.all.get(repo)?.pack.segments(repo),
  );
  return new SymbolSearch(
    new SymbolIndex(engine.graph, (key) => engine.readText(key), folder, engine.threads),
    centralityOf(engine),
  );
}

/** Its `index` must be derived before it is asked. */
export const searchOf = (engine: Engine): SymbolSearch => engine.service(createSearch);

const createOtherFiles = (engine: Engine): OtherFiles => new OtherFiles(engine);
const createCommitLogs = (): Map<string, CommitLog> => new Map();

/** By repository. */
export async function historiesOf(engine: Engine, repositories = engine.repositories): Promise<Map<string, History>> {
  const logs = engine.service(createCommitLogs);
  const entries = checkoutsOf(repositories).map(async ({ name, root }) => {
    const log = cached(
      logs,
      root,
      () => new CommitLog(root, path.join(engine.cacheFolder, `commits-${digestOf(root)}`)),
    );
    return [name, await log.history()] as const;
  });
  return new Map(await Promise.all(entries));
}

/** The indexes that ranking a task needs. Git reads the history meanwhile. */
export function taskIndexesOf(engine: Engine): DerivedIndex[] {
  historiesOf(engine).catch(() => undefined);
  return [searchOf(engine).index, engine.service(createOtherFiles)];
}

export async function taskSourcesOf(engine: Engine): Promise<TaskSources> {
  return {
    search: searchOf(engine),
    otherFiles: engine.service(createOtherFiles),
    histories: await historiesOf(engine),
  };
}

const createEmbeddings = (): { choice?: string; search?: EmbeddedSearch } => ({});

/** The ranking of the user's embedding provider; empty unless one is set. */
export async function rankByProvider(
  engine: Engine,
  query: string,
  candidates: () => SymbolRef[],
  signal?: AbortSignal,
): Promise<EmbeddedRanking> {
  const provider = providerOf(engine.settings.embeddings, process.env);
  if (provider === undefined) return {};
  if (typeof provider === 'string') return { note: fallbackNote(provider) };
  const current = engine.service(createEmbeddings);
  const folder = path.join(engine.embeddingsFolder, path.basename(engine.cacheFolder));
  const choice = JSON.stringify([provider, folder]);
  if (!current.search || current.choice !== choice) {
    current.search = new EmbeddedSearch(provider, engine.graph, (key) => engine.readText(key), folder);
    current.choice = choice;
  }
  return current.search.rank(query, candidates(), signal);
}
