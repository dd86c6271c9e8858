import { addExpr } from '../../facts/create';
import { childrenNamed, Flag, has, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { folderOf, inOneRepo, nearestFile, sharedDepth } from '../../languages/kit/paths';
import { alternativesOf, instance, type Instance, type Type } from '../../languages/kit/types';
import { constantText, declNamedBy, propertyOf } from './constants';
import { lambdaIn } from './handlers';
import { inEffect, register } from './registrations';

// What a container has bound to its tokens.

export interface Binding {
  token: Expr;
  /** `alias`: the value is another token. */
  to: 'class' | 'alias' | 'factory' | 'value';
  value: Decl | Expr;
  /** It takes the place of the token's other bindings. */
  replaces?: boolean;
  /** Only an injection with this name gets it. */
  qualifier?: Expr;
}

/** A request for what is bound to a token. */
export interface Injection {
  token: Expr;
  qualifier?: Expr;
  /** It gets a list of all that is bound. */
  isList?: boolean;
}

const maxAliases = 4;

const uses: Record<string, Binding['to']> = {
  useClass: 'class',
  useExisting: 'alias',
  useToken: 'alias',
  useFactory: 'factory',
  useValue: 'value',
};

/** The binding that an object such as `{ useClass: Impl }` gives a token. */
export function bindingIn(object: Decl | undefined, token: Expr | undefined): Binding | undefined {
  const use = object?.kind === 'object' ? object.children.find(({ name }) => Object.hasOwn(uses, name)) : undefined;
  const value = use?.kind === 'field' ? use.values.at(0) : use;
  return token && use && value && { token, to: uses[use.name], value };
}

/** The objects such as `{ provide: Token, useClass: Impl }`, wherever they stand. */
export const providerObjects = ({ decls }: FileFacts, key: string): Binding[] =>
  decls.flatMap((field) => (field.name === key && bindingIn(field.parent, propertyOf(field.parent?.expr, key))) || []);

/** Looks through `forwardRef(() => Token)` and its like. */
const unwrapped = (token: Expr): Expr =>
  token.kind === 'apply' || token.kind === 'cast'
    ? (token.target ?? token)
    : (lambdaIn(token.args.at(0))?.values.at(0) ?? token);

/** The token's text, or the name that it was declared with. */
function keyOf(token: Expr): string {
  if (token.kind === 'string') return token.name;
  if (token.kind === 'call') return `Symbol.for(${token.args.at(0)?.name})`;
  const declared = token.kind === 'name' ? childrenNamed(token.owner.file.decls[0], token.name).at(0) : undefined;
  const imported = declared?.kind === 'import' ? lastName(declared.values[0]) : '';
  return imported && imported !== 'default' ? imported : token.name;
}

export function declareBinding(registry: string, { token, to, value, replaces, qualifier }: Binding): void {
  const named = unwrapped(token);
  const subject = addExpr(token.owner, 'tuple', replaces ? `replacing ${to}` : to, token.line, token.at);
  subject.args = qualifier ? [named, qualifier] : [named];
  register(
    registry,
    keyOf(named),
    'owner' in value && to !== 'factory' && to !== 'value' ? unwrapped(value) : value,
    subject,
  );
}

/** A registered binding. `how` is named after its kind, and holds its token and qualifier. */
interface Bound {
  how: Expr;
  value: Expr;
}

const replaces = ({ how }: Bound): boolean => how.name.startsWith('replacing');

/**
 * A repository may hold several programs, such as a front end and a back end, that each bind a token. The nearest
 * binding is taken, by shared folders and then by the names of folders. One that replaces others always counts.
 */
function likeliest(all: Bound[], user: FileFacts, ev: Evaluation): Bound[] {
  if (all.length < 2) return all;
  const folders = new Set(folderOf(user.path).split('/'));
  const isReplaced = all.some(replaces);
  const ranked = all.map((bound) => {
    const { path } = bound.how.owner.file;
    const namesakes = folderOf(path)
      .split('/')
      .filter((name) => folders.has(name));
    const manifest = isReplaced ? nearestFile(ev.project, folderOf(path), ['package.json']) : undefined;
    return { bound, manifest, nearness: sharedDepth(path, user.path) + namesakes.length / (folders.size + 1) };
  });
  const replacing = ranked.filter(({ bound }) => replaces(bound));
  const plain = ranked.filter(({ bound }) => !replaces(bound));
  const best = plain.reduce((most, { nearness }) => Math.max(most, nearness), 0);
  // Another package may be left out of a program, so what it replaces can still be in force.
  const standing = plain.filter(
    ({ manifest, nearness }) =>
      nearness === best && !replacing.some((one) => one.manifest === manifest && one.nearness >= best),
  );
  return [...standing, ...replacing].map(({ bound }) => bound);
}

/** The workspace's classes and objects that an injection may get. */
export function boundTypes(
  registry: string,
  { token, qualifier, isList }: Injection,
  user: FileFacts,
  ev: Evaluation,
  depth = 0,
): Instance[] {
  token = unwrapped(token);
  const decl = declNamedBy(token, ev);
  const text = decl?.kind === 'class' ? undefined : constantText(token, ev);
  const isMeant = (other: Expr): boolean =>
    (decl !== undefined && ev.resolve(other)?.members.some((one) => one.decl === decl)) ||
    (text !== undefined && constantText(other, ev) === text && inOneRepo(other.owner.file.path, user.path));
  const all = [...new Set([decl?.name, keyOf(token), text])]
    .flatMap((key) => (key ? inEffect(registry, key, user, ev) : []))
    .flatMap((one) => (one.subject ? { how: one.subject, value: one.value } : []))
    .filter(
      ({ how: { args } }) =>
        isMeant(args[0]) && (args.length < 2 || constantText(args[1], ev) === constantText(qualifier, ev)),
    );
  const kept = isList ? all : likeliest(all, user, ev);
  const types = kept.flatMap(({ how, value }): readonly Type[] => {
    if (how.name.endsWith('alias'))
      return depth < maxAliases && declNamedBy(value, ev) !== (decl ?? null)
        ? boundTypes(registry, { token: value }, user, ev, depth + 1)
        : [];
    const type = ev.typeOf(value);
    if (how.name.endsWith('factory'))
      return alternativesOf(ev.awaited(ev.resultOf(type), ev.languageOf(value.owner.file)));
    return alternativesOf(how.name.endsWith('class') ? ev.asInstance(type) : type);
  });
  // A class is its own token, unless it is bound to something else.
  const isOwnToken = decl?.kind === 'class' && !has(decl, Flag.Abstract) && all.every(replaces);
  const found = [...(isOwnToken ? [instance(decl)] : []), ...types].filter(
    (type): type is Instance => type.is === 'instance' && type.decl.file.origin === 'workspace',
  );
  return [...new Map(found.map((type) => [type.decl, type])).values()];
}
