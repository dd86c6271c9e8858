import { compareText } from '../../graph/graph';
import { groupBy } from '../../protocol/group-by';
import { ofType, type Detection, type Named } from '../detections';
import { describeSite, isCalledFromOutside, kindOfId, severities } from '../model';
import type { ContractKind, ContractReport, Finding, Site } from '../model';
import type { ContractSettings } from '../settings';
import type { ProtoFile } from '../specs/proto';
import { matchEnvironment } from './environment';
import { matchGraphql } from './graphql';
import { matchGrpc, withGatewayRoutes } from './grpc';
import { matchHttp } from './http';
import type { Ledger } from './ledger';
import { matchMessages } from './messages';
import { Procedures } from './trpc';

const unusedWords: Record<ContractKind, string> = {
  http: 'calls this route',
  grpc: 'calls this RPC',
  graphql: 'asks for this field',
  topic: 'listens to this topic',
  ws: 'listens to this event',
  env: 'reads this variable',
};

const compareSites = (a: Site, b: Site): number => compareText(a.key, b.key) || a.line - b.line;

export const compareFindings = (a: Finding, b: Finding): number =>
  severities.indexOf(a.severity) - severities.indexOf(b.severity) ||
  compareSites(a.site, b.site) ||
  compareText(a.id, b.id);

/** Joins the two sides of every contract. */
export function match(
  ledger: Ledger,
  detections: readonly Detection[],
  protos: readonly ProtoFile[],
  settings: ContractSettings,
): ContractReport {
  const named = groupBy(ofType(detections, 'named'), ({ id }) => kindOfId(id));
  const ofKind = (kind: ContractKind): Named[] => named.get(kind) ?? [];
  const procedures = new Procedures(detections);
  matchHttp(ledger, [...withGatewayRoutes(ledger, detections, ofKind('grpc')), ...procedures.routes]);
  procedures.link(ledger);
  matchGrpc(ledger, ofKind('grpc'), ofType(detections, 'grpc-server'), protos);
  matchGraphql(ledger, ofKind('graphql'), detections);
  matchMessages(ledger, [...ofKind('topic'), ...ofKind('ws')], detections);
  matchEnvironment(ledger, ofKind('env'));
  reportFaults(ledger, detections);
  reportUnused(ledger);

  const contracts = [...ledger.contracts.values()].sort(
    (a, b) => compareText(a.id, b.id) || compareText(b.role, a.role) || compareSites(a.site, b.site),
  );
  const links = [...ledger.links.values()].sort(
    (a, b) =>
      compareText(a.id, b.id) ||
      compareSites(a.consumer.site, b.consumer.site) ||
      compareSites(a.provider.site, b.provider.site),
  );
  const counts = ({ id, site }: { id: string; site: Site }): boolean =>
    !settings.ignores(id) && !settings.ignores(site.key);
  const unserved = ledger.unserved.filter(counts);
  const findings = [...ledger.findings.values()].filter(counts).sort(compareFindings);
  const gaps = ledger.gaps.toSorted((a, b) => compareText(a.service, b.service) || compareText(a.message, b.message));
  return { contracts, links, findings, unserved, gaps, problems: [...settings.problems, ...ledger.problems] };
}

function reportFaults(ledger: Ledger, detections: readonly Detection[]): void {
  for (const one of ofType(detections, 'mismatch')) {
    ledger.add(one.id, 'consumer', one);
    ledger.report(
      'mismatch',
      'error',
      one,
      one.message,
      one.related ? [{ site: one.related, message: 'The service is declared here' }] : [],
    );
  }
  for (const one of ofType(detections, 'abandoned')) {
    const message = 'Too many values or callers reach this site to follow them all, so a contract may be missing.';
    ledger.report('unresolved', 'info', { ...one, id: `${one.kind}::?` }, message);
  }
  const known = new Set([...ledger.contracts.values()].map(({ kind, site }) => `${kind} ${describeSite(site)}`));
  for (const one of ofType(detections, 'unresolved')) {
    if (one.written === '' || known.has(`${one.kind} ${describeSite(one.site)}`)) continue;
    const what = {
      http: 'path of this route',
      topic: 'topic',
      ws: 'event',
      env: 'variable',
      grpc: 'RPC',
      graphql: 'field',
    }[one.kind];
    ledger.report(
      'unresolved',
      'info',
      { ...one, id: `${one.kind}::?` },
      `The ${what} cannot be worked out: ${one.written}`,
    );
  }
}

function reportUnused(ledger: Ledger): void {
  const used = new Set(
    [...ledger.links.values()].filter(({ consumer }) => consumer.origin !== 'test').map(({ provider }) => provider),
  );
  const doubtful = groupBy(
    [...ledger.findings.values()].filter(({ type }) => type === 'unresolved'),
    ({ id }) => kindOfId(id),
  );
  for (const contract of ledger.contracts.values()) {
    if (
      contract.role !== 'provider' ||
      contract.origin === 'spec' ||
      used.has(contract) ||
      isCalledFromOutside(contract.id)
    )
      continue;
    const caveat = doubtful.has(contract.kind) ? ' An unresolved use may.' : '';
    ledger.report(
      'orphan-provider',
      'info',
      contract,
      `Nothing in this workspace ${unusedWords[contract.kind]}.${caveat}`,
    );
  }
}
