import * as z from 'zod';
import { budgetArgument, defineTool, type ToolDefinition } from '../tool-definition';

const text = z.string().min(1).max(2000);
const symbol = text.describe('Id, name, Type.member or path:line');
const within = text.optional().describe('Only sites under this path');

export const getSymbolSource = defineTool({
  name: 'get_symbol_source',
  title: 'Get Symbol Source',
  description:
    "Line-numbered source of symbols (installed libraries' too), or a file's outline. Use instead of reading whole files.",
  input: z.object({
    symbols: z.array(text).max(50).optional().describe('Ids, names, path:line or path:from-to'),
    path: text.optional().describe('File to outline'),
    compress_bodies: z.boolean().optional().describe('Signatures only'),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const findUsages = defineTool({
  name: 'find_usages',
  title: 'Find Usages',
  description:
    'Every use of a symbol in all repos (library symbols too), with its line of code. Use instead of grep before changing it.',
  input: z.object({
    symbol,
    kinds: z
      .array(z.enum(['calls', 'instantiates', 'references', 'imports', 'extends', 'implements', 'overrides']))
      .optional(),
    path: within,
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const getCallers = defineTool({
  name: 'get_callers',
  title: 'Get Callers',
  description: 'Who calls a symbol: the call sites with their code, also through interfaces and APIs.',
  input: z.object({
    symbol,
    depth: z.number().int().min(1).max(10).optional().describe('Levels of callers'),
    path: within,
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const getCallChain = defineTool({
  name: 'get_call_chain',
  title: 'Get Call Chain',
  description: 'The call tree below or above a symbol, or its path to another, across repos, interfaces and APIs.',
  input: z.object({
    symbol,
    to: text.optional().describe('Symbol to reach'),
    direction: z.enum(['down', 'up', 'both']).optional(),
    depth: z.number().int().min(1).max(50).optional().describe('Max hops'),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export const trackRepository = defineTool({
  name: 'track_repository',
  title: 'Track Repository',
  description: 'Add a local repository or packs (read-only indexes) to the graph.',
  input: z.object({
    path: text.describe('Folder, pack or catalogue URL'),
    remove: z.boolean().optional().describe('Stop tracking it'),
  }),
  effect: 'writes',
  reachesOut: true,
});

export const indexStatus = defineTool({
  name: 'index_status',
  title: 'Index Status',
  description: 'Indexed repos and packs, progress, and files skipped and why.',
  input: z.object({ budget: budgetArgument }),
  effect: 'reads',
});

export const graphDefinitions: ToolDefinition[] = [
  getSymbolSource,
  findUsages,
  getCallers,
  getCallChain,
  trackRepository,
  indexStatus,
];
