/** Between Python's dotted module names and files, including those that do not exist yet. */
import { folderOf, foldersUp, isInside, repoOf, sharedDepth } from '../../languages/kit/paths';
import type { Drafts } from '../drafts';

const withoutEnding = (key: string): string => key.replace(/(?:\/__init__)?\.pyi?$/, '');

export class ModuleNames {
  /** The folders from which absolute imports were seen to start. */
  private readonly roots = new Set<string>();
  private readonly promised = new Map<string, string>();

  constructor(private readonly drafts: Drafts) {}

  /** A file, or a folder for a package without `__init__.py`. */
  at(path: string): string | undefined {
    const { drafts } = this;
    const file = [`${path}/__init__.py`, `${path}.py`].find((key) => drafts.has(key));
    return file ?? (drafts.codebase.program.tree.hasFolder(path) ? path : undefined);
  }

  moduleOf(specifier: string, from: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const steps = specifier.slice(dots).replaceAll('.', '/');
    if (dots > 0) return this.at([foldersUp(folderOf(from))[dots - 1], steps].filter(Boolean).join('/'));
    const promised = this.promised.get(specifier);
    const found = promised ? undefined : this.drafts.resolve(specifier, from);
    const resolved = promised ?? (found?.is === 'static' ? found.decl.file.path : undefined);
    const key =
      resolved !== undefined && this.drafts.has(resolved)
        ? this.at(withoutEnding(resolved))
        : found?.is === 'package'
          ? this.folderNamed(steps, from)
          : undefined;
    if (key && withoutEnding(key).endsWith(`/${steps}`)) this.roots.add(withoutEnding(key).slice(0, -steps.length - 1));
    return key;
  }

  submodule(module: string, name: string): string | undefined {
    const isPackage = module.endsWith('/__init__.py') || !/\.pyi?$/.test(module);
    return isPackage && module.includes('/') ? this.at(`${withoutEnding(module)}/${name}`) : undefined;
  }

  /** The packages above a module, outermost first, then the module. */
  chainOf(module: string): string[] {
    const root = this.rootOf(module);
    const folders = foldersUp(folderOf(withoutEnding(module))).filter((folder) => folder.length > root.length);
    return [...folders.reverse().map((folder) => this.at(folder) ?? folder), module];
  }

  absolute(module: string): string {
    const name = withoutEnding(module)
      .slice(this.rootOf(module).length + 1)
      .replaceAll('/', '.');
    if (!this.drafts.codebase.files.has(module)) this.promised.set(name, module);
    return name;
  }

  /** Undefined if the two are not in one package. */
  relative(module: string, from: string): string | undefined {
    const [target, folder] = [withoutEnding(module), folderOf(from)];
    const shared = sharedDepth(target, folder);
    if (shared <= this.rootOf(module).split('/').length) return undefined;
    return '.'.repeat(folder.split('/').length - shared + 1) + target.split('/').slice(shared).join('.');
  }

  private rootOf(module: string): string {
    const folders = foldersUp(folderOf(withoutEnding(module)));
    const isPackage = (folder: string): boolean => this.drafts.has(`${folder}/__init__.py`);
    const outermost = folders.findLast(isPackage);
    const seen = [...this.roots]
      .filter((root) => isInside(module, root) && !isPackage(root))
      .sort((a, b) => b.length - a.length);
    return (
      seen.at(0) ??
      (outermost ? folderOf(outermost) : (folders.find((folder) => folder.endsWith('/src')) ?? repoOf(module)))
    );
  }

  private folderNamed(steps: string, from: string): string | undefined {
    const roots = [
      ...this.roots,
      ...foldersUp(folderOf(from)),
      ...this.drafts.codebase.repositories.flatMap(({ name }) => [name, `${name}/src`]),
    ];
    return roots.map((root) => this.at(`${root}/${steps}`)).find((found) => found !== undefined);
  }
}
