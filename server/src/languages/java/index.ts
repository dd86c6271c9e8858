import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { originOf } from '../jvm/generated';
import { primitive, Standard } from '../jvm/standard';
import { statementRules } from './statements';

export const java: Language = {
  name: 'java',
  family: 'java',
  dialects: [{ name: 'java', grammar: 'java', extensions: ['.java'] }],
  rules: { ...declarationRules, ...statementRules, ...expressionRules },
  callsSkipVariables: true,
  implicitThis: true,
  qualifiedNames: true,
  overloads: true,
  staticallyTyped: true,
  functionalInterfaces: true,
  standard: {
    string: Standard.string,
    boolean: primitive('boolean'),
    root: Standard.object,
    list: Standard.array,
    iterables: [Standard.iterable, Standard.array],
  },
  packageOf: (_, namespace) => namespace,
  resolveModule: (specifier) => ({ is: 'package', name: specifier }),
  edgeTarget: originOf,
};
