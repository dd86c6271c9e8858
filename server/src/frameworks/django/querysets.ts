import { decoratorNamed, enclosing, Flag, has, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, collectionOf, external, externalStep, instance, resolution } from '../../languages/kit/types';
import { resolvedToDecls, resolvedToType, staticOf, unknown } from '../../languages/kit/types';
import type { Resolution, Type } from '../../languages/kit/types';
import type { Provider } from '../kit/framework';
import { derivesFrom, externalPathOf } from '../kit/libraries';
import { attributeOf, classOf, memberNamed } from '../python/classes';
import { argumentOf, givenParameters, keywordOf, positionalOf, textOf } from '../python/syntax';
import { declareManagers, holdsManager, managerMethod, modelOfManager } from './managers';
import { declareModels, isModel, keyNamed, modelInMeta, modelLabelled, modelNamedBy } from './models';
import { relationOf, reverseRelation, userModel, type Relation } from './models';

// A manager or queryset is something external whose element is an instance of its model.

const givesRow = /^a?(get|first|last|create|earliest|latest)$/;
const givesRowAndFlag = /^a?(get|update)_or_create$/;
const givesQuery =
  /^(all|none|filter|exclude|annotate|alias|order_by|reverse|distinct|union|intersection|difference|select_related|prefetch_related|select_for_update|defer|only|using|db_manager|extra|raw|get_queryset|a?iterator|a?bulk_create)$/;
/** These can be filtered and ordered further, but their items are no instances. */
const givesValues = /^(values|values_list)$/;
const givesOther =
  /^a?(count|exists|contains|update|delete|aggregate|bulk_update|in_bulk|explain|dates|datetimes|add|remove|set|clear)$/;
const builtIn = new RegExp(
  [givesRow, givesRowAndFlag, givesQuery, givesValues, givesOther].map(({ source }) => source).join('|'),
);
const defaultManager = /^((\w+_)?objects|_default_manager|_base_manager)$/;

const queryOf = (model: Decl, found: Type): Type => collectionOf(instance(model), alternativesOf(found)[0]);
const typeOfRelation = ({ model, isMany }: Relation, found: Type): Type | undefined =>
  model && (isMany ? queryOf(model, found) : instance(model));

const receiverOf = (expr: Expr, ev: Evaluation): Type =>
  expr.kind === 'super' ? ev.selfType(expr.owner) : ev.typeOf(expr);

function modelIn(type: Type, ev: Evaluation): Decl | undefined {
  if (type.is === 'union') {
    // In `rows = rows.filter()` one alternative depends on itself, and so is unknown.
    const models = new Set(type.of.flatMap((part) => modelIn(part, ev) ?? []));
    return models.size === 1 ? [...models][0] : undefined;
  }
  if (type.is !== 'external') {
    const manager = type.is === 'static' ? undefined : classOf(type, ev);
    return manager && modelOfManager(manager, ev);
  }
  const isAnnotated = type.args && /^django.*(QuerySet|Manager)$/.test(type.path);
  const row = type.element ?? (isAnnotated ? type.args?.[0] : undefined);
  const model = row && classOf(row, ev);
  return isModel(model, ev) ? model : undefined;
}

/** The model that an expression is, or is an instance of. */
export function modelOfValue(expr: Expr | undefined, ev: Evaluation): Decl | undefined {
  const model = expr && classOf(receiverOf(expr, ev), ev);
  return isModel(model, ev) ? model : undefined;
}

/** The model that an expression is a manager or a queryset of. */
export function modelOfQuery(expr: Expr | undefined, ev: Evaluation): Decl | undefined {
  if (!expr) return undefined;
  const type = receiverOf(expr, ev);
  // An inherited manager serves the model that it is taken from.
  const owner = expr.kind === 'member' && type.is === 'instance' ? modelOfValue(expr.target, ev) : undefined;
  const field = owner && memberNamed(owner, expr.name, ev);
  return field && holdsManager(field, ev) ? owner : modelIn(type, ev);
}

