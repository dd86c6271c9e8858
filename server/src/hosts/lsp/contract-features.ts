import type { CodeLens, Location } from 'vscode-languageserver';
import type { Engine } from '../../engine/engine';
import { describeService } from '../../contracts/model';
import type { Contract, ContractKind, ContractReport, Role, Site } from '../../contracts/model';
import { groupBy } from '../../protocol/group-by';
import { clientCommands } from '../../protocol/messages';
import { contractLabel } from '../../protocol/messages-explorer';
import { knownContracts } from '../../tools/contracts/service';
import { plural } from '../../tools/shared/answer-writer';
import type { Session } from './session';
import type { Cursor } from './symbols';

const quoted = /"[^"\n]*"|'[^'\n]*'|`[^`]*`/.source;
/** From the name of a call through its first strings, as in `send('POST', '/orders'`. */
const upToString = new RegExp(`^(${/[^;{}()'"`\n]*[([]\s*[^;{}()'"`\n]*/.source})(?:${quoted})(?:,\\s*(?:${quoted}))*`);

/** Where a site's path or name is written. The call's own name is left to the language's definitions. */
export function writtenAt(engine: Engine, { key, at }: Site): { start: number; end: number } | undefined {
  const found = at === undefined ? null : upToString.exec(engine.readText(key)?.slice(at, at + 400) ?? '');
  return found && at !== undefined ? { start: at + found[1].length, end: at + found[0].length } : undefined;
}

export function contractsAt({ engine, places }: Session, { key, offset }: Cursor): Contract[] {
  return knownContracts(engine).contracts.filter(({ site, kind }) => {
    if (site.key !== key) return false;
    const { start, end } = places.rangeOf(site);
    const name = { start: places.offsetAt(key, start), end: places.offsetAt(key, end) };
    const span = (kind !== 'grpc' && writtenAt(engine, site)) || name;
    return span.start <= offset && offset <= span.end;
  });
}

function otherSidesOf({ links }: ContractReport, contract: Contract): Contract[] {
  const other = contract.role === 'consumer' ? 'provider' : 'consumer';
  return [...new Set(links.filter((link) => link[contract.role] === contract).map((link) => link[other]))];
}

/** The other ends of the contracts under the cursor, or only of those with one role. */
export function otherSidesAt(session: Session, cursor: Cursor, role?: Role): Location[] {
  const report = knownContracts(session.engine);
  return contractsAt(session, cursor)
    .filter((contract) => contract.role === (role ?? contract.role))
    .flatMap((contract) => otherSidesOf(report, contract))
    .map(({ site }) => session.places.locationOf(site));
}

/** What the other side does, as seen from a provider and from a consumer. */
const verbs: Record<ContractKind, [string, string]> = {
  http: ['called from', 'served by'],
  grpc: ['called from', 'served by'],
  graphql: ['queried from', 'resolved by'],
  topic: ['received in', 'sent from'],
  ws: ['received in', 'sent from'],
  env: ['read in', 'set in'],
};

function lensTitle({ id, kind, role }: Contract, others: Contract[]): string {
  const services = [...new Set(others.map((other) => (other.origin === 'test' ? 'tests' : describeService(other))))];
  const who = services.length > 2 ? plural(services.length, 'service') : services.join(' and ');
  const count = others.length > services.length ? ` (${others.length})` : '';
  // The editor reads `$(name)` in a title as an icon.
  return `${contractLabel(id)} ${verbs[kind][role === 'provider' ? 0 : 1]} ${who}${count}`.replaceAll('$(', '\\$(');
}

/** A lens to the other side, at each end of a contract and at a handler that is declared apart from its route. */
export function contractLenses({ engine, places }: Session, key: string): CodeLens[] {
  const report = knownContracts(engine);
  const { graph } = engine;
  const lenses = report.contracts.flatMap((contract): CodeLens[] => {
    const { site, handler } = contract;
    const declared = handler >= 0 && graph.isListed(handler) ? graph.info(handler) : undefined;
    const isApart = declared?.file.key === key && (site.key !== key || Math.abs(declared.line - site.line) > 3);
    const spots = [...(site.key === key ? [site] : []), ...(isApart ? [{ ...declared.file, ...declared }] : [])];
    const others = spots.length > 0 ? otherSidesOf(report, contract) : [];
    if (others.length === 0) return [];
    const locations = others.map((other) => places.locationOf(other.site));
    return spots.map((spot) => {
      const location = places.locationOf(spot);
      const command = { title: lensTitle(contract, others), command: clientCommands.peekLocations };
      return { range: location.range, command: { ...command, arguments: [location, locations] } };
    });
  });
  const alike = groupBy(lenses, ({ range, command }) => `${range.start.line} ${command?.title}`);
  return [...alike.values()].map(([first]) => first);
}
