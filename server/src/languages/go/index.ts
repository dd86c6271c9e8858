import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { Container, expressionRules } from './expressions';
import { packageOf, resolveModule } from './modules';
import { choosePackageMembers, missingName } from './packages';
import { statementRules } from './statements';
import { resolve, typeNamedBy, typeOf } from './types';

export const go: Language = {
  name: 'go',
  dialects: [{ name: 'go', grammar: 'go', extensions: ['.go'] }],
  rules: { ...declarationRules, ...statementRules, ...expressionRules },
  extensions: 'package',
  embeds: true,
  staticallyTyped: true,
  structuralTypes: true,
  standard: {
    string: 'string',
    boolean: 'bool',
    list: Container.slice,
    iterables: [Container.slice, Container.channel],
  },
  packageOf,
  resolveModule,
  choosePackageMembers,
  missingName,
  resolve,
  typeOf,
  typeNamedBy,
};
