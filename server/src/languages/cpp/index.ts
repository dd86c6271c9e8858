import { c } from '../c';
import { preprocess } from '../c/preprocess';
import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { edgeTarget, overridden } from './definitions';
import { expressionRules } from './expressions';
import { nameRules } from './names';
import { respellings } from './respellings';
import { missingMember, resolve } from './scopes';
import { conversionCost, typeOf } from './values';

export const cpp: Language = {
  name: 'cpp',
  contractsByEdges: true,
  family: 'c',
  dialects: [
    {
      name: 'cpp',
      grammar: 'cpp',
      extensions: [
        '.cpp',
        '.cc',
        '.cxx',
        '.c++',
        '.C',
        '.hpp',
        '.hh',
        '.hxx',
        '.h++',
        '.ipp',
        '.tpp',
        '.inl',
        '.cppm',
        '.ixx',
      ],
      prepare: (text) => preprocess(text, true).source,
      respellings,
    },
  ],
  rules: { ...c.rules, ...declarationRules, ...expressionRules, ...nameRules },
  overloads: true,
  staticallyTyped: true,
  intrinsics: { identity: 'string .c_str', format: 'std.format fmt.format', wrapper: 'shared_ptr unique_ptr' },
  standard: { string: 'text' },
  protocols: { call: 'operator()' },
  resolveModule: c.resolveModule,
  resolve,
  missingMember,
  typeOf,
  typeNamedBy: ({ kind, target }, evaluation) => (kind === 'special' ? evaluation.typeNamedBy(target) : undefined),
  conversionCost,
  edgeTarget,
  overridden,
};
