import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { Named } from '../detections';
import { originOf } from './ledger';

/** Whether what one end sends can be what the other hears. */
export const areOpposite = (a: Named, b: Named): boolean =>
  a.protocol === b.protocol &&
  (a.side === undefined || a.side !== b.side) &&
  (a.protocol !== 'raw' || a.site.key !== b.site.key);

/** SignalR ignores the case of a method's name, so a client's messages take the hub's spelling. */
function withHubSpelling(all: readonly Named[]): Named[] {
  const isOfHub = ({ protocol, side }: Named): boolean => protocol === 'signalr' && side === 'server';
  const spellings = new Map(all.filter(isOfHub).map(({ id, role }) => [`${role} ${id.toLowerCase()}`, id]));
  return all.map((one) => {
    const other = one.role === 'provider' ? 'consumer' : 'provider';
    const id = one.protocol === 'signalr' && !isOfHub(one) && spellings.get(`${other} ${one.id.toLowerCase()}`);
    return id ? { ...one, id } : one;
  });
}

/** The messages without those that only look like one: a guess needs its other end, and a group needs one of them. */
export function confirmedMessages(found: readonly Named[]): Named[] {
  const all = withHubSpelling(found);
  const byId = groupBy(all, ({ id }) => id);
  const confirms = (other: Named, one: Named): boolean =>
    other.role !== one.role &&
    areOpposite(one, other) &&
    originOf(other) !== 'test' &&
    (!one.isTentative || (!other.isTentative && (one.protocol !== 'raw' || inOneRepo(one.site.key, other.site.key))));
  const paired = new Set(all.filter((one) => one.protocol && byId.get(one.id)?.some((other) => confirms(other, one))));
  const groups = new Set([...paired].map(({ group }) => group));
  return all.filter(
    (one) =>
      !one.protocol || paired.has(one) || (!one.isTentative && (one.group === undefined || groups.has(one.group))),
  );
}
