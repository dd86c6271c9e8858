// The test runners of JavaScript and TypeScript, and how a package shows which one it uses.
import { parse } from 'jsonc-parser';
import { split } from 'shlex';
import type { SourceFile } from '../../graph/model';
import { folderOf, foldersUp, isInside } from '../../languages/kit/paths';
import type { Codebase } from '../../resolve/codebase';
import { roleOf } from '../../search/file-role';
import { isScript } from './conventions';
import { anyOf, filesAbove, folderWith, textOf, type Runner } from './runner';

interface ScriptRunner {
  /** Its package, and its program in a package's scripts. */
  name: string;
  /** The module that only its tests import. */
  module?: string;
  config?: RegExp;
  start: string[];
  /** The option that takes a regular expression for a test's title. */
  filter?: string;
  /** Options with a value, which tests need wherever the package's own script has them. */
  keeps?: RegExp;
  /** Options without a value, which are kept likewise. */
  keepsFlags?: RegExp;
  /** The options that leave out the files which it would run along with those that it is given. */
  exclusions?(paths: string[], folder: string, codebase: Codebase): string[];
}

const mochaConfig = /^\.mocharc\.\w+$/;

/** Where a package has several, a file that imports none of them is the first one's. */
const table: ScriptRunner[] = [
  {
    name: 'vitest',
    module: 'vitest',
    config: /^vitest\.config\.\w+$/,
    start: ['npx', 'vitest', 'run'],
    filter: '-t',
    keeps: /^(-c|--config|--environment)$/,
    exclusions: partialMatches,
  },
  {
    name: 'jest',
    module: '@jest/globals',
    config: /^jest\.config\.\w+$/,
    start: ['npx', 'jest', '--runTestsByPath'],
    filter: '-t',
    keeps: /^(-c|--config|--env)$/,
  },
  {
    name: 'mocha',
    module: 'mocha',
    config: mochaConfig,
    start: ['npx', 'mocha'],
    filter: '--grep',
    keeps: /^(-r|--require|--config|--import|--loader|--file|-u|--ui|-t|--timeout|-n|--node-option)$/,
    keepsFlags: /^--exit$/,
    exclusions: configuredSpecs,
  },
  { name: 'playwright', module: '@playwright/test', start: ['npx', 'playwright', 'test'] },
];

function manifestIn(codebase: Codebase, folder: string): { scripts: string[]; names: string[] } {
  const manifest: unknown = parse(textOf(codebase, `${folder}/package.json`));
  const { scripts, dependencies, devDependencies } = Object(manifest) as Record<string, object | undefined>;
  const all: Record<string, unknown> = { test: '', ...scripts };
  const ofTests = Object.keys(all).filter((name) => /test/.test(name));
  return {
    scripts: ofTests.map((name) => String(all[name])),
    names: Object.keys({ ...dependencies, ...devDependencies }),
  };
}

function wordsOf(script: string): string[] {
  try {
    return split(script);
  } catch {
    // An unclosed quote: the shell would not run it either.
    return [];
  }
}

/** The words around a program in each of a package's test scripts that runs it, those of `test` first. */
const usesIn = (scripts: string[], program: string): { before: string[]; after: string[] }[] =>
  scripts
    .flatMap((script) => script.split(/&&|\|\||;/).map(wordsOf))
    .flatMap((words) => {
      const at = words.findIndex((word) => word.replace(/^(.*\/)?node_modules\/(.*\/)?_?|\.[cm]?js$/g, '') === program);
      return at < 0 ? [] : { before: words.slice(0, at), after: words.slice(at + 1) };
    });

