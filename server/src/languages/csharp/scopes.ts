import { Flag, has, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { inOneRepo, nearest, repoOf } from '../kit/paths';
import { namesType } from '../kit/scope';
import { resolvedToDecls, type Resolution } from '../kit/types';
import { globalUsings } from './flags';
import { projectFile, projectOf, projectsUsedBy } from './projects';
import { importsFilesOf, isRazor, razorNamespacesOf } from './razor-scopes';

// What a file can see: the projects that its own refers to, and the namespaces that it uses.

/** What the SDKs bring in. Projects put their own extension methods into these namespaces for that very reason. */
const implicitUsings = [
  ...['', '.Collections.Generic', '.IO', '.Linq', '.Net.Http', '.Net.Http.Json', '.Threading', '.Threading.Tasks'].map(
    (name) => `System${name}`,
  ),
  ...['Builder', 'Hosting', 'Http', 'Routing'].map((name) => `Microsoft.AspNetCore.${name}`),
  ...['Configuration', 'DependencyInjection', 'Hosting', 'Logging'].map((name) => `Microsoft.Extensions.${name}`),
];

export function canUse(from: FileFacts, key: string, { project }: Evaluation): boolean {
  const [own, other] = [projectOf(from.path, project), projectOf(key, project)];
  if (!own || !other) return !own || inOneRepo(key, from.path);
  return projectsUsedBy(own, project).includes(other);
}

/** Projects often declare the same full name, each for itself. */
export function choosePackageMembers(
  candidates: readonly Decl[],
  from: FileFacts,
  evaluation: Evaluation,
): readonly Decl[] {
  const isVisible = (decl: Decl): boolean =>
    decl.file === from ||
    evaluation.isStandard(decl) ||
    (!has(decl, Flag.Private) && canUse(from, decl.file.path, evaluation));
  const visible = candidates.filter(isVisible);
  if (visible.length < 2) return visible;
  const projectKey = ({ file }: Decl): string => projectOf(file.path, evaluation.project) ?? repoOf(file.path);
  return nearest(visible, from.path, projectKey);
}

/** The `global using` directives of a file's project. */
function globalImports(evaluation: Evaluation, file: FileFacts): readonly Decl[] {
  const own = projectOf(file.path, evaluation.project);
  const holders = evaluation.extensionsNamed(evaluation.languageOf(file), globalUsings);
  const isOwn = ({ file: { path } }: Decl): boolean =>
    projectOf(path, evaluation.project) === own && inOneRepo(path, file.path);
  const razorImports = isRazor(file) ? importsFilesOf(file, evaluation.project).map(({ decls }) => decls[0]) : [];
  return [...holders.filter(isOwn), ...razorImports]
    .flatMap((holder) => evaluation.allMembers(holder))
    .filter(({ kind }) => kind === 'import');
}

const namespacesIn = (imports: readonly Decl[]): string[] =>
  imports.flatMap(({ name, values: [value] }) => (name === '*' && value.kind === 'module' ? value.name : []));

function globalNamespaces(evaluation: Evaluation, file: FileFacts): readonly string[] {
  const own = projectOf(file.path, evaluation.project);
  return [
    ...(isRazor(file) ? razorNamespacesOf(file, evaluation.project) : []),
    ...namespacesIn(evaluation.remember(globalImports, file, [])),
    ...(own ? [...projectFile(own, evaluation.project).usings, ...implicitUsings] : []),
  ];
}

export function namespaceOf(decl: Decl): string {
  const names: string[] = [];
  for (let holder = decl.parent; holder; holder = holder.parent)
    if (holder.kind === 'namespace') names.unshift(holder.name);
  return [decl.file.namespace, ...names].filter(Boolean).join('.');
}

/** Whether the extension methods of a static class can be called in a declaration. */
export function isInScope(holder: Decl, from: Decl, evaluation: Evaluation, theirs = namespaceOf(holder)): boolean {
  const own = namespaceOf(from) || from.file.namespace;
  if (theirs === '' || `${own}.`.startsWith(`${theirs}.`)) return true;
  const imports = [...evaluation.remember(globalImports, from.file, [])];
  for (let outer: Decl | undefined = from; outer; outer = outer.parent)
    imports.push(...evaluation.ownMembers(outer, '*'));
  const used = [...namespacesIn(imports), ...evaluation.remember(globalNamespaces, from.file, [])];
  // A directive inside a namespace may be relative to it.
  const isUsed = (name: string): boolean =>
    name === theirs || (theirs.endsWith(`.${name}`) && `${own}.`.startsWith(theirs.slice(0, -name.length)));
  return (
    used.some(isUsed) ||
    imports.some(({ name, values }) => name === '*' && values[0].kind !== 'module' && values[0].name === holder.name)
  );
}

export function throughGlobalUsings(name: string, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const { file } = site.owner;
  const language = evaluation.languageOf(file);
  const members = evaluation
    .remember(globalNamespaces, file, [])
    .flatMap((used) => evaluation.packageMembers(language, used, name));
  const chosen = choosePackageMembers([...new Set(members)], file, evaluation);
  if (chosen.length > 0) return resolvedToDecls(chosen);
  for (const {
    name: alias,
    values: [value],
  } of evaluation.remember(globalImports, file, [])) {
    if (value.kind === 'module' || value.owner === site.owner) continue;
    if (alias === name) return evaluation.resolve(value);
    const member =
      alias === '*' ? evaluation.memberOf(evaluation.typeOf(value), name, namesType(site) ? 'type' : 'any') : undefined;
    if (member && member.members.length > 0) return member;
  }
  return undefined;
}
