import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { ofType, type Binding, type Detection, type Named } from '../detections';
import { namedId, type Contract, type Severity } from '../model';
import { mayServe, originOf, type Ledger } from './ledger';
import { NearestNames } from './nearest';
import { areOpposite, confirmedMessages } from './protocols';

// Topics and socket events: the sender provides, and the listener consumes.

interface Side {
  contract: Contract;
  named: Named;
}

const nameOf = (id: string): string => id.slice(id.indexOf('::') + 2);
const isPattern = (id: string): boolean => /[*#>{]|\/\+/.test(id);

/** Whether a name fits a pattern of any broker, in which `#`, `>` or a last `*` take all the remaining words. */
function fitsPattern(pattern: string, name: string): boolean {
  const [wanted, given] = [pattern, name].map((id) => nameOf(id).split(/[./:]/));
  for (const [i, word] of wanted.entries()) {
    if (word === '#' || word === '>' || (word === '*' && i === wanted.length - 1 && i < given.length)) return true;
    const head = word.split(/[*{]/, 1)[0];
    if (
      i >= given.length ||
      !(word === given[i] || word === '+' || given[i].startsWith('{') || (head !== word && given[i].startsWith(head)))
    )
      return false;
  }
  return wanted.length === given.length;
}

/** A queue's listener hears the routing keys that the queue is bound with, or a whole exchange. */
function throughBindings(named: Named, bindings: ReadonlyMap<string, Binding[]>): Named[] {
  const queue = nameOf(named.id);
  const bound = named.isQueue ? (bindings.get(queue) ?? []) : [];
  if (bound.length === 0) return queue.startsWith('amq.') ? [] : [named];
  return bound.flatMap(({ routingKey, exchange }) => {
    const takesAll = routingKey === '' || routingKey === '#';
    const name = takesAll ? exchange : routingKey;
    return name === '' || name.startsWith('{')
      ? []
      : { ...named, id: namedId('topic', name), exchange: takesAll ? exchange : undefined };
  });
}

function withSettings({ configuration }: Ledger, binding: Binding): Binding {
  const { key, queue, routingKey } = binding;
  return key
    ? { ...binding, queue: configuration.expand(queue, key), routingKey: configuration.expand(routingKey, key) }
    : binding;
}

export function matchMessages(ledger: Ledger, found: readonly Named[], detections: readonly Detection[]): void {
  const all = confirmedMessages(found);
  const byQueue = groupBy(
    ofType(detections, 'binding')
      .map((binding) => withSettings(ledger, binding))
      .filter(({ routingKey }) => !routingKey.startsWith('{')),
    ({ queue }) => queue,
  );
  const sent = new Set(all.filter(({ role }) => role === 'provider').map(({ id }) => id));
  // A queue also gets what is sent to it by name.
  const expanded = all.flatMap((named) => [
    ...throughBindings(named, byQueue),
    ...(named.isQueue && sent.has(named.id) ? [named] : []),
  ]);
  const certain = new Set(expanded.filter(({ isTentative }) => !isTentative).map(({ id }) => id));
  const sides = expanded
    .filter(({ id }) => certain.has(id))
    .map((named): Side => ({ named, contract: ledger.add(named.id, named.role, named) }));
  const senders = sides.filter(({ named }) => named.role === 'provider');
  const byId = groupBy(senders, ({ named }) => named.id);
  const patterns = senders.filter(({ named }) => isPattern(named.id));
  const realSenders = senders.filter(({ contract }) => contract.origin !== 'test');
  const sentNames = new NearestNames(realSenders, ({ named }) => nameOf(named.id));
  const heard = new Set(sides.flatMap(({ named }) => (named.role === 'consumer' ? named.id : [])));
  // A sender whose name is computed may send anything.
  const unknownSenders = new Set(
    ofType(detections, 'unresolved')
      .filter((one) => one.role === 'provider' && one.written !== '' && originOf(one) !== 'test')
      .map(({ kind, site }) => `${kind} ${site.repo}`),
  );

  for (const { named, contract } of sides.filter((side) => side.named.role === 'consumer')) {
    const isWide = isPattern(named.id) || named.exchange !== undefined;
    const fitting = (isWide ? senders : [...(byId.get(named.id) ?? []), ...patterns]).filter((sender) => {
      const hears =
        sender.named.id === named.id ||
        (named.exchange !== undefined && sender.named.exchange === named.exchange) ||
        fitsPattern(named.id, sender.named.id);
      return (
        hears &&
        areOpposite(named, sender.named) &&
        sender.contract.kind === contract.kind &&
        mayServe(sender.contract, contract)
      );
    });
    // A broker is shared between repositories, but a page usually talks to its own server.
    const near =
      contract.kind === 'ws' ? fitting.filter((sender) => inOneRepo(sender.contract.service, contract.service)) : [];
    for (const sender of near.length > 0 ? near : fitting)
      ledger.link(
        contract,
        sender.contract,
        sender.named.id === named.id ? 'exact' : sender.named.id.includes('{') ? 'possible' : 'inferred',
      );
    if (fitting.length > 0) continue;

    const isOther = (sender: Side): boolean =>
      sender.contract.kind === contract.kind && sender.named.id !== named.id && areOpposite(named, sender.named);
    const nearest = sentNames.find(nameOf(named.id), 0.2, isOther)?.contract;
    const isUnheard = nearest && !heard.has(nearest.id);
    const message = `Nothing in this workspace sends ${nameOf(named.id)}.${nearest ? ` The nearest is ${nameOf(nearest.id)}.` : ''}`;
    const related = nearest ? [{ site: nearest.site, message: `${nameOf(nearest.id)} is sent here` }] : [];
    // A method that a server offers need not be used, and not every sender of a raw message or to a queue can be seen.
    const isOffered = named.protocol !== undefined && named.side === 'server';
    const mayBeSent =
      named.isOptional === true ||
      named.protocol === 'raw' ||
      unknownSenders.has(`${contract.kind} ${contract.site.repo}`);
    let severity: Severity = isUnheard ? 'error' : realSenders.some(isOther) ? 'warning' : 'info';
    if (mayBeSent || isOffered) severity = isUnheard ? 'warning' : 'info';
    ledger.report('orphan-consumer', severity, contract, message, related);
  }
  reportUnknownHubMethods(ledger, sides);
}

/** A hub answers the call of a method that it lacks with an error. */
function reportUnknownHubMethods(ledger: Ledger, sides: readonly Side[]): void {
  const ofHubs = sides.filter(({ named }) => named.protocol === 'signalr');
  const methods = ofHubs.filter(
    ({ named, contract }) => named.role === 'consumer' && named.side === 'server' && contract.origin !== 'test',
  );
  const offered = new Set(methods.map(({ named }) => named.id));
  const names = new NearestNames(methods, ({ named }) => nameOf(named.id));
  for (const { named, contract } of ofHubs) {
    if (named.role !== 'provider' || named.side !== 'client' || offered.has(named.id) || isPattern(named.id)) continue;
    if (!methods.some((method) => inOneRepo(method.contract.service, contract.service))) continue;
    const nearest = names.find(nameOf(named.id), 0.4)?.contract;
    const message = `No hub has the method ${nameOf(named.id)}.${nearest ? ` The nearest is ${nameOf(nearest.id)}.` : ''}`;
    const related = nearest ? [{ site: nearest.site, message: `${nameOf(nearest.id)} is declared here` }] : [];
    ledger.report('mismatch', 'error', contract, message, related);
  }
}
