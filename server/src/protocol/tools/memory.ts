import type { ToolDefinition } from '../tool-definition';

export const memoryDefinitions: ToolDefinition[] = [];
