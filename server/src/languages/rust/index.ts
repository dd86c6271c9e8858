import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { expectedType } from './inference';
import { macroRules } from './macros';
import { overridden, resolve } from './meanings';
import { pathRules } from './paths';
import { respellings } from './respellings';
import { genericsOf, typeNamedBy } from './types';
import { typeOf, typeOfDecl } from './values';

export const rust: Language = {
  name: 'rust',
  manifest: /^Cargo\.toml$/,
  dialects: [{ name: 'rust', grammar: 'rust', extensions: ['.rs'], respellings }],
  rules: { ...declarationRules, ...expressionRules, ...macroRules, ...pathRules },
  staticallyTyped: true,
  extensions: 'anywhere',
  standard: { string: 'str' },
  resolve,
  typeOf,
  typeNamedBy,
  typeOfDecl,
  expectedType,
  typeParametersOf: genericsOf,
  overridden,
};
