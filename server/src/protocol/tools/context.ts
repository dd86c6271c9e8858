import * as z from 'zod';
import { budgetArgument, defineTool, type ToolDefinition } from '../tool-definition';

const maxTaskLength = 200_000;
const name = z.string().trim().min(1).max(1000);
const names = z.array(name).max(100);

export const searchKinds = [
  'function',
  'method',
  'class',
  'interface',
  'struct',
  'enum',
  'trait',
  'type',
  'constructor',
  'field',
  'variable',
  'constant',
  'macro',
  'namespace',
  'table',
  'column',
] as const;

export const smartContext = defineTool({
  name: 'smart_context',
  title: 'Get context for a task',
  description:
    'Start here. Give a task, bug report or stack trace; get the files to change with their key lines, and the tests, rules and memories. Symbol names get source and callers.',
  input: z.object({
    task: z.string().trim().min(1).max(maxTaskLength),
    symbols: names.optional().describe('Known to matter'),
    paths: names.optional().describe('Files or folders known to matter'),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const searchSymbols = defineTool({
  name: 'search_symbols',
  title: 'Search symbols',
  description: 'Find declarations by name (partial or misspelt too) or by a description of what they do.',
  input: z.object({
    query: z.string().trim().min(1).max(2000),
    kind: z.enum(searchKinds).optional(),
    repo: name.optional(),
    path: name.optional().describe('File or folder'),
    limit: z.number().int().min(1).max(500).optional(),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const changeImpact = defineTool({
  name: 'change_impact',
  title: 'Show the impact of a change',
  description:
    'What a change affects: dependants across repos, tests to run, and callers or implementations left unfinished. Use before editing symbols and before finishing. Default: uncommitted changes.',
  input: z.object({
    symbols: names.optional(),
    base: name.optional().describe('Git revision to compare with'),
    depth: z.number().int().min(1).max(10).optional(),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const repoMap = defineTool({
  name: 'repo_map',
  title: 'Map the workspace',
  description: 'An overview: packages and their dependencies, entry points and the most relied-on symbols.',
  input: z.object({
    focus: z.string().trim().max(2000).optional().describe('Topic, symbol or path'),
    path: name.optional().describe('Only this folder'),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const contextDefinitions: ToolDefinition[] = [smartContext, searchSymbols, changeImpact, repoMap];
