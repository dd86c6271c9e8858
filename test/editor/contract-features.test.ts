import { expect, test } from 'vitest';
import { writtenAt } from '../../server/src/hosts/lsp/contract-features';

test.each([
  ["fetch('/a', { method: 'POST' })", "'/a'"],
  ["send('POST', `/a/${id}`, body)", "'POST', `/a/${id}`"],
  ['get(\n  base + "/a")', '"/a"'],
  ["environ['HOME']", "'HOME'"],
  ["fetch(url); log('/a')", undefined],
])('the path or name in %j', (text, written) => {
  const span = writtenAt({ readText: () => text } as any, { key: 'a/b', at: 0 } as any);
  expect(span && text.slice(span.start, span.end)).toBe(written);
});
