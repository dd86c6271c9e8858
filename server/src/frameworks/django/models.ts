import { childrenNamed, lastName, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { derivesFrom } from '../kit/libraries';
import { register, registered } from '../kit/registrations';
import { classesOf, classNamed, classOf, memberNamed, subclassesOf } from '../python/classes';
import { argumentOf, keywordOf, madeBy, textOf } from '../python/syntax';

// Models, and the relations between them.

const modelBase =
  /^django#(db|contrib\.gis\.db)\..*Model$|^django#contrib\.\w+\.(models|base_user)\.(\w*User|Group|\w+Mixin)$|^(mptt|treebeard|polymorphic|model_utils|wagtail|taggit|parler|solo|django_\w+)#.*(Model|_Node|Page|Base)$/;
const relationField = /(ForeignKey|OneToOneField|ManyToManyField|ParentalKey|GenericRelation)$/;

const derivesFromModel = (ev: Evaluation, decl: Decl): boolean => derivesFrom(decl, modelBase, ev);
export const isModel = (decl: Decl | undefined, ev: Evaluation): decl is Decl =>
  decl?.kind === 'class' && !ev.isStandard(decl) && ev.remember(derivesFromModel, decl, false);

/** The model for a label such as `shop.Cart`, or `Cart` in the same application. */
export function modelLabelled(label: string, from: Decl, ev: Evaluation): Decl | undefined {
  const [name, app] = label.split('.').reverse() as [string, string?];
  const isInApp = ({ file }: Decl): boolean => app === undefined || file.path.split('/').includes(app);
  return classNamed(name, from, (decl) => isInApp(decl) && isModel(decl, ev), ev);
}

export function userModel(from: Decl, ev: Evaluation): Decl | undefined {
  const settings = registered('django setting', 'AUTH_USER_MODEL', ev);
  const labels = new Set(
    settings.filter(({ value }) => inOneRepo(value.owner.file.path, from.file.path)).map(({ value }) => value.name),
  );
  return labels.size === 1 ? modelLabelled([...labels][0], from, ev) : undefined;
}

/** The model that a class, a label or the setting for the user's model stands for. */
export function modelNamedBy(expr: Expr | undefined, ev: Evaluation): Decl | undefined {
  if (!expr) return undefined;
  if (expr.kind === 'string') return modelLabelled(expr.name, expr.owner, ev);
  if (expr.name === 'AUTH_USER_MODEL') return userModel(expr.owner, ev);
  const type = ev.typeOf(expr);
  return type.is === 'static' && isModel(type.decl, ev) ? type.decl : undefined;
}

/** A step from one model to another, by the field that declares the relation on either of them. */
export interface Relation {
  field: Decl;
  model: Decl | undefined;
  isMany: boolean;
}

export function relationCall(field: Decl): Expr | undefined {
  const call = field.kind === 'field' ? madeBy(field) : undefined;
  return call && relationField.test(lastName(call)) ? call : undefined;
}

export function relationOf(field: Decl, ev: Evaluation): Relation | undefined {
  const call = relationCall(field);
  // A form's fields have names that end like these.
  const to = call && field.parent?.bases.length ? argumentOf(call, 0, 'to') : undefined;
  if (!call || !to) return undefined;
  const model = textOf(to) === 'self' ? field.parent : modelNamedBy(to, ev);
  return { field, model, isMany: /(ManyToManyField|GenericRelation)$/.test(lastName(call)) };
}

/** The names by which the other model knows a relation: as an attribute, and in lookups. */
function reverseNames(call: Expr, holder: Decl, members = childrenNamed): { attribute?: string; lookup?: string } {
  const lower = holder.name.toLowerCase();
  const named = (expr: Expr | undefined): string | undefined => textOf(expr)?.replace('%(class)s', lower);
  const [meta] = members(holder, 'Meta') as [Decl?];
  const byDefault = meta && members(meta, 'default_related_name').at(0)?.values[0];
  const related = named(keywordOf(call, 'related_name') ?? byDefault);
  const inLookups = named(keywordOf(call, 'related_query_name'));
  if (related?.endsWith('+') || lastName(call) === 'GenericRelation') return { lookup: inLookups };
  return {
    attribute: related ?? (lastName(call).endsWith('OneToOneField') ? lower : `${lower}_set`),
    lookup: inLookups ?? related ?? lower,
  };
}

export function declareModels({ decls }: FileFacts): void {
  for (const decl of decls.slice()) {
    const [value] = decl.values;
    if (decl.name === 'AUTH_USER_MODEL' && decl.kind === 'constant' && textOf(value))
      register('django setting', decl.name, value);
    const call = relationCall(decl);
    if (!call || !decl.parent) continue;
    if (isAbstract(decl.parent)) register('django relation', 'inherited', decl);
    else {
      for (const [side, name] of Object.entries(reverseNames(call, decl.parent)))
        if (name) register(`reverse ${side}`, name, decl);
    }
  }
}

const isAbstract = (model: Decl): boolean =>
  childrenNamed(model, 'Meta').some((meta) => childrenNamed(meta, 'abstract').length > 0);
const isToOne = (field: Decl): boolean => lastName(madeBy(field)).endsWith('OneToOneField');

/** The relations of abstract models by their targets. Each subclass has its own reverse side of them. */
function abstractRelations(ev: Evaluation, key: string): Map<Decl | undefined, Decl[]> {
  const fields = registered('django relation', key, ev).flatMap(({ value }) => value.decl ?? []);
  return groupBy(fields, (field) => relationOf(field, ev)?.model);
}

/** By side and name. */
function inheritedRelations(ev: Evaluation, model: Decl): Map<string, Relation> {
  const relations = new Map<string, Relation>();
  const byTarget = ev.remember(abstractRelations, 'inherited', new Map<Decl | undefined, Decl[]>());
  for (const field of classesOf(model, ev).flatMap((one) => byTarget.get(one) ?? [])) {
    for (const heir of ev.remember(subclassesOf, field.parent ?? field, [])) {
      if (memberNamed(heir, field.name, ev) !== field) continue;
      for (const [side, name] of Object.entries(reverseNames(field.values[0], heir, ev.ownMembers.bind(ev))))
        if (!relations.has(`${side} ${name}`))
          relations.set(`${side} ${name}`, { field, model: heir, isMany: !isToOne(field) });
    }
  }
  return relations;
}

export function reverseRelation(
  model: Decl,
  name: string,
  side: 'attribute' | 'lookup',
  ev: Evaluation,
): Relation | undefined {
  const fields = registered(`reverse ${side}`, name, ev).flatMap(({ value }) => value.decl ?? []);
  const classes = fields.length > 0 ? classesOf(model, ev) : none;
  const field = fields.find((one) => {
    const target = relationOf(one, ev)?.model;
    return target && (classes as Decl[]).includes(target);
  });
  if (field) return { field, model: field.parent, isMany: !isToOne(field) };
  return ev.remember(inheritedRelations, model, new Map<string, Relation>()).get(`${side} ${name}`);
}

/** The relation whose column has this name, as `plot_id` is that of `plot`. */
export function keyNamed(model: Decl, name: string, ev: Evaluation): Decl | undefined {
  const field = name.endsWith('_id') ? memberNamed(model, name.slice(0, -3), ev) : undefined;
  return field && relationCall(field) ? field : undefined;
}

/** The model that a form, serializer, filter set or table names in its `Meta`. */
export function modelInMeta(holder: Decl, ev: Evaluation): Decl | undefined {
  const meta = memberNamed(holder, 'Meta', ev);
  const model = meta && classOf(ev.typeOfResolution(ev.memberOf(ev.asInstance(ev.typeOfDecl(meta)), 'model')), ev);
  return isModel(model, ev) ? model : undefined;
}
