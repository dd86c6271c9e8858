import { family } from '../jvm/family';
import { missingMember } from '../jvm/members';
import { resolveSite } from '../jvm/names';
import { typeOf } from '../jvm/values';
import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { respellings } from './respellings';
import { statementRules } from './statements';

export const java: Language = {
  ...family,
  name: 'java',
  dialects: [{ name: 'java', grammar: 'java', extensions: ['.java'], respellings }],
  rules: { ...declarationRules, ...statementRules, ...expressionRules },
  protocols: { iterate: ['iterator', 'next'] },
  resolve: (site, evaluation) => resolveSite(site, {}, evaluation),
  missingMember,
  typeOf,
};
