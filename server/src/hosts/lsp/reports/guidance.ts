// Reports on rules, on memories, and on the context that holds both.
import { groupBy } from '../../../protocol/group-by';
import type { Report, ReportQuestions, ReportRow } from '../../../protocol/report';
import type { Place } from '../../../protocol/tool-definition';
import type { Note } from '../../../protocol/tools/memory';
import type { ListedRule, RuleProblem, Violation } from '../../../protocol/tools/rules';
import { ruleSentence, targetLabel, whyStale } from '../../../protocol/wording';
import { noRules } from '../../../tools/rules/show-rules';
import { plural } from '../../../tools/shared/answer-writer';
import type { SymbolRecord } from '../../../tools/shared/describe';
import { code, counted, linkTo, say, type Reporter } from './reporter';

interface Checked {
  violations: Violation[];
  problems: RuleProblem[];
  unproved: Place[];
  checked: { rules: number; enforced: number; files: number };
  unread: Omit<Place, 'line'>[];
}
interface Context {
  symbols: SymbolRecord[];
  rules: ListedRule[];
  memories: Note[];
  match: 'good' | 'weak' | 'none';
}

const ruleRow = (rule: Place & { text: string }, reporter: Reporter): ReportRow => ({
  text: reporter.prose(ruleSentence(rule.text)),
  link: linkTo(rule),
});

const problemRow = (problem: RuleProblem, reporter: Reporter): ReportRow => ({
  severity: problem.severity,
  text: reporter.prose(problem.message),
  link: linkTo(problem),
});

export const violationRow = (violation: Violation, reporter: Reporter): ReportRow => ({
  ...reporter.quote(violation, code(violation.name), ' breaks a rule'),
  severity: violation.severity,
  rows: [ruleRow(violation.rule, reporter)],
});

export function memoryRow(note: Note): ReportRow {
  const { repo, path, line } = note.anchors.find((anchor) => anchor.path) ?? {};
  return {
    text: [note.text, ...(note.stale ? [` (stale: ${whyStale(note).join('; ')})`] : [])],
    link: repo && path ? { repo, path, line } : undefined,
  };
}

function checkSummary({ violations, checked: { rules, enforced, files } }: Checked): string {
  if (rules === 0) return noRules;
  if (enforced === 0)
    return `None of ${plural(rules, 'rule')} has a check, so no code was checked. A \`clew\` code block under a rule adds one.`;
  if (files === 0) return 'No check covers any file here, so this does not count as a pass.';
  return `${plural(violations.length, 'violation')} in ${plural(files, 'checked file')}. Rules with a check: ${enforced} of ${rules}.`;
}

export async function ruleCheckReport(reporter: Reporter): Promise<Report> {
  const data = await reporter.run<Checked>('rules', { action: 'check' });
  return {
    title: 'Rule Check',
    summary: reporter.prose(checkSummary(data)),
    sections: [
      counted(
        'Violations',
        data.violations.map((one) => violationRow(one, reporter)),
      ),
      counted(
        'Calls with a forbidden name, not proved',
        data.unproved.map((one) => reporter.quote(one)),
      ),
      counted(
        'Problems in rule files',
        data.problems.map((one) => problemRow(one, reporter)),
      ),
      counted(
        'Files not read in full',
        data.unread.map((link) => ({ text: [], link })),
      ),
    ],
  };
}

export async function rulesReport(reporter: Reporter, { task }: ReportQuestions['rules']): Promise<Report> {
  type Listed = { rules: ListedRule[]; total: number; problems: RuleProblem[] };
  const { rules, total, problems } = await reporter.run<Listed>('rules', { action: task ? 'match' : 'list', task });
  const count = task ? `Rules that bear on this task: ${rules.length} of ${total}.` : `${plural(total, 'rule')}.`;
  return {
    title: 'Rules',
    summary: [total === 0 ? noRules : count],
    sections: [
      ...Array.from(groupBy(rules, ({ repo, path, heading }) => `${repo}/${path} ${heading}`).values(), (some) => ({
        title: some[0].heading.replaceAll('`', '') || some[0].path,
        rows: some.map((rule) => ruleRow(rule, reporter)),
      })),
      counted(
        'Problems in rule files',
        problems.map((one) => problemRow(one, reporter)),
      ),
    ],
  };
}

export async function rememberReport(
  reporter: Reporter,
  { text, anchors }: ReportQuestions['remember'],
): Promise<Report> {
  type Stored = { memory: Note; created: boolean; similar: Note[] };
  const { memory, created, similar } = await reporter.run<Stored>('store_memory', { text, anchors });
  const about = memory.anchors.flatMap(({ target }) => [' about ', code(targetLabel(target))]);
  return {
    title: 'Memory',
    summary: [
      created ? 'Remembered' : 'Already remembered',
      ...about,
      memory.scope === 'team' ? ', for the team.' : ', for you alone.',
    ],
    sections: [
      { title: 'Memory', rows: [memoryRow(memory)] },
      { title: 'Earlier memories that say nearly the same', rows: similar.map(memoryRow) },
    ],
  };
}

export async function contextReport(reporter: Reporter, { task }: ReportQuestions['context']): Promise<Report> {
  const { symbols, rules, memories, match } = await reporter.run<Context>('smart_context', { task });
  const summaries = {
    good: 'The context is on the clipboard.',
    weak: 'Nothing fits the task well. The nearest code is on the clipboard.',
    none: 'No code matches this task, so nothing was copied. Try a name or words from the code.',
  };
  return {
    title: 'Context',
    summary: [summaries[match]],
    isEmpty: match === 'none',
    sections: [
      counted(
        'Code',
        symbols.map((one) => ({ text: [code(targetLabel(one.id))], link: linkTo(one) })),
      ),
      counted(
        'Rules',
        rules.map((rule) => ruleRow(rule, reporter)),
      ),
      counted('Memories', memories.map(memoryRow)),
    ],
    limits: [say('The clipboard has as much of this as fits in a prompt.'), ...reporter.coverage()],
  };
}
