/** A review as a person reads it, for a terminal and for Markdown alike. */
import { shorten } from '../../lookup/source';
import type { ApiChange, FilePlace, Review, ReviewFinding, Risk } from '../../review/model';
import { maxReach } from '../../review/risk';
import { plural } from '../shared/answer-writer';

/** A sentence or a piece of code. Either may hold any text. */
export type Part = string | { code: string };

export interface Section {
  title: string;
  rows: Part[][];
  /** How many rows are worth a reader's time. */
  limit: number;
}

const maxPartLength = 400;
const maxSignatureLength = 120;
const maxExperts = 3;
const maxOwners = 10;

export const clipped = (part: Part): Part =>
  typeof part === 'string' ? shorten(part, maxPartLength) : { code: shorten(part.code, maxPartLength) };

/** With one repository its name is left out. */
export const placeText = ({ repositories }: Review, { repo, path, line }: FilePlace & { line?: number }): string =>
  `${repositories.length > 1 ? `${repo}/` : ''}${path}${line ? `:${line}` : ''}`;

export function summaryOf({ findings, changedFiles, base }: Review): Part[] {
  if (changedFiles === 0) return ['Nothing has changed since', { code: base }];
  const [errors, warnings] = ['error', 'warning'].map((wanted) => findings.filter(({ level }) => level === wanted));
  const proved = errors.length > 0 ? plural(errors.length, 'proved problem') : 'No proved problem';
  const others =
    warnings.length > 0 ? `${errors.length > 0 ? ' and' : ', but'} ${plural(warnings.length, 'warning')}` : '';
  return [`${proved}${others} in ${plural(changedFiles, 'file')} changed since`, { code: base }];
}

export function apiParts({ change, kind, name, before, after, payloads = [] }: ApiChange): Part[] {
  const verb = { removed: 'Removed', changed: 'Changed', added: 'Added' }[change];
  const others = payloads.length > 1 ? ` and ${plural(payloads.length - 1, 'other payload')}` : '';
  return [
    kind === 'field' ? `${verb} field` : verb,
    { code: name },
    ...(payloads.length > 0 ? [`in ${payloads[0]}${others}`] : []),
    ...(before !== undefined && after !== undefined ? differenceOf(before, after) : []),
  ];
}

/** Long signatures are shown from just before their first difference. */
function differenceOf(before: string, after: string): Part[] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = same > maxSignatureLength / 2 ? before.lastIndexOf(' ', same - maxSignatureLength / 6) + 1 : 0;
  const shown = (text: string): Part => ({
    code: `${start ? '…' : ''}${shorten(text.slice(start), maxSignatureLength)}`,
  });
  return ['from', shown(before), 'to', shown(after)];
}

function riskText({ dependants, dependantFiles, commits, fixes }: Risk): string {
  const reach = `${dependants >= maxReach ? 'at least ' : ''}${plural(dependants, 'dependant')} in ${plural(dependantFiles, 'file')}`;
  const history = `${plural(commits, 'commit')} in the year before${fixes > 0 ? `, ${plural(fixes, 'fix', 'fixes')} among them` : ''}`;
  return `has ${[...(dependants > 0 ? [reach] : []), ...(commits > 1 ? [history] : [])].join('; ')}`;
}

export function sectionsOf(review: Review): Section[] {
  const { findings, alsoCheck, api, tests, testCommands, untested, risks, experts, owners, problems } = review;
  const at = (place: FilePlace & { line?: number }): Part => ({ code: placeText(review, place) });
  const findingRow = (one: ReviewFinding): Part[] =>
    one.check === 'unfinished' && one.source
      ? [at(one), `${one.message}:`, { code: one.source }]
      : [at(one), one.message];
  const rowsOf = (check: ReviewFinding['check'], level: ReviewFinding['level']): Part[][] =>
    findings.filter((one) => one.check === check && one.level === level).map(findingRow);
  const warnings = (['contract', 'rule', 'unfinished'] as const).flatMap((check) => rowsOf(check, 'warning'));
  // A command that is cut short would run something else.
  const commands = testCommands.filter(({ length }) => length <= maxPartLength);
  const testRows = commands.length > 0 && commands.length === testCommands.length;
  const sections: Section[] = [
    { title: 'Unfinished', rows: rowsOf('unfinished', 'error'), limit: 30 },
    { title: 'Broken contracts', rows: rowsOf('contract', 'error'), limit: 30 },
    { title: 'Broken rules', rows: rowsOf('rule', 'error'), limit: 30 },
    { title: 'Warnings', rows: warnings, limit: 10 },
    { title: 'Also check', rows: alsoCheck.map((one) => [at({ repo: one.repo, path: one.path }), one.why]), limit: 3 },
    { title: 'Memories made stale', rows: rowsOf('memory', 'warning'), limit: 10 },
    { title: 'Public API', rows: api.map((one) => [...apiParts(one), 'at', at(one)]), limit: 12 },
    {
      title: 'Tests to run',
      rows: testRows ? commands.map((code) => [{ code }]) : tests.map((one) => [at(one)]),
      limit: 5,
    },
    { title: 'Reached by no test', rows: untested.map((one) => [at(one), { code: one.name }]), limit: 5 },
    { title: 'Read most closely', rows: risks.map((one) => [at(one), riskText(one)]), limit: 3 },
    {
      title: 'Who knows this code',
      rows: [
        ...owners
          .slice(0, maxOwners)
          .map(({ name, files }) => [{ code: name }, `owns ${plural(files, 'changed file')}`]),
        ...experts
          .slice(0, maxExperts)
          .map(({ name, files, commits }) => [
            `${name}: ${plural(commits, 'commit')} to ${plural(files, 'changed file')}`,
          ]),
      ],
      limit: maxOwners + maxExperts,
    },
    { title: 'Limits', rows: problems.map((problem) => [problem]), limit: 5 },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}
