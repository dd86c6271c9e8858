import type { Language } from '../kit/language';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { translationUnit } from './macros';
import { preprocess } from './preprocess';

const cppOnly =
  /^[ \t]*(namespace(\s+[\w:]+)?\s*\{|template\s*<|class\s+\w[\w \t]*\s*[:{]|(public|private|protected):\s|using\s+[\w :]+[;=]|#\s*include\s*<[a-z_]+>)|\bstd::\w/m;

/** A header that only has a part for C++ users is still C. */
function isCppHeader(text: string): boolean {
  if (!cppOnly.test(text)) return false;
  const code = preprocess(text, false).source.replace(/\/\*[^]*?(\*\/|$)|\/\/.*/g, '');
  return cppOnly.test(code) || (!text.includes('__cplusplus') && /^#\s*include\s*<[a-z_]+>/m.test(text));
}

export const c: Language = {
  name: 'c',
  dialects: [
    {
      name: 'c',
      grammar: 'c',
      extensions: ['.c', '.h'],
      prepare: (text) => preprocess(text, false).source,
      redirect: (text) => (isCppHeader(text) ? 'cpp' : undefined),
    },
  ],
  rules: { ...declarationRules, ...expressionRules, translation_unit: translationUnit, ERROR: translationUnit },
  standard: { string: 'string' },
  staticallyTyped: true,
};
