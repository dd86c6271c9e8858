import type { ToolDefinition } from '../tool-definition';
import { contextDefinitions } from './context';
import { contractsDefinitions } from './contracts';
import { graphDefinitions } from './graph';
import { memoryDefinitions } from './memory';
import { refactorDefinitions } from './refactor';
import { rulesDefinitions } from './rules';
import { searchText } from './text';
import { findUnusedDefinition } from './unused';

export const toolDefinitions: ToolDefinition[] = [
  ...contextDefinitions,
  searchText,
  ...graphDefinitions,
  findUnusedDefinition,
  ...contractsDefinitions,
  ...memoryDefinitions,
  ...rulesDefinitions,
  ...refactorDefinitions,
];
