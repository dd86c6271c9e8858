import type { Tool } from '../tool';
import { searchSymbolsTool } from './search-symbols';

export const contextTools: Tool[] = [searchSymbolsTool];
