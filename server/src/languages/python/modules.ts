import type { FileFacts } from '../../facts/facts';
import { seesLibraries, type LibraryProject } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp, inOneRepo, isInside, joinKey, nearest, repoOf } from '../kit/paths';
import { external, staticOf, unknown, type Type } from '../kit/types';
import { byVersion } from '../kit/versions';
import { distributionsOf, meets, normalise, type Distribution } from './distributions';
import { installedStems } from './installed';

/** A module's path without its extension; none for one outside the workspace. */
interface Location {
  stem?: string;
  caveat?: { about: string; text: string };
}

/** The prelude's `global` holds the types of these. */
const typeModules = new Set(['builtins', 'typing', 'typing_extensions', 'collections', 'collections.abc']);
/** Standard modules whose names projects also like to use. Only a script's own folder can hide them. */
const standardModules = new Set(
  `abc argparse array ast asyncio base64 builtins calendar cmd code codecs collections concurrent configparser contextlib copy csv
  dataclasses datetime decimal email enum functools gettext glob gzip hashlib html http importlib inspect io itertools json keyword
  locale logging math multiprocessing numbers operator os pathlib pickle platform profile queue random re resource secrets select
  shutil signal site socket sqlite3 ssl stat statistics string struct subprocess sys tempfile threading time token tokenize trace
  traceback types typing unittest urllib uuid warnings xml`.split(/\s+/),
);
const endings = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];
/** Of a library only the declarations matter, and its stubs have the best. */
const stubsFirst = ['/__init__.pyi', '.pyi', '/__init__.py', '.py'];

const fileOf = (project: Project, stem: string): string | undefined =>
  (project.installed?.holds(stem) ? stubsFirst : endings)
    .map((ending) => stem + ending)
    .find((key) => project.hasFile(key));
const isPackage = (project: Project, folder: string): boolean => project.hasFile(`${folder}/__init__.py`);

/** A file's module, or a folder without `__init__.py` as a package named by its key. */
function moduleAt(project: Project, stem: string): Type | undefined {
  const key = project.cached(`python file ${stem}`, () => fileOf(project, stem));
  if (!key) return project.hasFolder(stem) ? { is: 'package', name: stem } : undefined;
  const facts = project.facts(key);
  return facts ? staticOf(facts.decls[0]) : unknown;
}

export const submodule = (project: Project, folder: string, name: string): Type | undefined =>
  moduleAt(project, `${folder}/${name}`);

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const folder = project.outerKey(folderOf(from.path));
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  if (dots > 0)
    return (
      moduleAt(project, joinKey(folder, '../'.repeat(dots - 1), specifier.slice(dots).replaceAll('.', '/'))) ?? unknown
    );
  const { stem, caveat } = project.cached(`python module ${folder} ${specifier}`, (): Location => {
    const own = folder.includes('/site-packages') ? {} : locate(project, folder, specifier);
    return own.stem === undefined && seesLibraries(project) ? locateInstalled(project, folder, specifier) : own;
  });
  if (caveat) project.note(from, caveat.about, caveat.text);
  if (stem !== undefined) return moduleAt(project, stem) ?? unknown;
  const prelude = project.prelude('python', typeModules.has(specifier) ? 'global' : specifier);
  if (prelude) return staticOf(prelude.decls[0]);
  const [top, ...rest] = specifier.split('.');
  return external(rest.length > 0 ? `${top}#${rest.join('.')}` : top, mayBeSample(project, folder, top));
}

/** Tests put sample packages on the search path as they run, so a package below them may be what an import means. */
function mayBeSample(project: Project, folder: string, name: string): boolean {
  if (!/\/tests?$/.test(folder) || standardModules.has(name)) return false;
  return project.cached(`python sample ${folder} ${name}`, () =>
    project
      .filesNamed('__init__.py')
      .some(
        (key) =>
          key.endsWith(`/${name}/__init__.py`) && isInside(key, folder) && !isPackage(project, folderOf(folderOf(key))),
      ),
  );
}

/** Whether a root holds the module. A folder without `__init__.py` counts only if it leads to Python files. */
function offers(project: Project, root: string, parts: string[]): boolean {
  if (fileOf(project, joinKey(root, parts[0]))) return true;
  const stem = joinKey(root, ...parts);
  if (fileOf(project, stem)) return true;
  return (
    project.hasFolder(stem) &&
    project
      .filesNamed('*.py')
      .some((key) => isInside(key, stem) && (folderOf(key) === stem || key.endsWith('/__init__.py')))
  );
}

