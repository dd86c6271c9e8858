import fs from 'node:fs';
import path from 'node:path';
import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript';
import typescript from 'typescript-eslint';

/** A folder of server/src imports only from rows above its own. */
const rows = [
  ['protocol'],
  ['facts', 'workspace'],
  ['languages', 'store', 'graph'],
  ['frameworks'],
  ['extract', 'resolve', 'search'],
  ['lookup'],
  ['usages', 'contracts', 'context', 'memory', 'rules', 'refactor'],
  ['unused', 'packs'],
  ['review', 'scip', 'architecture'],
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

const resolveImport = (file, specifier) =>
  ['.ts', '/index.ts'].map((ending) => path.resolve(path.dirname(file), specifier) + ending).find(fs.existsSync);

/** The project's files that a text loads at run time, each with the offset of its import. */
function runtimeImports(file, text) {
  return ts.createSourceFile(file, text, ts.ScriptTarget.Latest).statements.flatMap((statement) => {
    const { moduleSpecifier, importClause, isTypeOnly } = statement;
    if (!moduleSpecifier?.text.startsWith('.') || isTypeOnly || importClause?.isTypeOnly) return [];
    const target = resolveImport(file, moduleSpecifier.text);
    return target ? [{ target, offset: moduleSpecifier.end }] : [];
  });
}

/** By modification time, since an editor keeps ESLint running while files change. */
const importsOnDisk = new Map();

function filesImportedBy(file) {
  const modified = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (modified === undefined) return [];
  if (importsOnDisk.get(file)?.modified !== modified) {
    const targets = runtimeImports(file, fs.readFileSync(file, 'utf8')).map(({ target }) => target);
    importsOnDisk.set(file, { modified, targets });
  }
  return importsOnDisk.get(file).targets;
}

function importChain(from, to, visited) {
  if (from === to) return [to];
  if (visited.has(from)) return undefined;
  visited.add(from);
  for (const next of filesImportedBy(from)) {
    const rest = importChain(next, to, visited);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

/** eslint-plugin-import-x has such a rule, but it depends on a native module. */
const noCycle = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    Program() {
      const { filename, sourceCode } = context;
      const visited = new Set();
      for (const { target, offset } of runtimeImports(filename, sourceCode.text)) {
        const chain = importChain(target, filename, visited);
        if (!chain) continue;
        const names = [filename, ...chain].map((file) => path.relative(path.dirname(filename), file));
        context.report({ loc: sourceCode.getLocFromIndex(offset), message: `Import cycle: ${names.join(' → ')}.` });
      }
    },
  }),
};

export default typescript.config(
  // Preludes are declarations that Clew reads as data.
  { ignores: ['dist', '.cache', '.vscode-test', 'grammars/*/prelude/**', 'test/example/*/**'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['{client,server,webview}/**/*.ts'],
    plugins: { clew: { rules: { layers, 'no-cycle': noCycle } } },
    rules: { 'clew/layers': 'error', 'clew/no-cycle': 'error', '@typescript-eslint/no-non-null-assertion': 'error' },
  },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
