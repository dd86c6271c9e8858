import type { Decl, Expr, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf } from '../../languages/kit/types';
import { callsNamed } from '../kit/calls';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { argumentOf, keywordOf, positionalOf, type Site } from '../python/syntax';
import { fieldEdges, PathFinder, possibleEdges } from './field-paths';
import { modelOfLookups, modelOfQuery, modelOfValue, shortcut } from './querysets';

// The fields that a query's arguments name.

const readsKeywords = /^(filter|exclude|a?get|a?(get|update)_or_create|a?get_(object|list)_or_404)$/;
const writesKeywords = /^a?(create|update)$/;
const readsStrings =
  /^(order_by|values|values_list|select_related|prefetch_related|only|defer|distinct|a?latest|a?earliest)$/;
const readsExpressions = /^(annotate|alias|a?aggregate)$/;
/** The methods that take a list of fields in one argument. Those marked `row` are an instance's. */
const fieldArguments: Partial<Record<string, { position: number; keyword: string; writes?: boolean; row?: boolean }>> =
  {
    save: { position: 3, keyword: 'update_fields', writes: true, row: true },
    asave: { position: 3, keyword: 'update_fields', writes: true, row: true },
    refresh_from_db: { position: 1, keyword: 'fields', row: true },
    get_field: { position: 0, keyword: 'field_name', row: true },
    bulk_update: { position: 1, keyword: 'fields', writes: true },
    abulk_update: { position: 1, keyword: 'fields', writes: true },
    in_bulk: { position: 1, keyword: 'field_name' },
    dates: { position: 0, keyword: 'field_name' },
    datetimes: { position: 0, keyword: 'field_name' },
  };
const takesFields = new RegExp(
  [readsKeywords, writesKeywords, readsStrings, readsExpressions]
    .map(({ source }) => source)
    .concat(`^(${Object.keys(fieldArguments).join('|')})$`)
    .join('|'),
);

function modelOf(call: Expr, ev: Evaluation): Decl | undefined {
  const { name, target } = call.target as Expr;
  if (shortcut.test(name)) return modelOfValue(call.args[0], ev) ?? modelOfQuery(call.args[0], ev);
  if (name === 'get_field') return target?.name === '_meta' ? modelOfValue(target.target, ev) : undefined;
  return fieldArguments[name]?.row ? modelOfValue(target, ev) : modelOfLookups(target, ev);
}

function* pathsOf(call: Expr, finder: PathFinder): Generator<[path: Site, writes: boolean]> {
  const { name } = call.target as Expr;
  const marked = (paths: Iterable<Site>, writes: boolean) =>
    Array.from(paths, (path): [Site, boolean] => [path, writes]);
  const listed = fieldArguments[name];
  if (listed)
    return yield* marked(finder.in(argumentOf(call, listed.position, listed.keyword), true), listed.writes === true);
  if (readsKeywords.test(name) || writesKeywords.test(name))
    yield* marked(finder.keywordsOf(call), writesKeywords.test(name));
  for (const option of name.endsWith('_or_create') ? ['defaults', 'create_defaults'] : [])
    yield* marked(finder.keysOf(keywordOf(call, option)), true);
  for (const one of positionalOf(call)) yield* marked(finder.in(one, readsStrings.test(name)), false);
  for (const { kind, target } of call.args) if (kind === 'keyword') yield* marked(finder.in(target, false), false);
}

/** These names are rare outside queries. */
const onlyInQueries = /^(filter|exclude|order_by|values_list|select_related|prefetch_related|annotate|\w+_or_\w+)$/;

/** Whether a call may be a query on a model of the workspace, though it is not known which. */
function mayBeQuery(call: Expr, ev: Evaluation): boolean {
  const { name, target } = call.target as Expr;
  const hasLookup = call.args.some((one) => one.kind === 'keyword' && one.name.includes('__'));
  if (!hasLookup && !onlyInQueries.test(name) && target?.name !== 'objects') return false;
  if (!target) return shortcut.test(name);
  return alternativesOf(ev.typeOf(target)).some(
    (type) => type.is === 'unknown' || (type.is === 'external' && type.open),
  );
}

const importsDjango = ({ decls: [module] }: FileFacts): boolean =>
  module.children.some(
    ({ kind, values: [value] }) => kind === 'import' && /^(django|rest_framework)/.test((value.target ?? value).name),
  );

export const lookups: Provider = {
  *edges(facts, ev): Generator<ProvidedEdge> {
    const calls = callsNamed(facts, takesFields).filter(({ args }) => args.length > 0);
    const isDjango = importsDjango(facts);
    if (calls.length === 0 && !isDjango) return;
    const finder = new PathFinder(facts.exprs, ev);
    // A variable may serve several queries.
    const served = new Map<number, Decl[]>();
    // `Q` and `F` are often made far from their query.
    const unproved = isDjango ? callsNamed(facts, /^[QF]$/).flatMap((call) => [...finder.in(call, false)]) : [];
    for (const call of calls) {
      const model = modelOf(call, ev);
      if (!model && !mayBeQuery(call, ev)) continue;
      for (const [path, writes] of pathsOf(call, finder)) {
        const models = served.get(path.at) ?? [];
        if (!model && (isDjango || path.name.includes('__'))) unproved.push(path);
        if (!model || models.includes(model)) continue;
        served.set(path.at, [...models, model]);
        yield* fieldEdges(model, path, ev, { writes });
      }
    }
    for (const path of new Map(unproved.map((one) => [one.at, one])).values())
      if (!served.has(path.at)) yield* possibleEdges(path);
  },
};
