import type { Tool } from '../tool';
import { queryMemoriesTool } from './query-memories';
import { storeMemoryTool } from './store-memory';
import { surfaceMemoriesTool } from './surface-memories';

export const memoryTools: Tool[] = [storeMemoryTool, queryMemoriesTool, surfaceMemoriesTool];
