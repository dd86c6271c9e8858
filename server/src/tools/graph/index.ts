import type { Tool } from '../tool';
import { findUsagesTool } from './find-usages';
import { getCallChainTool } from './get-call-chain';
import { getCallersTool } from './get-callers';
import { getSymbolSourceTool } from './get-symbol-source';
import { indexStatusTool } from './index-status';
import { trackRepositoryTool } from './track-repository';

export const graphTools: Tool[] = [
  getSymbolSourceTool,
  findUsagesTool,
  getCallersTool,
  getCallChainTool,
  trackRepositoryTool,
  indexStatusTool,
];
