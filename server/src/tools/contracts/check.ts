import { describeSite, kindOfId, placeOfSite, severities, type Finding, type Gap } from '../../contracts/model';
import type { ComparedReport } from '../../contracts/payloads/findings';
import { idsMeantBy } from '../../contracts/select';
import type { Engine } from '../../engine/engine';
import { repoOf } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { packOf } from '../../workspace/repositories';
import { plural, type AnswerWriter } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { contractsSince } from './service';
import { findingLines, findingRecord, isAlarm, maxProblemsShown, narrower, nothing, type Input } from './shared';

const gapRecord = ({ service, serviceName, reason, message, site }: Gap) => ({
  service,
  serviceName,
  reason,
  message,
  ...(site && placeOfSite(site)),
});

export async function check(
  engine: Engine,
  report: ComparedReport,
  input: Input,
  writer: AnswerWriter,
  signal?: AbortSignal,
): Promise<ToolAnswer> {
  const { base, id, kind, repo } = input;
  const since = base === undefined ? undefined : await contractsSince(engine, report, base, signal);
  // A fault that lies wholly within packs is another team's, unless one is asked about or a change here has caused it.
  const isOurs = (name: string): boolean => repo !== undefined || !packOf(engine.repositories, name);
  const ours =
    since?.findings ?? report.findings.filter((one) => [one, ...one.related].some(({ site }) => isOurs(site.repo)));
  const all = ours.filter(
    (one) =>
      (!kind || kindOfId(one.id) === kind) && (!repo || [one, ...one.related].some(({ site }) => site.repo === repo)),
  );
  const meant = id?.trim()
    ? new Set(
        idsMeantBy(
          id,
          [...report.contracts, ...all].map((one) => one.id),
        ),
      )
    : undefined;
  if (meant?.size === 0)
    return { ...nothing(engine, report, input, writer), data: { findings: [], incomplete: [] }, failed: true };
  const findings = all.filter((one) => !meant || meant.has(one.id));
  const [errors, warnings, notes] = severities.map(
    (severity) => findings.filter((one) => one.severity === severity).length,
  );
  const checked = { contracts: new Set(report.contracts.map((one) => one.id)).size, links: report.links.length };
  const scope = `${plural(checked.contracts, 'contract')} with ${plural(checked.links, 'link')}`;
  writer.write(
    `${plural(errors, 'error')}, ${plural(warnings, 'warning')}, ${plural(notes, 'note')}${base ? ` new since ${base},` : ''} in ${scope}.`,
  );
  const gaps = report.gaps.filter(
    ({ service }) =>
      (!kind || kind === 'http') && (repo ? repoOf(`${service}/`) === repo : isOurs(repoOf(`${service}/`))),
  );
  for (const [service, some] of [...groupBy(gaps, (gap) => gap.serviceName)].slice(0, maxProblemsShown))
    writer.footer(`The view of ${service} is incomplete. ${some.map(({ message }) => message).join(' ')}`);
  const unnamed = new Set(gaps.map(({ serviceName }) => serviceName)).size - maxProblemsShown;
  if (unnamed > 0)
    writer.footer(`The view of ${plural(unnamed, 'more service')} is incomplete; the structured result has all.`);
  if (since?.unchanged.length)
    writer.footer(`Taken as unchanged, since they have no revision ${base}: ${since.unchanged.join(', ')}.`);
  for (const problem of since?.unread.slice(0, maxProblemsShown) ?? []) writer.footer(problem);
  if (errors === 0) writer.footer(coverageNote(engine));
  const order = ['unresolved', 'mismatch', 'orphan-consumer', 'orphan-provider'];
  const rank = (one: Finding): number => order.indexOf(one.type) + (kindOfId(one.id) === 'env' ? order.length : 0);
  const ordered = [
    ...findings.filter(isAlarm),
    ...findings.filter((one) => !isAlarm(one)).sort((a, b) => rank(a) - rank(b)),
  ];
  const brief = ({ type, site, id: about, message }: Finding): string =>
    `note ${type} ${describeSite(site)} ${type === 'orphan-provider' ? about : message}`;
  writer.list(
    ordered,
    (one) => (isAlarm(one) ? findingLines(one) : brief(one)),
    (left) => `… ${left} more; ${narrower}`,
  );
  return {
    text: writer.toString(),
    data: { findings: findings.map(findingRecord), incomplete: gaps.map(gapRecord), checked },
    failed: errors > 0,
  };
}
