import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { macroRules } from './macros';
import { pathRules } from './paths';

export const rust: Language = {
  name: 'rust',
  dialects: [{ name: 'rust', grammar: 'rust', extensions: ['.rs'] }],
  rules: { ...declarationRules, ...expressionRules, ...macroRules, ...pathRules },
  staticallyTyped: true,
  extensions: 'anywhere',
  standard: { string: 'str' },
};
