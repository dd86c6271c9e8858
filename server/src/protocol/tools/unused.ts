import * as z from 'zod';
import { budgetArgument, defineTool } from '../tool-definition';

const text = z.string().min(1).optional();

export const findUnusedDefinition = defineTool({
  name: 'find_unused',
  title: 'Find unused code',
  description: 'Symbols, files, routes and columns that nothing reaches.',
  input: z.object({ path: text, repo: text, budget: budgetArgument }),
  effect: 'reads',
});
