import { Flag, has, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { frameworksOf } from '../frameworks';
import type { ProvidedEdge } from '../frameworks/kit/framework';
import {
  externalTarget,
  inSourceOrder,
  markDirect,
  maxFrameworks,
  packEdge,
  unprovedTarget,
  type Basis,
  type EdgeRows,
} from '../graph/edge-rows';
import type { Confidence, EdgeKind } from '../graph/model';
import type { StringTable } from '../graph/string-table';
import type { Evaluator } from './evaluator';
import { isInUse } from './framework-hooks';
import { canOverride, overriddenIn, overriddenTypes } from './overrides';
import { kindOfUse, resolveCallOperator, resolveSite, type SiteTarget } from './sites';

/** Every site of a file as a possible use of its name. */
export function unprovedRowsOf(facts: FileFacts, evaluator: Evaluator): EdgeRows {
  const writer = new EdgeWriter(evaluator);
  for (const expr of facts.exprs) if (expr.use !== 'none') writer.add(expr, unprovedTarget, 'possible');
  return writer.finish();
}

/** Collects a file's edges as the graph stores them. */
export class EdgeWriter {
  /** The sites that the workspace's own code leaves unproved. They are written last, after the retry with libraries. */
  readonly unproved = new Map<Expr, SiteTarget>();
  private readonly rows: number[] = [];
  /** The offsets of the calls whose target a framework knows better than dispatch does. */
  private readonly settled = new Set<number>();
  private readonly ids = new Map<string, number>();
  private readonly newStrings: string[] = [];
  private readonly frameworks: string[] = [];
  private readonly strings: StringTable;

  constructor(private readonly ev: Evaluator) {
    this.strings = ev.project.program.graph.strings;
  }

  addFile(facts: FileFacts): void {
    for (const expr of facts.exprs) if (expr.use !== 'none') this.addSite(expr);
    for (const decl of facts.decls)
      if (decl.children.length > 0 || decl.kind === 'extension') this.addInheritance(decl);
    for (const framework of frameworksOf(this.ev.languageOf(facts))) {
      for (const provider of framework.providers.filter(({ edges }) => edges && isInUse(this.ev, framework, facts)))
        for (const edge of provider.edges?.(facts, this.ev) ?? []) this.addProvided(edge, framework.name);
    }
  }

  /** The rows in source order. */
  finish(): EdgeRows {
    for (const [site, target] of this.unproved) this.addTarget(site, target);
    if (this.settled.size > 0) markDirect(this.rows, this.settled);
    return {
      cells: inSourceOrder(this.rows),
      newStrings: this.newStrings,
      firstNewId: this.strings.size,
      frameworks: this.frameworks,
    };
  }

  private addSite(site: Expr): void {
    const invokes = site.use === 'call' || site.use === 'new' || site.use === 'render';
    if (site.decl && !invokes && site.decl.kind !== 'import' && has(site.decl, Flag.Hidden)) return;
    const target = resolveSite(this.ev, site);
    const operator = site.use === 'call' ? resolveCallOperator(this.ev, site) : undefined;
    if (operator) {
      this.addTarget(site, operator);
      target.kind = 'references';
    }
    if (target.isUnproved) this.unproved.set(site, target);
    else this.addTarget(site, target);
  }

  private addTarget(site: Expr, { to, kind, confidence, framework, isDirect, isUnproved }: SiteTarget): void {
    if (to !== undefined)
      this.add(
        site,
        typeof to === 'number' ? to : externalTarget(this.idOf(to)),
        framework ? this.basisOf(framework) : confidence,
        kind,
        isDirect,
      );
    if (isUnproved) this.add(site, unprovedTarget, 'possible');
  }

  private addProvided(edge: ProvidedEdge, framework: string): void {
    const { kind, site, to, writes = false, isDirect = false, isPossible, via } = edge;
    const { program } = this.ev.project;
    const target = to ? program.symbolOf(to) : unprovedTarget;
    if (to && target < 0) return;
    const packed = packEdge(
      site.line,
      kind,
      to && !isPossible ? this.basisOf(via ?? framework) : 'possible',
      kind === 'calls' ? isDirect : writes && kind === 'references',
    );
    this.rows.push(program.symbolAround(site.owner), target, this.idOf(site.name), site.at, packed);
    if (!edge.replacesDispatch) return;
    this.settled.add(site.at);
    this.addProvided({ kind, site, to: undefined }, framework);
  }

  private basisOf(framework: string): Basis {
    const { frameworks } = this;
    if (!frameworks.includes(framework) && frameworks.length < maxFrameworks) frameworks.push(framework);
    return frameworks.includes(framework) ? frameworks.indexOf(framework) : 'inferred';
  }

  private addInheritance(holder: Decl): void {
    const { ev } = this;
    if (holder.kind === 'extension') {
      const { value: subject, confidence } = ev.queries.withConfidence(() => ev.typeNamedBy(holder.type));
      if (subject.is === 'instance') this.addBetween(holder, subject.decl, 'belongs', confidence);
    }
    const { overridden: ownRule, structuralTypes } = ev.languageOf(holder.file);
    if (ownRule) {
      for (const member of holder.children) this.addOverrides(member, () => ownRule(member, ev));
      return;
    }
    if (holder.kind === 'object' && structuralTypes) this.addProperties(holder);
    const { value: bases, confidence } = ev.queries.withConfidence(() => overriddenTypes(ev, holder));
    if (bases.length === 0) return;
    for (const member of holder.children.filter(canOverride))
      this.addOverrides(member, () => bases.flatMap((base) => overriddenIn(ev, base, member) ?? []), confidence);
  }

  private addOverrides(member: Decl, find: () => readonly Decl[], atBest: Confidence = 'exact'): void {
    const { value, confidence } = this.ev.queries.withConfidence(find);
    for (const overridden of new Set(value))
      this.addBetween(member, overridden, 'overrides', atBest === 'exact' ? confidence : atBest);
  }

  /** An object literal's keys write the fields of the type that it is meant to be. */
  private addProperties({ expr, children }: Decl): void {
    const { ev } = this;
    const properties = children.filter(({ kind, values }) => kind === 'field' && values.length > 0);
    if (!expr || properties.length === 0) return;
    const expected = ev.queries.withConfidence(() => ev.bound(ev.expectedType(expr)));
    for (const property of properties) {
      const found = ev.queries.withConfidence(() => ev.memberOf(expected.value, property.name, 'value'));
      const field = found.value?.members.at(0)?.decl;
      const confidence = expected.confidence === 'exact' ? found.confidence : expected.confidence;
      if (field && field !== property) this.addBetween(property, field, 'references', confidence);
      else if (!found.value && has(property, Flag.Hidden))
        this.addBetween(property, undefined, 'references', 'possible');
    }
  }

  add(site: Expr, to: number, basis: Basis, kind = kindOfUse[site.use], isDirect = false): void {
    const { program } = this.ev.project;
    const marked = kind === 'calls' ? isDirect : site.use === 'write';
    const name = this.idOf(site.name);
    const packed = packEdge(site.line, site.use === 'render' ? 'renders' : kind, basis, marked);
    this.rows.push(program.symbolAround(site.owner), to, name, site.at, packed);
  }

  private idOf(text: string): number {
    let id = this.ids.get(text);
    if (id !== undefined) return id;
    id = this.strings.find(text);
    if (id < 0) id = this.strings.size + this.newStrings.push(text) - 1;
    this.ids.set(text, id);
    return id;
  }

  private addBetween(from: Decl, to: Decl | undefined, kind: EdgeKind, confidence: Confidence): void {
    const { program } = this.ev.project;
    const target = to ? program.symbolOf(to) : unprovedTarget;
    if (to && target < 0) return;
    const packed = packEdge(from.line, kind, confidence, kind === 'references');
    this.rows.push(program.symbolAround(from), target, this.idOf(from.name), from.at, packed);
  }
}
