import { onlyDeclares } from '../../../contracts/model';
import { printShape } from '../../../contracts/payloads/print';
import type { Payloads, Shape } from '../../../contracts/payloads/shape';
import { groupBy } from '../../../protocol/group-by';
import { contractKindNames, contractLabel } from '../../../protocol/messages-explorer';
import type { Report, ReportQuestions, ReportRow } from '../../../protocol/report';
import type { findingRecord, recordOf } from '../../../tools/contracts/shared';
import { plural } from '../../../tools/shared/answer-writer';
import { code, counted, linkTo, say, type Reporter } from './reporter';

type Finding = ReturnType<typeof findingRecord>;
type End = ReturnType<typeof recordOf> & { payloads?: Payloads };

interface Checked {
  findings: Finding[];
  incomplete: { serviceName: string; message: string }[];
  checked: { contracts: number; links: number };
  problems: string[];
}
interface Listed {
  contracts: End[];
  findings?: Finding[];
  nearest?: string;
  problems: string[];
}

const noteTitles = {
  mismatch: 'Minor differences',
  'orphan-consumer': 'Used, with no provider found',
  unresolved: 'Uses that could not be worked out',
  'orphan-provider': 'Provided, with no use found',
};

const roleWords: Record<string, [provider: string, consumer: string] | undefined> = {
  topic: ['Sent by', 'Received by'],
  ws: ['Sent by', 'Received by'],
  env: ['Set by', 'Read by'],
};

function findingRow({ type, id, severity, message, related, ...place }: Finding, reporter: Reporter): ReportRow {
  return {
    severity: severity === 'info' ? undefined : severity,
    // Only this message does not name its contract.
    text: [...(type === 'orphan-provider' ? [code(contractLabel(id)), ' '] : []), ...reporter.prose(message)],
    link: linkTo(place),
    rows: related.map((other) => ({ text: reporter.prose(other.message), link: linkTo(other) })),
  };
}

export async function contractCheckReport(reporter: Reporter): Promise<Report> {
  const { findings, incomplete, checked, problems } = await reporter.run<Checked>('contracts', { action: 'check' });
  const rowsOf = (isWanted: (one: Finding) => boolean): ReportRow[] =>
    findings.filter(isWanted).map((one) => findingRow(one, reporter));
  const [errors, warnings] = ['error', 'warning'].map((level) => rowsOf(({ severity }) => severity === level));
  const notes = (type: string) => rowsOf((one) => one.severity === 'info' && one.type === type && !isVariable(one));
  const isVariable = ({ id }: Finding): boolean => id.startsWith('env::');
  const scope = `${plural(checked.contracts, 'contract')} with ${plural(checked.links, 'link')}`;
  return {
    title: 'Contract Check',
    summary: [`${plural(errors.length, 'error')} and ${plural(warnings.length, 'warning')} in ${scope}.`],
    sections: [
      counted('Errors', errors),
      counted('Warnings', warnings),
      ...Object.entries(noteTitles).map(([type, title]) => counted(title, notes(type), type === 'orphan-provider')),
      counted(
        'Notes on environment variables',
        rowsOf((one) => one.severity === 'info' && isVariable(one)),
        true,
      ),
    ],
    limits: [
      ...reporter.notes(
        incomplete.map(({ serviceName, message }) => `The view of ${serviceName} is incomplete. ${message}`),
      ),
      ...reporter.notes(problems),
      ...reporter.coverage(),
    ],
  };
}

const ownerOf = ({ serviceName, origin, path }: End): string =>
  `${serviceName ?? path.slice(path.lastIndexOf('/') + 1)}${origin === 'code' ? '' : ` (${origin})`}`;

function endRow(end: End): ReportRow {
  const verb = onlyDeclares(end)
    ? 'Declared in'
    : (roleWords[end.kind] ?? ['Served by', 'Called by'])[Number(end.role === 'consumer')];
  const shapes = Object.entries((end.payloads ?? {}) as Record<string, Shape>);
  return {
    text: [`${verb} ${ownerOf(end)}${end.external ? `, to the third party ${end.external}` : ''}`],
    link: linkTo(end),
    rows: shapes.map(([part, shape]) => say(`The ${part} is `, code(printShape(shape, new Set())))),
  };
}

const providersFirst = (ends: End[]): End[] =>
  ends.toSorted((a, b) => Number(a.role === 'consumer') - Number(b.role === 'consumer'));

export async function contractListReport(reporter: Reporter): Promise<Report> {
  const { contracts, problems } = await reporter.run<Listed>('contracts', { action: 'list' });
  const row = ([id, ends]: [string, End[]]): ReportRow => ({
    text: [code(contractLabel(id))],
    rows: providersFirst(ends).map(endRow),
  });
  const count = new Set(contracts.map(({ id }) => id)).size;
  return {
    title: 'Contracts',
    summary: [count > 0 ? `${plural(count, 'contract')}.` : 'No contract was found.'],
    sections: Array.from(
      groupBy(contracts, ({ kind }) => kind),
      ([kind, ends]) =>
        counted(contractKindNames[kind] ?? kind, [...groupBy(ends, ({ id }) => id)].map(row), kind === 'env'),
    ),
    limits: [...reporter.notes(problems), ...reporter.coverage()],
  };
}

export async function contractReport(reporter: Reporter, { id }: ReportQuestions['contract']): Promise<Report> {
  const {
    contracts,
    findings = [],
    nearest,
    problems,
  } = await reporter.run<Listed>('contracts', { action: 'show', id });
  const sections = Array.from(
    groupBy(contracts, (one) => one.id),
    ([own, ends]) => ({
      title: `${contractLabel(own)} (${contractKindNames[ends[0].kind]})`,
      rows: [
        ...findings.filter((one) => one.id === own).map((one) => findingRow(one, reporter)),
        ...providersFirst(ends).map(endRow),
      ],
    }),
  );
  const count =
    sections.length > 0 ? plural(sections.length, 'contract matches', 'contracts match') : 'No contract matches';
  return {
    title: 'Contracts',
    summary: [`${count} `, code(id), '.', ...(nearest ? [' The nearest is ', code(contractLabel(nearest)), '.'] : [])],
    sections,
    limits: [...reporter.notes(problems), ...reporter.coverage()],
  };
}
