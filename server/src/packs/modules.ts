// The modules that a repository provides and uses, in one spelling for all languages. They only choose which packs to
// load, so one that matches too much costs time and never makes an edge.
import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import { familyOfDialect } from '../languages';
import { baseNameOf, folderOf, repoOf } from '../languages/kit/paths';
import type { Replica } from '../resolve/codebase';
import { isTestPath } from '../workspace/file-roles';

/** Their code can use another repository's without naming a module, so only names tell who uses whom. */
const importless = new Set(['ruby', 'swift', 'elixir', 'lua', 'bash', 'c']);

export const needsNoImport = (family: string): boolean => importless.has(family);

/** Whether every call into another package has its module in its external path. Elsewhere wildcards hide it. */
export const placesEveryCall = (family: string): boolean => family === 'typescript' || family === 'go';

/** Whether one module is the other, or lies below it. */
export const overlap = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);

export const spelled = (module: string): string =>
  module
    .toLowerCase()
    .replace(/^(?:<|node:|package:|@types\/)/, '')
    .replace(/::|[.\\:]/g, '/')
    .replaceAll('-', '_');

/** `a/b/c`, then `a/b`, then `a`. */
export const prefixesOf = (module: string): string[] =>
  module.split('/').map((_, i, steps) => steps.slice(0, steps.length - i).join('/'));

/** The module of an external path such as `axios#get` or `#com.shop.Cart.total`. */
export function moduleOfExternal(path: string, { language }: SourceFile): string {
  const [module, steps = ''] = path.split('#');
  if (familyOfDialect(language) === 'c') return spelled(baseNameOf(module));
  return spelled(module || (/^[\w$]+(?:\.[\w$]+)+/.exec(steps)?.[0] ?? ''));
}

/** The modules that a file's edges name. */
export function externalModulesOf({ graph }: Replica, file: SourceFile): Set<string> {
  const ids = new Set<number>();
  for (let at = EdgeColumn.To; at < file.edges.length; at += edgeWidth)
    if (file.edges[at] < unprovedTarget) ids.add(-2 - file.edges[at]);
  const paths = Array.from(ids, (id) => graph.strings.text(id)).filter((path) => !path.startsWith('.'));
  return new Set(paths.flatMap((path) => moduleOfExternal(path, file) || []));
}

const usedByFile = new WeakMap<SourceFile, string[]>();

/** What a file imports by a name and not by a relative path, whether or not that was found. */
export function modulesUsedBy(codebase: Replica, file: SourceFile): string[] {
  const known = usedByFile.get(file);
  if (known) return known;
  const family = familyOfDialect(file.language);
  // Rust names a crate in any path, without importing it.
  const modules = family === 'rust' ? externalModulesOf(codebase, file) : new Set<string>();
  for (const { kind, name } of codebase.program.factsOnce(file)?.exprs ?? []) {
    if (kind === 'module' && name !== '' && (family === 'c' || !name.startsWith('.')))
      modules.add(spelled(family === 'c' ? baseNameOf(name) : name));
  }
  usedByFile.set(file, [...modules]);
  return [...modules];
}

/** By its imports alone. A manifest also names tools, through which nearly every package would depend on every other. */
export function modulesUsedIn(codebase: Replica, repo: string): string[] {
  const files = codebase.graph.files().filter((file) => file.repo === repo);
  return [...new Set(files.flatMap((file) => modulesUsedBy(codebase, file)))].sort();
}

export function goModulesRequiredIn({ program }: Replica, repo: string): string[] {
  const own = program.packages.all.filter(({ ecosystem, folder }) => ecosystem === 'golang' && repoOf(folder) === repo);
  return [...new Set(own.flatMap(({ dependencies }) => dependencies.map(spelled)))].sort();
}

/** The name by which other code imports a file, where no manifest says it. */
function moduleOfFile({ files }: Replica, { key, path, language, namespace }: SourceFile): string | undefined {
  switch (familyOfDialect(language)) {
    case 'go':
    case 'typescript':
    case 'rust':
      return undefined;
    case 'c':
      return /\.h\w*$/.test(path) ? baseNameOf(path) : undefined;
    case 'ruby':
      return /^lib\/([^/.]+)/.exec(path)?.[1];
    case 'python': {
      const isPackage = (folder: string): boolean => files.has(`${folder}/__init__.py`);
      let top = key;
      while (top.includes('/') && isPackage(folderOf(top))) top = folderOf(top);
      return top === key ? /^(?:src\/)?([^/.]+)/.exec(path)?.[1] : baseNameOf(top);
    }
    default:
      return namespace || undefined;
  }
}

export function modulesProvidedBy(codebase: Replica, repo: string): string[] {
  const packages = codebase.program.packages.all.filter(
    ({ folder }) => repoOf(folder) === repo && !/\/(?:node_modules|_*fixtures?_*|testdata)\//.test(folder),
  );
  const files = codebase.graph.files().filter((file) => file.repo === repo && !isTestPath(file.path));
  const { graph } = codebase;
  // C# and PHP may also open a namespace as a block.
  const blocks = files
    .filter(({ language }) => language === 'csharp' || language === 'php')
    .flatMap(({ symbols }) => [...symbols].filter((symbol) => graph.kindOf(symbol) === 'namespace'))
    .filter((symbol) => graph.childrenOf(symbol).some((child) => graph.kindOf(child) !== 'namespace'));
  const all = [
    ...packages.map(({ name }) => name),
    ...files.map((file) => moduleOfFile(codebase, file)),
    ...blocks.map((symbol) => graph.qualifiedName(symbol)),
  ];
  return [...new Set(all.flatMap((module) => (module ? spelled(module) : [])))].sort();
}
