// The test runners of JavaScript and TypeScript, and how a package shows which one it uses.
import { parse } from 'jsonc-parser';
import { split } from 'shlex';
import type { SourceFile } from '../../graph/model';
import { folderOf, foldersUp, isInside } from '../../languages/kit/paths';
import type { Codebase } from '../../resolve/codebase';
import { roleOf } from '../../search/file-role';
import { isScript } from './conventions';
import { anyOf, folderWith, textOf, type Runner, type Target } from './runner';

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
  /** For a runner that takes a path as part of any file's path: the option that leaves out a glob. */
  exclude?: string;
}

/** Where a package has several, a file that imports none of them is the first one's. */
const table: ScriptRunner[] = [
  {
    name: 'vitest',
    module: 'vitest',
    config: /^vitest\.config\.\w+$/,
    start: ['npx', 'vitest', 'run'],
    filter: '-t',
    keeps: /^(-c|--config|--environment)$/,
    exclude: '--exclude',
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
    config: /^\.mocharc\.\w+$/,
    start: ['npx', 'mocha'],
    filter: '--grep',
    keeps: /^(-r|--require|--config|--import|--loader|--file|-u|--ui|-t|--timeout)$/,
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

/** The arguments that each of a package's test scripts gives a program, those of `test` first. */
const usesIn = (scripts: string[], program: string): string[][] =>
  scripts
    .flatMap((script) => script.split(/&&|\|\||;/).map(wordsOf))
    .flatMap((words) => (words.includes(program) ? [words.slice(words.indexOf(program) + 1)] : []));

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

function keptOptions({ name, keeps }: ScriptRunner, folder: string, codebase: Codebase): string[] {
  const words = (usesIn(manifestIn(codebase, folder).scripts, name).at(0) ?? []).flatMap(
    (word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word,
  );
  return words.flatMap((word, i) => (keeps?.test(word) && i + 1 < words.length ? [word, words[i + 1]] : []));
}

/** Leaves out the files whose path holds a target's, as `data.test.ts` holds `a.test.ts`. */
function exclusions({ exclude }: ScriptRunner, targets: Target[], folder: string, { graph }: Codebase): string[] {
  if (!exclude) return [];
  const pathOf = ({ key }: SourceFile): string => key.slice(folder.length + 1);
  const wanted = targets.map(({ file }) => pathOf(file).toLowerCase());
  return graph
    .files()
    .filter(
      (file) => isInside(file.key, folder) && roleOf(file) === 'test' && !targets.some((one) => one.file === file),
    )
    .map(pathOf)
    .filter((path) => wanted.some((part) => path.toLowerCase().includes(part)))
    .map((path) => `${exclude}=${path.replace(/[!()*+?@[\\\]{|}]/g, '\\$&')}`);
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
    const options = [...keptOptions(runner, folder, codebase), ...exclusions(runner, targets, folder, codebase)];
    // A test's full name is its title after those of its suites.
    const filter = runner.filter && titles.length > 0 ? [runner.filter, `(^| )${anyOf(titles)}$`] : [];
    return [...runner.start, ...targets.map(({ path }) => path), ...options, ...filter];
  },
}));
