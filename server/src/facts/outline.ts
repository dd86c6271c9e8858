import { Flag, has, type Decl, type DeclKind } from './facts';

/** One row of the symbol table. The first is the file's module. */
export interface OutlineSymbol {
  name: string;
  kind: DeclKind;
  flags: number;
  /** Position of the enclosing symbol in the outline, or -1. */
  parent: number;
  /** Position in the file's `decls`. */
  decl: number;
  line: number;
  at: number;
  docStart: number;
  start: number;
  bodyStart: number;
  end: number;
  startLine: number;
  endLine: number;
  /** A hash of a function's parameter and result types as written, for structural matching. */
  shape: number;
}

/** The part of a file's facts that the graph needs, readable without unpacking the rest. */
export interface Outline {
  dialect: string;
  namespace: string;
  problem: string;
  symbols: OutlineSymbol[];
  /** Pairs of a lookup and a hash of all that other files can learn from it, sorted by lookup. See `surfaceOf`. */
  surface: Uint32Array;
  /** See `wordFilterOf`. */
  words: Uint32Array;
}

/** Whether a declaration has a row in the symbol table. */
export const isSymbol = (decl: Decl): boolean =>
  !has(decl, Flag.Hidden) ||
  decl.kind === 'module' ||
  decl.kind === 'extension' ||
  decl.kind === 'registration' ||
  decl.kind === 'table';

/** Facts do not depend on a file's path, so this stands for its Django app in a table's name. */
export const appMark = '{app}';

/** The app is the folder that holds the file, or its package of models or migrations. */
export function inApp(name: string, key: string): string {
  if (!name.startsWith(appMark)) return name;
  const folders = key.split('/').slice(0, -1);
  const end = folders.findLastIndex((folder) => folder === 'models' || folder === 'migrations');
  return folders.at(end > 0 ? end - 1 : -1) + name.slice(appMark.length);
}

export function withTablesNamed(outline: Outline, key: string): Outline {
  if (!outline.symbols.some(({ kind }) => kind === 'table')) return outline;
  return { ...outline, symbols: outline.symbols.map((symbol) => ({ ...symbol, name: inApp(symbol.name, key) })) };
}

/** Facts do not depend on a file's name, so a component gets its own later. `Dialog/index.vue` is `Dialog`. */
export function componentName(path: string): string {
  const [file, folder = ''] = path.split('/').reverse();
  const stem = file.replace(/(\.(client|server|global))?\.\w+$/, '');
  return stem === 'index' && /^[A-Z]/.test(folder) ? folder : stem || file;
}

export function withComponentNamed(outline: Outline, path: string): Outline {
  const component = outline.symbols.at(1);
  if (!component || !has(component, Flag.Component)) return outline;
  return { ...outline, symbols: outline.symbols.with(1, { ...component, name: componentName(path) }) };
}
