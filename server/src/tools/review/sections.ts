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

export const maxPartLength = 400;
const maxSignatureLength = 120;
const contextWords = 2;
const maxExperts = 3;
const maxOwners = 10;

export const clipped = (part: Part): Part =>
  typeof part === 'string' ? shorten(part, maxPartLength) : { code: shorten(part.code, maxPartLength) };

/** With one repository its name is left out. */
export const placeText = ({ repositories }: Review, { repo, path, line }: FilePlace & { line?: number }): string =>
  `${repositories.length > 1 ? `${repo}/` : ''}${path}${line ? `:${line}` : ''}`;

/** A sentence with its paths as `placeText` writes them. */
function withoutRepository({ repositories }: Review, sentence: string): string {
  return repositories.length === 1 ? ` ${sentence}`.replaceAll(` ${repositories[0].name}/`, ' ').slice(1) : sentence;
}

export function summaryOf({ findings, changedFiles, base, packGaps = [] }: Review): Part[] {
  if (changedFiles === 0) return ['Nothing has changed since', { code: base }];
  const [errors, warnings] = ['error', 'warning'].map((wanted) => findings.filter(({ level }) => level === wanted));
  const proved = errors.length > 0 ? plural(errors.length, 'proved problem') : 'No proved problem';
  const others =
    warnings.length > 0 ? `${errors.length > 0 ? ' and' : ', but'} ${plural(warnings.length, 'warning')}` : '';
  const doubt = packGaps.length > 0 ? ['(not complete: consumers in packs may be missing)'] : [];
  return [`${proved}${others} in ${plural(changedFiles, 'file')} changed since`, { code: base }, ...doubt];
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

/** Of long signatures only the words that differ are shown, with a few around them. */
function differenceOf(before: string, after: string): Part[] {
  const [olds, news] = [before.split(' '), after.split(' ')];
  const shorter = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  while (head < shorter && olds[head] === news[head]) head++;
  while (head + tail < shorter && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;
  const isLong = Math.max(before.length, after.length) > maxSignatureLength / 2;
  const [start, end] = [head, tail].map((same) => (isLong ? Math.max(0, same - contextWords) : 0));
  const shown = (words: string[]): Part => ({
    code: shorten(
      `${start ? '… ' : ''}${words.slice(start, words.length - end).join(' ')}${end ? ' …' : ''}`,
      maxSignatureLength,
    ),
  });
  return ['from', shown(olds), 'to', shown(news)];
}

function riskText({ dependants, dependantFiles, commits, fixes }: Risk): string {
  const reach = `${dependants >= maxReach ? 'at least ' : ''}${plural(dependants, 'dependant')} in ${plural(dependantFiles, 'file')}`;
  const history = `${plural(commits, 'commit')} in the year before${fixes > 0 ? `, ${plural(fixes, 'fix', 'fixes')} among them` : ''}`;
  return `has ${[...(dependantFiles > 1 ? [reach] : []), ...(commits > 1 ? [history] : [])].join('; ')}`;
}

function testSection(review: Review): Section {
  const {
    tests,
    bestTests: { count, commands },
  } = review;
  if (commands.length === 0)
    return { title: 'Tests to run', rows: tests.map((one) => [{ code: placeText(review, one) }]), limit: 5 };
  const which = count < tests.length ? `${count} of ${plural(tests.length, 'file')}` : plural(count, 'file');
  return { title: `Tests to run: ${which}`, rows: commands.map((code) => [{ code }]), limit: 5 };
}

export function sectionsOf(review: Review): Section[] {
  const { findings, alsoCheck, api, untested, risks, experts, owners, problems, packs = [] } = review;
  const at = (place: FilePlace & { line?: number }): Part => ({ code: placeText(review, place) });
  const findingRow = (one: ReviewFinding): Part[] =>
    one.check === 'unfinished' && one.source
      ? [
          at(one),
          ...(one.related.length > 0 ? [`and ${plural(one.related.length, 'other line')}:`] : []),
          `${one.message}:`,
          { code: one.source },
        ]
      : [at(one), one.check === 'contract' ? withoutRepository(review, one.message) : one.message];
  const rowsOf = (check: ReviewFinding['check'], level: ReviewFinding['level']): Part[][] =>
    findings.filter((one) => one.check === check && one.level === level).map(findingRow);
  const warnings = (['contract', 'rule', 'unfinished'] as const).flatMap((check) => rowsOf(check, 'warning'));
  const sections: Section[] = [
    { title: 'Unfinished', rows: rowsOf('unfinished', 'error'), limit: 30 },
    { title: 'Broken contracts', rows: rowsOf('contract', 'error'), limit: 30 },
    { title: 'Broken rules', rows: rowsOf('rule', 'error'), limit: 30 },
    { title: 'Warnings', rows: warnings, limit: 10 },
    { title: 'Read-only packs', rows: packs.map(({ repo, description }) => [{ code: repo }, description]), limit: 30 },
    {
      title: 'Also check',
      rows: alsoCheck.map((one) => [at({ repo: one.repo, path: one.path }), withoutRepository(review, one.why)]),
      limit: 5,
    },
    { title: 'Memories made stale', rows: rowsOf('memory', 'warning'), limit: 10 },
    { title: 'Public API', rows: api.map((one) => [...apiParts(one), 'at', at(one)]), limit: 12 },
    testSection(review),
    { title: 'No test was found for', rows: untested.map((one) => [at(one), { code: one.name }]), limit: 5 },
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
    { title: 'Limits', rows: problems.map((problem) => [withoutRepository(review, problem)]), limit: 5 },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}
