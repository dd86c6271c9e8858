import { childrenNamed, dottedName, enclosing, lastName, parametersOf } from '../../facts/facts';
import type { Decl, Expr, FileFacts } from '../../facts/facts';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp, joinKey } from '../kit/paths';
import { asObject, asStrings, parseJson } from './tsconfig';

// The aliases of bundlers and of Babel. A configuration is a program, so its paths are worked out from its facts.

interface Alias {
  /** With a final `$`, as in webpack, it matches only a whole specifier. The empty name is a folder of modules. */
  name: string;
  key: string;
}

const withEndings = (stems: string): string[] =>
  stems.split(' ').flatMap((stem) => ['js', 'ts', 'mjs', 'cjs', 'mts'].map((ending) => `${stem}.${ending}`));

/** These mark a project's root, even without a manifest. */
export const rootConfigNames = [
  '.babelrc',
  ...withEndings('vite.config webpack.config babel.config nuxt.config svelte.config'),
];
const configNames = [
  ...rootConfigNames,
  ...['.babelrc.json', '.babelrc.js', 'babel.config.json'],
  ...withEndings('vue.config next.config craco.config astro.config rollup.config rspack.config rsbuild.config'),
  ...withEndings('webpack.common webpack.base webpack.config.base config/webpack.config config/webpack.common'),
  ...['build/webpack.base.conf.js', 'webpack.mix.js'],
];
const maxDepth = 12;

/** Where the aliases that hold in a folder send a specifier, the best first. */
export function aliasedPaths(project: Project, folder: string, specifier: string): string[] {
  const aliases = project.cached(`aliases for ${folder}`, () =>
    foldersUp(folder).flatMap((above) => project.cached(`aliases in ${above}`, () => aliasesIn(project, above))),
  );
  return aliases.flatMap(({ name, key }) => {
    if (name.endsWith('$')) return specifier === name.slice(0, -1) ? key : [];
    const fits = name === '' || `${specifier}/`.startsWith(`${name}/`);
    return fits ? joinKey(key, specifier.slice(name.length)) : [];
  });
}

function aliasesIn(project: Project, root: string): Alias[] {
  const keys = configNames.map((name) => `${root}/${name}`).filter((key) => project.hasFile(key));
  const written = keys.flatMap((key) => {
    // Reading the text makes the result depend on every edit of the file.
    const text = project.readText(key);
    const facts = /(rc|\.json)$/.test(key) ? undefined : project.facts(key);
    return facts ? aliasesOf(facts, root) : aliasesOfBabel(text, root);
  });
  return [...written, ...(keys.some((key) => key.includes('/nuxt.config.')) ? aliasesOfNuxt(root) : [])]
    .map(({ name, key }) => ({ name: name.replace(/\/\*?$/, ''), key: key.replace(/\/\*$/, '') }))
    .sort((a, b) => b.name.length - a.name.length);
}

const aliasesOfNuxt = (root: string): Alias[] => [
  ...['~', '@'].flatMap((name) => [`${root}/app`, root].map((key) => ({ name, key }))),
  ...['~~', '@@'].map((name) => ({ name, key: root })),
  ...['shared', 'server'].map((name) => ({ name: `#${name}`, key: `${root}/${name}` })),
];

function aliasesOfBabel(text: string | undefined, root: string): Alias[] {
  return [parseJson(text).plugins].flat().flatMap((plugin) => {
    const [name, options] = [plugin].flat();
    const { alias, root: roots } = asObject(String(name).endsWith('module-resolver') ? options : undefined);
    return [...Object.entries(asObject(alias)), ['', roots] as const].flatMap(([name, paths]) =>
      asStrings(paths).map((path) => ({ name, key: joinKey(root, path) })),
    );
  });
}

function aliasesOf(facts: FileFacts, root: string): Alias[] {
  return [...entriesOf(facts)].flatMap(([name, value]) => keysOf(value, root).map((key) => ({ name, key })));
}

/** The one source file from which a package's configuration builds it. */
export function builtEntry(project: Project, root: string): string | undefined {
  const key = withEndings('tsdown.config tsup.config vite.config')
    .map((name) => `${root}/${name}`)
    .find((one) => project.hasFile(one));
  const facts = key && project.readText(key)?.includes('entry') ? project.facts(key) : undefined;
  const values =
    facts?.decls.flatMap(({ kind, name, values }) => (kind === 'field' && name === 'entry' ? values : [])) ?? [];
  const paths = values.flatMap((value) => (value.kind === 'literal' ? value.args : value));
  const keys = new Set(paths.flatMap((path) => keysOf(path, root)));
  return keys.size === 1 ? [...keys][0] : undefined;
}

