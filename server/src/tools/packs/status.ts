import type { Engine } from '../../engine/engine';
import { plural } from '../shared/answer-writer';
import { describePack, originRecord } from './service';

const maxListedPacks = 8;

/** What `index_status` says of the packs. The text names those in use and the oldest; the records have all. */
export async function packStatus(engine: Engine, signal?: AbortSignal) {
  const { catalogues, packs, replaced } = await engine.packDirectory(signal);
  const all = [
    ...Array.from(packs.values(), (pack) => ({
      pack,
      loaded: engine.mounts.all.has(pack.repo),
      replacedBy: undefined,
    })),
    ...Array.from(replaced, ([replacedBy, pack]) => ({ pack, loaded: false, replacedBy })),
  ];
  const rank = ({ loaded, replacedBy }: (typeof all)[number]): number => (replacedBy ? 0 : loaded ? 1 : 2);
  all.sort((a, b) => rank(a) - rank(b) || a.pack.committedAt - b.pack.committedAt);
  const counts = new Map(Array.from(catalogues, ([{ location }, catalogue]) => [location, catalogue.packs.length]));
  const sources = engine.packSources.map((location) => ({ location, packs: counts.get(location) }));
  const left = all.length - maxListedPacks;
  const lines = [
    `${plural(all.length, 'read-only pack')}, ${engine.mounts.all.size} loaded; a question loads those that it needs.`,
    ...sources
      .slice(0, maxListedPacks)
      .map(({ location, packs }) => `  From ${location}: ${packs === undefined ? 'unusable' : plural(packs, 'pack')}`),
    ...(sources.length > maxListedPacks ? [`  … and ${plural(sources.length - maxListedPacks, 'more source')}`] : []),
    ...all.slice(0, maxListedPacks).map(({ pack, loaded, replacedBy }) => {
      const state = replacedBy ? `replaced by the checkout ${replacedBy}` : loaded ? 'loaded' : 'not loaded';
      return `  ${describePack(pack.repo, pack)}: ${state}`;
    }),
    ...(left > 0 ? [`  … and ${plural(left, 'more pack')}; the structured result has all`] : []),
  ];
  const records = all.map(({ pack, ...state }) => ({
    ...originRecord(pack.repo, pack),
    version: pack.version,
    ...state,
  }));
  return { lines, data: { packSources: sources, packs: records } };
}
