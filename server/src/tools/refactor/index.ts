import type { Tool } from '../tool';

export const refactorTools: Tool[] = [];
