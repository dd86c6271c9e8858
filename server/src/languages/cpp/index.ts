import { c } from '../c';
import { preprocess } from '../c/preprocess';
import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { nameRules } from './names';

export const cpp: Language = {
  ...c,
  name: 'cpp',
  family: 'c',
  dialects: [
    {
      name: 'cpp',
      grammar: 'cpp',
      extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C', '.hpp', '.hh', '.hxx', '.h++', '.ipp', '.tpp', '.inl'],
      prepare: (text) => preprocess(text, true).source,
    },
  ],
  rules: { ...c.rules, ...declarationRules, ...expressionRules, ...nameRules },
};
