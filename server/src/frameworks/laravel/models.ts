import { classAround, isClassLike, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import {
  alternativesOf,
  collectionOf,
  external,
  instance,
  noEnv,
  resolution,
  resolvedToDecls,
  staticOf,
  unknown,
} from '../../languages/kit/types';
import type { Resolution, Type } from '../../languages/kit/types';
import { attach, attachedTo } from '../kit/attachments';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { classesOf, methodOf } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { hostsOf, memberOfHosts } from '../kit/mixins';
import { attributesOf, classNamed, itemsOf } from '../kit/php-classes';
import { callTaking, queries, rowAt, type QueryTable } from '../kit/queries';
import { register, registered } from '../kit/registrations';
import { camelCase, oneOf, pascalCase } from '../kit/spelling';

// Eloquent: queries, scopes, builders, relations and accessors.

const path = '#Illuminate.Database.Eloquent.Builder';
const returned = 'returned query';
const builders = 'model of builder';
const toOne = /^(belongsTo|hasOne|hasOneThrough|morphOne|morphTo)$/i;
const toMany = /^(hasMany|hasManyThrough|belongsToMany|morphMany|morphToMany|morphedByMany)$/i;
const isRelation = (name: string): boolean => toOne.test(name) || toMany.test(name);
const isQueryType = (type: Expr): boolean =>
  isRelation(lastName(type)) || /^Relation$|(Builder|Collection|Paginator)$/.test(lastName(type));
const queryOf = (model: Decl | undefined): Type | undefined => model && collectionOf(instance(model), external(path));

function testModel(ev: Evaluation, decl: Decl): boolean {
  const classes = decl.kind === 'trait' ? hostsOf(decl, ev) : [decl];
  const base =
    /^#(Illuminate\.(Database\.Eloquent\.(Model|Relations\.\w*Pivot)|Foundation\.Auth\.User)|Eloquent|\w+\.\w+\.Eloquent\.Model)$/;
  return classes.length > 0 && classes.every((one) => derivesFrom(one, base, ev));
}

/** A trait that only models use counts as one. */
export const isModel = (decl: Decl, ev: Evaluation): boolean =>
  isClassLike(decl.kind) && ev.remember(testModel, decl, false);

/** The model that a class of the workspace is, or is the query builder of. */
function modelBehind(ev: Evaluation, decl: Decl): Decl | undefined {
  if (isModel(decl, ev)) return hostsOf(decl, ev).length === 1 ? hostsOf(decl, ev)[0] : decl;
  if (!derivesFrom(decl, /^#Illuminate\.Database\.Eloquent\.Builder$/, ev)) return undefined;
  const users = registered(builders, decl.name, ev).filter(
    ({ subject }) => subject && ev.resolve(subject)?.members.at(0)?.decl === decl,
  );
  return users.length === 1 ? users[0].value.decl : undefined;
}

/** The model of a row, a class, a query or a collection. */
function modelOf(type: Type, ev: Evaluation): Decl | undefined {
  const models = alternativesOf(type).flatMap((part) => {
    const one = ev.bound(part);
    if (one.is === 'instance' || one.is === 'static')
      return [ev.isStandard(one.decl) ? undefined : ev.remember(modelBehind, one.decl, undefined)];
    const held =
      one.is === 'external' && one.path.startsWith('#Illuminate.') ? [one.element ?? unknown, ...(one.args ?? [])] : [];
    return held.flatMap((row) => (row.is === 'instance' && isModel(row.decl, ev) ? row.decl : [])).slice(0, 1);
  });
  return models.every((model) => model === models[0]) ? models.at(0) : undefined;
}

function modelAt({ target, owner }: Expr, ev: Evaluation): Decl | undefined {
  const around = target?.kind === 'super' ? classAround(owner) : undefined;
  return target && target.kind !== 'module' ? modelOf(around ? instance(around) : ev.typeOf(target), ev) : undefined;
}

/** The models whose row, rather than whose class or query, a member may be used on. */
function recordsAt({ target }: Expr, ev: Evaluation): Decl[] {
  const types = (target ? alternativesOf(ev.typeOf(target)) : []).map((type) => ev.bound(type));
  return types.flatMap((type) => (type.is === 'instance' && isModel(type.decl, ev) && modelOf(type, ev)) || []);
}

export function recordAt(site: Expr, ev: Evaluation): Decl | undefined {
  const models = recordsAt(site, ev);
  return models.every((model) => model === models[0]) ? models.at(0) : undefined;
}

function builderNamedBy(model: Decl): Expr | undefined {
  const method = model.children.find(({ name }) => name === 'newEloquentBuilder');
  const made = method?.values.find(({ kind }) => kind === 'new')?.target;
  return attributesOf(model, 'UseEloquentBuilder').at(0)?.args.at(0) ?? made ?? method?.type;
}

const scopeName = (name: string): string => `scope${name.slice(0, 1).toUpperCase()}${name.slice(1)}`;
const accessorName = ({ name, use }: Expr): string => `${use === 'write' ? 'set' : 'get'}${pascalCase(name)}Attribute`;

function scopeOf(model: Decl, name: string, ev: Evaluation): Decl | undefined {
  const marked = methodOf(model, name, ev);
  return marked && attributesOf(marked, 'Scope').length > 0 ? marked : methodOf(model, scopeName(name), ev);
}

const isScope = (decl: Decl): boolean => /^scope[A-Z]/.test(decl.name) || attributesOf(decl, 'Scope').length > 0;

function addedTo(model: Decl, name: string, ev: Evaluation): Resolution | undefined {
  const scope = scopeOf(model, name, ev);
  if (scope) return resolvedToDecls([scope]);
  const written = ev
    .ancestry(instance(model))
    .flatMap((type) => (type.is === 'instance' ? attachedTo(type.decl, builders) : []));
  const found = ev.memberOf(ev.typeNamedBy(written.at(0)), name, 'call');
  return found?.members.length ? found : undefined;
}

export const table: QueryTable = {
  isModel,
  path,
  receiverOf(site, ev) {
    const model = site.use === 'call' ? modelAt(site, ev) : undefined;
    return model ? staticOf(model) : unknown;
  },
  one: oneOf(`find(Or(Fail|New)|Sole)? first(Or(Fail|New|Create)|Where)? sole last (force)?[cC]reate(Quietly)? make
    updateOrCreate createOrFirst new(Model)?Instance getModel getRelated pop shift`),
  many: oneOf(`(new|get)?[qQ]uery newModelQuery on all get cursor lazy(ById)? findMany createMany (or)?[wW]here\\w* with\\w*
    (or)?([hH]as|[dD]oesntHave) having\\w* order\\w+ reorder inRandomOrder latest oldest (add)?[sS]elect\\w* distinct limit take
    skip offset forPage (left|right|cross)?[jJ]oin\\w* when unless tap clone scopes onlyTrashed lockForUpdate sharedLock using as
    (simple|cursor)?[pP]aginate items getCollection load\\w* filter reject each sort\\w* unique values keyBy reverse shuffle slice`),
  givesRows: oneOf(
    'each each(ById)? map mapWithKeys flatMap filter reject first contains every sortBy(Desc)? keyBy groupBy sum',
  ),
  added: addedTo,
  keepsQuery: (member) => isScope(member) || /Builder$/.test(lastName(member.type)),
};

/** The kind of relation that a method returns, such as `hasMany`. */
function relationKindOf(method: Decl): string | undefined {
  if (isRelation(lastName(method.type))) return lastName(method.type);
  let kind: string | undefined;
  for (let call = attachedTo(method, returned).at(0); call?.kind === 'call'; call = call.target?.target) {
    const name = call.target?.name ?? '';
    if (isRelation(name)) return kind ?? name;
    if (/^(one|(latest|oldest)?[oO]fMany)$/.test(name)) kind = 'hasOne';
  }
  return undefined;
}

function relationOf(model: Decl | undefined, name: string, ev: Evaluation): Decl | undefined {
  const method = model && methodOf(model, name, ev);
  return method && relationKindOf(method) ? method : undefined;
}

/** The model of the query that a method returns, whatever library type it declares. */
function returnedModelOf(method: Decl | undefined, ev: Evaluation): Decl | undefined {
  const models = (method ? attachedTo(method, returned) : []).map((value) => modelOf(ev.typeOf(value), ev));
  return models.every((model) => model === models[0]) ? models.at(0) : undefined;
}

function propertyOf(model: Decl, site: Expr, ev: Evaluation): Resolution | undefined {
  const { name } = site;
  const old = methodOf(model, accessorName(site), ev);
  if (old) return resolution([{ decl: old, env: noEnv }], undefined, ev.returnTypeOf({ decl: old, env: noEnv }));
  const cast = methodOf(model, camelCase(name), ev);
  if (cast && lastName(cast.type) === 'Attribute') return resolution([{ decl: cast, env: noEnv }], undefined, unknown);
  const relation = relationOf(model, name, ev);
  if (!relation) return undefined;
  const related = returnedModelOf(relation, ev);
  const type = related && toOne.test(relationKindOf(relation) ?? '') ? instance(related) : queryOf(related);
  return resolution([{ decl: relation, env: noEnv }], instance(model), type ?? unknown);
}

const takesRelations =
  oneOf(`with withOnly without (with|load)(Count|Sum|Avg|Min|Max|Exists) load loadMissing relationLoaded
  (or)?([hH]as|[dD]oesntHave|[wW]here(Has|DoesntHave|Relation)) withWhereHas`);
const takesSeveral = /^(with|withOnly|without|load|loadMissing|withCount|loadCount)$/;

/** The relations along a path such as `owner.berths:id`, as far as they are known. */
function* relationsAlong(model: Decl | undefined, written: Expr, ev: Evaluation): Iterable<ProvidedEdge> {
  let at = written.at + 1;
  for (const name of written.name.split(/[: ]/, 1)[0].split('.')) {
    const to = relationOf(model, name, ev);
    if (!to) return;
    yield { kind: 'references', site: { name, line: written.line, at, owner: written.owner }, to };
    at += name.length + 1;
    model = returnedModelOf(to, ev);
  }
}

/** The query that a closure is given: of the relation that is named before it, or the one that it is nested in. */
function queryGivenTo(parameter: Decl, ev: Evaluation): Decl | undefined {
  const { parent } = parameter;
  if (!parent || parametersOf(parent)[0] !== parameter) return undefined;
  const around = isScope(parent) ? classAround(parent) : undefined;
  if (around) return modelOf(instance(around), ev);
  const entry = parent.expr?.parent?.kind === 'keyword' ? parent.expr.parent : undefined;
  const call = entry ? entry.parent?.parent : callTaking(parameter);
  const site = call?.target;
  if (!site) return undefined;
  if (!takesRelations.test(site.name))
    return /^(where(Not)?|orWhere|when|unless|tap|chunk(ById)?)$/.test(site.name) ? modelAt(site, ev) : undefined;
  const written = entry ?? call.args[0];
  const steps = [...relationsAlong(modelAt(site, ev), written, ev)];
  return steps.length === written.name.split('.').length ? returnedModelOf(steps.at(-1)?.to, ev) : undefined;
}

const namesIn = (args: readonly Expr[]): Expr[] =>
  args.flatMap(itemsOf).filter(({ kind }) => kind === 'string' || kind === 'keyword');

const members: Provider = {
  declare({ decls }) {
    for (const decl of decls.filter(({ kind }) => kind === 'class' || kind === 'method')) {
      const builder = decl.kind === 'class' ? builderNamedBy(decl) : undefined;
      if (builder) {
        attach(decl, builders, [builder]);
        register(builders, lastName(builder), decl, builder);
      }
      const mayBeQuery = decl.type
        ? isQueryType(decl.type)
        : decl.parent?.bases.length || decl.parent?.kind === 'trait';
      if (decl.values.length > 0 && mayBeQuery) attach(decl, returned, decl.values);
    }
  },
  resolve(site, ev) {
    const { kind, name, use, target, owner } = site;
    if (kind !== 'member' || !target || target.kind === 'module' || target.kind === 'typeof') return undefined;
    if (use === 'call') {
      const trait = target.kind === 'this' ? classAround(owner) : undefined;
      return trait?.kind === 'trait' && isModel(trait, ev) ? memberOfHosts(trait, name, ev) : undefined;
    }
    const [found, ...others] = recordsAt(site, ev).flatMap((model) => propertyOf(model, site, ev) ?? []);
    return others.length > 0 ? { ...found, others } : found;
  },
  typeOf({ kind, target, args, owner }, ev, found) {
    if (kind === 'element' && target) {
      const model = found.is === 'external' ? modelOf(ev.typeOf(target), ev) : undefined;
      return model && instance(model);
    }
    if (kind !== 'call' || target?.kind !== 'member') return undefined;
    if (isRelation(target.name) && target.target?.kind === 'this') {
      const related =
        args.at(0)?.kind === 'string' ? classNamed(args[0].name, owner.file, ev) : classesOf(args.at(0), ev).at(0);
      return related && isModel(related, ev) ? queryOf(related) : undefined;
    }
    const record =
      /^(fill|forceFill|fresh|refresh|replicate|load\w*|make(Hidden|Visible)|append|setRelation)$/.test(target.name) &&
      recordAt(target, ev);
    if (record) return instance(record);
    const method = ev.resolve(target)?.members.at(0)?.decl;
    return method?.type && !isScope(method) ? queryOf(returnedModelOf(method, ev)) : undefined;
  },
  typeOfDecl: (decl, ev) =>
    decl.kind === 'parameter' && (!decl.type || isQueryType(decl.type)) ? queryOf(queryGivenTo(decl, ev)) : undefined,
  *edges({ exprs }, ev) {
    for (const { kind, target, args } of exprs) {
      if (kind !== 'call' || !target || (target.name !== 'scopes' && !takesRelations.test(target.name))) continue;
      const model = args.length > 0 ? rowAt(target, table, ev)?.decl : undefined;
      for (const written of model ? namesIn(takesSeveral.test(target.name) ? args : args.slice(0, 1)) : []) {
        const to = model && target.name === 'scopes' ? scopeOf(model, written.name, ev) : undefined;
        if (to) yield { kind: 'calls', site: written, to, isDirect: to.parent !== model };
        else if (target.name !== 'scopes') yield* relationsAlong(model, written, ev);
      }
    }
  },
};

/** Where the model is unknown, a name may still mean any scope or accessor that it is derived from. */
const unproved: Provider = {
  *edges(facts, ev) {
    const mayBeModel = (type: Type): boolean =>
      type.is === 'unknown' || (type.is === 'external' && (type.open || type.path.includes('.Eloquent.')));
    for (const site of facts.exprs) {
      const { kind, name, use, target, parent } = site;
      if (kind !== 'member' || use === 'none' || !target || target.kind === 'module') continue;
      if (ev.resolve(site)?.members.length || !mayBeModel(ev.typeOf(target)) || modelAt(site, ev)) continue;
      for (const { name: written, line, at, owner } of name === 'scopes' ? namesIn(parent?.args ?? []) : [site]) {
        const derived = use === 'call' ? scopeName(written) : accessorName(site);
        if (ev.symbolsNamed(ev.languageOf(facts), derived).length > 0)
          yield { kind: 'calls', site: { name: derived, line, at, owner }, to: undefined };
      }
    }
  },
};

export const eloquent: Provider[] = [members, queries(table), unproved];
