// Deletes all that find_unused lists in a copy of a TypeScript application, and compares the compiler's errors before
// and after. docs/unused.md gives the method. The application's dependencies must be installed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import ts from 'typescript';

const [folder, ...given] = process.argv.slice(2);
if (!folder) throw new Error("Give an application's folder, and its tsconfig files if that is not just tsconfig.json.");
const configs = given.length > 0 ? given : ['tsconfig.json'];
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-unused-')));
const root = path.join(scratch, path.basename(path.resolve(folder)));
const clew = path.resolve(import.meta.dirname, '../../dist/clew.js');
const run = (program, args, env) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity, env: { ...process.env, ...env } });

/** Without lines, which deleting moves. */
function errors() {
  return configs.flatMap((name) => {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
    const overrides = { noEmit: true, incremental: false, skipLibCheck: true, noUnusedLocals: false };
    const config = ts.getParsedCommandLineOfConfigFile(path.join(root, name), overrides, host);
    if (!config?.fileNames.length) throw new Error(`${name} names no source file.`);
    const program = ts.createProgram(config.fileNames, config.options);
    return [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()].map(
      ({ file, code, messageText }) =>
        `${path.relative(root, file?.fileName ?? root)} TS${code} ${ts.flattenDiagnosticMessageText(messageText, '\n').split('\n')[0]}`,
    );
  });
}

const parse = (file) => ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);

function nodesOf(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void nodesOf(child, found));
  return found;
}

/** A member of a list goes with the comma after it. */
function remove(source, nodes) {
  let { text } = source;
  for (const { pos, end } of nodes.toSorted((a, b) => b.pos - a.pos))
    text = text.slice(0, pos) + text.slice(end).replace(/^\s*,/, '');
  fs.writeFileSync(source.fileName, text);
}

function deleteSymbols(file, rows) {
  const source = parse(file);
  const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  const nodes = nodesOf(source);
  const declarationOf = ({ name, line }) => {
    const node = nodes.find((one) => one.name?.text === name && lineOf(one.name) === line);
    if (!node) throw new Error(`${name} is not declared at ${file}:${line}.`);
    return ts.isVariableDeclaration(node) && node.parent.declarations.length === 1 ? node.parent.parent : node;
  };
  remove(source, rows.map(declarationOf));
}

const isBinding = (node) => ts.isImportSpecifier(node) || ts.isNamespaceImport(node) || ts.isImportClause(node);
const namesUsedIn = (source) =>
  new Set(nodesOf(source).flatMap((node) => (ts.isIdentifier(node) && !isBinding(node.parent) ? node.text : [])));

/** Only those that the deleted code was the last to use. */
function dropImports(file, usedBefore) {
  const source = parse(file);
  const used = namesUsedIn(source);
  const unused = source.statements.filter(ts.isImportDeclaration).flatMap((statement) => {
    const bindings = nodesOf(statement).filter((node) => isBinding(node) && node.name);
    const idle = bindings.filter(({ name }) => usedBefore.has(name.text) && !used.has(name.text));
    if (idle.length > 0 && idle.length === bindings.length) return [statement];
    return idle.map((node) => (ts.isImportClause(node) ? node.name : node));
  });
  remove(source, unused);
}

try {
  run('git', ['clone', '--quiet', '--shared', path.resolve(folder), root]);
  const answer = run(process.execPath, [clew, 'unused', '--root', root, '--json'], {
    CLEW_HOME: path.join(scratch, 'home'),
  });
  const rows = JSON.parse(answer).unused.filter(({ kind }) => kind !== 'route' && kind !== 'column');
  fs.symlinkSync(path.resolve(folder, 'node_modules'), path.join(root, 'node_modules'), 'junction');
  const before = errors();
  for (const name of new Set(rows.map((row) => row.path))) {
    const [file, own] = [path.join(root, name), rows.filter((row) => row.path === name)];
    if (own[0].kind === 'file') fs.rmSync(file);
    else {
      const usedBefore = namesUsedIn(parse(file));
      deleteSymbols(file, own);
      dropImports(file, usedBefore);
    }
  }
  const after = errors();
  const left = [...before];
  const added = after.filter((error) => !left.includes(error) || !left.splice(left.indexOf(error), 1));
  const files = rows.filter(({ kind }) => kind === 'file').length;
  console.log(
    `Deleted ${files} files and ${rows.length - files} symbols:${run('git', ['-C', root, 'diff', '--shortstat'])}`,
  );
  console.log(`Compiler errors: ${before.length} before, ${after.length} after, ${added.length} new.`);
  for (const error of added) console.log(error);
  process.exitCode = added.length > 0 ? 1 : 0;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
