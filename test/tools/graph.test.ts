import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type TestWorkspace } from '../support/workspace';

const manyCallers = Array.from({ length: 60 }, (_, i) => [
  `shop/src/pages/area${i % 4}/page${i}.ts`,
  `import { label } from '../../label';\nexport function page${i}() {\n  return label('標題 ${i}');\n}\n`,
]);

const files = {
  'shop/src/store.ts': `export interface Store {
  save(text: string): void;
}
export class DiskStore implements Store {
  /** Writes to the disk. */
  save(text: string) {
    writeOut(text);
  }
}
export function writeOut(text: string) {
  console.log(text);
}
`,
  'shop/src/editor.ts': `import { type Store } from './store';
export class Editor {
  edits = 0;
  constructor(private store: Store) {}
  commit() {
    this.edits = 1;
    this.store.save('text');
  }
}
export function onKey(editor: Editor) {
  editor.commit();
}
export function listen() {
  setTimeout(onKey);
}
export function untyped(thing) {
  thing.commit();
}
export function unused() {}
export function ping(): void { pong(); }
export function pong(): void { ping(); }
`,
  'shop/src/saver.ts': `import { writeOut } from './store';
export class Saver {
  flush?: (text: string) => void;
  size = 0;
  open() {
    this.flush = writeOut;
    this.size = measure(writeOut);
  }
  close() {
    this.flush?.('');
  }
}
export function watch() {
  measure({ onChange() { writeOut(''); } });
}
declare function measure(task: unknown): number;
`,
  'shop/src/label.ts': 'export function label(text: string) {\n  return text;\n}\n',
  'shop/src/long.ts': `export function long() {\n${'  console.log("one more line of the body");\n'.repeat(300)}}\n`,
  'shop/src/binary.ts': new Uint8Array([0, 1, 2, 0, 0, 0, 3]),
  'shop/.env': 'PASSWORD=swordfish\n',
  ...Object.fromEntries(manyCallers),
};

let workspace: TestWorkspace;
beforeAll(async () => {
  workspace = await openWorkspace(files);
});
afterAll(() => workspace.close());

const ask = (tool: string, input: object): Promise<{ text: string; data: any }> =>
  runTool(workspace.engine, tool, input);

describe('get_callers', () => {
  test('gives each call with its code, and the unproved ones apart', async () => {
    const { text, data } = await ask('get_callers', { symbol: 'Editor.commit' });
    expect(text).toContain('1 call in 1 file; 1 unproved call with this name');
    expect(text).toContain('shop/src/editor.ts:11 onKey: editor.commit();');
    expect(data.callers).toMatchObject([
      { name: 'onKey', line: 11, confidence: 'exact' },
      { name: 'untyped', line: 17, confidence: 'possible' },
    ]);
  });

  test('marks a call through an interface', async () => {
    const { text } = await ask('get_callers', { symbol: 'DiskStore.save' });
    expect(text).toContain("editor.ts:7 Editor.commit [dispatch via Store.save]: this.store.save('text');");
  });

  test('follows callers of callers, and ends on a cycle', async () => {
    const { callers } = (await ask('get_callers', { symbol: 'ping', depth: 10 })).data;
    expect(callers).toMatchObject([
      { name: 'pong', depth: 1 },
      { name: 'ping', depth: 2 },
    ]);
  });

  test('says where a function that nothing calls is handed over', async () => {
    expect((await ask('get_callers', { symbol: 'onKey' })).text).toMatch(/Used as a value.*\n.*setTimeout\(onKey\)/);
  });

  test('never gives a bare zero', async () => {
    const { text } = await ask('get_callers', { symbol: 'unused' });
    expect(text).toContain('no proved call; 0 unproved calls');
    expect(text).toContain('1 file skipped (shop/src/binary.ts)');
  });

  test('accounts for every call that it has no room to show', async () => {
    const { text, data } = await ask('get_callers', { symbol: 'shop/src/label.ts#label', budget: 300 });
    const shown = text.match(/return label/g).length;
    const folded = [...text.matchAll(/^(\S+) ×(\d+)$/gm)];
    expect(folded.reduce((sum, row) => sum + Number(row[2]), shown)).toBe(60);
    expect(data.callers).toHaveLength(60);
    expect((await ask('get_callers', { symbol: 'label', path: folded[0][1] })).data.callers).toHaveLength(15);
  });

  test('offers candidates for an ambiguous name, and near names for an unknown one', async () => {
    const ids = async (symbol) => (await ask('get_callers', { symbol })).data.candidates.map(({ id }) => id);
    expect(await ids('save')).toEqual(['shop/src/store.ts#Store.save', 'shop/src/store.ts#DiskStore.save']);
    expect(await ids('writOut')).toEqual(['shop/src/store.ts#writeOut']);
  });
});

describe('find_usages', () => {
  test('lists every kind of use, or the kinds asked for', async () => {
    const kinds = async (input) =>
      (await ask('find_usages', { symbol: 'Store', ...input })).data.usages.map(({ kind }) => kind);
    expect((await kinds({})).sort()).toEqual(['implements', 'imports', 'references']);
    expect(await kinds({ kinds: ['implements'] })).toEqual(['implements']);
  });

  test('marks a write', async () => {
    expect((await ask('find_usages', { symbol: 'edits' })).text).toContain('Editor.commit [write]: this.edits = 1;');
  });
});

