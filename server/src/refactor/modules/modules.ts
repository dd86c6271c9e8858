/** What TypeScript and Python have in common: each file is a module that imports names from others. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft, Drafts } from '../drafts';
import type { Edit } from '../plan';
import type { Reference, Span } from '../syntax';
import type { Place } from './reassignment';

export interface Import {
  /** `opaque` loads a module in a way that is not followed, such as `import()`; `effect` binds nothing. */
  kind: 'named' | 'module' | 'star' | 'opaque' | 'effect';
  /** The name that it binds. Python's `import a.b` binds `a.b`, and a re-export binds none. */
  local?: string;
  /** The name in the other module. */
  imported?: string;
  /** The name under which this file passes it on. */
  exported?: string;
  specifier: string;
  /** The key of the file, if it is in the workspace. */
  module?: string;
  typeOnly: boolean;
  node: SyntaxNode;
  statement: SyntaxNode;
  /** The function that it is in. */
  scope?: SyntaxNode;
}

/** An import to be written. */
export interface Wanted extends Pick<Import, 'kind' | 'local' | 'imported' | 'exported' | 'module' | 'typeOnly'> {
  /** The import whose style to follow, and the key of the file that has it. */
  like?: Import & { from: string };
}

/** A module, or a name that it declares. A module outside the workspace goes by its specifier. */
export interface Meaning {
  module: string;
  name?: string;
}

export interface Declaration {
  /** The top-level statements that declare the name. */
  statements: SyntaxNode[];
  isTypeOnly: boolean;
  /** A variable that is assigned again, or may be. */
  isMutable: boolean;
  /** Not a function, class or type. */
  isValue: boolean;
}

/** One language's way with modules. */
export interface ModuleSyntax {
  readonly drafts: Drafts;
  /** Blank lines between declarations. */
  readonly gap: number;
  /** Imports run where they stand, and a missing name fails at once; otherwise they all run first. */
  importsInOrder(draft: Draft): boolean;
  references(draft: Draft): Reference[];
  localAt(at: SyntaxNode, name: string): Span | undefined;
  declarations(draft: Draft): Map<string, Declaration>;
  imports(draft: Draft): Import[];
  /** By exported name: the file's own name for it. */
  exports(draft: Draft): Map<string, string>;
  /** Whether a star import brings this name. */
  starBrings(draft: Draft, name: string): boolean;
  /** The access `node.name` around a node. */
  memberAround(node: SyntaxNode): { node: SyntaxNode; name: string } | undefined;
  /** The module that a package holds under a name. */
  submodule?(module: string, name: string): string | undefined;
  /** The modules that loading this import runs, in order. */
  loads(entry: Pick<Import, 'module' | 'imported'>): string[];
  /** The text that stands for a reference under a new spelling, where a shorthand needs more than the name. */
  respell(node: SyntaxNode, text: string): string;
  /** Whether this reference only offers the name to other files. */
  isExport(reference: Reference): boolean;
  /** Whether an import that this file no longer uses must stay. */
  keepsImport(draft: Draft, entry: Import): boolean;

  /** What to import a name as where it is taken. */
  aliasFor(name: string, moduleName: string): string;
  /** The name to import a module under, in the style of another import of a module. */
  moduleLocal(draft: Draft, module: string, like: Import): string;
  /** Whether `draft` has a way to name the module that `like` did not name. */
  canRedirect(draft: Draft, module: string, like: Import): boolean;
  importText(draft: Draft, wanted: Wanted): string;
  addImport(draft: Draft, wanted: Wanted): void;
  removeImport(draft: Draft, entry: Import): void;
  /** Points a named import at another module, where it stands if that is possible. */
  redirect(draft: Draft, entry: Import, wanted: Wanted): void;
  addExport(draft: Draft, name: string): void;
  /** Removes what offers the name, other than its declaration. */
  removeExports(draft: Draft, name: string): void;
  /** Keeps a name that has moved away on offer under its old exported names. */
  reExport(draft: Draft, exported: string[], wanted: Wanted): void;

  /** Refuses what this language cannot move, and returns the statements to be moved. */
  movable(origin: Draft, name: string, destination: Draft): SyntaxNode[];
  /** What else must change in moved code, such as relative paths. */
  rehome(origin: Draft, spans: Span[], destination: Draft, isExported: boolean): Edit[];
  /** The statement that new declarations must stay above. */
  epilogue(draft: Draft): SyntaxNode | undefined;
  /** Why code outside the workspace may import the name from this file. */
  publicUse(draft: Draft, name: string): string | undefined;
  /** Why code that cannot be seen may reach the name in this file. Refuses if such a use would break. */
  hiddenUse(origin: Draft, name: string): string | undefined;
  /** The offsets at which any text may import the module, or name this name of it. */
  mentionsOf(module: string, name: string, key: string, text: string): number[];
  /** Where a string names something of a module in order to replace it. */
  patchedByString?(module: string, name: string): Place | undefined;
  /** Where a test replaces the whole module. */
  mockOf?(module: string): Place | undefined;
  /** The offset from which an importer gets a name's value, if that is later than its declaration. */
  exportedAt?(draft: Draft, name: string): number | undefined;
  /** Called before and after the edits to a file that gets or loses a declaration. */
  prepare(origin: Draft, spans: Span[], destination: Draft): void;
  finish(destination: Draft, name: string, isExported: boolean): void;
  /** Mends what removing code may have left wrong. */
  tidy?(draft: Draft): void;
  /** Breaks a cycle by moving new imports into the functions that use them. False if there were none to move. */
  deferImports?(before: ModuleSyntax, origin: Draft, destination: Draft): boolean;
}

export const rootOf = (local: string): string => local.split('.', 1)[0];
export const sameMeaning = (a: Meaning | undefined, b: Meaning | undefined): boolean =>
  a !== undefined && a.module === b?.module && a.name === b.name;
export const likeOf = (draft: Draft, entry: Import): Wanted['like'] => ({ ...entry, from: draft.key });

/** A module's own name: its folder's, for an index file. */
export function stemOf(key: string): string {
  const steps = key.replace(/(?:\.d)?\.\w+$/, '').split('/');
  return steps.findLast((step) => step !== 'index' && step !== '__init__') ?? key;
}
