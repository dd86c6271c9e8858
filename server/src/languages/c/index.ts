import type { Expr, FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { external, staticOf, unknown, type Type } from '../kit/types';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { includedFiles } from './includes';
import { translationUnit } from './macros';
import { fieldsHolding, listedTarget, resolveName } from './names';
import { preprocess } from './preprocess';
import { respellings } from './respellings';

const cppOnly =
  /^[ \t]*(namespace(\s+[\w:]+)?\s*\{|template\s*<|class\s+\w[\w \t]*\s*[:{]|(public|private|protected):\s|using\s+[\w :]+[;=]|#\s*include\s*<[a-z_]+>)|\w::[a-zA-Z_]|\bconst \w+(& | &)\w+[,)]|^[ \t]*(virtual|enum class|constexpr) [\w~]|^struct \w+ : (public )?\w|^class \w+;|^[ \t]+~[A-Z]\w+\(\)/m;

/** A header that only has a part for C++ users is still C. */
function isCppHeader(text: string): boolean {
  if (!cppOnly.test(text)) return false;
  const code = preprocess(text, false).source.replace(/\/\*[^]*?(\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\.)*"/g, '');
  return cppOnly.test(code) || (!text.includes('__cplusplus') && /^#\s*include\s*<[a-z_]+>/m.test(text));
}

function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const files = includedFiles(specifier, from.path, project);
  if (files.length === 0) return external(specifier.replace(/^</, ''));
  const module = files.length === 1 ? project.facts(files[0])?.decls[0] : undefined;
  return module ? staticOf(module) : unknown;
}

/** A pointer to a function has the type of its result. */
function typeOfCall({ kind, target }: Expr, evaluation: Evaluation): Type | undefined {
  if (kind !== 'call' || !target) return undefined;
  const callee = evaluation.typeOf(target);
  if (callee.is !== 'function') return callee.is === 'external' ? undefined : callee;
  const { type, values } = callee.overloads[0].decl;
  return !type && values[0]?.kind === 'call' ? evaluation.typeOf(values[0]) : evaluation.typeNamedBy(type);
}

const dialect = { name: 'c', grammar: 'c', prepare: (text: string) => preprocess(text, false).source, respellings };

export const c: Language = {
  name: 'c',
  contractsByEdges: true,
  dialects: [
    { ...dialect, extensions: ['.c'] },
    { ...dialect, extensions: ['.h'], redirect: (text) => (isCppHeader(text) ? 'cpp' : undefined) },
  ],
  rules: { ...declarationRules, ...expressionRules, translation_unit: translationUnit, ERROR: translationUnit },
  standard: { string: 'string' },
  staticallyTyped: true,
  lacksThis: true,
  resolveModule,
  resolve: resolveName,
  listedTarget,
  overridden: fieldsHolding,
  typeOf: typeOfCall,
};
