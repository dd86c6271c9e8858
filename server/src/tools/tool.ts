import type { z } from 'zod';
import type { Engine } from '../engine/engine';
import type { ToolAnswer, ToolDefinition } from '../protocol/tool-definition';
import type { DerivedIndex } from '../workspace/slices';

export type InputOf<Definition extends { input: z.ZodObject }> = z.output<Definition['input']>;

export interface Prerequisites<Input extends z.ZodObject> {
  /** The derived indexes that must be current when the tool runs. */
  needs?(engine: Engine, input: z.output<Input>): DerivedIndex[];
  /** A lesser answer for an agent that would otherwise wait long for those indexes. */
  meanwhile?(engine: Engine, input: z.output<Input>): ToolAnswer;
  /** It follows calls between services, and can answer without them. */
  followsContracts?: boolean;
  /** For this input it also follows fields across them, which takes comparing their payloads. */
  followsFields?(engine: Engine, input: z.output<Input>): boolean;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> extends Prerequisites<Input> {
  definition: ToolDefinition<Input>;
  /** Called with validated input, after the engine has caught up. */
  run(engine: Engine, input: z.output<Input>, signal?: AbortSignal): ToolAnswer | Promise<ToolAnswer>;
}

export function implementTool<Input extends z.ZodObject>(
  definition: ToolDefinition<Input>,
  run: Tool<Input>['run'],
  prerequisites: Prerequisites<Input> = {},
): Tool {
  return { definition, run, ...prerequisites };
}
