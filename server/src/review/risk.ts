/** Which changed files deserve the closest reading, and who could give it. */
import { dependantsOf } from '../context/dependants';
import { isTestCode } from '../context/tests';
import { compareText } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import type { PastCommit } from './authors';
import { placeOfKey, type Person, type Review, type Risk } from './model';

const reachSteps = 3;
export const maxReach = 1000;
/** A file is named once it passes one of these. */
const notable = { dependantFiles: 10, commits: 20, fixes: 4 };
/** Knowledge of a file counts half after this many years. */
const halfLife = 1;

/** A changed file with the commits before the change. */
export interface FileHistory {
  key: string;
  commits: PastCommit[];
}

/** `edited` are the symbols that were there before, and have changed. */
export function risksOf(codebase: Codebase, edited: SymbolRef[], files: FileHistory[]): Risk[] {
  const { graph } = codebase;
  const symbolsIn = groupBy(edited, (symbol) => graph.fileOf(symbol).key);
  const risks = files.flatMap(({ key, commits }): Risk[] => {
    const symbols = symbolsIn.get(key)?.filter((symbol) => !isTestCode(graph, symbol));
    if (!symbols?.length) return [];
    // A module's importers do not depend on its own imports, which are most of what changes at the top level.
    const declared = symbols.filter((symbol) => graph.kindOf(symbol) !== 'module');
    const { found } = dependantsOf(codebase, declared, { maxDistance: reachSteps, maxCount: maxReach });
    const dependants = found.filter(({ symbol }) => !isTestCode(graph, symbol));
    const recent = commits.filter(({ years }) => years <= 1);
    return [
      {
        ...placeOfKey(key),
        dependants: dependants.length,
        dependantFiles: new Set(dependants.map(({ edge }) => edge.file)).size,
        commits: recent.length,
        fixes: recent.filter(({ isFix }) => isFix).length,
      },
    ];
  });
  const shares = (risk: Risk): number[] =>
    (['dependantFiles', 'commits', 'fixes'] as const).map((measure) => risk[measure] / notable[measure]);
  const scoreOf = (risk: Risk): number => shares(risk).reduce((sum, share) => sum + Math.log1p(share), 0);
  return risks.filter((risk) => Math.max(...shares(risk)) >= 1).sort((a, b) => scoreOf(b) - scoreOf(a));
}

/** Each file has one vote, which its authors share by their commits, the recent ones counting more. */
export function expertsOf(files: FileHistory[]): Review['experts'] {
  const weightOf = ({ years }: PastCommit): number => 0.5 ** (years / halfLife);
  const shares = files.flatMap(({ key, commits }) => {
    // A file with one old commit gives less than a whole vote.
    const total = commits.reduce((sum, commit) => sum + weightOf(commit), 1);
    return commits.filter(({ author }) => author).map((commit) => ({ key, commit, share: weightOf(commit) / total }));
  });
  const people = [...groupBy(shares, ({ commit }) => commit.author.toLowerCase()).values()]
    .map((own) => ({
      name: own[0].commit.author,
      files: new Set(own.map(({ key }) => key)).size,
      commits: new Set(own.map(({ commit }) => commit)).size,
      score: own.reduce((sum, { share }) => sum + share, 0),
    }))
    .sort((a, b) => b.score - a.score || compareText(a.name, b.name))
    .map(({ name, files, commits }) => ({ name, files, commits }));
  const regulars = people.filter(({ commits }) => commits > 1);
  return regulars.length > 0 ? regulars : people.slice(0, 1);
}

/** `names` has each owner once for each file. */
export const countOwners = (names: string[]): Person[] =>
  Array.from(groupBy(names, String), ([name, { length }]) => ({ name, files: length })).sort(
    (a, b) => b.files - a.files || compareText(a.name, b.name),
  );
