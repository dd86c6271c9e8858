import pluralize from 'pluralize';
import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { isParameter } from '../addresses';
import type { RouteUse } from '../detections';
import { httpId } from '../model';
import { originOf, type Ledger } from './ledger';
import type { Served } from './route-table';

/** Rails puts the words of a helper in another order than those of the path: `edit_boat` for `/boats/{id}/edit`. */
const wordsOf = (name: string): string => name.split(/[_-]/).sort().join(' ');

function railsName({ segments }: Served): string {
  const namesOne = (next = ''): boolean => isParameter(next) || next === 'new';
  const words = segments.flatMap((segment, i) =>
    isParameter(segment) ? [] : namesOne(segments[i + 1]) ? pluralize.singular(segment) : segment,
  );
  return words.join('_') || 'root';
}

/** Links the requests that name their route, as `reverse('boat-list')` and `boats_path` do. */
export function linkByName(ledger: Ledger, routes: readonly Served[], uses: readonly RouteUse[]): void {
  const real = uses.length > 0 ? routes.filter(({ contract }) => contract.origin === 'code') : [];
  const byAction = groupBy(real, ({ contract }) => contract.handler);
  const byName = groupBy(real, (route) =>
    route.contract.site.key.endsWith('.rb') ? wordsOf(route.name ?? railsName(route)) : route.name,
  );
  const candidatesFor = ({ name, action, site }: RouteUse): Served[] | undefined => {
    if (action !== undefined) return byAction.get(action);
    if (site.key.endsWith('.rb')) return byName.get(wordsOf(name)) ?? byName.get(wordsOf(name.replace(/_index$/, '')));
    if (!name.includes('#')) return byName.get(name) ?? byName.get(name.replace(/^.*[:.]/, ''));
    // Phoenix's helper ends with the controller's name, after those of its scopes.
    const words = name.split('_');
    return words
      .map((_, i) =>
        byName.get(
          words
            .slice(i)
            .join('')
            .replace(/#.*/, name.slice(name.indexOf('#'))),
        ),
      )
      .find(Boolean);
  };
  for (const use of uses) {
    const fitting = (candidatesFor(use) ?? []).filter(
      ({ method, contract }) =>
        inOneRepo(contract.site.key, use.site.key) && (method === use.method || [method, use.method].includes('ANY')),
    );
    if (fitting.length === 0 && originOf(use) !== 'test')
      ledger.unserved.push({ id: httpId(use.method, use.name), site: use.site });
    // A namespace is usually named after the folder or the path of its routes.
    const scopes = use.name.split(/[:._-]/).slice(0, -1);
    const scoreOf = ({ contract, segments }: Served): number =>
      scopes.filter((word) => segments.includes(word) || contract.site.key.split(/[/.]/).includes(word)).length;
    const top = Math.max(...fitting.map(scoreOf));
    const chosen = fitting.filter((route) => scoreOf(route) === top);
    const isOfOtherScope = top === 0 && use.name.includes(':') && !byName.has(use.name);
    const isOne = !isOfOtherScope && new Set(chosen.map(({ contract }) => contract.handler)).size === 1;
    for (const { contract } of chosen)
      ledger.link(ledger.add(contract.id, 'consumer', use), contract, isOne ? 'inferred' : 'possible');
  }
}
