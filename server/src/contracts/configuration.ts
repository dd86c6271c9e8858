import { folderOf, inOneRepo, isInside } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import { isTestPath } from '../workspace/file-roles';
import type { Services } from './services';
import type { Setting, Unit } from './specs/spec';

/** Placeholders that refer to other placeholders are followed this far. */
const maxNesting = 4;

/** `orders.base-url`, `Orders:BaseUrl` and `ORDERS__BASE_URL` are one setting. */
const relaxed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** The addresses and topic names that the workspace's configuration files give to variables and properties. */
export class Configuration {
  private readonly byName: Map<string, Setting[]>;

  constructor(
    settings: readonly Setting[],
    units: readonly Unit[],
    private readonly services: Services,
  ) {
    const deployed = settings.filter(({ key }) => !isTestPath(key.slice(key.indexOf('/') + 1)));
    const takers = groupBy(
      units.flatMap(({ names: [unit], maps = [] }) => (unit ? maps.map((map) => ({ map, unit })) : [])),
      ({ map }) => map,
    );
    // A ConfigMap's values hold for the workloads that take it in, where those are known.
    const placed = deployed.flatMap(
      (setting) => (setting.map && takers.get(setting.map)?.map(({ unit }) => ({ ...setting, unit }))) || setting,
    );
    this.byName = groupBy(placed, ({ name }) => relaxed(name));
  }

  /** The value that holds for code in a file. */
  valueOf(name: string, key: string, nesting = 0): string | undefined {
    let best: { setting: Setting; reach: number } | undefined;
    for (const setting of this.byName.get(relaxed(name)) ?? []) {
      const reach = this.reach(setting, key);
      if (reach > (best?.reach ?? 0)) best = { setting, reach };
    }
    const value = best && this.expand(best.setting.value, key, nesting + 1);
    return value && !/^\{[^{}]*\}$/.test(value) ? value : undefined;
  }

  /** Fills `${NAME}`, `${NAME:default}`, `${NAME:-default}` and `$NAME`; what is unknown becomes a hole. */
  expand(text: string, key: string, nesting = 0): string {
    return text.replace(
      /\$\{([\w.-]+)(?::-?([^{}]*))?\}|\$\(?([A-Za-z_]\w*)\)?/g,
      (_, braced?: string, fallback?: string, bare?: string) => {
        const name = braced ?? bare ?? '';
        return (nesting < maxNesting ? this.valueOf(name, key, nesting) : undefined) ?? fallback ?? `{${name}}`;
      },
    );
  }

  /** How surely something set in one file holds in another: 0 if it does not, 3 if it is set for that very unit. */
  reach({ key: setIn, unit }: { key: string; unit?: string }, key: string): number {
    if (unit) {
      const folders = this.services.named(unit);
      if (folders.some((folder) => isInside(key, folder))) return 3;
      // A Dockerfile in a folder such as `docker` builds the service around it.
      if (folders.some((folder) => this.services.homeOf(`${folder}/`) === this.services.homeOf(key))) return 3;
      if (
        folders.length > 0
          ? this.services.mayRunIn(key, folders)
          : !this.services.isForeign(unit) && inOneRepo(setIn, key)
      )
        return 0.5;
      return 0;
    }
    // A map of settings that any workload may take in.
    if (unit === '') return inOneRepo(setIn, key) ? 1 : 0.25;
    if (this.services.of(setIn) === this.services.of(key)) return 2;
    return isInside(key, folderOf(setIn)) || isInside(key, this.services.homeOf(setIn)) ? 1 : 0;
  }
}
