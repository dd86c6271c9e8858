import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

/** Without lines, which deleting moves. `TSC` may name a quicker compiler. */
export function errorsIn(root) {
  const compiler = process.env.TSC ?? path.resolve(import.meta.dirname, '../../../node_modules/.bin/tsc');
  const flags = ['--noEmit', '--pretty', 'false', '--incremental', 'false', '--noUnusedLocals', 'false'];
  const { stdout, status, error } = spawnSync(compiler, flags, { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
  const errors = stdout?.match(/^\S.*\(\d+,\d+\): error TS.*/gm) ?? [];
  if (error || (status !== 0 && errors.length === 0)) throw new Error(`${compiler} failed: ${error ?? stdout}`);
  return errors.map((line) => line.replace(/\(\d+,\d+\)/, ''));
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

/** Runs `change`, which deletes from the files, and drops the imports that go with that. */
export function withImports(root, files, change) {
  const sources = files.filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  const used = new Map(sources.map((file) => [file, namesUsedIn(parse(file))]));
  change();
  for (const [file, names] of used) dropImports(file, names);
}
