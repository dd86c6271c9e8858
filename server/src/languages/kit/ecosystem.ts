import type { Decl, FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from './evaluation';
import type { Type } from './types';

/** What any manifest says, whatever its format. */
export interface Manifest {
  /** Either may be empty. */
  name: string;
  version: string;
  /** The names of the packages that it asks for. */
  dependencies: string[];
}

/** A package manager's conventions. Languages may share one, as Java and Kotlin do. */
export interface Ecosystem {
  /** As in a package URL, such as `npm`. */
  name: string;
  /** The base names, or `*.ext`, of the files that make their folder a package. */
  manifests: string[];
  readManifest?(key: string, project: Project): Manifest | undefined;
  libraries?: LibraryLayout;
}

/** Where a package manager installs dependencies. A language's `resolveModule` looks there if it is given `Project.installed`. */
export interface LibraryLayout {
  /** Whether any are installed for the code in a folder. Where none are, nothing is resolved a second time. */
  areInstalledFor(folder: string, project: LibraryProject): boolean;
  /** The installed package that holds a file. */
  libraryOf(key: string, project: LibraryProject): Library;
  /** Whether a declaration stands for a module, and so is no part of its members' names. */
  declaresModule?(decl: Decl): boolean;
  /** What a module's name in a user's query would mean in a file, where that is not what `resolveModule` gives. */
  importedAs?(module: string, from: FileFacts, evaluation: Evaluation): Type | undefined;
  /** Where code names members through a package and not a file: the files that may declare this one. */
  filesDeclaring?(packageName: string, name: string, project: LibraryProject): readonly string[];
}

export interface Library {
  name: string;
  version: string;
  folder: string;
  /** What code imports to reach the file, as far as its path tells. */
  module: string;
}

/** The folders of package managers. Their keys are like any others, and every lookup is recorded. */
export interface InstalledFolders {
  /** Whether a package without declarations is read from its code, which is worth it only to answer a question about it. */
  readonly readsUntyped: boolean;
  /** Whether a file or folder is part of an installed package. */
  holds(key: string): boolean;
  /** The folder and all above it, also beyond the repository. */
  foldersUp(folder: string): string[];
  /** The folders directly in an installed one. */
  foldersIn(folder: string): readonly string[];
  /** Where a folder really is, if it exists and is installed. pnpm links each package. */
  follow(folder: string): string | undefined;
  /** The `site-packages` of the virtual environments directly in a folder. */
  environmentsIn(folder: string): readonly string[];
  /** The folder in which Go or Cargo keeps downloaded packages for all of the user's projects. */
  sharedFolder(manager: 'go' | 'cargo'): string;
}

export type LibraryProject = Project & { readonly installed: InstalledFolders };

export const seesLibraries = (project: Project): project is LibraryProject => project.installed !== undefined;
