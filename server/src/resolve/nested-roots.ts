import { isInside } from '../languages/kit/paths';
import { checkoutsOf, pathWithin, type NamedRoot } from '../workspace/repositories';

/** A root inside another one keeps its own files, under its own name. Imports still reach them through the outer one. */
export class NestedRoots {
  /** Each inner root's name, and its folder as a key of the outermost root. The deepest come first. */
  private readonly nested: { name: string; folder: string }[];

  constructor(readonly repositories: readonly NamedRoot[]) {
    const byDepth = checkoutsOf(repositories).sort((a, b) => b.root.length - a.root.length);
    this.nested = byDepth.flatMap(({ name, root }) => {
      const outer = byDepth.findLast((other) => pathWithin(other.root, root));
      return outer ? [{ name, folder: `${outer.name}/${pathWithin(outer.root, root)}` }] : [];
    });
  }

  /** The key under which a file or folder is listed. */
  listedKey(key: string): string {
    if (this.nested.length === 0) return key;
    const outer = this.outerKey(key);
    const inner = this.nested.find(({ folder }) => isInside(outer, folder));
    return inner ? inner.name + outer.slice(inner.folder.length) : key;
  }

  /** The key that it would have if only the outermost root were open. */
  outerKey(key: string): string {
    const inner = this.nested.find(({ name }) => isInside(key, name));
    return inner ? inner.folder + key.slice(inner.name.length) : key;
  }
}
