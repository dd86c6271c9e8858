import { lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { callsNamed } from '../kit/calls';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { derivesFrom } from '../kit/libraries';
import { classOf, memberNamed } from '../python/classes';
import { argumentOf, entriesOf, itemsOf, keywordOf, madeBy, siteOf, textOf } from '../python/syntax';
import type { Site } from '../python/syntax';
import { fieldEdges, PathFinder } from './field-paths';
import { isModel, modelInMeta, modelNamedBy, relationCall, relationOf } from './models';
import { modelServedBy } from './querysets';

// The fields that a class's attributes name: in a model, a form, a serializer, a filter set, a view or an admin class.

const inModelMeta =
  /^(ordering|unique_together|index_together|get_latest_by|order_with_respect_to|indexes|constraints)$/;
const inMeta = /(^|_)(fields|columns)$|^(exclude|extra_kwargs|widgets|labels|help_texts|field_classes|order_by)$/;
const inClass =
  /(^|_)fields$|^(list_(display|display_links|filter|editable|select_related)|(add_)?fieldsets|exclude|ordering|date_hierarchy|filter_(horizontal|vertical)|actions|(lookup|slug|date)_field|fk_name)$/;
const inModel = /_fields$|^(REQUIRED_FIELDS|USERNAME_FIELD|EMAIL_FIELD)$/;

/** The names in a list, or the keys of a dictionary. Of an admin class's fieldsets, only those under `fields`. */
function namesIn({ name, values }: Decl): Site[] {
  const items = values.flatMap(itemsOf);
  const strings = (list: readonly Expr[]): Site[] => list.filter(({ kind }) => kind === 'string').map(siteOf);
  const entries = items.flatMap(entriesOf);
  if (!name.endsWith('fieldsets')) return [...strings(items), ...entries.map(siteOf)];
  return entries.flatMap((entry) => (entry.name === 'fields' ? strings(itemsOf(entry.values[0])) : []));
}

const sourceOf = (field: Decl): Expr | undefined => {
  const call = madeBy(field);
  return call && (keywordOf(call, 'source') ?? keywordOf(call, 'field_name') ?? keywordOf(call, 'accessor'));
};

/** A name may be one that the class declares itself. That stands for the model's field too, unless it has another source. */
function* listedEdges(holder: Decl, model: Decl, list: Decl, ev: Evaluation): Generator<ProvidedEdge> {
  for (const site of namesIn(list)) {
    const own = holder === model ? undefined : memberNamed(holder, site.name, ev);
    const isDeclared = own && (own.kind === 'method' ? list.parent === holder : list.parent !== holder && madeBy(own));
    if (own && isDeclared) yield { kind: 'references', site, to: own };
    const hides = own && isDeclared && (sourceOf(own) || lastName(madeBy(own)) === 'SerializerMethodField');
    if (!hides) yield* fieldEdges(model, site, ev, { anyMember: true });
  }
}

/** A declared field names where it takes its value from, or the method that works it out. */
function* declaredEdges(holder: Decl, field: Decl, call: Expr, ev: Evaluation): Generator<ProvidedEdge> {
  const isComputed = lastName(call) === 'SerializerMethodField';
  const named = isComputed ? argumentOf(call, 0, 'method_name') : keywordOf(call, 'method');
  const name = textOf(named) ?? (isComputed ? `get_${field.name}` : undefined);
  const isKnown = name && derivesFrom(holder, /^(rest_framework|django_filters)#/, ev);
  const method = isKnown ? memberNamed(holder, name, ev) : undefined;
  if (method?.kind === 'method')
    yield { kind: 'calls', site: named ? siteOf(named) : { ...siteOf(field), owner: field }, to: method };
  const source = sourceOf(field);
  if (source?.kind === 'string') yield* fieldEdges(modelInMeta(holder, ev), siteOf(source), ev, { anyMember: true });
}

function* relationEdges(field: Decl, call: Expr, ev: Evaluation): Generator<ProvidedEdge> {
  for (const label of [argumentOf(call, 0, 'to'), keywordOf(call, 'through')]) {
    const to = label?.kind === 'string' ? modelNamedBy(label, ev) : undefined;
    if (!label || !to) continue;
    const site = siteOf(label);
    yield { kind: 'references', site: { ...site, name: to.name, at: site.at + site.name.length - to.name.length }, to };
  }
  const key = keywordOf(call, 'to_field');
  if (key?.kind === 'string') yield* fieldEdges(relationOf(field, ev)?.model, siteOf(key), ev);
}

/** The models of the admin classes that a file registers by a call. */
function registeredIn(facts: FileFacts, ev: Evaluation): Map<Decl | undefined, Decl | undefined> {
  const calls = callsNamed(facts, /^register$/).filter(({ args }) => args.length === 2);
  return new Map(calls.map(({ args }) => [classOf(ev.typeOf(args[1]), ev), modelOfClass(args[0], ev)]));
}

const modelOfClass = (expr: Expr, ev: Evaluation): Decl | undefined =>
  expr.kind === 'string' ? undefined : modelNamedBy(expr, ev);

export const fieldLists: Provider = {
  *edges(facts, ev) {
    let admins: ReturnType<typeof registeredIn> | undefined;
    for (const field of facts.decls) {
      const { kind, name, parent } = field;
      if (kind !== 'field' || parent?.kind !== 'class') continue;
      const holder = parent.name === 'Meta' ? parent.parent : parent;
      if (holder?.kind !== 'class' || holder.bases.length === 0) continue;
      const call = madeBy(field);
      if (holder !== parent) {
        if (inModelMeta.test(name) && isModel(holder, ev)) {
          for (const path of new PathFinder([], ev).in(field.values[0], true)) yield* fieldEdges(holder, path, ev);
        } else if (inMeta.test(name) || name === 'ordering') {
          const model = modelInMeta(holder, ev);
          if (model) yield* listedEdges(holder, model, field, ev);
        }
      } else if (call) {
        yield* relationCall(field) ? relationEdges(field, call, ev) : declaredEdges(holder, field, call, ev);
      } else if (inModel.test(name) && isModel(holder, ev)) yield* listedEdges(holder, holder, field, ev);
      else if (inClass.test(name)) {
        const model = modelServedBy(holder, ev) ?? (admins ??= registeredIn(facts, ev)).get(holder);
        if (model) yield* listedEdges(holder, model, field, ev);
      }
    }
  },
};