function keysOf(expr: Expr | undefined, root: string): string[] {
  const path = pathOf(expr, new Map(), 0);
  if (!expr || path === undefined) return [];
  return [path.startsWith(here) ? joinKey(folderOf(expr.owner.file.path), path.slice(1)) : joinKey(root, path)];
}

function* entriesOf({ decls, exprs }: FileFacts): Iterable<[string, Expr | undefined]> {
  for (const decl of decls) {
    // What tests replace by a stand-in is still itself everywhere else.
    if (decl.kind !== 'field' || enclosing(decl, ({ name }) => name === 'test')) continue;
    const { name, parent, values } = decl;
    const isOfBabel = name === 'root' && parent?.expr?.parent?.args[0].name.endsWith('module-resolver');
    if (name === 'alias') yield* tableOf(values[0], 0);
    else if (isOfBabel || (name === 'modules' && parent?.parent?.name === 'resolve'))
      for (const folder of values[0]?.args ?? []) yield ['', folder];
  }
  for (const { kind, target, args } of exprs) {
    if (kind !== 'assign' && kind !== 'call') continue;
    if (target?.name === 'alias') yield* tableOf(args.at(0), 0);
    else if (kind === 'assign' && target?.target?.name === 'alias')
      yield [target.args.at(0)?.name ?? target.name, args[0]];
    else if (target?.name === 'set' && lastName(headOfChain(target)) === 'alias' && args.length === 2)
      yield [args[0].name, args[1]];
  }
}

/** `alias` in `alias.set(a, b).set`. */
function headOfChain(member: Expr): Expr | undefined {
  let head = member.target;
  for (let step = 0; head?.kind === 'call' && head.target?.name === 'set' && step < 50; step++)
    head = head.target.target;
  return head;
}

/** An object of names and paths, or a list of `{ find, replacement }`. */
function* tableOf(expr: Expr | undefined, depth: number): Iterable<[string, Expr | undefined]> {
  if (!expr || depth > 3) return;
  if (expr.kind === 'name') return yield* tableOf(declOf(expr)?.values[0], depth + 1);
  if (expr.decl?.kind === 'object') for (const { name, values } of expr.decl.children) yield [name, values.at(0)];
  for (const { decl } of expr.kind === 'literal' ? expr.args : []) {
    const [find, replacement] = ['find', 'replacement'].map(
      (name) => decl && childrenNamed(decl, name).at(0)?.values[0],
    );
    if (find?.kind === 'string') yield [find.name, replacement];
  }
}

const declOf = ({ decl, name, owner }: Expr): Decl | undefined =>
  decl ?? childrenNamed(owner.file.decls[0], name).at(0);

/** Starts a path that is relative to the configuration's own folder, and not to the project's root. */
const here = '\0';

function pathOf(expr: Expr | undefined, given: Map<Decl, Expr>, depth: number): string | undefined {
  if (!expr || depth > maxDepth) return undefined;
  const joined = (parts: readonly (Expr | undefined)[], joint: string): string | undefined => {
    const texts: (string | undefined)[] = [];
    for (const part of parts.slice(0, 6)) if (!texts.includes(undefined)) texts.push(pathOf(part, given, depth + 2));
    return texts.includes(undefined) ? undefined : texts.join(joint);
  };
  const name = dottedName(expr);
  if (name === '__dirname' || name === 'import.meta.dirname') return here;
  if (name === '__filename' || name === 'import.meta.url') return `${here}/file`;
  if (expr.kind === 'string') return expr.name;
  if (expr.kind === 'template' || (expr.kind === 'operator' && expr.name === '+')) return joined(expr.args, '');
  if (expr.kind === 'member' && expr.name === 'pathname') return pathOf(expr.target, given, depth + 1);
  if (expr.kind === 'new' && lastName(expr.target) === 'URL') return joined(expr.args.toReversed(), '/../');
  const decl = expr.kind === 'name' ? declOf(expr) : expr.target?.kind === 'name' ? declOf(expr.target) : undefined;
  if (expr.kind === 'name') return decl && pathOf(given.get(decl) ?? decl.values[0], given, depth + 1);
  if (expr.kind !== 'call') return undefined;
  if (decl?.kind === 'function')
    return pathOf(decl.values[0], new Map(parametersOf(decl).map((one, i) => [one, expr.args[i]])), depth + 1);
  const callee = lastName(expr.target);
  if (callee === 'dirname') return joined(expr.args, '')?.concat('/..');
  return /^(resolve|join|fileURLToPath|normalize|normalizePath|cwd)$/.test(callee) ? joined(expr.args, '/') : undefined;
}
