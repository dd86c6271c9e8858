import type { ToolDefinition } from '../tool-definition';

export const contextDefinitions: ToolDefinition[] = [];
