import type { Tool } from '../tool';

export const rulesTools: Tool[] = [];
