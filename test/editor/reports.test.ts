import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { linkText, reportPage } from '../../client/src/report-page';
import { reportOn } from '../../server/src/hosts/lsp/reports';
import { overallProgress } from '../../server/src/hosts/lsp/status';
import { cutSection, type ReportQuestion, type ReportRow, type Span } from '../../server/src/protocol/report';
import { toolDefinitions } from '../../server/src/protocol/tools';
import { openWorkspace, type TestWorkspace } from '../support/workspace';

const steps = ['one', 'two', 'three', 'four', 'five'];
let workspace: TestWorkspace;

beforeAll(async () => {
  workspace = await openWorkspace(
    {
      'web/package.json': '{ "name": "web", "private": true }',
      'web/AGENTS.md': '## Requests\n\n- **Never** call `fetch`.\n\n  ```clew\n  forbidCalls: [fetch]\n  ```\n',
      'web/steps.ts': steps.map((name, i) => `export function ${name}() { ${steps[i + 1] ?? 'String'}(); }\n`).join(''),
      'web/tax.ts': 'export function withTax(amount: number) {}\nfunction handler() {}\n',
      'web/order.generated.ts': 'export function getId() {}\nexport function getSum() {}\n',
      'web/show.ts':
        "import { getId, getSum } from './order.generated';\nexport const show = () => [getId(), getSum()];\n",
      'web/pay.ts': `import { withTax } from './tax';
export function pay() {
  withTax(1);
  return fetch('/api/orders', { method: 'POST' });
}
export const handler = () => fetch('/api/order');
`,
      'api/app.py':
        'from flask import Flask\napp = Flask(__name__)\n@app.post("/api/orders")\ndef create():\n    pass\n',
    },
    { git: true },
  );
  await workspace.write({
    'web/tax.ts': 'export function withTax(amount: number, rate: number) {}\nfunction handler() {}\n',
  });
});
afterAll(() => workspace.close());

const spanText = (span: Span): string =>
  typeof span === 'string' ? span : 'code' in span ? span.code : `<${linkText(span.link)}>`;
const rowLines = (rows: ReportRow[] = []): string[] =>
  rows.flatMap(({ text, link, code, rows }) => [
    [text.map(spanText).join(''), link && spanText({ link }), code].filter(Boolean).join(' '),
    ...rowLines(rows).map((line) => `  ${line}`),
  ]);

/** A report's text, with its links in angle brackets. */
async function read(question: ReportQuestion): Promise<string> {
  const { summary, sections, limits } = (await reportOn(workspace.engine, question)).report;
  const body = sections.flatMap(({ title, rows }) => [title, ...rowLines(rows)]);
  return [summary.map(spanText).join(''), ...body, ...rowLines(limits)].join('\n');
}

