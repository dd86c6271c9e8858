import type { z } from 'zod';
import {
  contractKinds,
  describeSite,
  kindOfId,
  placeOfSite,
  severities,
  type Contract,
  type ContractReport,
  type Finding,
  type Link,
} from '../../contracts/model';
import { idsMeantBy, nearestId } from '../../contracts/select';
import { findingsSince, type Overlay } from '../../contracts/since';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { contractsDefinition } from '../../protocol/tools/contracts';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { implementTool, type Tool } from '../tool';
import { contractIndexOf, contractsWith, knownContracts } from './service';

type Input = z.output<typeof contractsDefinition.input>;

const maxSourceLength = 160;
const maxProblemsShown = 5;
const narrower = 'narrow with id, kind or repo, or raise budget';

export const contractsTools: Tool[] = [
  implementTool(contractsDefinition, answer, { needs: (engine) => [contractIndexOf(engine)] }),
];

async function answer(engine: Engine, input: Input, signal?: AbortSignal): Promise<ToolAnswer> {
  const names = engine.repositories.map(({ name }) => name);
  if (input.repo !== undefined && !names.includes(input.repo))
    throw new InputError(`There is no repository ${JSON.stringify(input.repo)}; there are: ${names.join(', ')}.`);
  if (input.action === 'show' && !input.id?.trim())
    throw new InputError('show needs an id, such as "GET /api/users/{id}".');
  if (input.base !== undefined && input.action !== 'check') throw new InputError('base goes with the action check.');
  const report = knownContracts(engine);
  const writer = new AnswerWriter(input.budget);
  const { problems } = report;
  for (const problem of problems.slice(0, maxProblemsShown)) writer.footer(problem);
  if (problems.length > maxProblemsShown)
    writer.footer(
      `… and ${plural(problems.length - maxProblemsShown, 'more problem')}; the structured result has all.`,
    );
  const result = await (input.action === 'check' ? check : describe)(engine, report, input, writer, signal);
  return { ...result, data: { ...result.data, problems } };
}

function describe(engine: Engine, report: ContractReport, input: Input, writer: AnswerWriter): ToolAnswer {
  const groups = chosenGroups(report, input);
  if (groups.length === 0) return nothing(engine, report, input, writer);
  return input.action === 'show' ? show(engine, report, groups, writer) : list(report, groups, writer);
}

/** The contracts by id: APIs before variables, and those that only tests have last. */
function chosenGroups({ contracts }: ContractReport, { id, kind, repo }: Input): [string, Contract[]][] {
  const all = [
    ...groupBy(
      contracts.filter((one) => !kind || one.kind === kind),
      (one) => one.id,
    ),
  ];
  const groups = all.filter(([, sides]) => !repo || sides.some(({ site }) => site.repo === repo));
  const meant = id?.trim()
    ? new Set(
        idsMeantBy(
          id,
          groups.map(([one]) => one),
        ),
      )
    : undefined;
  const rank = (sides: Contract[]): number =>
    contractKinds.indexOf(sides[0].kind) + (sides.every(({ origin }) => origin === 'test') ? contractKinds.length : 0);
  return groups.filter(([one]) => !meant || meant.has(one)).sort(([, a], [, b]) => rank(a) - rank(b));
}

function nothing(engine: Engine, report: ContractReport, { id, kind }: Input, writer: AnswerWriter): ToolAnswer {
  const nearest = id
    ? nearestId(
        id,
        report.contracts.map((one) => one.id),
      )
    : undefined;
  const unresolved = report.findings.filter(
    (one) => one.type === 'unresolved' && (!kind || kindOfId(one.id) === kind),
  ).length;
  writer.write(
    `No ${kind ? `${kind} ` : ''}contract${id ? ` matches ${JSON.stringify(id)}` : ' was found'}.${nearest ? ` The nearest is ${nearest}.` : ''}`,
  );
  if (unresolved > 0) writer.add(`${plural(unresolved, 'use')} could not be worked out: see action check.`);
  writer.add(coverageNote(engine));
  return { text: writer.toString(), data: { contracts: [], links: [] } };
}

const recordOf = ({ id, kind, role, origin, service, site, external }: Contract) => ({
  id,
  kind,
  role,
  origin,
  service,
  ...placeOfSite(site),
  external,
});
const linkRecord = ({ id, consumer, provider, confidence }: Link) => ({
  id,
  consumer: placeOfSite(consumer.site),
  provider: placeOfSite(provider.site),
  confidence,
});
const findingRecord = ({ type, severity, id, site, message, related }: Finding) => ({
  type,
  severity,
  id,
  ...placeOfSite(site),
  message,
  related: related.map((other) => ({ ...placeOfSite(other.site), message: other.message })),
});

