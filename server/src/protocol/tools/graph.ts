import type { ToolDefinition } from '../tool-definition';

export const graphDefinitions: ToolDefinition[] = [];