/** The runner and folder of the nearest configuration, script or dependency that shows one. */
function choose(file: SourceFile, codebase: Codebase): { runner: ScriptRunner; folder: string } | undefined {
  const text = textOf(codebase, file.key);
  const imports = (module = ''): boolean => new RegExp(`(from |require\\()['"]${anyOf([module])}['"]`).test(text);
  if (imports('node:test') || /\.cy\.\w+$|(^|\/)cypress\//.test(file.path)) return undefined;
  const imported = table.find(({ module }) => imports(module));
  const candidates = imported ? [imported] : table.filter(({ config }) => config);
  const folders = foldersUp(folderOf(file.key)).map((folder) => ({ folder, ...manifestIn(codebase, folder) }));
  for (const { folder, scripts } of folders) {
    const runner =
      candidates.find(({ name }) => usesIn(scripts.slice(0, 1), name).length > 0) ??
      candidates.find(({ config }) => config && folderWith(codebase, `${folder}/`, config) === folder) ??
      candidates.find(({ name }) => usesIn(scripts, name).length > 0);
    if (runner) return { runner, folder };
  }
  const runner =
    imported ?? folders.flatMap(({ names }) => candidates.filter(({ name }) => names.includes(name))).at(0);
  return runner && { runner, folder: folderWith(codebase, file.key, /^package\.json$/) ?? file.repo };
}

/** The variables and options of the package's own script that its tests need, such as `TZ=UTC` and `--require`. */
function keptFromScript({ name, keeps, keepsFlags }: ScriptRunner, folder: string, codebase: Codebase) {
  const { before = [], after = [] } = usesIn(manifestIn(codebase, folder).scripts, name).at(0) ?? {};
  // Quoting would change what a shell expands.
  const isLiteral = (word: string): boolean => !/[$`\p{Cc}]/u.test(word);
  const nodeFlags = before.filter((word) => word.startsWith('--experimental-'));
  const variables = [...(nodeFlags.length > 0 ? [`NODE_OPTIONS=${nodeFlags.join(' ')}`] : []), ...before].filter(
    (word) => /^\w+=/.test(word) && isLiteral(word),
  );
  const words = after.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const options = words.flatMap((word, i) => {
    if (keepsFlags?.test(word)) return word;
    return keeps?.test(word) && i + 1 < words.length && isLiteral(words[i + 1]) ? [word, words[i + 1]] : [];
  });
  return { variables, options };
}

/** Vitest runs each file whose path holds a given one, as `data.test.ts` holds `a.test.ts`. */
function partialMatches(paths: string[], folder: string, { graph }: Codebase): string[] {
  return graph
    .files()
    .filter((file) => isInside(file.key, folder) && roleOf(file) === 'test')
    .map(({ key }) => key.slice(folder.length + 1))
    .filter((path) => !/\p{Cc}/u.test(path))
    .filter((path) => !paths.includes(path) && paths.some((part) => path.toLowerCase().includes(part.toLowerCase())))
    .map((path) => `--exclude=${path.replace(/[!()*+?@[\\\]{|}]/g, '\\$&')}`);
}

/** Mocha adds the given files to the `spec` of its configuration, so it is told to ignore all that are not given. */
function configuredSpecs(paths: string[], folder: string, codebase: Codebase): string[] {
  const configs = [`${folder}/package.json`, ...filesAbove(codebase, `${folder}/package.json`, mochaConfig)];
  if (!configs.some((key) => /(^|[\s{,"'])spec["']?\s*:/.test(textOf(codebase, key)))) return [];
  // Its globs have no escapes, but `?` matches any character.
  const globs = paths.flatMap((path) => ['', './'].map((start) => start + path.replace(/[^\w./-]/g, '?')));
  return [`--ignore=!{${globs.join(',')}}`];
}

export const scriptRunners = table.map((runner): Runner => ({
  folderFor(file, codebase) {
    const chosen = isScript(file) ? choose(file, codebase) : undefined;
    return chosen?.runner === runner ? chosen.folder : undefined;
  },
  // A filter holds for all the files of a command.
  groupOf: ({ only }) => (only && runner.filter ? 'some' : 'all'),
  command(targets, folder, codebase) {
    const titles = targets.flatMap(({ only = [] }) => only.map(({ name }) => name));
    const { variables, options } = keptFromScript(runner, folder, codebase);
    const paths = targets.map(({ file }) => file.key.slice(folder.length + 1));
    const start = [...(variables.length > 0 ? ['env', ...variables] : []), ...runner.start];
    const exclusions = runner.exclusions?.(paths, folder, codebase) ?? [];
    // A test's full name is its title after those of its suites.
    const filter = runner.filter && titles.length > 0 ? [runner.filter, `(^| )${anyOf(titles)}$`] : [];
    return [...start, ...targets.map(({ path }) => path), ...options, ...exclusions, ...filter];
  },
}));
