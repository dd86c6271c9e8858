// Which packs a name, a path or some words may mean.
import { baseNameOf } from '../../languages/kit/paths';
import { matchSymbols, stepsOf } from '../../lookup/symbols';
import type { ListedPack } from '../../packs/directory';
import { countOf, Mark, termKey } from '../../packs/index-keys';
import { spelled } from '../../packs/modules';
import { termsOf } from '../../search/words';
import { packOf } from '../../workspace/repositories';
import { plural } from '../shared/answer-writer';
import { idsOf } from './link-walks';
import { namesOf, type Loader } from './loader';

/** What a search may load beyond the packs that it names. */
const maxSearchedLines = 300_000;
const maxSearchedPacks = 20;
const maxTerms = 12;

const newestOf = ({ directory }: Loader): ListedPack[] =>
  [...directory.packs.values()].filter(({ isNewest }) => isNewest);

/** The packs whose names these ids, paths or repository names start with. */
export const packsNamed = ({ directory }: Loader, texts: readonly (string | undefined)[]): ListedPack[] =>
  texts.flatMap((text) => directory.packs.get(text?.trim().split(/[/\\]/)[0] ?? '') ?? []);

/** The packs that a text names. A plain word counts only if it is quoted, stands alone or is called a repository. */
export function packsNamedIn(loader: Loader, text: string): ListedPack[] {
  const { packs } = loader.directory;
  const words = text.split(/[\s,;()]+/).filter(Boolean);
  const isKind = (word = ''): boolean => /^(repo|repository|pack|package|library|service)\W*$/i.test(word);
  return words.flatMap((word, i) => {
    const name = word.replace(/^[`'"]|(?:'s)?[`'".:!?]*$/g, '');
    if (name.startsWith('@')) return [...loader.directory.providersOf([spelled(name)])].filter((one) => one.isNewest);
    const isMeant =
      words.length === 1 || /^[`'"]|\w[-_/@]\w/.test(word) || isKind(words[i - 1]) || isKind(words[i + 1]);
    return (isMeant && packs.get(name.split('/')[0])) || [];
  });
}

/** All the packs, if they are few and small enough to be searched like checkouts. */
export function allIfSmall(loader: Loader): ListedPack[] | undefined {
  const all = newestOf(loader);
  const isSmall = all.length <= maxSearchedPacks && all.reduce((sum, { lines }) => sum + lines, 0) <= maxSearchedLines;
  return isSmall ? all : undefined;
}

/** Loads the first packs of a ranking, and returns those that are left. */
export async function loadFirst(
  loader: Loader,
  ranked: readonly ListedPack[],
  most = maxSearchedPacks,
): Promise<ListedPack[]> {
  let lines = 0;
  const count = ranked.findIndex((pack, i) => (lines += pack.lines) > maxSearchedLines && i > 0);
  const taken = ranked.slice(0, Math.min(most, count < 0 ? Infinity : count));
  await loader.load(taken);
  return ranked.slice(taken.length);
}

/** The packs that have all these keys, the most used first. */
export async function havingAll(loader: Loader, keys: readonly string[], marks: number): Promise<ListedPack[]> {
  const found = await Promise.all(keys.map((key) => loader.having(key, marks)));
  const packs = [...(found.at(0)?.keys() ?? [])].filter((pack) => found.every((some) => some.has(pack)));
  const users = new Map(packs.map((pack) => [pack, loader.directory.usersOf(pack.provides).size]));
  return packs.sort((a, b) => (users.get(b) ?? 0) - (users.get(a) ?? 0));
}

/** Loads the packs that a symbol's id, name or place may mean, and returns the ids of what it then means. */
export async function loadSymbol(loader: Loader, query: string): Promise<string[]> {
  const { engine } = loader;
  const named = packsNamed(loader, query.includes('/') ? [query] : []);
  const isLocal = (): boolean =>
    matchSymbols(engine, query).some((symbol) => !packOf(engine.repositories, engine.graph.fileOf(symbol).repo));
  await loader.load(named);
  if (!isLocal() && (named.length === 0 || matchSymbols(engine, query).length === 0)) {
    const path = /^([^#:]+\.\w+)(?:[#:]|$)/.exec(query.trim())?.[1];
    const steps = stepsOf(query.trim());
    const inFile = path ? await havingAll(loader, [baseNameOf(path)], Mark.Declared) : [];
    const qualified = await havingAll(loader, steps.slice(-2), Mark.Declared);
    // A qualifier may also be a module or a package.
    const declaring =
      [inFile, qualified].find(({ length }) => length > 0) ?? (await havingAll(loader, steps.slice(-1), Mark.Declared));
    const isQualifier = (pack: ListedPack): number => Number(steps.slice(0, -1).includes(pack.name));
    const left = await loadFirst(
      loader,
      declaring.sort((a, b) => isQualifier(b) - isQualifier(a)),
    );
    if (left.length > 0)
      loader.gaps.add(
        `${plural(left.length, 'more pack declares', 'more packs declare')} that name: ${namesOf(left)}. Search within one repo to choose it.`,
      );
  }
  return idsOf(loader, matchSymbols(engine, query));
}

/** The packs whose symbols' names have the rarer of these words, the best first. */
export async function rankByTerms(loader: Loader, text: string): Promise<ListedPack[]> {
  const scores = new Map<ListedPack, number>();
  const total = newestOf(loader).length;
  for (const term of [...new Set(termsOf(text))].slice(0, maxTerms)) {
    const found = await loader.having(termKey(term));
    for (const [pack, marks] of found)
      scores.set(pack, (scores.get(pack) ?? 0) + Math.log(1 + total / found.size) * (1 + Math.log(countOf(marks)) / 4));
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([pack]) => pack);
}