describe('get_call_chain', () => {
  test('finds the path through an interface', async () => {
    const { text, data } = await ask('get_call_chain', { symbol: 'onKey', to: 'writeOut' });
    expect(data.hops.map(({ to }) => to.id.split('#')[1])).toEqual(['Editor.commit', 'DiskStore.save', 'writeOut']);
    expect(text).toContain('[dispatch via Store.save]');
  });

  test('without a path, gives the one that runs the other way, or the unproved calls that might be one', async () => {
    expect((await ask('get_call_chain', { symbol: 'writeOut', to: 'onKey' })).text).toContain(
      'The other way, onKey reaches writeOut in 3 hops',
    );
    expect((await ask('get_call_chain', { symbol: 'untyped', to: 'commit' })).text).toMatch(
      /1 unproved call on the way, 1 named commit\.\n.*thing\.commit\(\);/,
    );
  });

  test('follows a function that is assigned to a field, and no other value', async () => {
    const { text } = await ask('get_call_chain', { symbol: 'Saver.close', to: 'writeOut' });
    expect(text).toContain('6\tthis.flush = writeOut;\n→ writeOut shop/src/store.ts:10 [assigned to flush]');
    expect((await ask('get_call_chain', { symbol: 'Saver.size' })).data.down).toEqual([]);
  });

  test('follows a callback that is written in an object, both ways', async () => {
    const { text } = await ask('get_call_chain', { symbol: 'watch', to: 'writeOut' });
    expect(text).toContain('→ watch.onChange :14 [passed as a value, not called here]');
    expect((await ask('get_call_chain', { symbol: 'onChange', direction: 'up' })).data.up).toMatchObject([
      { name: 'watch' },
    ]);
  });

  test('says that the depth was the limit', async () => {
    const { text } = await ask('get_call_chain', { symbol: 'onKey', to: 'writeOut', depth: 2 });
    expect(text).toContain('No proved path from onKey to writeOut within 2 hops');
  });

  test('gives the trees above and below', async () => {
    const { data } = await ask('get_call_chain', { symbol: 'Editor.commit', direction: 'both' });
    expect(data.up.map(({ name }) => name)).toEqual(['onKey', 'listen']);
    expect(data.down.map(({ name }) => name)).toEqual(['save', 'save', 'writeOut']);
  });
});

describe('get_symbol_source', () => {
  const source = async (input) => (await ask('get_symbol_source', input)).text;

  test('numbers the lines, from the comment on', async () => {
    expect(await source({ symbols: ['store.ts:7'] })).toBe(
      'method DiskStore.save shop/src/store.ts:6\n5\t  /** Writes to the disk. */\n6\t  save(text: string) {\n7\t    writeOut(text);\n8\t  }',
    );
  });

  test('outlines a file, and compresses a class', async () => {
    expect(await source({ path: 'src/store.ts' })).toContain('6-8\t  save(text: string) // Writes to the disk.');
    const compressed = await source({ symbols: ['DiskStore'], compress_bodies: true });
    expect(compressed).toContain('save(text: string)');
    expect(compressed).not.toContain('writeOut');
  });

  test('cuts a long symbol with the call that gets the rest, and keeps room for the next', async () => {
    const text = await source({ symbols: ['long', 'writeOut'], budget: 300 });
    expect(text).toContain('console.log(text);');
    const [, rest, from] = /symbols: \["(shop\/src\/long\.ts:(\d+)-302)"\]/.exec(text);
    expect(text).toContain(`\n${from - 1}\t`);
    expect(await source({ symbols: [rest] })).toContain(`\n${from}\t`);
  });

  test('says that a line is past the end', async () => {
    expect(await source({ symbols: ['label.ts:99'] })).toContain('the file has 3 lines');
  });

  test('shows no file that is not indexed source', async () => {
    expect(await source({ path: '.env' })).toContain('is not source code');
    expect(await source({ symbols: ['.env:1-1'] })).not.toContain('swordfish');
    expect(await source({ path: import.meta.filename })).toContain('is no file of the tracked repositories');
  });
});

test('index_status names a skipped file and why', async () => {
  const { text, data } = await ask('index_status', {});
  expect(text).toMatch(/shop\/src\/binary\.ts: .*binary/);
  expect(data).toMatchObject({ files: 66, skipped: 1 });
});

test.each([20, 45, 110, 400, 1500])('every graph tool keeps to a budget of %i', async (budget) => {
  const questions = {
    get_callers: { symbol: 'label', depth: 2 },
    find_usages: { symbol: 'label' },
    get_call_chain: { symbol: 'label', direction: 'both' },
    get_symbol_source: { symbols: ['long', 'save', 'nothing'], path: 'editor.ts' },
    index_status: {},
  };
  for (const [tool, input] of Object.entries(questions)) {
    const { text } = await ask(tool, { ...input, budget });
    expect(encode(text).length, tool).toBeLessThanOrEqual(budget);
    // From a modest budget on, the tool itself must choose what to leave out.
    if (budget > 100) expect(text, tool).not.toContain('… cut;');
  }
});