/** Like `modelOfQuery`, but also after `values`, where field names still are the model's. */
export function modelOfLookups(expr: Expr | undefined, ev: Evaluation): Decl | undefined {
  for (let step = expr; step?.kind === 'call' && builtIn.test(step.target?.name ?? ''); step = step.target?.target)
    if (givesValues.test(step.target?.name ?? '')) expr = step.target?.target;
  return modelOfQuery(expr, ev);
}

/** The model of a view or an admin class. */
export function modelServedBy(holder: Decl, ev: Evaluation): Decl | undefined {
  if (!derivesFrom(holder, /^(django#(views|contrib\.admin)|rest_framework#|django_\w+#.*View$)/, ev)) return undefined;
  const registration = decoratorNamed(holder, /^register$/);
  return (
    modelOfQuery(attributeOf(holder, 'queryset', ev), ev) ??
    modelNamedBy(attributeOf(holder, 'model', ev), ev) ??
    (registration?.args.length === 1 ? modelNamedBy(registration.args[0], ev) : undefined)
  );
}

function resolveOnQuery(
  site: Expr,
  model: Decl,
  found: Resolution | undefined,
  ev: Evaluation,
): Resolution | undefined {
  const method = managerMethod(model, site.name, ev);
  if (method?.parent) return resolvedToDecls([method], new Map([[method.parent, queryOf(model, unknown)]]));
  if (!builtIn.test(site.name) || site.target?.kind === 'super') return undefined;
  // It is Django's own, so it is no possible use of a namesake.
  const receiver = external('django#db.models.QuerySet');
  return resolvedToType(
    found?.type?.is === 'external' ? found.type : externalStep(receiver, site.name, true),
    false,
    receiver,
  );
}

function resolveOnRow(
  { name }: Expr,
  model: Decl,
  found: Resolution | undefined,
  ev: Evaluation,
): Resolution | undefined {
  const reverse = reverseRelation(model, name, 'attribute', ev);
  const field = reverse?.field ?? keyNamed(model, name, ev);
  const type = reverse ? typeOfRelation(reverse, found?.type ?? unknown) : external('#int');
  return field && resolution([{ decl: field, env: new Map() }], undefined, type);
}

/** What a custom method gives, told from how its result ends: `self.filter(…)` is a query, and `self.get(…)` a row. */
function lastStepOf(found: Type): string {
  const steps = alternativesOf(found).map((type) =>
    type.is !== 'external'
      ? ''
      : type.element || type.path.endsWith('QuerySet')
        ? 'all'
        : (/(\w+)\(\)$/.exec(type.path)?.[1] ?? ''),
  );
  return steps.some((step) => givesQuery.test(step)) ? 'all' : steps.every((step) => step === steps[0]) ? steps[0] : '';
}

function typeOfMethodCall(callee: Expr, found: Type, ev: Evaluation): Type | undefined {
  const { name, target } = callee;
  if (/^(get_object|get_queryset|filter_queryset)$/.test(name) && target) {
    const view = classOf(receiverOf(target, ev), ev);
    const served = view && modelServedBy(view, ev);
    if (served) return name === 'get_object' ? instance(served) : queryOf(served, found);
  }
  const form = name === 'save' && target ? classOf(receiverOf(target, ev), ev) : undefined;
  const saved = form && modelInMeta(form, ev);
  if (saved) return instance(saved);
  const step = builtIn.test(name) ? name : ev.resolve(callee)?.members.length ? lastStepOf(found) : '';
  const model = step && !givesOther.test(step) ? modelOfQuery(target, ev) : undefined;
  if (!model) return undefined;
  if (givesRow.test(step)) return instance(model);
  if (givesRowAndFlag.test(step)) return { is: 'tuple', of: [instance(model), external('#bool')] };
  return givesQuery.test(step) ? queryOf(model, found) : undefined;
}

function typeOfShortcut(call: Expr, found: Type, ev: Evaluation): Type | undefined {
  const { name } = call.target as Expr;
  if (name === 'get_user_model' || name === 'get_model') {
    const label = positionalOf(call).map((one) => textOf(one) ?? '');
    // A migration gets the model as it was then.
    if (call.owner.file.path.includes('/migrations/') || label.includes('')) return undefined;
    if (!externalPathOf(call.target, ev).startsWith('django#')) return undefined;
    const model = name === 'get_model' ? modelLabelled(label.join('.'), call.owner, ev) : userModel(call.owner, ev);
    return model && staticOf(model);
  }
  const source = argumentOf(call, 0, 'klass');
  const model = modelOfValue(source, ev) ?? modelOfQuery(source, ev);
  return model && (name.includes('list') ? queryOf(model, found) : instance(model));
}

export const shortcut = /^a?get_(object|list)_or_404$/;

function typeOf(expr: Expr, ev: Evaluation, found: Type): Type | undefined {
  const { kind, name, target } = expr;
  if (kind === 'call' && target) {
    if (shortcut.test(target.name) || /^get_(user_)?model$/.test(target.name)) return typeOfShortcut(expr, found, ev);
    return target.kind === 'member' ? typeOfMethodCall(target, found, ev) : undefined;
  }
  if (kind === 'element' || kind === 'index') {
    const type = target && ev.typeOf(target);
    const model = type?.is === 'external' ? modelIn(type, ev) : undefined;
    return model && instance(model);
  }
  if (kind !== 'member' || expr.use === 'call' || !target) return undefined;
  const receiver = ev.bound(ev.typeOf(target));
  const holder = classOf(receiver, ev);
  if (!holder) return undefined;
  if (receiver.is === 'static') {
    const field = isModel(holder, ev) ? memberNamed(holder, name, ev) : undefined;
    const isManager = field ? holdsManager(field, ev) : defaultManager.test(name) && isModel(holder, ev);
    return isManager ? queryOf(holder, found) : undefined;
  }
  const row = name === 'instance' ? modelInMeta(holder, ev) : name === 'object' ? modelServedBy(holder, ev) : undefined;
  const managed = name === 'model' ? modelOfManager(holder, ev) : undefined;
  return row ? instance(row) : managed && staticOf(managed);
}

/** What Django passes to the methods of filter sets, serializers, admin classes and to receivers. */
function typeOfParameter(parameter: Decl, ev: Evaluation): Type | undefined {
  const callable = parameter.parent;
  if (!callable || parameter.type || has(parameter, Flag.Receiver)) return undefined;
  const isQuery = /^(queryset|qs)$/.test(parameter.name);
  const isRow = parameter.name === 'instance' || parameter.name === 'obj';
  if (!isQuery && !isRow) return undefined;
  const receivers = callable.decorators.filter((one) => lastName(one) === 'receiver');
  if (receivers.length > 0) {
    const senders = new Set(receivers.map((one) => modelNamedBy(keywordOf(one, 'sender'), ev)));
    const [sender] = senders;
    return parameter.name === 'instance' && senders.size === 1 && sender ? instance(sender) : undefined;
  }
  const holder = callable.kind === 'method' ? enclosing(callable, ({ kind }) => kind === 'class') : undefined;
  if (!holder) return undefined;
  const isFirst = givenParameters(callable)[0] === parameter;
  const isCalledBack = isQuery
    ? derivesFrom(holder, /^django_filters#/, ev)
    : /^(get_\w+|update|to_representation)$/.test(callable.name) && derivesFrom(holder, /^rest_framework#/, ev);
  const model =
    (isFirst && isCalledBack ? modelInMeta(holder, ev) : undefined) ??
    (derivesFrom(holder, /^django#contrib\.admin.*Admin$/, ev) ||
    /^(perform_destroy|filter_queryset)$/.test(callable.name)
      ? modelServedBy(holder, ev)
      : undefined);
  return model && (isQuery ? queryOf(model, unknown) : instance(model));
}

export const querysets: Provider = {
  declare(facts) {
    declareModels(facts);
    declareManagers(facts);
  },
  resolve(site, ev, found) {
    if (site.kind !== 'member' || site.use === 'import') return undefined;
    const row = site.use === 'call' ? undefined : modelOfValue(site.target, ev);
    if (row) return resolveOnRow(site, row, found, ev);
    const model = modelOfQuery(site.target, ev);
    return model && resolveOnQuery(site, model, found, ev);
  },
  typeOf,
  typeOfDecl(decl, ev, found) {
    if (decl.kind === 'parameter') return typeOfParameter(decl, ev);
    const relation = relationOf(decl, ev);
    return relation && typeOfRelation(relation, found);
  },
};
