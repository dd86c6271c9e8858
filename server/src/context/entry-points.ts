import path from 'node:path';
import { isCallable } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import { folderOf } from '../languages/kit/paths';
import type { Codebase } from '../resolve/codebase';
import { attempt } from '../workspace/errors';
import { filesCalled } from './file-names';

export interface EntryPoint {
  file: SourceFile;
  line: number;
  /** Such as `command clew` or `main`. */
  what: string;
}

const pythonScripts =
  /^(?:\[(?:project\.(?:gui-)?scripts|tool\.poetry\.scripts)\]|console_scripts\s*=)\s*\n((?:[^[\n].*\n?)+)/gm;
const pythonScript = /([\w.-]+)["']?\s*=\s*["']?([\w.]+):(\w+)/g;
const outputFolder = /(^|\/)(dist|lib|out|build)(\/(esm|cjs))?\//;

/** Where programs start: the commands that manifests declare, then `main` functions. */
export function entryPointsOf(codebase: Codebase, isWanted: (file: SourceFile) => boolean): EntryPoint[] {
  const { graph } = codebase;
  const declared = [...codebase.files.keys()].sort().flatMap((key) => {
    if (key.endsWith('/package.json')) return nodeEntries(codebase, key);
    return /\/(pyproject\.toml|setup\.(cfg|py))$/.test(key) ? pythonEntries(codebase, key) : [];
  });
  const mains = [...graph.named('main'), ...graph.named('Main')]
    .map((symbol) => graph.info(symbol))
    .filter(
      ({ kind, file }) => kind === 'function' || (isCallable(kind) && /java|csharp|scala|kotlin/.test(file.language)),
    )
    .map(({ file, line }) => ({ file, line, what: 'main' }));
  const scripts = ['__main__', 'manage', 'Program'].flatMap((name) => filesCalled(graph, name));
  const all = [
    ...declared,
    ...mains,
    ...scripts.filter(({ key }) => /\.(py|cs)$/.test(key)).map((file) => ({ file, line: 1, what: 'script' })),
  ];
  const seen = new Set<SourceFile>();
  return all.filter(({ file }) => isWanted(file) && !seen.has(file) && seen.add(file));
}

function nodeEntries(codebase: Codebase, key: string): EntryPoint[] {
  const manifest = attempt(() => JSON.parse(codebase.readText(key) ?? '') as Record<string, unknown> | null);
  if (!manifest) return [];
  const { name, bin, main, scripts, engines } = manifest;
  const fieldsOf = (value: unknown): Record<string, unknown> => ({ ...(typeof value === 'object' ? value : {}) });
  const commands = Object.entries(typeof bin === 'string' ? { [String(name)]: bin } : fieldsOf(bin));
  const started = /[\w./-]+\.[cm]?[jt]s\b/.exec(String(fieldsOf(scripts).start))?.[0];
  const targets: [string, unknown][] = [
    ...commands.map(([command, target]): [string, unknown] => [`command ${command}`, target]),
    ['npm start', started],
    [fieldsOf(engines).vscode ? 'extension' : 'package entry', main],
  ];
  return targets.flatMap(([what, target]) => {
    if (typeof target !== 'string') return [];
    const stem = path.posix.normalize(target).replace(/\.[cm]?[jt]sx?$/, '');
    // The manifest names the compiler's output.
    const stems = [stem, stem.replace(outputFolder, '$1src/'), stem.replace(outputFolder, '$1')];
    const endings = ['.ts', '.tsx', '.mts', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'];
    const keys = stems.flatMap((one) => endings.map((ending) => `${folderOf(key)}/${one}${ending}`));
    const file = keys.map((one) => codebase.graph.file(one)).find(Boolean);
    return file ? [{ file, line: 1, what }] : [];
  });
}

function pythonEntries(codebase: Codebase, key: string): EntryPoint[] {
  const { graph } = codebase;
  const text = codebase.readText(key) ?? '';
  const lists = key.endsWith('.py')
    ? [...text.matchAll(/console_scripts["']\s*:\s*\[([^\]]*)/g)]
    : [...text.replaceAll('\r', '').matchAll(pythonScripts)];
  return lists
    .flatMap(([, list]) => [...list.matchAll(pythonScript)])
    .flatMap(([, command, module, name]) => {
      const ending = new RegExp(`/${module.replaceAll('.', '/')}(/__init__)?\\.py$`);
      const named = filesCalled(graph, module.slice(module.lastIndexOf('.') + 1));
      const file = named.find((one) => one.key.startsWith(`${folderOf(key)}/`) && ending.test(one.key));
      const symbol = file && graph.byId(`${file.key}#${name}`);
      return file
        ? [{ file, line: symbol === undefined ? 1 : graph.info(symbol).line, what: `command ${command}` }]
        : [];
    });
}
