import * as z from 'zod';

/** What every host knows of a tool before the engine runs. */
export interface ToolDefinition<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** `writes` adds data; `destroys` may overwrite or remove it. */
  effect: 'reads' | 'writes' | 'destroys';
  /** An argument can make it contact a server. */
  reachesOut?: boolean;
}

export interface ToolAnswer<Data = Record<string, unknown>> {
  /** What an agent reads. */
  text: string;
  /** The structured result. */
  data: Data;
  /** A check found errors: the command line exits with 1. */
  failed?: boolean;
}

/** `path` is relative to the repository, with forward slashes; `line` is 1-based. */
export interface Place {
  repo: string;
  path: string;
  line: number;
}

export function defineTool<Input extends z.ZodObject>(definition: ToolDefinition<Input>): ToolDefinition<Input> {
  return definition;
}

/** A tool's own arguments and `root`, which every tool takes and `runTool` deals with. */
export const argumentsOf = ({ input }: ToolDefinition): z.ZodObject =>
  input.safeExtend({ root: z.string().max(4096).optional().describe('Your working folder') });

/** Copilot shows the model a file's name in place of a result that is longer than 8 KB. */
export const copilotResultBytes = 8000;

export const budgetArgument = z.number().int().min(20).max(200_000).optional().describe('Max tokens');
