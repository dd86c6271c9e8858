import type { Tool } from '../tool';
import { changeImpactTool } from '../change/change-impact';
import { repoMapTool } from './repo-map';
import { searchSymbolsTool } from './search-symbols';
import { smartContextTool } from './smart-context';

export const contextTools: Tool[] = [smartContextTool, searchSymbolsTool, changeImpactTool, repoMapTool];
