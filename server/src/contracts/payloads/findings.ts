import { compareText } from '../../graph/graph';
import { groupBy } from '../../protocol/group-by';
import { compareFindings } from '../match';
import { describeSite, siteAt, type ContractReport, type Finding, type Severity, type Site } from '../model';
import { namesIn, payloadNameOf, type FieldUse } from './compare';
import type { LinkedShapes } from './lookalikes';
import {
  alternativesOf,
  folded,
  isObject,
  lookUp,
  spellPath,
  successorsOf,
  type FieldSource,
  type Shape,
} from './shape';

function findingFor(
  use: FieldUse,
  severity: Severity,
  message: string,
  source: FieldSource | undefined,
  site = use.sites[0],
): Finding {
  const { provider, path } = use;
  const isRequest = use.kind === 'sent' || use.kind === 'required';
  const related = [
    ...(source
      ? [{ site: siteAt(source.key, source.line, source.at), message: `${source.name} is declared here` }]
      : []),
    {
      site: provider.site,
      message: isRequest ? 'The request is taken here' : `The ${payloadNameOf(provider)} is sent from here`,
    },
  ];
  return { type: 'mismatch', severity, id: provider.id, site, message, related, field: spellPath(path) };
}

const placeOf = ({ key, line, at }: Site): string => `${key}:${line}:${at}`;

/** One for each line and field. */
const distinctFindings = (findings: readonly Finding[]): Finding[] =>
  [
    ...groupBy(
      findings,
      ({ site, field }) => `${describeSite(site)} ${folded(field?.split('.').at(-1) ?? '')}`,
    ).values(),
  ].map(([first]) => first);

/** The sure faults. A read that several contracts lead to is at fault only if it is for all of them. */
export function findingsOf(uses: readonly FieldUse[]): Finding[] {
  const served = new Set(
    uses.flatMap(({ kind, fault, sites }) => (kind === 'read' && !fault ? placeOf(sites[0]) : [])),
  );
  const faulty = uses.filter(
    ({ kind, fault, sites }) => fault?.isSure && !(kind === 'read' && served.has(placeOf(sites[0]))),
  );
  return distinctFindings(
    faulty.map((use) => {
      const isMild = use.fault?.isMild === true || use.consumer.origin === 'generated';
      return findingFor(use, isMild ? 'warning' : 'error', use.fault?.message ?? '', use.fault?.source);
    }),
  );
}

/** The contracts, with the findings about their fields. */
export interface ComparedReport extends ContractReport {
  fieldUses: readonly FieldUse[];
  linked: readonly LinkedShapes[];
  /** The reads that could not be followed, of fields that these earlier shapes had. The workspace must be unchanged. */
  lookalikesSince(base: string, before: readonly LinkedShapes[]): Finding[];
}

export const withoutFields = (report: ContractReport): ContractReport => ({
  ...report,
  findings: report.findings.filter(({ field }) => field === undefined),
});

const plain = (id: string): string => id.replace(/\{[^{}]*\}/g, '{}');

/** The findings about fields that were not there at `base`. Lines move, so they are told apart by file and counted. */
export function fieldFindingsSince(
  base: string,
  before: ComparedReport,
  now: ComparedReport,
  oldKeyOf: (key: string) => string,
): Finding[] {
  const old = groupBy(before.findings, ({ id, site, field }) => `${plain(id)} ${site.key} ${field}`);
  const added = now.findings.filter(
    ({ id, site, field }) => field !== undefined && !old.get(`${plain(id)} ${oldKeyOf(site.key)} ${field}`)?.pop(),
  );
  const all = [
    ...fieldsLost(base, before.fieldUses, now.fieldUses, oldKeyOf),
    ...added,
    ...now.lookalikesSince(base, before.linked),
  ];
  return distinctFindings(all.sort((a, b) => compareText(a.severity, b.severity))).sort(compareFindings);
}

/**
 * The fields that both sides agreed on at `base`, and no longer do. That they met then proves that the consumer was
 * followed rightly, so these need not be sure.
 */
function fieldsLost(
  base: string,
  before: readonly FieldUse[],
  now: readonly FieldUse[],
  oldKeyOf: (key: string) => string,
): Finding[] {
  const identity = ({ kind, consumer, provider, path }: FieldUse, key = consumer.site.key): string =>
    `${kind} ${provider.origin} ${plain(provider.id)} ${key} ${path.join()}`;
  const old = groupBy(before, (use) => identity(use));
  const stillServed = new Set(now.flatMap(({ found, sites }) => (found ? placeOf(sites[0]) : [])));
  return now.flatMap((use) => {
    const earlier = (use.found && !use.fault ? [] : old.get(identity(use, oldKeyOf(use.consumer.site.key)))) ?? [];
    const then = earlier.find(({ found, fault }) => found && !fault);
    if (!then?.found) return [];
    if (use.found)
      return findingFor(use, 'error', `${use.fault?.message} At ${base} the types agreed.`, use.fault?.source);
    const { path, source } = then.found;
    const lookup = lookUp(use.shape, path);
    // A part that is gone as a whole has a finding of its own.
    if (lookup.is === 'found' || (lookup.step < path.length - 1 && use.path.length > 1)) return [];
    const holder = lookUp(then.shape, path.slice(0, lookup.step));
    const earlierNames = holder.is === 'found' ? namesIn(holder.shape) : [];
    const added = successorsOf(path[lookup.step], earlierNames, namesIn(lookup.holder));
    // A type lists what may be sent, so the server may have dropped what never was.
    if (use.kind === 'sent' && use.mayBeOfOther && added.length === 0) return [];
    // An open object may still have it, unless it was as open then, and another name has taken its place.
    if (lookup.is === 'open' && !(added.length > 0 && holder.is === 'found' && isOpen(holder.shape))) return [];
    const verb = use.kind === 'sent' ? 'is sent, but the handler no longer takes it' : 'is read, but no longer sent';
    const news = added.length > 0 ? ` In its place: ${added.slice(0, 5).join(', ')}.` : '';
    const message = `${spellPath(use.path)} ${verb}. At ${base}, ${describeSite(source ? siteAt(source.key, source.line) : then.provider.site)} had it.${news}`;
    // A field that is ignored harms nobody, and a shared read may need it only of the payloads that still have it.
    const isMild =
      added.length === 0 &&
      (use.kind === 'sent' || (use.mayBeOfOther === true && stillServed.has(placeOf(use.sites[0]))));
    const successor = lookUp(lookup.holder, added.slice(0, 1));
    return findingFor(
      use,
      isMild ? 'warning' : 'error',
      message,
      successor.is === 'found' ? successor.field?.source : undefined,
    );
  });
}

const isOpen = (shape: Shape): boolean => alternativesOf(shape).some((one) => !isObject(one) || one.isOpen);
