// What each tool needs of the packs. A tool that is not listed sees those that are mounted.
import type { z } from 'zod';
import { diffSince } from '../../context/diff';
import { contractKinds, type ContractKind } from '../../contracts/model';
import { familyOfDialect } from '../../languages';
import { repoOf } from '../../languages/kit/paths';
import type { ListedPack } from '../../packs/directory';
import { Mark, wordsOf } from '../../packs/index-keys';
import type { ToolDefinition } from '../../protocol/tool-definition';
import { changeImpact, repoMap, searchSymbols, smartContext } from '../../protocol/tools/context';
import { contractsDefinition } from '../../protocol/tools/contracts';
import { findUsages, getCallChain, getCallers, getSymbolSource } from '../../protocol/tools/graph';
import { queryMemoriesDefinition, storeMemoryDefinition, surfaceMemoriesDefinition } from '../../protocol/tools/memory';
import { inlineSymbolDefinition, moveSymbolDefinition, renameSymbolDefinition } from '../../protocol/tools/refactor';
import { rulesDefinition } from '../../protocol/tools/rules';
import { searchText } from '../../protocol/tools/text';
import { findUnusedDefinition } from '../../protocol/tools/unused';
import { plural } from '../shared/answer-writer';
import { allIfSmall, havingAll, loadFirst, loadSymbol, packsNamed, packsNamedIn, rankByTerms } from './choose-packs';
import { includeContracts, linkLocalContracts, linkOtherEnds, packsWith, sidesOf } from './link-contracts';
import { linkImportsOf } from './link-dependencies';
import { linkUses } from './link-users';
import { idsOf, linkInto, linkWalk } from './link-walks';
import { namesOf, type Loader } from './loader';

type Question = (loader: Loader, input: never) => Promise<unknown>;

const question = <Input extends z.ZodObject>(
  { name }: ToolDefinition<Input>,
  ask: (loader: Loader, input: z.output<Input>) => Promise<unknown>,
): [string, Question] => [name, ask];

/** More matches than these are namesakes, which a tool lists without following them. */
const maxFollowedMatches = 8;
const chainDepth = 3;
const pathDepth = 12;
const impactDepth = 3;
const maxRankedPacks = 5;

async function followed(loader: Loader, query: string): Promise<string[]> {
  const ids = await loadSymbol(loader, query);
  return new Set(ids.map(repoOf)).size > 1 || ids.length > maxFollowedMatches ? [] : ids;
}

/** Links what the changes since a revision can break or rely on. */
export async function linkChange(loader: Loader, base: string, depth = impactDepth): Promise<void> {
  const { engine, signal } = loader;
  const { keys, changes } = await diffSince(engine, base, signal);
  if (keys.length === 0) return;
  const old = changes.flatMap(({ before }) => before ?? []);
  const edited = changes.flatMap(({ after }) => (after ? engine.program.symbolOf(after.decl) : []));
  const ids = idsOf(loader, edited);
  await linkImportsOf(loader, keys);
  await linkUses(
    loader,
    old.map(({ key, decl }) => ({
      repo: repoOf(key),
      family: familyOfDialect(decl.file.dialect),
      name: decl.name,
      isMethod: decl.kind === 'method',
    })),
  );
  await linkLocalContracts(loader, base);
  await linkWalk(loader, ids, 'uses', depth);
}

export async function linkPath(loader: Loader, starts: string[], goals: string[], depth = pathDepth): Promise<void> {
  // Walking up from the goal also finds the way through dispatch to it.
  await linkInto(loader, goals);
  await linkWalk(loader, starts, 'down', depth);
}

