import path from 'node:path';
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of server/src imports only from rows above its own. */
const rows = [
  ['protocol', 'facts', 'workspace'],
  ['languages', 'store', 'graph'],
  ['frameworks'],
  ['extract', 'resolve', 'search'],
  ['lookup'],
  ['usages', 'contracts', 'context', 'memory', 'rules', 'refactor'],
  ['engine'],
  ['tools'],
  ['hosts'],
];
const serverSource = path.join(import.meta.dirname, 'server', 'src');
const folderOf = (file) => path.relative(serverSource, file).split(path.sep)[0];
const rowOf = (folder) => rows.findIndex((row) => row.includes(folder));

const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const own = folderOf(context.filename);
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const imported = folderOf(path.resolve(path.dirname(context.filename), source.value));
      if (imported === own || imported === '..') return;
      const allowed = own === '..' ? imported === 'protocol' : rowOf(imported) < rowOf(own);
      if (!allowed) context.report({ node: source, message: `This layer may not import from ${imported}.` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

export default typescript.config(
  // Preludes are declarations that Clew reads as data.
  { ignores: ['dist', '.cache', '.vscode-test', 'grammars/*/prelude/**', 'test/example/*/**'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['{client,server,webview}/**/*.ts'],
    plugins: { clew: { rules: { layers } } },
    rules: { 'clew/layers': 'error', '@typescript-eslint/no-non-null-assertion': 'error' },
  },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
