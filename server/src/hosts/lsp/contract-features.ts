import type { CodeLens, Location } from 'vscode-languageserver';
import type { Engine } from '../../engine/engine';
import { describeService } from '../../contracts/model';
import type { Contract, ContractKind, ContractReport, Site } from '../../contracts/model';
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

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Where the brackets that follow a call's name close. */
function endOfArguments(text: string, at: number): number {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(at, at + 400).matchAll(/[()[\]{}\n]/g)) {
    depth += '([{'.includes(mark) ? 1 : mark === '\n' ? 0 : -1;
    if (depth <= 0) return at + index;
  }
  return at + 400;
}

/**
 * A topic is seldom written out where it is used. So it is also under the cursor in the argument that stands for it, and
 * in a string of its name anywhere in the same service.
 */
function namesTopic(text: string, { id, site }: Contract, { key, offset }: Cursor): boolean {
  const name = contractLabel(id);
  const [before, after] = [text.slice(Math.max(0, offset - 200), offset), text.slice(offset, offset + 200)];
  const inString = `${/["'`]([^"'`\n]*)$/.exec(before)?.[1]}${/^([^"'`\n]*)["'`]/.exec(after)?.[1]}`;
  if (inString === name) return true;
  if (site.key !== key || site.at === undefined || offset < site.at || offset > endOfArguments(text, site.at))
    return false;
  const word = lettersOf(`${/\w*$/.exec(before)?.[0]}${/^\w*/.exec(after)?.[0]}`);
  return /topic|queue|subject|channel/.test(word) || word === lettersOf(name);
}

export function contractsAt({ engine, places }: Session, cursor: Cursor): Contract[] {
  const { key, offset } = cursor;
  const text = engine.readText(key) ?? '';
  return knownContracts(engine).contracts.filter((contract) => {
    const { site, kind, service } = contract;
    if (kind === 'topic' && key.startsWith(`${service}/`) && namesTopic(text, contract, cursor)) return true;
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

/** A request is defined by its route. A message has no definition, so each of its ends leads to the other. */
export const leadsToDefinition = ({ kind, role }: Contract): boolean =>
  role === 'consumer' || kind === 'topic' || kind === 'ws';

/** The other ends of the contracts under the cursor. */
export function otherSidesAt(
  session: Session,
  cursor: Cursor,
  isWanted: (contract: Contract) => boolean = () => true,
): Location[] {
  const report = knownContracts(session.engine);
  const others = contractsAt(session, cursor)
    .filter(isWanted)
    .flatMap((contract) => otherSidesOf(report, contract));
  return [...new Set(others)].map(({ site }) => session.places.locationOf(site));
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
