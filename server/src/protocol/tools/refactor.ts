import { z } from 'zod';
import { budgetArgument, defineTool, type ToolDefinition } from '../tool-definition';

const symbol = z.string().min(1);
const apply = z.boolean().optional();
const force = z.boolean().optional();

export const moveSymbolDefinition = defineTool({
  name: 'move_symbol',
  title: 'Move a symbol',
  description:
    'Move a top-level TS, JS, Python or Go declaration to file `to`, fixing all imports. Gives a diff; apply writes it.',
  input: z.object({ symbol, to: z.string().min(1), apply, budget: budgetArgument }),
  effect: 'destroys',
});

export const inlineSymbolDefinition = defineTool({
  name: 'inline_symbol',
  title: 'Inline a symbol',
  description: 'Inline a constant or one-expression function at every use. Gives a diff; apply writes it.',
  input: z.object({ symbol, apply, force, budget: budgetArgument }),
  effect: 'destroys',
});

export const renameSymbolDefinition = defineTool({
  name: 'rename_symbol',
  title: 'Rename a symbol',
  description: 'Rename a symbol or fn.param with its overrides and uses. Gives a diff; apply writes it.',
  input: z.object({ symbol, to: z.string().min(1), apply, force, budget: budgetArgument }),
  effect: 'destroys',
});

export const refactorDefinitions: ToolDefinition[] = [
  moveSymbolDefinition,
  inlineSymbolDefinition,
  renameSymbolDefinition,
];
