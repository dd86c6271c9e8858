import { Flag, has, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import {
  alternativesOf,
  collectionOf,
  external,
  instance,
  staticOf,
  unknown,
  type Type,
} from '../../languages/kit/types';
import { constantIn, memberAround, qualifiedName, selfIn } from '../../languages/ruby/lookup';
import { AssociationFlag, ScopeFlag } from '../../languages/ruby/macros';
import { groupBy } from '../../protocol/group-by';
import { attach, attachedTo } from '../kit/attachments';
import { keywordOf } from '../kit/entries';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { callsLibrary, callsOn, methodOf } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { hostsOf } from '../kit/mixins';
import { queries, rowAt, type QueryTable } from '../kit/queries';
import { oneOf, pascalCase, singularsOf } from '../kit/spelling';

// Active Record: queries, associations and callbacks.

const relation = external('#ActiveRecord.Relation');

/** The symbols among these, and in the lists among them. */
export const symbolsIn = (exprs: readonly (Expr | undefined)[]): Expr[] =>
  exprs
    .flatMap((expr) => (expr?.kind === 'literal' ? expr.args : (expr ?? [])))
    .filter(({ kind }) => kind === 'string');

function testModel(ev: Evaluation, decl: Decl): boolean {
  const classes = decl.kind === 'trait' ? hostsOf(decl, ev) : [decl];
  const base = /^#(ActiveRecord\.Base|ApplicationRecord|Mongoid\.Document)$/;
  return classes.length > 0 && classes.every((one) => derivesFrom(one, base, ev));
}

/** A concern that only models include counts as one. */
const isModel = (decl: Decl, ev: Evaluation): boolean => isClassLike(decl.kind) && ev.remember(testModel, decl, false);

/** The class with one of these names, such as `Pier::Boat`, in the nearest scope of a declaration that has one. */
export function classNamed(
  names: readonly string[],
  from: Decl,
  ev: Evaluation,
  test: (decl: Decl, ev: Evaluation) => boolean = () => true,
): Decl | undefined {
  const scope = qualifiedName(from).split('.').filter(Boolean);
  for (let depth = scope.length; depth >= 0; depth--) {
    for (const name of names) {
      const path = [...(name.startsWith('::') ? [] : scope.slice(0, depth)), ...name.split('::').filter(Boolean)];
      const decl = constantIn(path.slice(0, -1).join('.'), path.at(-1) ?? '', from.file, ev)?.members[0].decl;
      if (decl?.kind === 'class' && test(decl, ev)) return decl;
    }
  }
  return undefined;
}

/** The model that a query, a row or a class stands for. */
function modelOf(type: Type, ev: Evaluation): Decl | undefined {
  const known = ev.bound(type.is === 'external' ? (type.element ?? unknown) : type);
  return (known.is === 'instance' || known.is === 'static') && isModel(known.decl, ev) ? known.decl : undefined;
}

function associationOf(model: Decl | undefined, names: readonly string[], ev: Evaluation): Decl | undefined {
  const methods = model ? names.flatMap((name) => methodOf(model, name, ev) ?? []) : [];
  return methods.find((method) => has(method, AssociationFlag));
}

const typeOfAssociation = (method: Decl | undefined, ev: Evaluation): Type =>
  method?.values[0] ? ev.typeOf(method.values[0]) : unknown;

function associatedBy(macro: Expr, isMany: boolean, ev: Evaluation): Decl | undefined {
  const { owner, args } = macro;
  if (keywordOf(macro, 'polymorphic')) return undefined;
  const written = keywordOf(macro, 'class_name') ?? keywordOf(macro, 'source_type');
  if (written) return written.kind === 'string' ? classNamed([written.name], owner, ev, isModel) : undefined;
  const source = keywordOf(macro, 'source')?.name;
  const names = isMany || source ? singularsOf(source ?? args[0].name) : [args[0].name];
  const through = keywordOf(macro, 'through')?.name;
  const middle = through ? modelOf(typeOfAssociation(associationOf(owner, [through], ev), ev), ev) : undefined;
  const onward = associationOf(middle, names, ev);
  return onward ? modelOf(typeOfAssociation(onward, ev), ev) : classNamed(names.map(pascalCase), owner, ev, isModel);
}

/** What a call is made on. In a concern with one host, that is the host. */
function receiverOf(site: Expr, ev: Evaluation): Type {
  const isOnSelf = !site.target || site.target.kind === 'this';
  const around = isOnSelf ? memberAround(site.owner) : undefined;
  if (around && has(around, AssociationFlag)) {
    const model = modelOf(typeOfAssociation(around, ev), ev);
    return model ? staticOf(model) : unknown;
  }
  const type = ev.bound(site.target && !isOnSelf ? ev.typeOf(site.target) : selfIn(site.owner, ev));
  if (type.is !== 'static' && type.is !== 'instance') return type;
  const hosts = isOnSelf ? hostsOf(type.decl, ev) : [];
  const decl = hosts.length === 1 ? hosts[0] : type.decl;
  return type.is === 'static' || type.decl.name === 'ClassMethods' ? staticOf(decl) : instance(decl);
}

const table: QueryTable = {
  isModel,
  path: relation.path,
  receiverOf,
  one: oneOf(`find find_by\\w*!? find_(or_create|or_initialize|sole)_by!? create_or_find_by!? find_signed!? sole
    (first|second|third|last|take|create)!? first_or_(create!?|initialize) new build detect sample min_by max_by`),
  many: oneOf(`all where not or and rewhere order reorder reverse_order in_order_of limit offset includes preload eager_load
    joins left_joins left_outer_joins references select reselect distinct group having merge unscoped unscope none lock
    readonly strict_loading excluding without missing associated invert_where extending from with_attached_\\w+ load reload
    to_a find_each sort sort_by reverse reject filter uniq compact page per paginate friendly kept with_deleted`),
  givesRows: oneOf(
    'each find_each each_with_index each_with_object map flat_map filter_map collect select filter reject find detect any\\? all\\? none\\? count sum sort_by min_by max_by group_by index_by partition to_h uniq',
  ),
  added(model, name, ev) {
    const found = ev.memberOf(staticOf(model), name, 'call');
    const decl = found?.members.at(0)?.decl;
    return decl && (has(decl, Flag.Static) || decl.parent?.name === 'ClassMethods') ? found : undefined;
  },
  keepsQuery: (member) => has(member, ScopeFlag),
};

/** The row that a call is made on. */
function recordOf(site: Expr, ev: Evaluation): Decl | undefined {
  const types = alternativesOf(receiverOf(site, ev)).filter(({ is }) => is !== 'unknown');
  return types.length === 1 && types[0].is === 'instance' ? modelOf(types[0], ev) : undefined;
}

const associations: Provider = {
  typeOf(call, ev) {
    const site = call.kind === 'call' ? call.target : undefined;
    if (!site) return undefined;
    if (call.holder && has(call.holder, AssociationFlag)) {
      const isMany = site.name.endsWith('many');
      const model = associatedBy(call, isMany, ev);
      return model && (isMany ? collectionOf(instance(model), relation) : instance(model));
    }
    const made = /^(?:build|create|reload)_(\w+)!?$/.exec(site.name)?.[1];
    const record = made || site.name === 'reload' || site.name === 'lock!' ? recordOf(site, ev) : undefined;
    const type = made ? typeOfAssociation(associationOf(record, [made], ev), ev) : record && instance(record);
    return type?.is === 'instance' ? type : undefined;
  },
  /** `includes(:owner)` and `joins(owner: :berth)` name associations. */
  *edges({ exprs }, ev) {
    function* named(model: Decl | undefined, args: readonly Expr[]): Iterable<ProvidedEdge> {
      for (const arg of model ? args : []) {
        if (arg.kind === 'literal') yield* named(model, arg.args);
        const to = arg.kind === 'string' || arg.kind === 'keyword' ? associationOf(model, [arg.name], ev) : undefined;
        if (to) yield { kind: 'references', site: arg, to };
        if (to && arg.target) yield* named(modelOf(typeOfAssociation(to, ev), ev), [arg.target]);
      }
    }
    for (const { kind, target, args } of exprs)
      if (kind === 'call' && target && /^(includes|preload|eager_load|joins|left_(outer_)?joins)$/.test(target.name))
        yield* named(rowAt(target, table, ev)?.decl, args);
  },
};

const callbackTag = 'record callback';
const stepsOf: [operation: RegExp, steps: string[]][] = [
  [/^save!?$/, ['validation', 'save', 'create', 'update', 'commit']],
  [/^(create|find_or_create_by|create_or_find_by)!?$/, ['validation', 'save', 'create', 'commit']],
  [/^update!?$/, ['validation', 'save', 'update', 'commit']],
  [/^(destroy!?|destroy_all|destroy_by)$/, ['destroy', 'commit']],
  [/^(in)?valid\?$/, ['validation']],
];

function runsIn(macro: Expr, steps: string[]): boolean {
  const name = lastName(macro);
  const step = name === 'validate' ? 'validation' : name.split('_')[1];
  const on = symbolsIn([keywordOf(macro, 'on')]);
  return steps.includes(step) && (on.length === 0 || steps.length === 1 || on.some((one) => steps.includes(one.name)));
}

/** Saving or destroying a row runs its model's validations and callbacks. */
const callbacks: Provider = {
  declare({ exprs }) {
    const macros = exprs.filter(
      ({ kind, target, owner }) =>
        kind === 'call' &&
        isClassLike(owner.kind) &&
        /^(validate|(before|after|around)_(validation|save|create|update|destroy|commit)(_commit)?)$/.test(
          target?.name ?? '',
        ),
    );
    for (const [owner, own] of groupBy(macros, ({ owner }) => owner)) attach(owner, callbackTag, own);
  },
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const site = call.kind === 'call' && call.target?.target?.kind !== 'super' ? call.target : undefined;
      const steps = site && stepsOf.find(([operation]) => operation.test(site.name))?.[1];
      const model = steps && (recordOf(site, ev) ?? rowAt(site, table, ev)?.decl);
      if (!model || !(callsLibrary(call, ev) || site.name.startsWith('destroy'))) continue;
      const macros = ev
        .ancestry(instance(model))
        .flatMap((type) => (type.is === 'instance' ? attachedTo(type.decl, callbackTag) : []));
      const taken = keywordOf(call, 'validate') ? steps.filter((step) => step !== 'validation') : steps;
      const symbols = macros.filter((macro) => runsIn(macro, taken)).flatMap(({ args }) => symbolsIn(args));
      yield* callsOn(
        model,
        symbols.map(({ name }) => name),
        site,
        ev,
      );
    }
  },
};

/** Devise's `current_user`, and an attribute of `Current`, hold the model that they are named after. */
const currentRecords: Provider = {
  typeOf(call, ev) {
    const site = call.kind === 'call' && call.args.length === 0 ? call.target : undefined;
    if (!site) return undefined;
    const isCurrent =
      (site.target && site.target.kind !== 'this' ? site.target : site.owner.parent)?.name === 'Current';
    const name = isCurrent ? site.name : site.kind === 'name' && /^current_(\w+)$/.exec(site.name)?.[1];
    const model =
      name && callsLibrary(call, ev) ? classNamed([`::${pascalCase(name)}`], site.owner, ev, isModel) : undefined;
    return model && instance(model);
  },
};

export const activeRecord: Provider[] = [queries(table), associations, callbacks, currentRecords];
