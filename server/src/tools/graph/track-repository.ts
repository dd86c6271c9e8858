import os from 'node:os';
import path from 'node:path';
import { trackRepository } from '../../protocol/tools/graph';
import { realPath } from '../../workspace/repositories';
import { implementTool } from '../tool';

export const trackRepositoryTool = implementTool(trackRepository, (engine, { path: given, remove = false }) => {
  // An agent does not know the server's working folder, so a relative path starts at the first root.
  const expanded = given.replace(/^~(?=$|[\\/])/, () => os.homedir());
  const named = remove ? engine.repositories.find(({ name }) => name === given)?.root : undefined;
  const folder = named ?? realPath(path.resolve(engine.roots[0] ?? '', expanded));
  const changed = engine.track(folder, { remove });

  let text: string;
  if (engine.roots.includes(folder)) text = `${folder} is open as a root, so it is indexed without being tracked.`;
  else if (remove) text = changed ? `No longer tracking ${folder}.` : `${folder} was not tracked.`;
  else text = changed ? `Now tracking ${folder}; the next query includes it.` : `${folder} is tracked already.`;
  const tracked = [...engine.trackedRoots];
  return { text: `${text}\nTracked: ${tracked.join(', ') || 'none'}`, data: { path: folder, changed, tracked } };
});
