import type { Language } from '../kit/language';
import { classRules } from './classes';
import { scriptsOnly } from './embedded';
import { expressionRules } from './expressions';
import { callName, indexName } from './flags';
import { functionRules } from './functions';
import { hooks } from './hooks';
import { importRules } from './imports';
import { resolveModule } from './modules';
import { objectRules } from './objects';
import { repair } from './repair';
import { statementRules } from './statements';
import { typeRules } from './types';
import { variableRules } from './variables';

export const typescript: Language = {
  name: 'typescript',
  dialects: [
    { name: 'typescript', grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], repair },
    { name: 'tsx', grammar: 'tsx', extensions: ['.tsx'], repair },
    { name: 'javascript', grammar: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'] },
    { name: 'vue', grammar: 'typescript', extensions: ['.vue'], prepare: scriptsOnly },
    { name: 'svelte', grammar: 'typescript', extensions: ['.svelte'], prepare: scriptsOnly },
    { name: 'html', grammar: 'javascript', extensions: ['.html', '.htm'], prepare: scriptsOnly },
  ],
  rules: {
    ...statementRules,
    ...expressionRules,
    ...variableRules,
    ...functionRules,
    ...classRules,
    ...objectRules,
    ...typeRules,
    ...importRules,
  },
  hoistsVariables: true,
  basesAreValues: true,
  explicitExports: true,
  staticallyTyped: true,
  structuralTypes: true,
  standard: {
    string: 'String',
    boolean: 'Boolean',
    root: 'Object',
    list: 'Array',
    promise: 'Promise',
    iterables: ['Iterable'],
  },
  protocols: { call: callName, index: indexName, iterate: ['[Symbol.iterator]', 'next'] },
  resolveModule,
  ...hooks,
};
