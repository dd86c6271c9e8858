import type { z } from 'zod';
import type { Engine } from '../engine/engine';
import type { ToolAnswer, ToolDefinition } from '../protocol/tool-definition';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  definition: ToolDefinition<Input>;
  /** Called with validated input, after the engine has caught up. */
  run(engine: Engine, input: z.output<Input>, signal?: AbortSignal): ToolAnswer | Promise<ToolAnswer>;
}

export function implementTool<Input extends z.ZodObject>(
  definition: ToolDefinition<Input>,
  run: Tool<Input>['run'],
): Tool {
  return { definition, run };
}
