import { isBuiltin } from 'node:module';
import { familyOfDialect } from '../languages';
import type { Directory } from '../packs/directory';
import { modulesProvidedBy, prefixesOf, spelled } from '../packs/modules';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { checkoutsOf } from '../workspace/repositories';

interface Provider {
  repo: string;
  families: readonly string[];
}

/** Which repository a module belongs to, from the catalogues alone. */
export class Providers {
  /** The modules that were asked for and that several repositories provide. */
  readonly ambiguous = new Set<string>();
  private readonly byModule = new Map<string, Provider[]>();

  constructor(codebase: Codebase, directory: Directory) {
    const packs = [...directory.packs.values()].filter(({ isNewest }) => isNewest);
    const checkouts = checkoutsOf(codebase.repositories).map(({ name }) => {
      const files = codebase.graph.files().filter(({ repo, symbols }) => repo === name && symbols.length > 0);
      const families = [...new Set(files.map(({ language }) => language))].map(familyOfDialect);
      return { repo: name, families, provides: modulesProvidedBy(codebase, name) };
    });
    for (const provider of [...packs, ...checkouts])
      for (const module of provider.provides) cached(this.byModule, module, () => []).push(provider);
  }

  /** Undefined if the user has the module itself, or if it is not clear whose it is. */
  of(module: string, user: Provider): string | undefined {
    // A package may bear the name of one of Node's own modules, which wins.
    if (user.families.includes('typescript') && isBuiltin(module)) return undefined;
    const longest = prefixesOf(module).find((prefix) => this.byModule.has(prefix)) ?? '';
    const fitting = (this.byModule.get(longest) ?? [])
      .filter(({ families }) => families.some((family) => user.families.includes(family)))
      .map(({ repo }) => repo);
    if (fitting.includes(user.repo)) return undefined;
    // A package's typings and its forks provide its module too.
    const provider = fitting.length === 1 ? fitting[0] : fitting.find((repo) => spelled(repo) === longest);
    if (provider === undefined && fitting.length > 0) this.ambiguous.add(longest);
    return provider;
  }
}
