import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { typeRules } from './syntax';

export const scala: Language = {
  name: 'scala',
  dialects: [{ name: 'scala', grammar: 'scala', extensions: ['.scala', '.sc'] }],
  rules: { ...declarationRules, ...typeRules, ...expressionRules },
  standard: { string: 'string' },
};
