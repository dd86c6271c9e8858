import { unusedIn } from '../graph/find-unused';
import { contractsOf } from '../contracts/service';
import { linkLocalContracts } from './link-contracts';
import { idsOf, linkInto } from './link-walks';
import type { Loader } from './loader';

/** Links the uses in packs of all that would be listed as unused. Linking may free more, so it goes on until it does not. */
export async function linkUnused(loader: Loader, scope: Parameters<typeof unusedIn>[1]): Promise<void> {
  const { engine, signal } = loader;
  const { graph } = engine;
  await linkLocalContracts(loader);
  const asked = new Set<string>();
  for (;;) {
    await contractsOf(engine, signal);
    const { unused, testOnly } = await unusedIn(engine, scope, signal);
    const listed = new Set([...unused.symbols, ...testOnly.symbols]);
    for (const symbol of listed) for (const child of graph.childrenOf(symbol)) listed.add(child);
    const fresh = idsOf(loader, [...listed]).filter((id) => asked.size < asked.add(id).size);
    const { version } = engine;
    await linkInto(loader, fresh);
    if (fresh.length === 0 || engine.version === version) return;
  }
}