test.each<[ReportQuestion, string]>([
  [{ kind: 'callers', symbol: 'create' }, 'pay over POST /api/orders <web/pay.ts:4> return fetch('],
  [{ kind: 'callers', symbol: 'one' }, 'has no proved call.'],
  [{ kind: 'callers', symbol: 'handler' }, 'handler <web/tax.ts:2>'],
  [{ kind: 'callers', symbol: 'withTaks' }, 'Nearest names\nwithTax'],
  [{ kind: 'chain', symbol: 'one' }, '    four (goes on to 1 callee) <web/steps.ts:3>'],
  [{ kind: 'chain', symbol: 'show' }, 'Callees\nand 2 callees in generated code'],
  [{ kind: 'chain', symbol: 'one', to: 'three' }, 'two → three <web/steps.ts:2>'],
  [{ kind: 'chain', symbol: 'three', to: 'one' }, 'No proved path leads from three to one.\nThe other way round'],
  [{ kind: 'impact' }, 'Unfinished (1)'],
  [{ kind: 'impact', symbols: ['five'] }, 'Direct dependants (1)\nfour <web/steps.ts:4>'],
  [{ kind: 'impact', symbols: ['handler'] }, 'function handler <web/tax.ts:2>'],
  [{ kind: 'contractCheck' }, '<web/pay.ts:6>'],
  [{ kind: 'contractList' }, 'POST /api/orders\n  Served by api <api/app.py:3>\n  Called by web <web/pay.ts:4>'],
  [{ kind: 'contract', id: 'POST /api/orders' }, 'Served by api <api/app.py:3>'],
  [{ kind: 'ruleCheck' }, '  Never call fetch. <web/AGENTS.md:3>'],
  [{ kind: 'rules' }, 'Requests\nNever call fetch. <web/AGENTS.md:3>'],
  [{ kind: 'unused' }, '<web/steps.ts>'],
  [{ kind: 'text', pattern: 'withtax(1', literal: true, ignoreCase: true }, 'pay <web/pay.ts:3> withTax(1);'],
  [{ kind: 'status' }, 'api python 1'],
  [{ kind: 'packs' }, 'No pack is tracked.'],
  [{ kind: 'context', task: 'zzqx vvkj' }, 'nothing was copied'],
  [{ kind: 'remember', text: 'Tax is last', anchors: ['withTax'] }, 'Remembered about withTax, for you alone.'],
])('%j is answered for a person', async (question, expected) => {
  const text = await read(question);
  expect(text).toContain(expected);
  const toolNames = toolDefinitions.flatMap(({ name }) => (name.includes('_') ? name : []));
  expect(text).not.toMatch(new RegExp([...toolNames, '::', '[#`]', 'all again', 'budget', 'undefined'].join('|')));
  expect(text.replace(/<[^>]*>/g, '')).not.toMatch(/(web|api)\/\w+\.\w+/);
});

test('a chain that ends does not say that it goes on', async () => {
  expect(await read({ kind: 'chain', symbol: 'one', depth: 4 })).not.toContain('goes on');
});

test('a cut accounts for every row', () => {
  const { rows } = fc.letrec<{ rows: ReportRow[] }>((tie) => ({
    rows: fc.oneof(
      { maxDepth: 3 },
      fc.constant([]),
      fc.array(
        tie('rows').map((rows) => ({ text: [], rows })),
        { maxLength: 4 },
      ),
    ),
  }));
  const count = ({ rows = [], more = 0 }: Pick<ReportRow, 'rows' | 'more'>, withMore: boolean): number =>
    rows.reduce((sum, row) => sum + 1 + count(row, withMore), withMore ? more : 0);
  const holds = fc.property(rows, fc.nat(20), fc.nat(20), (rows, first, second) => {
    const cut = cutSection(cutSection({ title: '', rows }, first), second);
    const all = count({ rows }, false);
    expect([count(cut, false), count(cut, true)]).toEqual([Math.min(all, first, second), all]);
  });
  fc.assert(holds, { seed: 1 });
});

test('on a page, any text stays text', () => {
  const text = '"><img src=x>';
  const link = { repo: text, path: text };
  const rows = [{ text: [text, { code: text }], link, code: text }];
  expect(reportPage({ title: text, summary: [{ link }], sections: [{ title: text, rows }] })).not.toContain('<img');
});

test('progress only rises, and what follows the index has no percentage', () => {
  const progressOf = overallProgress();
  const reports = [
    ['parsing', 5],
    ['parsing', 10],
    ['linking', 0],
    ['linking', 5],
    ['parsing', 1],
    ['linking', 10],
  ] as const;
  expect(reports.map(([phase, done]) => progressOf({ phase, done, total: 10 }).done)).toEqual([
    30, 60, 60, 80, 80, 100,
  ]);
  expect(progressOf({ phase: 'ready', deriving: 'contracts', done: 1, total: 100 }).total).toBe(0);
  expect(progressOf({ phase: 'parsing', done: 1, total: 10 }).done).toBe(6);
});
