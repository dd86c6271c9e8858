import type { ToolDefinition } from '../tool-definition';

export const contractsDefinitions: ToolDefinition[] = [];
