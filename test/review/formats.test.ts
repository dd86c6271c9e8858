import fs from 'node:fs';
import path from 'node:path';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import type { Review } from '../../server/src/review/model';
import { formats, maxCommentBytes } from '../../server/src/tools/review/formats';

const schemaFile = '../../node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json';
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
const isSarif = ajv.compile(JSON.parse(fs.readFileSync(path.join(import.meta.dirname, schemaFile), 'utf8')));

const pieces = [
  ...[
    '@octocat',
    '@org/team',
    '#12',
    'GH-12',
    '!3',
    '~bug',
    ':tada:',
    'deadbeef',
    'https://example.com',
    'www.example.com',
  ],
  ...[
    'a@example.com',
    '`',
    '```',
    '*',
    '__',
    '~~',
    '$x$',
    '|',
    '\\',
    '[a](b)',
    '![a](b)',
    '[^1]',
    '<img src=x>',
    '<!--',
    '&lt;',
  ],
  ...[
    '\n',
    '\r',
    '\n\n# ',
    '\n/close',
    '\n::error::',
    '::stop-commands::x',
    '##[error]',
    '###[',
    '##vso[task.x]',
    '%0A',
    ',',
  ],
  ...[
    '\x1b[2J',
    '\x85',
    '\u2028',
    '\u202e',
    '\ud800',
    '\0',
    ' ',
    '    ',
    '1.',
    '1)',
    '-',
    '>',
    '(',
    ')',
    '.',
    ':',
    '{0}',
    'word',
    'é',
  ],
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), { minLength: 1, maxLength: 6 })
  .map((some) => some.join(''));

/** Has the texts in every place that a repository can fill. */
function reviewWith([a, b, c]: string[], count = 1): Review {
  const place = { repo: 'shop', path: `x${a}`, line: 3 };
  const many = <Item>(item: Item): Item[] => Array.from({ length: count }, () => item);
  const finding = { ...place, message: b, source: c, related: [{ ...place, message: c }], fingerprint: 'f:1' };
  return {
    ...{ base: c, repositories: [{ name: 'shop', folder: '' }], changedFiles: 1 },
    findings: (['unfinished', 'contract', 'rule', 'memory'] as const).flatMap((check) =>
      many({ ...finding, check, level: check === 'memory' ? ('warning' as const) : ('error' as const) }),
    ),
    alsoCheck: many({ ...place, why: b }),
    api: many({ ...place, change: 'changed', kind: 'field', name: a, before: b, after: c, payloads: [b] }),
    ...{ tests: many(place), testCommands: [b], bestTests: { count: 1, commands: [`x${b}`] } },
    untested: many({ ...place, name: b }),
    risks: many({ ...place, dependants: 2, dependantFiles: 2, commits: 2, fixes: 1 }),
    ...{
      experts: many({ name: b, files: 1, commits: 2 }),
      owners: many({ name: a, files: 1 }),
      problems: many(`${c} x`),
    },
  };
}

const reviews = fc.array(text, { minLength: 3, maxLength: 3 }).map((texts) => reviewWith(texts));
const plain = reviewWith(['a', 'b', 'c']);
const holds = (check: (review: Review) => void): void =>
  fc.assert(fc.property(reviews, check), { seed: 19, numRuns: 300 });

test('Markdown has the same blocks whatever the text, and outside code spans only plain words', () => {
  const parser = new MarkdownIt({ html: true, linkify: true });
  const blocksOf = (review: Review) => parser.parse(formats.markdown(review), {});
  const expected = blocksOf(plain).map(({ type }) => type);
  holds((review) => {
    const blocks = blocksOf(review);
    expect(blocks.map(({ type }) => type)).toEqual(expected);
    for (const { type, content } of blocks.flatMap(({ children }) => children ?? [])) {
      if (type === 'code_inline') continue;
      expect(type).toBe('text');
      expect(content).toMatch(/^[\p{L}\p{M}\d ().,;:'’%…-]*$/u);
      expect(content).not.toMatch(/:\w+:|GH-\d|\b[\da-f]{7,}\b|www\./);
    }
  });
});

test('no format holds a control character or a command for a CI runner', () => {
  holds((review) => {
    for (const format of ['text', 'markdown', 'sarif', 'json', 'github'] as const) {
      const output = formats[format](review);
      expect(output).not.toMatch(/[^\P{Cc}\n]|[\u2028\u202e\p{Cs}]|##(vso)?\[/u);
      if (format !== 'github') expect(output).not.toMatch(/^\s*(::|\/)/m);
      expect(output.split('\n').length).toBe(formats[format](plain).split('\n').length);
    }
    expect(JSON.parse(formats.json(review))).toEqual(review);
  });
});

test('each annotation is one command with its own properties', () => {
  holds((review) => {
    for (const line of formats.github(review).split('\n').slice(0, -1))
      expect(line).toMatch(/^::(error|warning|notice) file=[^:,]+,line=3,title=Clew \w+::/);
  });
  expect(formats.github(reviewWith(['a,b:\n%', '100%\nsure', ''])).split('\n')[0]).toBe(
    '::error file=xa%2Cb%3A%0A%25,line=3,title=Clew unfinished::100%25 sure',
  );
});

test('SARIF is valid against the schema, and its URIs are relative and lead back to the paths', () => {
  expect(isSarif({ version: '2.1.0', runs: [{}] })).toBe(false);
  holds((review) => {
    const log = JSON.parse(formats.sarif(review));
    const [{ locations, message }] = log.runs[0].results;
    const { uri } = locations[0].physicalLocation.artifactLocation;
    expect(isSarif(log) || isSarif.errors).toBe(true);
    expect(uri).not.toMatch(/^\/|[:?#]/);
    expect(decodeURIComponent(uri)).toBe(review.findings[0].path.replace(/\p{Cs}/gu, '\ufffd'));
    expect(message.text.replace(/\\.|\{\{|\}\}/g, '')).not.toMatch(/[[\]{}]/);
  });
});

test('a finding in another checkout is marked at its side in this one, or at no file', () => {
  const [finding] = plain.findings;
  const elsewhere = { ...finding, repo: 'web', path: 'page.ts' };
  const repositories = [{ name: 'shop', folder: 'apps/shop' }, { name: 'web' }];
  const review = { ...plain, repositories, api: [], findings: [elsewhere, { ...elsewhere, related: [] }] };
  expect(formats.github(review).split('\n').slice(0, 2)).toEqual([
    '::error file=apps/shop/xa,line=3,title=Clew unfinished::web/page.ts:3 b',
    '::error title=Clew unfinished::web/page.ts:3 b',
  ]);
  expect(isSarif(JSON.parse(formats.sarif(review)))).toBe(true);
});

test('a huge review fits a comment, keeps every section, and says what it left out', () => {
  const output = formats.markdown(reviewWith(['日本/'.repeat(500), '語_ '.repeat(500), '` '.repeat(500)], 500));
  expect(Buffer.byteLength(output)).toBeLessThanOrEqual(maxCommentBytes);
  expect(output.match(/^### /gm)).toEqual(formats.markdown(plain).match(/^### /gm));
  const unfinished = output.split('### ')[1].trim().split('\n- ').slice(1);
  expect(unfinished.at(-1)).toContain(`${500 - (unfinished.length - 1)} more left out`);
});
