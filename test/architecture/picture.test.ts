import { expect, test } from 'vitest';
import type { ArchitectureLevel, Part, PartLink } from '../../server/src/protocol/messages-architecture';
import { closingLinks } from '../../server/src/protocol/cycles';
import { arrowsBetween, chooseDrawn } from '../../webview/src/architecture/arrows';
import { foldParts, importanceIn, mostNodes, openFolds, type OpenFold } from '../../webview/src/architecture/folding';

const part = (name: string, kind = 'pack'): Part => ({ id: name, name, kind, size: 1 });
const link = (from: string, to: string, count = 1): PartLink => ({ from, to, kind: 'code', count, exact: count });
const levelOf = (parts: Part[], links: PartLink[] = []): ArchitectureLevel => ({
  trail: [],
  parts,
  links,
  broken: [],
  notes: [],
});
const numbered = (count: number, name: (i: number) => string, kind?: string) =>
  Array.from({ length: count }, (_, i) => part(name(i), kind));

test('each of 700 parts is reached exactly once by zooming into folds, and no picture is too full', () => {
  const level = levelOf([
    ...numbered(200, (i) => `go-owner${i % 40}-lib${i}`),
    ...numbered(40, (i) => `ui-${i}`),
    ...numbered(400, (i) => `lone${i}`),
    ...numbered(59, (i) => `table${i}`, 'table'),
    part('ui-mine', 'repository'),
  ]);
  const reached = (folds: OpenFold[]): string[] => {
    const { parts, opened } = openFolds(level, folds);
    const items = foldParts(parts, importanceIn(level));
    expect(opened.length).toBe(folds.length);
    expect(items.length).toBeLessThanOrEqual(mostNodes);
    return items.flatMap(({ id, isFold }) => (isFold ? reached([...folds, { id, filter: '' }]) : id));
  };
  expect(reached([]).sort()).toEqual(level.parts.map(({ id }) => id).sort());
  const names = foldParts(level.parts, importanceIn(level)).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['ui-mine', 'go-*', 'ui-*', 'Tables', 'Others']));
});

test('a dense picture drops the arrows that others imply, and keeps the one that closes a cycle', () => {
  const parts = numbered(9, (i) => `p${i}`);
  const links = parts.flatMap((from, i) => parts.slice(i + 1).map((to) => link(from.id, to.id, 5)));
  const level = levelOf(parts, [...links, { ...link('p8', 'p0'), cycle: ['p0', 'p8'] }]);
  const drawn = chooseDrawn(arrowsBetween(foldParts(parts, importanceIn(level)), level));
  expect(drawn.map(({ from, to }) => from + to).join(' ')).toBe('p0p1 p1p2 p2p3 p3p4 p4p5 p5p6 p6p7 p7p8 p8p0');
});

test('a link closes a cycle only if the earlier ones lead back', () => {
  const links = [link('a', 'b'), link('b', 'c'), link('a', 'c'), link('c', 'a'), link('c', 'd'), link('c', 'b')];
  expect([...closingLinks(links)]).toEqual([
    [links[3], ['a', 'c']],
    [links[5], ['b', 'c']],
  ]);
});