function list({ findings }: ContractReport, groups: [string, Contract[]][], writer: AnswerWriter): ToolAnswer {
  const counts = [...groupBy(groups, ([id]) => kindOfId(id))].map(([kind, some]) => `${some.length} ${kind}`);
  const broken = new Set(findings.filter(({ severity }) => severity === 'error').map(({ id }) => id));
  const unresolved = findings.filter(({ type }) => type === 'unresolved').length;
  writer.write(`${plural(groups.length, 'contract')}: ${counts.join(', ')}. Each line: id, providers <- consumers.`);
  if (broken.size + unresolved > 0)
    writer.footer(`${broken.size} broken, ${plural(unresolved, 'use')} unresolved: see action check.`);
  const servicesOf = (sides: Contract[], role: string): string => {
    const all = sides.filter((one) => one.role === role);
    const chosen =
      [all.filter(({ origin }) => origin !== 'test' && origin !== 'spec'), all].find((some) => some.length > 0) ?? [];
    const names = [
      ...new Set(
        chosen.map(({ service, origin }) => service + (origin === 'test' || origin === 'spec' ? ` (${origin})` : '')),
      ),
    ];
    return names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
  };
  const line = ([id, sides]: [string, Contract[]]): string => {
    const provider = servicesOf(sides, 'provider') || (sides.find(({ external }) => external)?.external ?? 'none');
    return `${id}  ${provider} <- ${servicesOf(sides, 'consumer') || 'none'}${broken.has(id) ? '  BROKEN' : ''}`;
  };
  writer.list(groups, line, (left) => `… ${left} more; ${narrower}`);
  return { text: writer.toString(), data: { contracts: groups.flatMap(([, sides]) => sides.map(recordOf)) } };
}

function show(
  engine: Engine,
  report: ContractReport,
  groups: [string, Contract[]][],
  writer: AnswerWriter,
): ToolAnswer {
  const ids = new Set(groups.map(([id]) => id));
  const links = report.links.filter(({ id, consumer }) => ids.has(id) || ids.has(consumer.id));
  const findings = report.findings.filter(({ id }) => ids.has(id));
  const linksFrom = groupBy(links, ({ consumer }) => consumer);
  const describe = (contract: Contract): string => {
    const { role, origin, site, symbol, handler, external, kind } = contract;
    const named = [handler, symbol].find((one) => one >= 0 && engine.graph.isListed(one));
    const head = `${role} ${describeSite(site)}${named === undefined ? '' : ` ${engine.graph.qualifiedName(named)}`}${origin === 'code' ? '' : ` (${origin})`}`;
    // The line that sets a variable, or gives it a default, may hold a secret.
    const source =
      kind === 'env' || origin === 'config'
        ? undefined
        : engine.readText(site.key)?.split('\n', site.line).at(-1)?.trim().slice(0, maxSourceLength);
    const ends = (linksFrom.get(contract) ?? []).map(
      ({ provider, confidence, gateway }) =>
        `-> ${describeSite(provider.site)} (${confidence})${gateway ? ` through ${describeSite(gateway)}` : ''}`,
    );
    return [
      head,
      ...(source ? [`${site.line}| ${source}`] : []),
      ...ends,
      ...(external ? [`-> ${external}, a third party`] : []),
    ].join('\n  ');
  };
  const blocks = groups.flatMap(([id, sides]) => {
    const others = links.filter((link) => link.id === id && link.consumer.id !== id).map(({ consumer }) => consumer);
    const ordered = [...new Set([...sides, ...others])].sort(
      (a, b) => Number(a.origin === 'test') - Number(b.origin === 'test'),
    );
    const about = findings.filter((finding) => finding.id === id);
    return [
      id,
      ...about.filter(isAlarm).map(findingLines),
      ...ordered.map(describe),
      ...about
        .filter((one) => !isAlarm(one))
        .slice(0, 1)
        .map(({ message }) => message),
    ];
  });
  writer.list(
    blocks,
    (block) => block,
    (left) => `… ${left} more; ${narrower}`,
  );
  return {
    text: writer.toString(),
    data: {
      contracts: groups.flatMap(([, sides]) => sides.map(recordOf)),
      links: links.map(linkRecord),
      findings: findings.map(findingRecord),
    },
  };
}

const isAlarm = ({ severity }: Finding): boolean => severity !== 'info';

const findingLines = ({ severity, type, id, site, message, related }: Finding): string =>
  [
    `${severity} ${type} ${describeSite(site)} ${id}`,
    message,
    ...related.slice(0, 3).map((other) => `${describeSite(other.site)}: ${other.message}`),
  ].join('\n  ');

async function check(
  engine: Engine,
  report: ContractReport,
  input: Input,
  writer: AnswerWriter,
  signal?: AbortSignal,
): Promise<ToolAnswer> {
  const { base, id, kind, repo } = input;
  const analyse = (overlay: Overlay) => contractsWith(engine, overlay, signal);
  const since = base === undefined ? undefined : await findingsSince(engine, report, base, analyse, signal);
  const all = (since?.findings ?? report.findings).filter(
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
  if (meant?.size === 0) return { ...nothing(engine, report, input, writer), data: { findings: [] }, failed: true };
  const findings = all.filter((one) => !meant || meant.has(one.id));
  const [errors, warnings, notes] = severities.map(
    (severity) => findings.filter((one) => one.severity === severity).length,
  );
  const scope = `${plural(new Set(report.contracts.map((one) => one.id)).size, 'contract')} with ${plural(report.links.length, 'link')}`;
  writer.write(
    `${plural(errors, 'error')}, ${plural(warnings, 'warning')}, ${plural(notes, 'note')}${base ? ` new since ${base},` : ''} in ${scope}.`,
  );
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
  return { text: writer.toString(), data: { findings: findings.map(findingRecord) }, failed: errors > 0 };
}
