import os from 'node:os';
import path from 'node:path';
import type { Engine } from '../../engine/engine';
import { catalogueUrlOf, isUrl } from '../../protocol/catalogue-url';
import { trackRepository } from '../../protocol/tools/graph';
import { realPath } from '../../workspace/repositories';
import { implementTool } from '../tool';

function placeOf(engine: Engine, given: string, remove: boolean): string {
  if (isUrl(given)) return catalogueUrlOf(given);
  const named = remove ? engine.repositories.find(({ name, pack }) => name === given && !pack)?.root : undefined;
  // An agent does not know the server's working folder, so a relative path starts at the first root.
  const expanded = given.replace(/^~(?=$|[\\/])/, () => os.homedir());
  return named ?? realPath(path.resolve(engine.roots[0] ?? '', expanded));
}

export const trackRepositoryTool = implementTool(
  trackRepository,
  async (engine, { path: given, remove = false }, signal) => {
    const mayBePack = remove && !isUrl(given) && !engine.trackedRoots.includes(placeOf(engine, given, remove));
    const source = mayBePack
      ? await (await import('../packs/track-packs')).sourceOfPack(engine, given, signal)
      : undefined;
    const place = source ?? placeOf(engine, given, remove);
    const packs = remove ? undefined : await (await import('../packs/track-packs')).packsAt(engine, place, signal);
    const changed = packs || isUrl(place) ? engine.trackPacks(place, { remove }) : engine.track(place, { remove });

    let text: string;
    if (engine.roots.includes(place)) text = `${place} is open as a root, so it is indexed without being tracked.`;
    else if (remove && engine.packSources.includes(place))
      text = `${place} stays in use, since CLEW_CATALOGUE names it.`;
    else if (remove) text = changed ? `No longer tracking ${place}.` : `${place} was not tracked.`;
    else text = changed ? `Now tracking ${place}; the next query includes it.` : `${place} is tracked already.`;
    const tracked = [...engine.trackedRoots, ...engine.packSources];
    return {
      text: [text, ...(packs?.lines ?? []), `Tracked: ${tracked.join(', ') || 'none'}`].join('\n'),
      data: { path: place, changed, isOpen: engine.roots.includes(place), tracked, ...packs?.data },
    };
  },
);
