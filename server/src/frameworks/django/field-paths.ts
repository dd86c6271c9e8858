import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { ProvidedEdge } from '../kit/framework';
import { externalPathOf } from '../kit/libraries';
import { memberNamed } from '../python/classes';
import { entriesOf, partsOf, positionalOf, siteOf, type Site } from '../python/syntax';
import { keyNamed, relationOf, reverseRelation } from './models';

// Text that names a model's fields: `plot__slope__gte`, `-girth`, and the expressions made of such text.

const fieldPath = /^[-+^=@$]?[A-Za-z_][\w.]*$/;
/** Their strings name fields. */
const takesFields =
  /^(F|Prefetch|FilteredRelation|Count|Sum|Avg|Min|Max|StdDev|Variance|Coalesce|Greatest|Least|NullIf|Concat|Lower|Upper|Length|Abs|Round|Cast|Trim|Index|\w+Index|UniqueConstraint|SearchVector|ArrayAgg|Extract[A-Z]\w*|Trunc[A-Z]\w*)$/;
/** Their first argument does, and the rest are options. */
const takesOneField = /^(Prefetch|Trunc|Extract|Collate|StringAgg|Substr|Left|Right|TrigramSimilarity)$/;
const takesLookups = /^(Q|When)$/;
const takesExpressions = /^(Case|ExpressionWrapper|Func|Window|CheckConstraint|asc|desc)$/;
const fieldOptions = /^(fields|include|then|default|order_by|partition_by)$/;

const stepsOf = (path: Site): Site[] =>
  fieldPath.test(path.name) ? partsOf(path, /^[-+^=@$]|__|\./).filter(({ name }) => name !== '') : [];

/** A path whose model is not known may use any field of its names. */
export const possibleEdges = (path: Site): ProvidedEdge[] =>
  stepsOf(path).map((site) => ({ kind: 'references', site, to: undefined }));

/** A reference to each field on a path. With `anyMember`, a step may also be a method or a property. */
export function* fieldEdges(
  model: Decl | undefined,
  written: Site,
  ev: Evaluation,
  { writes = false, anyMember = false } = {},
): Generator<ProvidedEdge> {
  const steps = stepsOf(written);
  for (const site of steps) {
    if (!model) return;
    const member = memberNamed(model, site.name, ev);
    const own = member && (anyMember || member.kind === 'field') ? member : keyNamed(model, site.name, ev);
    const relation = own
      ? relationOf(own, ev)
      : (reverseRelation(model, site.name, 'lookup', ev) ?? reverseRelation(model, site.name, 'attribute', ev));
    const to = own ?? relation?.field;
    if (!to) return;
    yield { kind: 'references', site, to, writes: writes && steps.length === 1 };
    model = relation?.model;
  }
}

/** Finds the paths in the arguments of one query. Local variables are followed to what they are given. */
export class PathFinder {
  private readonly combined = new Map<Decl, Expr[]>();

  constructor(
    exprs: readonly Expr[],
    private readonly ev: Evaluation,
  ) {
    for (const { kind, name, args } of exprs) {
      const variable = kind === 'operator' && (name === '|=' || name === '&=') ? args[0].decl : undefined;
      if (variable && !this.combined.get(variable)?.push(args[1])) this.combined.set(variable, [args[1]]);
    }
  }

  /** With `hasNames`, a bare string is a path; otherwise it is a value. */
  *in(expr: Expr | undefined, hasNames: boolean, seen = new Set<Expr>()): Generator<Site> {
    if (!expr || seen.size === seen.add(expr).size) return;
    if (expr.kind === 'string') {
      if (hasNames) yield siteOf(expr);
    } else if (expr.kind === 'call') yield* this.inCall(expr, seen);
    else if (expr.kind === 'spread') yield* this.in(expr.target, hasNames, seen);
    else if (/^(name|tuple|literal|operator|union)$/.test(expr.kind)) {
      const keepsNames =
        hasNames &&
        (expr.kind !== 'operator' || (expr.name === '+' && expr.args.every(({ kind }) => kind !== 'string')));
      for (const part of expr.kind === 'name' ? this.valuesOf(expr) : expr.args) yield* this.in(part, keepsNames, seen);
    }
  }

  /** The keywords of a call, with the keys of the dictionaries that it unpacks. */
  keywordsOf({ args }: Expr): Site[] {
    return args.flatMap((one) =>
      one.kind === 'keyword' ? siteOf(one) : one.kind === 'spread' ? this.keysOf(one.target) : [],
    );
  }

  keysOf(dictionary: Expr | undefined): Site[] {
    const written = dictionary?.kind === 'name' ? this.valuesOf(dictionary) : [dictionary];
    return written.flatMap(entriesOf).map(siteOf);
  }

  private valuesOf({ decl, flow }: Expr): readonly Expr[] {
    if (decl?.kind !== 'variable') return [];
    return [...(flow && flow.kind !== 'narrow' ? [flow] : decl.values), ...(this.combined.get(decl) ?? [])];
  }

  private *inCall(call: Expr, seen: Set<Expr>): Generator<Site> {
    const name = call.target?.name ?? '';
    const isKnown = [takesFields, takesOneField, takesLookups, takesExpressions].some((one) => one.test(name));
    if (name === 'asc' || name === 'desc') return yield* this.in(call.target?.target, false, seen);
    if (!isKnown || !/^django#/.test(externalPathOf(call.target, this.ev))) return;
    if (takesLookups.test(name)) yield* this.keywordsOf(call);
    const given = positionalOf(call);
    if (takesOneField.test(name)) return yield* this.in(given[0], true, seen);
    for (const one of given) yield* this.in(one, takesFields.test(name), seen);
    for (const { kind, name: option, target } of call.args)
      if (kind === 'keyword') yield* this.in(target, name !== 'Q' && fieldOptions.test(option), seen);
  }
}
