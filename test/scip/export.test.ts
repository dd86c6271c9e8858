import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parseSymbol } from '../../server/src/scip/symbols';
import { program, sandbox } from '../support/clew-process';
import { callersIn, scip } from './support';

const cart = `import axios from 'axios';
export interface Priced {
  price(): number;
}
/** What a customer buys. */
export class Cart implements Priced {
  price() {
    const sign = '😀'; return axios.get(sign) && round(1);
  }
}
export function round(value: number) {
  return value;
}
export const guess = (thing: any) => thing.price();
`;
const box = sandbox({
  'shop/package.json': '{"name":"@acme/shop","version":"2.0.0"}',
  'shop/src/my cart.ts': cart,
  'shop/Sum.java':
    'class Sum {\r\n  int of(int a) { return of(a, 0); }\r\n  int of(int a, int b) { return a; }\r\n}\r\n',
  'empty/README.md': '',
});
const name = (descriptors: string) => `clew npm @acme/shop 2.0.0 src/\`my cart.ts\`/${descriptors}`;
let index: any;
beforeAll(() => {
  expect(box.run(['export', '--format', 'scip', '--out', 'index.scip']).stderr).toBe('');
  index = scip.Index.deserialize(fs.readFileSync(box.at('shop/index.scip'))).toObject();
});
afterAll(box.close);

test('writes what another decoder reads', () => {
  expect(index.metadata).toMatchObject({
    project_root: pathToFileURL(box.at('shop')).href,
    tool_info: { name: 'clew' },
  });
  const [java, { occurrences, symbols, language }] = index.documents;
  const placesOf = (symbol: string) => occurrences.filter((one: any) => one.symbol === symbol);
  const column = cart.split('\n')[7].indexOf('round');
  expect(language).toBe('TypeScript');
  expect(placesOf(name('round().'))).toMatchObject([
    { range: [7, column, column + 5], symbol_roles: 0 },
    { range: [10, 16, 21], symbol_roles: 1, enclosing_range: [10, 0, 12, 1] },
  ]);
  expect(symbols.find((one: any) => one.symbol === name('Cart#'))).toMatchObject({
    kind: scip.SymbolInformation.Kind.Class,
    documentation: ['What a customer buys.'],
    relationships: [{ symbol: name('Priced#'), is_implementation: true, is_reference: false }],
  });
  expect(symbols.find((one: any) => one.symbol === name('Cart#price().')).relationships).toMatchObject([
    { symbol: name('Priced#price().'), is_implementation: true, is_reference: true },
  ]);
  // The call through `any` is not proved.
  expect(occurrences.filter(({ range }: any) => range[0] === 13).map((one: any) => one.symbol)).toEqual([
    name('guess().'),
  ]);
  expect(index.external_symbols.map((one: any) => one.display_name)).toContain('get');
  expect(java.occurrences.map((one: any) => one.symbol.split('/').at(-1))).toEqual([
    '',
    'Sum#',
    'Sum#of().',
    'Sum#of(+1).',
    'Sum#of(+1).',
  ]);
});

test('describes each symbol that occurs, once and by the grammar', () => {
  const described = [...index.documents.flatMap((one: any) => one.symbols), ...index.external_symbols].map(
    (one) => one.symbol,
  );
  const occurring = index.documents.flatMap((one: any) => one.occurrences.map(({ symbol }: any) => symbol));
  expect(described.toSorted()).toEqual([...new Set(occurring)].sort());
  expect(described.filter((symbol) => !parseSymbol(symbol))).toEqual([]);
});

test('writes the same bytes to standard output, from another cache', () => {
  const env = { ...box.env, CLEW_HOME: box.at('other-home') };
  const printed = execFileSync(process.execPath, [program, 'export', '--format', 'scip'], { cwd: box.at('shop'), env });
  expect(printed.equals(fs.readFileSync(box.at('shop/index.scip')))).toBe(true);
});

test('is tracked again with its calls', () => {
  box.json(['track', box.at('shop/index.scip')], { cwd: 'empty' });
  expect(callersIn({ data: box.json(['callers', 'round'], { cwd: 'empty' }) })).toEqual(['shop/src/my cart.ts:8']);
});

test("lets Go that Clew reads reach a tracked index's methods in other files than their type's", () => {
  const go = sandbox({
    'flags/go.mod': 'module example.com/flags\n',
    'flags/set.go': 'package flags\n\ntype Set struct{}\n',
    'flags/bool.go': 'package flags\n\nfunc (s *Set) Bool() {\n}\n',
    'tool/go.mod': 'module example.com/tool\n\nrequire example.com/flags v1.0.0\n',
    'tool/main.go': 'package main\n\nimport "example.com/flags"\n\nfunc run(set *flags.Set) {\n\tset.Bool()\n}\n',
  });
  onTestFinished(go.close);
  go.run(['export', '--format', 'scip', '--out', 'index.scip'], { cwd: 'flags' });
  go.json(['track', go.at('flags/index.scip')], { cwd: 'tool' });
  expect(callersIn({ data: go.json(['callers', 'Set.Bool'], { cwd: 'tool' }) })).toEqual(['tool/main.go:6']);
});
