import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { prepare } from './prepare';
import { statementRules } from './statements';
import { typeRules } from './syntax';

export const kotlin: Language = {
  name: 'kotlin',
  dialects: [{ name: 'kotlin', grammar: 'kotlin', extensions: ['.kt', '.kts'], prepare }],
  rules: { ...declarationRules, ...typeRules, ...statementRules, ...expressionRules },
  standard: { string: 'string' },
};
