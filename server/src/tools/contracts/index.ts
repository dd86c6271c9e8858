import type { Tool } from '../tool';

export const contractsTools: Tool[] = [];
