import type { ToolDefinition } from '../tool-definition';

export const rulesDefinitions: ToolDefinition[] = [];
