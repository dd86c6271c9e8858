import type { ChangeSources } from '../../context/forgotten/candidates';
import { Fingerprints } from '../../context/forgotten/fingerprints';
import type { History } from '../../context/history';
import { PastEditLog } from '../../context/past-edits';
import type { Engine } from '../../engine/engine';
import { cached } from '../../protocol/cached';

const createFingerprints = (engine: Engine): Fingerprints => new Fingerprints(engine);
const createPastEditLogs = (): Map<string, PastEditLog> => new Map();

export function changeSourcesOf(engine: Engine, histories: Map<string, History>): ChangeSources {
  const pastEditsOf: ChangeSources['pastEditsOf'] = async (keys) => {
    const found = engine.repositories.map(async ({ name, root }) => {
      const history = histories.get(name);
      const paths = keys.filter((key) => key.startsWith(`${name}/`)).map((key) => key.slice(name.length + 1));
      const log = cached(engine.service(createPastEditLogs), root, () => new PastEditLog(root));
      return history
        ? Array.from(await log.of(history, paths), ([path, past]) => [`${name}/${path}`, past] as const)
        : [];
    });
    return new Map((await Promise.all(found)).flat());
  };
  return { histories, fingerprints: engine.service(createFingerprints), pastEditsOf };
}
