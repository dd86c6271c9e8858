import { groupBy } from '../../../protocol/group-by';
import type { Report, ReportQuestions, ReportRow } from '../../../protocol/report';
import type { Place } from '../../../protocol/tool-definition';
import { targetLabel } from '../../../protocol/wording';
import { plural } from '../../../tools/shared/answer-writer';
import type { SymbolRecord } from '../../../tools/shared/describe';
import { code, counted, linkTo, say, type Reporter } from './reporter';

type Unused = Omit<SymbolRecord, 'kind'> & { kind: string };

export async function unusedReport(reporter: Reporter): Promise<Report> {
  type Found = { unused: Unused[]; testOnly: Unused[]; notes: string[] };
  const { unused, testOnly, notes } = await reporter.run<Found>('find_unused', {});
  const row = (one: Unused): ReportRow =>
    one.kind === 'file'
      ? { text: [], link: { repo: one.repo, path: one.path } }
      : { text: [`${one.kind} `, code(targetLabel(one.id))], link: linkTo(one) };
  const kinds = [...groupBy(unused, ({ kind }) => (/^(file|route|column)$/.test(kind) ? kind : 'symbol'))];
  const counts = kinds.map(([kind, some]) => plural(some.length, kind)).join(', ');
  const advice = unused.length > 1 ? ' Some may use each other, so delete them together.' : '';
  return {
    title: 'Unused Code',
    summary: [counts ? `Unused: ${counts}.${advice}` : 'Nothing is proved unused.'],
    sections: [
      ...kinds.map(([kind, some]) => counted(`Unused ${kind}s`, some.map(row))),
      counted('Used only by tests', testOnly.map(row)),
    ],
    limits: [
      say(
        'Fields, enum members, constructors and overrides are not judged. A public API, and what a framework calls, counts as used.',
      ),
      ...reporter.notes(notes),
      ...reporter.coverage(),
    ],
  };
}

export async function textReport(
  reporter: Reporter,
  { pattern, literal, ignoreCase }: ReportQuestions['text'],
): Promise<Report> {
  type Found = { matches: (Place & { symbol?: string })[]; total: number; files: unknown[]; complete: boolean };
  const input = { patterns: [pattern], literal, ignore_case: ignoreCase };
  const { matches, total, files, complete } = await reporter.run<Found>('search_text', input);
  const rows = matches.map((one) => reporter.quote(one, ...(one.symbol ? [code(one.symbol)] : [])));
  const count = total > 0 ? `on ${plural(total, 'line')} in ${plural(files.length, 'file')}` : 'in no searched file';
  return {
    title: 'Text Search',
    summary: [code(pattern), ` is ${count}.`],
    sections: [{ title: 'Matches', rows, more: total - rows.length }],
    limits: complete ? [] : [say('Some files were not searched: they could not be read, or matching took too long.')],
  };
}
