import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRuleFile } from '../../server/src/rules/rulebook';

const file = { key: 'r/AGENTS.md', repo: 'r', path: 'AGENTS.md', stamp: '' };
const read = (source: string) => readRuleFile({ file, folder: '', isShared: false }, source);
const rulesOf = (source: string) =>
  read(source).rules.map(({ line, headings, text }) => `${line} ${headings.at(-1) ?? ''}: ${text}`);

describe('splitting', () => {
  const handbook = `# Handbook
## Calls
Go through
the client.

Good:

\`\`\`ts
# not a heading
client.get()
\`\`\`

- Set a deadline.
  - Two seconds at most.
- Retry thrice.
<!-- - Never retry. -->

**Logs**

Never log:
- tokens
- addresses
`;
  const expected = [
    '3 Calls: Go through the client.\nGood:\n```ts\n# not a heading\nclient.get()\n```',
    '13 Calls: Set a deadline.\n  - Two seconds at most.',
    '15 Calls: Retry thrice.',
    '20 Logs: Never log:\n- tokens\n- addresses',
  ];

  test.each([
    ['LF', handbook],
    ['CRLF and a BOM', `\uFEFF${handbook.replaceAll('\n', '\r\n')}`],
    ['CR', handbook.replaceAll('\n', '\r')],
  ])('keeps headings, examples and lines with %s', (_, source) => expect(rulesOf(source)).toEqual(expected));

  test('each item of a long list keeps its introduction', () => {
    const item =
      'write to the tables of another service, whatever the reason, and however small the change may seem to be';
    expect(rulesOf(`Never:\n${`- ${item}\n`.repeat(4)}`)[3]).toBe(`5 : Never: ${item}`);
  });

  test('a long table gives a rule for each row', () => {
    const rows = '| Money | Use whole cents in a 64-bit integer, and never a floating-point number |\n'.repeat(5);
    expect(rulesOf(`| Topic | Rule |\n|--|--|\n${rows}`)[1]).toMatch(/^4 : Topic: Money; Rule: Use whole cents/);
  });

  test('plain lines are rules', () => {
    expect(rulesOf('Use tabs.\nName things well.\nWrite tests.')).toEqual([
      '1 : Use tabs.',
      '2 : Name things well.',
      '3 : Write tests.',
    ]);
  });

  test('a long example is cut and its block closed', () => {
    const [{ text }] = read(`Do this.\n\n\`\`\`js\n${'call();\n'.repeat(400)}\`\`\``).rules;
    expect(text.length).toBeLessThan(1200);
    expect(text).toMatch(/call\(\);\n…\n```$/);
  });

  test('any mix of Markdown gives rules on lines that exist', () => {
    const parts = [
      '- a rule',
      '  - sub:',
      '1. b',
      '# H',
      '```',
      '```clew',
      '| a | b |',
      '|-|-|',
      '> q',
      '',
      '---',
      'x:',
      '    code',
      '-',
      '<!--',
      'globs: [',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 25 }), (lines) =>
      read(lines.join('\n')).rules.every(({ line }) => line >= 1 && line <= lines.length),
    );
    fc.assert(property, { seed: 6, numRuns: 400 });
  });
});

test.each([
  '---\napplyTo: "**/*.{ts,tsx},db/**"\n---',
  '---\ndescription: Rules: for all\nglobs: **/*.{ts,tsx}, db/**\nalwaysApply: false\n---',
  '---\nglobs: ["**/*.{ts, tsx}", \'db/**\'] # both\n---',
  '\n--- \npaths:\n- **/*.{ts,tsx}\n\t- "db/**"\n---',
  '---\nglobs: [\n  "**/*.{ts,tsx}",\n  "db/**"\n]\n---',
  '---\nApplyTo:“**/*.{ts,tsx}, db/**”',
])('front matter as people write it: %j', (header) => {
  const { rules } = read(`${header}\n\n- Be strict.\n`);
  expect(rules).toMatchObject([
    { text: 'Be strict.', line: header.split('\n').length + 2, scope: { globs: ['**/*.{ts,tsx}', 'db/**'] } },
  ]);
});

test.each([
  ['forbidCall: fetch', '"forbidCall" is not one of'],
  ['allowIn: src', 'it needs one of forbidCalls'],
  ['forbidCalls: [', 'not YAML'],
  ['layers: [a]', 'its "layers" is wrong'],
  ['format: 2\nforbidTypes: x', 'needs a newer Clew'],
])('a check that cannot run says why: %j', (check, reason) => {
  const { rules, problems } = read(`No fetch.\n\`\`\`clew\n${check}\n\`\`\``);
  expect(rules).toMatchObject([{ text: 'No fetch.', checks: [] }]);
  expect(problems).toMatchObject([{ line: 2, severity: 'error', message: expect.stringContaining(reason) }]);
});
