import { isCallable, type Decl, type Expr } from '../../facts/facts';
import { repoOf } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { metadata, refValue } from './carriers';
import { givenParameters, type Code } from './code';
import type { DeclaredShapes } from './declared';
import { callMethod, giveBack, pass } from './flow-calls';
import { inside, lasting, mergedIf, type Held, type Read, type Search } from './held';
import { alternativesOf, folded, hasFields, isObject, item, maxDepth, type Shape } from './shape';
import { assignedAt, callOf, holdersOf, isEmpty, parentsOf, typeArgumentsOf } from './syntax';

/** Expressions that are visited for one contract. */
const maxSteps = 3000;
/** After more places than these that other values reach too, a read says little of this payload. */
const maxMerges = 3;

/** Follows a response or a message forwards, to the places that read its fields. */
export class Flow implements Search {
  readonly reads: Read[] = [];
  /** The paths that the consumer assigns itself. */
  readonly written = new Set<string>();
  /** The types that the consumer declares for parts of the payload. */
  readonly types: { path: readonly string[]; shape: Shape; isSure: boolean }[] = [];
  private readonly pending: [Expr, Held][] = [];
  private readonly seen = new Map<Expr | Decl, Map<string, number>>();

  constructor(
    readonly code: Code,
    readonly declared: DeclaredShapes,
    private readonly repo: string,
    readonly mayLeadHere: Search['mayLeadHere'] = () => true,
  ) {}

  run(): this {
    for (let i = 0; i < this.pending.length && i < maxSteps; i++) this.step(...this.pending[i]);
    this.pending.length = 0;
    return this;
  }

  add(expr: Expr | undefined, held: Held): void {
    const isInBounds = held.merges <= maxMerges && held.path.length + held.around.length <= 2 * maxDepth;
    if (!expr || !isInBounds) return;
    // A library that is open in the workspace serves other programs too.
    const isAway = repoOf(expr.owner.file.path) !== this.repo && held.merges > 0;
    if (!isAway && this.isNew(expr, held)) this.pending.push([expr, held]);
  }

  declare(shape: Shape, { path, around, raw, merges }: Held, isSure = true): void {
    if (around.length + merges === 0 && raw === undefined && hasFields(shape)) this.types.push({ path, shape, isSure });
  }

  private isNew(place: Expr | Decl, { around, raw, path, merges, entry }: Held): boolean {
    const states = cached(this.seen, place, () => new Map<string, number>());
    const state = `${around.join()} ${raw} ${path.join()} ${entry?.call.at}`;
    if ((states.get(state) ?? Infinity) <= merges) return false;
    states.set(state, merges);
    return true;
  }

  private step(expr: Expr, held: Held): void {
    for (const holder of holdersOf(expr)) this.reach(holder, held, expr);
    for (const parent of parentsOf(expr)) {
      if (parent.target === expr) this.asTarget(parent, held);
      else this.asArgument(expr, parent, held);
    }
  }

  private asTarget(parent: Expr, held: Held): void {
    const { kind, name, args } = parent;
    if (kind === 'member') {
      const call = callOf(parent);
      if (call) callMethod(this, call, held);
      else this.member(parent, name, held);
    } else if (kind === 'index') this.member(parent, args[0]?.kind === 'string' ? args[0].name : item, held);
    else if (kind === 'element') this.member(parent, item, held);
    else if (kind === 'part') {
      if (held.around.length > 0) this.member(parent, name, held);
      else if (this.code.languageOf(parent.owner) !== 'go') this.member(parent, item, held);
      else if (name === '0') this.add(parent, held);
    } else if (kind === 'cast') {
      this.declare(this.declared.named(args[0]), held);
      this.add(parent, held);
    } else if (kind === 'call' && held.around[0] === refValue)
      this.add(parent, { ...held, around: held.around.slice(1) });
    else if (kind === 'typeof' && parent.holder?.kind === 'object') this.add(parent.holder.expr, mergedIf(held));
    else if (kind === 'spread' && parent.parent?.kind === 'literal') this.add(parent.parent, mergedIf(held));
    else if (kind === 'await' || kind === 'keyword' || kind === 'special') this.add(parent, held);
  }

  private asArgument(expr: Expr, parent: Expr, held: Held): void {
    const { kind, name, args } = parent;
    if (kind === 'call' || kind === 'new') pass(this, expr, parent, held);
    else if (kind === 'assign') this.store(parent.target, held, expr);
    else if (kind === 'union' || (kind === 'operator' && /^(\|\||\?\?|or)$/.test(name)))
      this.add(parent, mergedIf(held, !isOnly(expr, args)));
    else if (kind === 'operator' && /^(&&|and)$/.test(name) && args[1] === expr) this.add(parent, held);
    else if (kind === 'literal' || kind === 'tuple')
      this.add(parent, inside(held, expr.kind === 'keyword' ? expr.name : String(args.indexOf(expr))));
  }

