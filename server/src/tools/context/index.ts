import type { Tool } from '../tool';

export const contextTools: Tool[] = [];
