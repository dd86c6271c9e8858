import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ParserPool } from '../../server/src/extract/pool';
import { openWorkspace, type TestWorkspace } from '../support/workspace';
import { brokenSources, fuzzing } from './broken-sources';
import { dialects } from './dialects';

const files: Record<string, string> = {};
let workspace: TestWorkspace;
beforeAll(async () => {
  for (const [name, extension, sample] of dialects) {
    const texts = [sample, ...fc.sample(brokenSources(sample), fuzzing(40))];
    texts.forEach((text, i) => (files[`${name}/folder${i}/file${extension}`] = text));
  }
  workspace = await openWorkspace(files, { parser: new ParserPool() });
}, 600_000);
afterAll(() => workspace.close());

test.each(dialects)('no broken %s source crashes its reader or the linker', (name, extension) => {
  const { graph } = workspace.engine;
  const failed = graph
    .files()
    .filter(({ repo, reason }) => repo === name && /failed|crashed|could not|slow/.test(reason));
  expect(failed.slice(0, 3).map(({ key, reason }) => [reason, files[key]])).toEqual([]);
  expect(graph.file(`${name}/folder0/file${extension}`)?.symbols.length).toBeGreaterThan(2);
});