async function linkRefactored(loader: Loader, { symbol }: { symbol: string }): Promise<void> {
  const ids = await followed(loader, symbol);
  // What is no symbol may be a parameter of one.
  await linkInto(loader, ids.length > 0 ? ids : await followed(loader, symbol.replace(/\.[^.#/]+$/, '')));
}

async function searchPacks(
  loader: Loader,
  named: ListedPack[],
  rank: () => Promise<ListedPack[]>,
  most?: number,
): Promise<void> {
  const chosen = named.length > 0 ? named : allIfSmall(loader);
  if (chosen) return void (await loader.load(chosen));
  const left = await loadFirst(loader, await rank(), most);
  const unsearched = [...loader.directory.packs.values()].filter(
    ({ repo, isNewest }) => isNewest && !loader.engine.mounts.all.has(repo),
  );
  const next = left.length > 0 ? ` The likeliest: ${namesOf(left)}.` : ' None has these words whole.';
  if (unsearched.length > 0)
    loader.gaps.add(
      `${plural(unsearched.length, 'pack was', 'packs were')} not searched; name one to search it.${next}`,
    );
}

/** What a contract's id, or the part of one that somebody typed, may be. */
function idsTyped(text: string, kind: ContractKind | undefined): string[] {
  if (/^\w+::/.test(text) && contractKinds.some((one) => text.startsWith(`${one}::`))) return [text];
  const path = /\/\S*/.exec(text)?.[0];
  const name = text.split(/::|\s+/).at(-1) ?? '';
  return contractKinds
    .filter((one) => one !== 'env' && (kind ?? one) === one)
    .flatMap((one) =>
      one === 'http'
        ? `http::ANY::${path ?? `/${name}`}`
        : [name, name.replace(/.*[./]/, '')].map((last) => `${one}::${last}`),
    );
}

export const questions = new Map<string, Question>([
  question(getSymbolSource, async (loader, { symbols = [], path }) => {
    for (const query of path === undefined ? symbols : [path, ...symbols]) await loadSymbol(loader, query);
  }),
  question(findUsages, async (loader, { symbol }) => linkInto(loader, await followed(loader, symbol))),
  question(getCallers, async (loader, { symbol, depth = 1 }) =>
    linkWalk(loader, await followed(loader, symbol), 'up', depth),
  ),
  question(getCallChain, async (loader, { symbol, to, direction = 'down', depth }) => {
    const ids = await followed(loader, symbol);
    if (to !== undefined) return linkPath(loader, ids, await followed(loader, to), depth);
    for (const way of direction === 'both' ? (['up', 'down'] as const) : [direction])
      await linkWalk(loader, ids, way, depth ?? chainDepth);
  }),
  question(changeImpact, async (loader, { symbols = [], base, depth = impactDepth }) => {
    const { graph } = loader.engine;
    for (const query of symbols) {
      const ids = await followed(loader, query);
      const members = ids.flatMap((id) => graph.byId(id) ?? []).flatMap((symbol) => graph.childrenOf(symbol));
      await linkWalk(loader, [...ids, ...idsOf(loader, members)], 'uses', depth);
    }
    if (base !== undefined || symbols.length === 0) await linkChange(loader, base ?? 'HEAD', depth);
  }),
  question(searchSymbols, (loader, { query, repo, path }) => {
    const named = packsNamed(loader, [repo, path]);
    if (named.length === 0 && repo !== undefined) return Promise.resolve();
    const rank = async () => [
      ...new Set([...(await havingAll(loader, [query], Mark.Declared)), ...(await rankByTerms(loader, query))]),
    ];
    return searchPacks(loader, named, rank, maxRankedPacks);
  }),
  question(searchText, (loader, { patterns = [], paths = [] }) => {
    const named = packsNamed(loader, paths);
    if (named.length === 0 && paths.length > 0) return Promise.resolve();
    const rank = async () => {
      const alternatives = patterns.flatMap((pattern) => pattern.replace(/\\[a-z]|\[[^\]]*\]/gi, ' ').split('|'));
      const found = await Promise.all(alternatives.map((text) => havingAll(loader, wordsOf(text), Mark.Written)));
      return [...new Set(found.flat())];
    };
    return searchPacks(loader, named, rank);
  }),
  question(smartContext, async (loader, { task, symbols = [], paths = [] }) => {
    await loader.loadOnly([...packsNamed(loader, paths), ...packsNamedIn(loader, task)]);
    const names = /^\S+$/.test(task) ? [task, ...symbols] : symbols;
    for (const name of names) await linkInto(loader, await followed(loader, name));
    if (loader.engine.graph.files().length === 0)
      await searchPacks(loader, [], () => rankByTerms(loader, task), maxRankedPacks);
  }),
  question(repoMap, (loader, { path, focus = '' }) =>
    loader.loadOnly([...packsNamed(loader, [path]), ...packsNamedIn(loader, focus)]),
  ),
  question(rulesDefinition, (loader, { paths = [] }) => loader.load(packsNamed(loader, paths))),
  question(queryMemoriesDefinition, (loader, { query = '' }) => loader.load(packsNamed(loader, [query]))),
  question(surfaceMemoriesDefinition, async (loader, { symbols = [], paths = [] }) => {
    await loader.load(packsNamed(loader, paths));
    for (const query of symbols) await loadSymbol(loader, query);
  }),
  question(storeMemoryDefinition, async (loader, { anchors = [], attach = [], repo }) => {
    await loader.load(packsNamed(loader, [repo]));
    for (const anchor of [...anchors, ...attach]) await loadSymbol(loader, anchor);
  }),
  question(moveSymbolDefinition, linkRefactored),
  question(inlineSymbolDefinition, linkRefactored),
  question(renameSymbolDefinition, linkRefactored),
  question(findUnusedDefinition, async (loader, input) => {
    await loader.loadOnly([]);
    await (await import('./link-unused')).linkUnused(loader, input);
  }),
  question(contractsDefinition, async (loader, { action, id, kind, repo, base }) => {
    const named = packsNamed(loader, [repo]);
    if (id?.trim() && base === undefined) {
      const found = [...named];
      for (const one of idsTyped(id.trim(), kind))
        for (const role of ['provider', 'consumer'] as const)
          found.push(...(await packsWith(loader, { id: one, role }, Mark.Provided | Mark.Consumed)));
      await includeContracts(loader, found);
      if (found.length > 0) return;
    }
    if (named.length > 0) {
      await includeContracts(loader, named);
      return linkOtherEnds(loader, await sidesOf(loader, named[0].repo));
    }
    if (action !== 'check') await includeContracts(loader, allIfSmall(loader) ?? []);
    await linkLocalContracts(loader, base);
  }),
]);
