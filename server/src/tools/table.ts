import { contextTools } from './context';
import { contractsTools } from './contracts';
import { graphTools } from './graph';
import { findUnusedTool } from './graph/find-unused';
import { memoryTools } from './memory';
import { refactorTools } from './refactor';
import { rulesTools } from './rules';
import { searchTextTool } from './text/search-text';
import type { Tool } from './tool';

export const tools: Tool[] = [
  ...contextTools,
  searchTextTool,
  ...graphTools,
  findUnusedTool,
  ...contractsTools,
  ...memoryTools,
  ...rulesTools,
  ...refactorTools,
];