  /** The value's part under a name is taken. */
  member(expr: Expr, name: string, held: Held): void {
    const [next, ...around] = held.around;
    if (held.around.length > 0) {
      const step = expr.kind === 'index' && name === item ? this.code.spelled(expr.args[0]) : name;
      const isPosition = (one: string): boolean => /^\d+$/.test(one);
      if (
        next === step ||
        (next === refValue && name === 'value') ||
        (next === item && (name === item || isPosition(name)))
      )
        this.add(expr, { ...held, around });
      else if (isPosition(next) && name === item && !isPosition(step)) this.add(expr, mergedIf({ ...held, around }));
      else if (next === refValue) this.member(expr, name, { ...held, around });
    } else if (held.raw === undefined) this.read(expr, name, held);
    else if (!metadata.test(name)) this.add(expr, { ...held, raw: name === held.raw ? undefined : '' });
  }

  private read(expr: Expr, written: string, held: Held): void {
    const shapes = held.decoded && alternativesOf(held.decoded);
    const object = shapes?.find(isObject);
    const names = [written, written.replace(/^(get|is)/, '')].map(folded);
    const field = object?.fields.find(({ source }) => source && names.includes(folded(source.name)));
    const decoded = written === item ? shapes?.flatMap((one) => (one.is === 'list' ? one.item : []))[0] : field?.shape;
    if (shapes && !decoded) return;
    const path = [...held.path, field?.name ?? written];
    if (expr.use === 'write' || assignedAt(expr).length > 0) return void this.written.add(path.join());
    const isSure = held.merges === 0 && object?.ignores !== 'spelling' && !field?.aliases;
    if (written !== item) this.reads.push({ path, expr, isSure, ignoresCase: object?.ignores !== undefined });
    this.add(expr.kind === 'member' ? (callOf(expr) ?? expr) : expr, { ...held, path, decoded });
  }

  /** The value is assigned. */
  store(place: Expr | undefined, held: Held, value: Expr): void {
    const { code } = this;
    if (place?.kind === 'name')
      return this.reach(code.declOf(place), place.decl?.parent === place.owner ? held : lasting(held), value);
    if (place?.kind !== 'member' || !place.target) return;
    if (place.target.kind === 'special' && place.target.name === 'props') {
      const component = code.functionIn(place.target.target);
      if (!component) return;
      const isShared = code.edgesTo(code.codebase.program.symbolOf(component)).length !== 1;
      return this.reach(givenParameters(component).at(0), mergedIf(inside(lasting(held), place.name), isShared));
    }
    const ref = place.name === 'value' ? code.declOf(place.target) : undefined;
    if (ref?.values.at(0)?.kind === 'call') {
      const [[maker], uses] = [ref.values, code.usesOf(ref)];
      const writes = uses.flatMap(({ parent }) => (parent?.name === 'value' ? assignedAt(parent) : []));
      this.declare(this.declared.named(typeArgumentsOf(maker).at(0)), held);
      for (const use of uses)
        this.add(use, mergedIf(inside(lasting(held), refValue), !isOnly(value, [...writes, ...maker.args])));
      return;
    }
    const field = code.declOf(place);
    if (field && field.parent?.kind !== 'object') return this.reach(field, lasting(held), value);
    const uses = [...code.spelledLike(place), ...(field ? code.usesOf(field) : [])];
    const isShared = !field || !isOnly(value, [...field.values, ...uses.flatMap(assignedAt)]);
    for (const use of uses) if (use.use !== 'write') this.add(use, mergedIf(lasting(held), isShared));
  }

  /** The value is put into a variable, a parameter or a field, or is a function's result. */
  reach(holder: Decl | undefined, held: Held, value?: Expr): void {
    if (!holder || !this.isNew(holder, held)) return;
    const { code } = this;
    if (holder.type && !code.isNominal(holder)) this.declare(this.declared.named(holder.type), held);
    if (isCallable(holder.kind)) return giveBack(this, holder, mergedIf(held, !isOnly(value, holder.values)));
    if (holder.parent?.kind === 'object') {
      const spreadsLater = holder.parent.bases.some(({ at }) => at > holder.at);
      return this.add(holder.parent.expr, mergedIf(inside(held, holder.name), spreadsLater));
    }
    const uses = code.usesOf(holder);
    const others = [...holder.values, ...uses.flatMap(assignedAt)].filter((one) => one !== value && !isEmpty(one));
    // A field of a record belongs to many instances, and a variable that is named after an error holds another body.
    const isShared =
      others.length > 0 ||
      (holder.kind === 'parameter' && value !== undefined) ||
      (holder.kind === 'field' && holder.parent?.kind !== 'class');
    const stored = mergedIf(holder.kind === 'field' ? lasting(held) : held, /^err|Err|^problem/.test(holder.name));
    for (const use of uses) {
      const latest = use.flow && !/^(union|narrow|guard)$/.test(use.flow.kind) ? use.flow : undefined;
      if (use.use === 'write' || (latest && others.includes(latest))) continue;
      this.add(use, mergedIf(stored, isShared && (latest === undefined || latest !== value)));
    }
  }
}

const isOnly = (value: Expr | undefined, all: readonly Expr[]): boolean =>
  all.every((one) => one === value || isEmpty(one));
