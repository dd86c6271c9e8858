import { family } from '../jvm/family';
import { resolveSite } from '../jvm/names';
import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { lookup, missingMember } from './lookup';
import { prepare } from './prepare';
import { respellings } from './respellings';
import { typeRules } from './syntax';
import { typeOf, typeOfDecl } from './types';

export const scala: Language = {
  ...family,
  name: 'scala',
  preludes: ['scala', 'java'],
  dialects: [{ name: 'scala', grammar: 'scala', extensions: ['.scala', '.sc'], prepare, respellings }],
  rules: { ...declarationRules, ...typeRules, ...expressionRules },
  standard: { ...family.standard, list: 'Seq', iterables: ['Seq', 'Option', ...family.standard.iterables] },
  protocols: { call: 'apply' },
  resolve: (site, evaluation) => resolveSite(site, lookup, evaluation),
  missingMember,
  invokes: () => true,
  typeOf,
  typeOfDecl,
};
