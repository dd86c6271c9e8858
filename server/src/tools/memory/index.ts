import type { Tool } from '../tool';

export const memoryTools: Tool[] = [];
