import * as z from 'zod';
import { budgetArgument, defineTool, type Place, type ToolDefinition } from '../tool-definition';

export interface ListedRule extends Place {
  /** With its sub-items and examples. */
  text: string;
  heading: string;
  /** The graph enforces it. */
  checked: boolean;
}

export interface MatchedRule extends ListedRule {
  why: string;
}

export interface Violation extends Place {
  /** The UTF-16 offset and length of the name at the site. */
  at: number;
  length: number;
  name: string;
  /** Quotes the rule. */
  message: string;
  severity: 'error' | 'warning';
  rule: Place & { text: string };
}

/** Something wrong in a rule file: a check that cannot run, or a name or path that does not exist. */
export interface RuleProblem extends Place {
  message: string;
  severity: 'error' | 'warning';
}

export const rulesDefinition = defineTool({
  name: 'rules',
  title: 'Team rules',
  description:
    "The team's coding rules. match: the few that a task needs; call before writing code. list: all, or one section. check: violations, optionally only since git revision base.",
  input: z.object({
    action: z.enum(['match', 'list', 'check']).optional(),
    task: z.string().optional(),
    paths: z.array(z.string()).optional(),
    section: z.string().optional(),
    base: z.string().optional(),
    limit: z.number().int().min(1).max(10_000).optional(),
    budget: budgetArgument,
  }),
  effect: 'reads',
});

export type RulesInput = z.output<typeof rulesDefinition.input>;

export const rulesDefinitions: ToolDefinition[] = [rulesDefinition];
