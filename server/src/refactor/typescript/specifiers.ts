/** How one file names another in an import: in its own style, and across packages. */
import path from 'node:path';
import { folderOf, inOneRepo, isInside, joinKey, repoOf } from '../../languages/kit/paths';
import { packagesAround, type Package } from '../../languages/typescript/packages';
import type { Drafts } from '../drafts';

/** An import that works, as an example of style. */
export interface Example {
  specifier: string;
  module?: string;
  from: string;
}

export interface Route {
  specifier: string;
  /** The entry of another package, which must pass the name on. */
  through?: string;
}

const sourceEnding = /(?:\.d)?\.[cm]?[jt]sx?$/;
export const isRelative = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier);
export const isScript = (key: string): boolean => /\.[cm]?[jt]sx?$/.test(key);
export const isTypeScript = (key: string): boolean => /\.[cm]?tsx?$/.test(key);

export function relativePath(from: string, to: string): string {
  const relative = path.posix.relative(`/${folderOf(from)}`, `/${to}`) || '.';
  return isRelative(relative) ? relative : `./${relative}`;
}

export class Specifiers {
  /** Specifiers written for files that do not exist yet. */
  private readonly promised = new Map<string, string>();

  constructor(private readonly drafts: Drafts) {}

  moduleOf(specifier: string, from: string): string | undefined {
    const promised = this.promised.get(`${from} ${specifier}`);
    const found = promised ? undefined : this.drafts.resolve(specifier, from);
    const key = promised ?? (found?.is === 'static' ? found.decl.file.path : undefined);
    return key !== undefined && this.drafts.has(key) ? key : undefined;
  }

  packageOf(key: string): Package {
    const around = packagesAround(this.drafts.codebase.program.evaluator().project, folderOf(key));
    return (
      around.find(({ manifest }) => typeof manifest.name === 'string') ??
      around.at(-1) ?? { folder: repoOf(key), manifest: {} }
    );
  }

  /** The best example comes first. */
  route(from: string, target: string, examples: Example[]): Route | undefined {
    const known = examples.filter((one): one is Required<Example> => one.module !== undefined);
    const [home, away] = [this.packageOf(from), this.packageOf(target)];
    const own = known.filter((one) => this.packageOf(one.from).folder === home.folder);
    const isNew = !this.drafts.codebase.files.has(target);
    const promise = (specifier: string): Route => {
      if (isNew) this.promised.set(`${from} ${specifier}`, target);
      return { specifier };
    };
    const resolves = (specifier: string): boolean => !isNew && this.moduleOf(specifier, from) === target;
    const similar = own.filter(({ module }) => this.packageOf(module).folder === away.folder);
    const style =
      similar.find(({ module }) => folderOf(module) === folderOf(target) && similar[0].from !== from) ?? similar.at(0);
    if (style && !isRelative(style.specifier)) {
      const aliased = [style, ...similar].flatMap((one) =>
        isRelative(one.specifier) ? [] : (aliasLike(one, target) ?? []),
      );
      const working = aliased.find(
        (specifier) => resolves(specifier) || (isNew && (home.folder === away.folder || !away.manifest.exports)),
      );
      if (working) return promise(working);
    }
    if (home.folder === away.folder || similar.some(({ specifier }) => isRelative(specifier))) {
      const relative = known.find(({ specifier }) => isRelative(specifier));
      const needsEnding = home.manifest.type === 'module' || /\.m[jt]s$/.test(from);
      const specifier = spelled(
        relativePath(from, target),
        relative ? endingOf(relative.specifier) : needsEnding ? 'js' : undefined,
      );
      // Another file of the same stem may come first.
      return promise(isNew || resolves(specifier) ? specifier : spelled(relativePath(from, target), 'js'));
    }
    const { name } = away.manifest;
    const entry = typeof name === 'string' ? this.moduleOf(name, from) : undefined;
    return entry && isInside(entry, away.folder)
      ? { specifier: name as string, through: entry === target ? undefined : entry }
      : undefined;
  }

  /** A specifier of something outside the graph, such as a library or a stylesheet, as another file must write it. */
  rebased(specifier: string, from: string, to: string): string | undefined {
    if (!isRelative(specifier)) return specifier;
    return inOneRepo(from, to) ? relativePath(to, joinKey(folderOf(from), specifier)) : undefined;
  }

  /** Whether the file's package lists the package that a specifier names, or has no need to. */
  isDependency(specifier: string, from: string): boolean {
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '';
    const around = packagesAround(this.drafts.codebase.program.evaluator().project, folderOf(from));
    return around.some(({ manifest }) => JSON.stringify(manifest).includes(JSON.stringify(name)));
  }
}

const endingOf = (specifier: string): 'js' | 'ts' | undefined =>
  /\.[cm]?jsx?$/.test(specifier) ? 'js' : sourceEnding.test(specifier) ? 'ts' : undefined;

function spelled(file: string, ending: 'js' | 'ts' | undefined): string {
  if (ending === 'ts' || !sourceEnding.test(file)) return file;
  if (ending === 'js' || /\.[cm][jt]s$/.test(file)) return file.replace(/(?:\.d)?\.([cm]?)tsx?$/, '.$1js');
  return file.replace(sourceEnding, '').replace(/\/index$/, '');
}

/** If `@/a/b` is `src/a/b.ts`, then `src/c.ts` is `@/c`. */
function aliasLike({ specifier, module }: Required<Example>, target: string): string[] | undefined {
  const [written, actual] = [specifier, module].map((text) =>
    text
      .replace(sourceEnding, '')
      .replace(/\/index$/, '')
      .split('/'),
  );
  const candidates: string[] = [];
  const shortest = /^@[^/]/.test(specifier) && written.length > 2 ? 2 : 1;
  while (written.length > shortest && written.at(-1) === actual.at(-1)) {
    written.pop();
    actual.pop();
    const folder = actual.join('/');
    if (isInside(target, folder))
      candidates.push(spelled(written.join('/') + target.slice(folder.length), endingOf(specifier)));
  }
  return candidates;
}
