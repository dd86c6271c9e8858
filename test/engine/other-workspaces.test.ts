import { expect, onTestFinished, test, vi } from 'vitest';
import { FileResolver } from '../../server/src/resolve/file-resolver';
import { SegmentBuilder } from '../../server/src/search/segment-builder';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace } from '../support/workspace';

const filler = Array.from({ length: 2000 }, (_, i) => `export function polish${i}(brass: number) { return brass; }`);

test('one more repository is indexed alone, but for the files that were looking for it', async () => {
  const workspace = await openWorkspace({
    'app/package.json': '{ "dependencies": { "rope": "1" } }',
    'app/deck.ts': filler.join('\n'),
    'app/mast.ts': `import { knot } from 'rope';\nknot();`,
    'rope/package.json': '{ "name": "rope" }',
    'rope/index.ts': 'export function knot() {}',
  });
  onTestFinished(async () => {
    vi.restoreAllMocks();
    await workspace.close();
  });
  const [app, rope] = workspace.roots;
  const home = `${workspace.home}-2`;
  const search = (engine) => runTool(engine, 'search_symbols', { query: 'knot' });
  await search(await workspace.reopen({ roots: [app], home }));

  const resolved = vi.spyOn(FileResolver.prototype, 'resolve');
  const searched = vi.spyOn(SegmentBuilder.prototype, 'addFile');
  const both = await workspace.reopen({ roots: [app, rope], home });
  expect((await search(both)).text).toContain('rope/index.ts');
  expect(resolved.mock.calls.map(([file]) => file.key)).toEqual(['app/mast.ts', 'rope/index.ts']);
  expect(searched.mock.calls.map(([file]) => file.key)).toEqual(['rope/index.ts']);
  expect(graphLines(both)).toEqual(await rebuiltLines([app, rope]));

  const alone = await workspace.reopen({ roots: [rope], home });
  expect(graphLines(alone)).toEqual(await rebuiltLines([rope]));
});
