import { blank } from '../kit/blank';
import type { Language } from '../kit/language';
import { templateDialectOf } from '../kit/pages';
import { classRules } from './classes';
import { atTags, scriptsOnly, serverTags } from './embedded';
import { expressionRules } from './expressions';
import { callName, indexName } from './flags';
import { flowRespellings } from './flow';
import { functionRules } from './functions';
import { hooks } from './hooks';
import { importRules } from './imports';
import { libraries } from './installed';
import { hasMdxCode, translateAstro, translateMdx } from './jsx-pages';
import { resolveModule } from './modules';
import { objectRules } from './objects';
import { readManifest } from './packages';
import { javascriptRespellings, typescriptRespellings } from './respellings';
import { statementRules } from './statements';
import { typeRules } from './types';
import { variableRules } from './variables';

const ts = { grammar: 'typescript', respellings: typescriptRespellings };
const tsx = { ...ts, grammar: 'tsx' };
const js = { grammar: 'javascript', respellings: javascriptRespellings };
const flow = { grammar: 'tsx', respellings: [...flowRespellings, ...typescriptRespellings] };
const componentScripts = (text: string): string => scriptsOnly(text, true);
/** Qt's translations are XML files that end in `.ts`. They hold no code, and the grammar takes seconds to fail on one. */
const withoutXml = (text: string): string => (/^\s*<(?:\?xml\s|!DOCTYPE TS>)/.test(text) ? blank(text) : text);
const page = (keepsAlternatives: boolean) => ({
  ...js,
  respellings: [serverTags(keepsAlternatives), atTags, ...javascriptRespellings],
});
const html = { ...page(true), prepare: scriptsOnly, fallback: page(false) };

export const typescript: Language = {
  name: 'typescript',
  ecosystem: { name: 'npm', manifests: ['package.json', 'deno.json'], readManifest, libraries },
  dialects: [
    { name: 'typescript', ...ts, extensions: ['.ts', '.mts', '.cts'], prepare: withoutXml },
    { name: 'tsx', ...tsx, extensions: ['.tsx'] },
    { name: 'javascript', ...js, extensions: ['.js', '.jsx', '.mjs', '.cjs'], fallback: flow },
    { name: 'vue', ...ts, extensions: ['.vue'], prepare: componentScripts, fallback: tsx },
    { name: 'svelte', ...ts, extensions: ['.svelte'], prepare: componentScripts },
    { name: 'astro', ...tsx, extensions: ['.astro'], translate: translateAstro, namedAfterFile: true, fallback: ts },
    { name: 'mdx', ...tsx, extensions: ['.mdx'], accepts: hasMdxCode, translate: translateMdx },
    { name: 'html', ...html, extensions: ['.html', '.htm'], redirect: templateDialectOf },
    { name: 'jinja-page', ...html, extensions: [], hosts: ['python'] },
    { name: 'go-page', ...html, extensions: [], hosts: ['go'] },
  ],
  rules: {
    ...statementRules,
    ...expressionRules,
    ...variableRules,
    ...functionRules,
    ...classRules,
    ...objectRules,
    ...typeRules,
    ...importRules,
  },
  hoistsVariables: true,
  separateSignatures: true,
  erasesTypes: true,
  basesAreValues: true,
  explicitExports: true,
  staticallyTyped: true,
  structuralTypes: true,
  intrinsics: {
    identity: 'String url.parse Object.freeze encodeURI String.raw .trimEnd',
    replace: '.replaceAll',
    slice: '.slice .substring .substr',
    entries: 'Object.entries',
    merge: 'Object.assign $.extend _.assign _.merge',
    fold: '.reduce',
    keys: 'Object.keys',
    values: 'Object.values',
    lowerCase: '.toLowerCase',
    stringify: '.toString',
    format: 'util.format',
    upperCase: '.toUpperCase',
    joinPath: 'path.join path.posix.join',
    resolve: 'url.resolve',
    resolveAgainst: 'URL',
    bind: '.bind',
    content: '.href',
    wrapper: 'Promise',
  },
  standard: {
    string: 'String',
    boolean: 'Boolean',
    root: 'Object',
    list: 'Array',
    promise: 'Promise',
    iterables: ['Iterable'],
  },
  protocols: { call: callName, index: indexName, iterate: ['[Symbol.iterator]', 'next'] },
  resolveModule,
  ...hooks,
};
