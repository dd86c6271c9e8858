import { family } from '../jvm/family';
import { missingMember } from '../jvm/members';
import { resolveSite } from '../jvm/names';
import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { lookup } from './lookup';
import { prepare } from './prepare';
import { respellings } from './respellings';
import { statementRules } from './statements';
import { typeRules } from './syntax';
import { typeOf, typeOfDecl } from './types';

export const kotlin: Language = {
  ...family,
  name: 'kotlin',
  preludes: ['kotlin', 'java'],
  dialects: [{ name: 'kotlin', grammar: 'kotlin', extensions: ['.kt', '.kts'], prepare, respellings }],
  rules: { ...declarationRules, ...typeRules, ...statementRules, ...expressionRules },
  callsThroughValues: true,
  protocols: { call: 'invoke', index: 'get', iterate: ['iterator', 'next'] },
  resolve: (site, evaluation) => resolveSite(site, lookup, evaluation),
  missingMember,
  // Java's accessors are called by naming the property.
  invokes: (site) => site.parent?.name !== '::',
  typeOf,
  typeOfDecl,
};