/** The repository may itself be a package or a subpackage, whose dotted name is the end of its folder's path. */
function inRootPackage(project: Project, repo: string, parts: string[]): string | undefined {
  if (!isPackage(project, repo)) return undefined;
  const folders = project.rootOf(repo).split(/[\\/]/);
  const endsPath = (_: string, i: number): boolean =>
    folders.slice(-i - 1).join('.') === parts.slice(0, i + 1).join('.');
  // A worktree has its repository's name, in a folder of any name.
  const length = parts[0] === repo ? 1 : parts.findIndex(endsPath) + 1;
  const stem = joinKey(repo, ...parts.slice(length));
  return length > 0 && (fileOf(project, stem) !== undefined || project.hasFolder(stem)) ? stem : undefined;
}

function locate(project: Project, folder: string, specifier: string): Location {
  const parts = specifier.split('.');
  const isStandard = standardModules.has(parts[0]);
  const above = foldersUp(folder).filter((candidate) => !isPackage(project, candidate));
  if (isStandard)
    return above[0] === folder && project.hasFile(`${folder}/${parts[0]}.py`)
      ? { stem: joinKey(folder, ...parts) }
      : {};
  const distributions = distributionsOf(project);
  const around = distributions
    .filter((distribution) => isInside(folder, distribution.folder))
    .sort((a, b) => b.folder.length - a.folder.length);
  const ownRoots = [
    ...above.flatMap((root) => [root, `${root}/src`]),
    ...around.flatMap(({ roots }) => roots),
    repoOf(folder),
    `${repoOf(folder)}/lib`,
  ];
  const inRoot = inRootPackage(project, repoOf(folder), parts);
  if (inRoot !== undefined) return { stem: inRoot };
  const hasFile = (root: string): boolean => fileOf(project, joinKey(root, ...parts)) !== undefined;
  const own = ownRoots.find(hasFile);
  if (own !== undefined) return { stem: joinKey(own, ...parts) };
  const elsewhere = inOtherDistribution(project, folder, parts, distributions, around);
  const partial = elsewhere ? undefined : ownRoots.find((root) => offers(project, root, parts));
  return elsewhere ?? (partial === undefined ? {} : { stem: joinKey(partial, ...parts) });
}

function locateInstalled(project: LibraryProject, folder: string, specifier: string): Location {
  const parts = specifier.split('.');
  const stems =
    typeModules.has(specifier) || standardModules.has(parts[0]) ? [] : installedStems(project, folder, parts);
  return { stem: stems.find((stem) => fileOf(project, stem)) ?? stems.find((stem) => project.hasFolder(stem)) };
}

function inOtherDistribution(
  project: Project,
  folder: string,
  parts: string[],
  all: Distribution[],
  around: Distribution[],
): Location | undefined {
  const offered = all.flatMap((distribution) => {
    const root = around.includes(distribution)
      ? undefined
      : distribution.roots.find((candidate) => offers(project, candidate, parts));
    return root === undefined
      ? []
      : [{ distribution, root, asker: around.find(({ requires }) => requires.has(distribution.name)) }];
  });
  const wanted = ({ distribution, asker }: (typeof offered)[number]): string =>
    asker?.requires.get(distribution.name) ?? '';
  const declared = offered.filter(({ asker }) => asker);
  const fitting = declared.filter((offer) => meets(offer.distribution.version, wanted(offer)));
  // Without a declared dependency, only a distribution with the package's own name, or a neighbour, is meant.
  const likely = offered.filter(
    ({ distribution: { name, folder: place } }) =>
      name === normalise(parts[0]) || (name !== '' && inOneRepo(place, folder)),
  );
  const near = nearest(
    [fitting, declared, likely].find((list) => list.length > 0) ?? [],
    `${folder}/`,
    ({ root }) => `${root}/`,
  );
  const request = { ecosystem: 'pypi', folder, name: near.at(0)?.distribution.name ?? '' } as const;
  const candidates = byVersion(near, ({ distribution }) => distribution.version, project, request);
  const chosen = candidates.find(({ root }) => fileOf(project, joinKey(root, ...parts))) ?? candidates.at(0);
  if (!chosen || (declared.length === 0 && candidates.length > 1)) return undefined;
  const { name, version, folder: place } = chosen.distribution;
  const text = `${chosen.asker?.folder} asks for ${name} ${wanted(chosen)}, but the checkout in ${repoOf(place)} is ${version}.`;
  return {
    stem: joinKey(chosen.root, ...parts),
    caveat: meets(version, wanted(chosen)) ? undefined : { about: `${place}/`, text },
  };
}
