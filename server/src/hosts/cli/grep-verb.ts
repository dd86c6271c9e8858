import fs from 'node:fs';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { ask } from './ask';
import { typedPath } from './typed-paths';
import { collect, wholeNumber, withQueryOptions, workspaceOf, type WorkspaceOptions } from './workspace-options';

interface GrepOptions extends WorkspaceOptions {
  regexp?: string[];
  glob?: string[];
  include?: string[];
  type?: string[];
  typeNot?: string[];
  ignoreCase?: boolean;
  smartCase?: boolean;
  wordRegexp?: boolean;
  fixedStrings?: boolean;
  filesWithMatches?: boolean;
  count?: boolean;
  files?: boolean;
  context?: number;
  beforeContext?: number;
  afterContext?: number;
  budget?: number;
}

/** What ripgrep's file types hold besides the extension and the language of their own name. */
const typeAlsoHolds = new Map(
  Object.entries({
    cpp: 'h inl',
    css: 'scss',
    elixir: 'eex heex',
    html: 'ejs',
    javascript: 'vue',
    js: 'javascript vue',
    markdown: 'md mdx',
    md: 'markdown mdx',
    py: 'python',
    ruby: 'gemspec',
    sh: 'bash zsh',
    ts: 'typescript tsx',
    typescript: 'tsx',
    yaml: 'yml',
  }),
);

async function globsOfTypes(types: string[]): Promise<string[]> {
  if (types.length === 0) return [];
  // Loading the languages would slow every search that a running engine answers.
  const { extensionsOf } = await import('../../languages');
  return types
    .flatMap((type) => [type, ...(typeAlsoHolds.get(type)?.split(' ') ?? [])])
    .flatMap((name) => (extensionsOf(name).length > 0 ? extensionsOf(name) : name))
    .map((ending) => `*.${ending}`);
}

/** Flags of ripgrep and grep that ask for what is done anyway. */
const idleFlags = [
  ...['-n, --line-number', '-H, --with-filename', '-s, --case-sensitive', '-P, --pcre2', '-E', '-r', '-R', '-I'],
  ...['--hidden', '--heading', '--no-heading', '--no-messages', '--color <when>', '--sort <key>'],
];

/** As in ripgrep, the first word is the pattern unless an option gives it. A later word that is no path is one more. */
function splitWords(words: string[], options: GrepOptions): { patterns: string[]; paths: string[] } {
  if (options.files) return { patterns: [], paths: words };
  if (options.regexp) return { patterns: options.regexp, paths: words };
  const folders = ['.', ...workspaceOf(options).roots];
  const isPath = (word: string, i: number): boolean =>
    // A mistyped path still starts in a folder that exists, and is better named as missing than searched for.
    i > 0 && folders.some((folder) => fs.existsSync(path.resolve(folder, word.replace(/(?<=.)\/.*/s, ''))));
  return { patterns: words.filter((word, i) => !isPath(word, i)), paths: words.filter(isPath) };
}

async function grep(words: string[], options: GrepOptions): Promise<void> {
  const { patterns, paths } = splitWords(words, options);
  const named = [...(options.include ?? []), ...(options.glob ?? [])];
  // As in ripgrep, a glob that selects files overrides the types.
  const types = named.every((glob) => glob.startsWith('!')) ? (options.type ?? []) : [];
  const excluded = (await globsOfTypes(options.typeNot ?? [])).map((glob) => `!${glob}`);
  const globs = [...(await globsOfTypes(types)), ...named, ...excluded];
  if (patterns.length + globs.length === 0 && !options.files)
    throw new InputError('Give a pattern, or list files with --glob or --files.');
  const hasCapital = patterns.some((pattern) => /\p{Lu}/u.test(pattern.replace(/\\./g, '')));
  const input = {
    patterns,
    paths: paths.map((typed) => typedPath(typed, options)),
    globs,
    literal: options.fixedStrings,
    ignore_case: options.ignoreCase ?? (options.smartCase && !hasCapital),
    word: options.wordRegexp,
    files_only: options.filesWithMatches ?? options.count,
    context: options.context,
    before: options.beforeContext,
    after: options.afterContext,
    budget: options.budget,
  };
  await ask('search_text', input, options);
}

/** It takes ripgrep's flags, which do not map one to one onto the tool's arguments as other verbs' do. */
export function addGrepVerb(program: Command): void {
  const command = program
    .command('grep')
    .description("search the text of all files, or list files; takes ripgrep's common flags")
    .argument('[words...]', 'regular expressions, then files or folders')
    .option('-e, --regexp <pattern>', 'a pattern, so that all words are paths; repeatable', collect)
    .option('-F, --fixed-strings', 'the patterns are plain text')
    .option('-i, --ignore-case', 'ignore case')
    .option('-S, --smart-case', 'ignore case unless a pattern has a capital')
    .option('-w, --word-regexp', 'match whole words')
    .option('-g, --glob <glob>', 'only these files, or with ! not these; repeatable', collect)
    .option('-t, --type <type>', 'only this language or extension; repeatable', collect)
    .option('-T, --type-not <type>', 'not this language or extension; repeatable', collect)
    .option('-C, --context <n>', 'lines around each match', wholeNumber)
    .option('-B, --before-context <n>', 'lines before each match', wholeNumber)
    .option('-A, --after-context <n>', 'lines after each match', wholeNumber)
    .option('-l, --files-with-matches', 'only the files, with their counts')
    .option('-c, --count', 'the same as -l')
    .option('--files', 'list files; all words are paths')
    .option('--budget <tokens>', 'the most tokens to print', wholeNumber)
    .addOption(new Option('--include <glob>').argParser(collect).hideHelp());
  for (const flags of idleFlags) command.addOption(new Option(flags).hideHelp());
  withQueryOptions(command).action(grep);
}
