import type { ToolDefinition } from '../tool-definition';

export const refactorDefinitions: ToolDefinition[] = [];
