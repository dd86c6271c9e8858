import { Flag, has, isCallable, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import { oneOf } from '../../frameworks/kit/spelling';
import { calleeOf, writtenName } from '../../resolve/values/usage';
import { loosened, opened, withChanges } from './changes';
import type { Code, Frame } from './code';
import type { DeclaredShapes } from './declared';
import { restSerializer, zodSchema } from './schemas';
import { strategyNamed } from './serializers';
import { anyObject, hasFields, isObject, isVague, item, listOf, lookUp, merged, nothing } from './shape';
import { objectOf, scalar, unionOf, unknownShape, type Field, type Shape } from './shape';
import { assignedAt, nameOfCall, optionOf, positionalOf } from './syntax';

/** Expressions that are evaluated for one payload, and how deep. */
const maxSteps = 2000;
const maxNesting = 40;
const maxCallers = 8;

/** These give their first argument, or its JSON. */
const encoders =
  /^(JSON\.(stringify|generate|dump)|(or|u)?json\.(dumps|Marshal(Indent)?)|json_encode|jsonable_encoder|Buffer\.from|Promise\.resolve|Object\.freeze|structuredClone|(bytes|strings)\.New(Reader|Buffer(String)?)|Json(Convert|Serializer)\.Serialize\w*|JsonContent\.Create|StringContent|Mono\.just|Task\.FromResult|Json|Ok|Some|.*\.(writeValueAs(String|Bytes)|toJson|GetBytes|ofString))$/;
/** These give their receiver, or some of its items. */
const keepers = oneOf('to_json as_json encode getBytes filter slice sort toSorted reverse toList ToList ToArray');

/** Works out the shape of the value that code builds, from its literals where it can, and else from its type. */
export class BuiltShapes {
  private steps = 0;
  private readonly pending = new Set<Expr>();

  constructor(
    private readonly code: Code,
    readonly declared: DeclaredShapes,
    private readonly followsCallers = false,
  ) {}

  of(expr: Expr | undefined, frame?: Frame): Shape {
    if (!expr || this.pending.has(expr) || this.pending.size > maxNesting || ++this.steps > maxSteps)
      return unknownShape;
    this.pending.add(expr);
    const shape = this.evaluate(expr, frame) ?? this.ofType(expr);
    this.pending.delete(expr);
    return shape;
  }

  private ofType(expr: Expr): Shape {
    return this.declared.of(this.code.ev.typeOf(expr));
  }

  private evaluate(expr: Expr, frame: Frame | undefined): Shape | undefined {
    const { target, args } = expr;
    switch (expr.kind) {
      case 'null':
        return nothing;
      case 'string':
        return {
          ...scalar('string'),
          isWord: /^(?!(true|false|yes|no|on|off|nan|inf\w*)$)[a-z][a-z ]+$/i.test(expr.name),
        };
      case 'await':
      case 'keyword':
      case 'narrow':
      case 'guard':
      case 'typeof':
      case 'cast':
        return this.orType(this.of(target, frame), expr);
      case 'special':
        if (expr.name === 'initializer') return this.refined(this.ofType(expr), args, frame);
        return /^(&|&mut|\*|\?|satisfies|record)$/.test(expr.name)
          ? this.orType(this.of(target, frame), expr)
          : undefined;
      case 'union':
        return unionOf(args.map((arg) => this.of(arg, frame)));
      case 'operator':
        if (/^(\|\||\?\?|or|\?:)$/.test(expr.name)) return unionOf(args.map((arg) => this.of(arg, frame)));
        return /^(&&|and)$/.test(expr.name) ? unionOf([nothing, this.of(args[1], frame)]) : unknownShape;
      case 'part':
        return expr.name === '0' && this.code.languageOf(expr.owner) === 'go' ? this.first(expr, frame) : undefined;
      case 'element':
        return this.at(this.of(target, frame), item);
      case 'decl':
        if (expr.decl?.kind === 'parameter') return this.ofParameter(expr.decl, frame);
        return expr.decl?.kind === 'object' ? this.ofObject(expr.decl, frame) : unknownShape;
      case 'literal':
        return this.ofLiteral(expr, frame);
      case 'name':
        return this.ofName(expr, frame);
      case 'member':
        return this.ofMember(expr, frame);
      case 'call':
      case 'new':
        return this.ofCall(expr, frame);
      default:
        return undefined;
    }
  }

  private orType(shape: Shape, expr: Expr): Shape | undefined {
    return shape.is === 'unknown' && expr.kind !== 'keyword' ? undefined : shape;
  }

  private at(shape: Shape, name: string): Shape | undefined {
    const found = lookUp(shape, [name]);
    return found.is === 'found' ? this.orUndefined(found.shape) : undefined;
  }

  private orUndefined(shape: Shape): Shape | undefined {
    return shape.is === 'unknown' ? undefined : shape;
  }

  /** The first result of a Go call. */
  private first(part: Expr, frame: Frame | undefined): Shape | undefined {
    const call = part.target as Expr;
    return encoders.test(writtenName(calleeOf(call))) ? this.of(call.args[0], frame) : undefined;
  }

  private ofObject(object: Decl, frame: Frame | undefined): Shape {
    const { code } = this;
    const language = code.languageOf(object);
    const rename = language === 'csharp' ? strategyNamed('camel') : undefined;
    const members = object.children.filter((one) => one.kind === 'field' || has(one, Flag.Getter));
    const fields = members
      .filter(({ name }) => !name.startsWith('['))
      .map((one) => this.field(rename?.(one.name) ?? one.name, one, this.of(one.values.at(0), frame)));
    // Facts keep no `**rest` of a dictionary.
    const hasRest =
      language === 'python' && code.textOf(object.file.path).slice(object.start, object.end).includes('**');
    const spreads = object.bases.toReversed().map((base) => this.of(base, frame));
    const shape = merged([...spreads, objectOf(fields, hasRest || fields.length < members.length)]);
    return rename ? { ...shape, ignores: 'spelling' } : shape;
  }

  private field(name: string, place: Decl | Expr, shape: Shape): Field {
    const source =
      'owner' in place
        ? { key: place.owner.file.path, line: place.line, at: place.at, name }
        : this.code.sourceOf(place);
    return { name, shape, isOptional: false, source };
  }

  private ofLiteral(expr: Expr, frame: Frame | undefined): Shape | undefined {
    const { name, args } = expr;
    if (args.some(({ kind }) => kind === 'keyword') || name === 'Hash') return this.ofEntries(args, frame);
    // PHP's facts have one type for all scalars, and its empty array may become a map.
    if (/^(php|ruby)$/.test(this.code.languageOf(expr.owner)) && args.length === 0) return unknownShape;
    if (!/^(_*Array|list)$/.test(name)) return undefined;
    const items = args.map((arg) => (arg.kind === 'spread' ? unknownShape : this.of(arg, frame)));
    return listOf(items.length > 0 ? unionOf(items) : unknownShape);
  }

  ofEntries(entries: readonly Expr[], frame: Frame | undefined): Shape {
    return merged(
      entries.map((entry) => {
        if (entry.kind === 'spread') return this.of(entry.target, frame);
        const isNamed = entry.kind === 'keyword' && entry.name !== '';
        return isNamed ? objectOf([this.field(entry.name, entry, this.of(entry.target, frame))], false) : anyObject;
      }),
    );
  }

  private ofName(expr: Expr, frame: Frame | undefined): Shape | undefined {
    const { code } = this;
    if (/^(nil|undefined|None)$/.test(expr.name)) return nothing;
    const decl = code.declOf(expr);
    if (!decl || !/^(variable|constant|parameter)$/.test(decl.kind)) return undefined;
    const uses = code.usesOf(decl);
    const assigned = uses.flatMap(assignedAt);
    const given = decl.kind === 'parameter' ? [this.ofParameter(decl, frame)] : [];
    const values = [...new Set([...(decl.kind === 'parameter' ? [] : decl.values), ...assigned])];
    const built = unionOf([...given, ...values.map((value) => this.of(value, frame))]);
    const typed = decl.type && decl.kind !== 'parameter' ? this.declared.of(code.ev.typeOfDecl(decl)) : unknownShape;
    const shape = isVague(built) && (hasFields(typed) || given.length + values.length === 0) ? typed : built;
    return this.orUndefined(withChanges(code, shape, uses, (value) => this.of(value, frame)));
  }

  private ofParameter(decl: Decl, frame: Frame | undefined): Shape {
    const { code } = this;
    const call = frame?.callee === decl.parent ? frame?.call : undefined;
    if (call && positionalOf(call).some((arg) => arg.decl === decl.parent)) {
      // A callback is given the items of its call's receiver, or what that resolves to.
      const source = this.of(calleeOf(call)?.target, frame?.caller);
      return (nameOfCall(call) === 'then' ? source : this.at(source, item)) ?? unknownShape;
    }
    const argument = code.argumentFor(decl, frame);
    const given = argument?.expr ? this.of(argument.expr, argument.frame) : nothing;
    const shape = argument ? given : this.ofCallers(decl);
    return shape.is === 'unknown' && decl.type ? this.declared.of(code.ev.typeOfDecl(decl)) : shape;
  }

  /** What the callers give for a parameter that has no telling type, as `addBoat(boat)` has in a client's API. */
  private ofCallers(parameter: Decl): Shape {
    const { code } = this;
    const callee = parameter.parent as Decl;
    const calls = this.followsCallers && !hasFields(this.declared.named(parameter.type)) ? code.callsOf(callee) : [];
    if (calls.length === 0 || calls.length > maxCallers) return unknownShape;
    const given = calls.map((call) => code.argumentFor(parameter, { callee, call })?.expr);
    // The function may have callers that are not known.
    return opened(unionOf(given.map((expr) => this.of(expr))));
  }

  private ofMember(expr: Expr, frame: Frame | undefined): Shape | undefined {
    const { code } = this;
    if (code.isNominal(expr.owner)) return undefined;
    const made = expr.name === 'data' ? (code.declOf(expr.target)?.values.at(-1) ?? expr.target) : undefined;
    const holder = (): Shape | undefined =>
      expr.target?.kind === 'this' ? this.ofState(expr) : this.at(this.of(expr.target, frame), expr.name);
    return restSerializer(code, made, 'sent') ?? (keepers.test(expr.name) ? this.of(expr.target, frame) : holder());
  }

  /** A component's state, such as `this.form`, starts as a literal and gets more fields from its template. */
  private ofState(expr: Expr): Shape | undefined {
    const field = this.code.declOf(expr);
    if (field?.kind !== 'field' || field.type) return undefined;
    const values = [...field.values, ...this.code.spelledLike(expr).flatMap(assignedAt)];
    return opened(unionOf(values.map((value) => this.of(value))));
  }

  private ofCall(call: Expr, frame: Frame | undefined): Shape | undefined {
    const { code } = this;
    const [callee, name, [first]] = [calleeOf(call), nameOfCall(call), call.args];
    const written = writtenName(callee);
    const [own] = code.calleesOf(call);
    if (own) return this.ofResult(own, call, frame);
    const made = code.declOf(callee);
    if (call.kind === 'new' && (made?.kind === 'struct' || made?.kind === 'object'))
      return this.refined(this.ofType(call), call.args, frame);
    if (
      call.kind === 'new' &&
      code.languageOf(call.owner) === 'go' &&
      (/^(table|H|Map)$/.test(name) || lastName(made?.type) === 'table')
    )
      return this.ofEntries(call.args, frame);
    if (made && isClassLike(made.kind)) return this.refined(this.ofType(call), call.args, frame);
    if (encoders.test(written)) return this.of(first, frame);
    if (keepers.test(name) && callee?.kind === 'member' && (first === undefined || !name.endsWith('_json')))
      return this.of(callee.target, frame);
    if (/^(model_dump(_json)?|dict|asdict)$/.test(name) && written !== 'dict')
      return loosened(this.of(name === 'asdict' ? first : callee?.target, frame));
    if (/^(reactive|toRaw|unref)$/.test(written)) return opened(this.of(first, frame));
    if (written === 'dict') return this.ofEntries(call.args, frame);
    if (written === 'Object.assign') return merged(call.args.map((arg) => this.of(arg, frame)));
    if (/^(Map\.of|mapOf|hashMapOf|compact)$/.test(written)) return this.ofPairs(call, frame);
    if (/^parse(Async)?$/.test(name) && callee?.target) return this.orUndefined(zodSchema(code, callee.target).shape);
    const selection = /^(find[A-Z]\w+|create|update|upsert)$/.test(name) ? optionOf(call, ['select']) : undefined;
    if (selection?.decl?.kind === 'object')
      return name === 'findMany' ? listOf(this.ofSelection(selection.decl)) : this.ofSelection(selection.decl);
    if (written === 'Promise.all' && first?.kind === 'call') return this.of(first, frame);
    const callback = /^(map|then|Select)$/.test(name) && callee?.target ? code.functionIn(first) : undefined;
    if (!callback || (name === 'map' && code.isNominal(call.owner))) return undefined;
    const inner: Frame = { callee: callback, call, caller: frame, outer: frame };
    // A function that is given by its name takes the item, and not the arguments of this call.
    const results = unionOf(callback.values.map((value) => this.of(value, first.kind === 'decl' ? inner : undefined)));
    return name === 'then' ? results : listOf(results);
  }

  /** The row of a query such as Prisma's `findMany({ select: { name: true } })`. */
  private ofSelection(object: Decl): Shape {
    return objectOf(
      object.children.map((one) => this.field(one.name, one, unknownShape)),
      object.bases.length > 0,
    );
  }

  /** What a function returns: as its code builds it, unless its declared type says all. */
  private ofResult(callee: Decl, call: Expr, frame: Frame | undefined): Shape | undefined {
    const { code } = this;
    const typed = callee.type ? this.ofType(call) : unknownShape;
    if (callee.values.length === 0 || !isCallable(callee.kind)) return this.orUndefined(typed);
    if (code.isNominal(callee) && hasFields(typed) && !isEnvelope(typed)) return typed;
    const built = unionOf(callee.values.map((value) => this.of(value, { callee, call, caller: frame, outer: frame })));
    return isVague(built) && typed.is !== 'unknown' ? typed : built;
  }

  /** `Map.of("a", 1)`, `mapOf("a" to 1)` and `compact('a')`. */
  private ofPairs(call: Expr, frame: Frame | undefined): Shape {
    const pairs = call.args.flatMap((arg, i): [Expr | undefined, Expr | undefined][] => {
      if (nameOfCall(call) === 'of') return i % 2 === 0 ? [[arg, call.args[i + 1]]] : [];
      return [arg.kind === 'call' ? [arg.target?.target, arg.args[0]] : [arg, undefined]];
    });
    return merged(
      pairs.map(([key, value]) =>
        key?.kind === 'string' ? objectOf([this.field(key.name, key, this.of(value, frame))], false) : anyObject,
      ),
    );
  }

  /** An envelope, such as `reply{Data: boats}`, has the shapes of its arguments where its type leaves them open. */
  private refined(shape: Shape, args: readonly Expr[], frame: Frame | undefined): Shape {
    if (!isObject(shape) || !isEnvelope(shape)) return shape;
    const fields = shape.fields.map((field, i) => {
      const given = args.find((arg, at) =>
        arg.kind === 'keyword' ? arg.name === field.source?.name : at === i && args.length === shape.fields.length,
      );
      return given && field.shape.is === 'unknown' ? { ...field, shape: this.of(given, frame) } : field;
    });
    return { ...shape, fields };
  }
}

const isEnvelope = (shape: Shape): boolean =>
  isObject(shape) && shape.fields.some((field) => field.shape.is === 'unknown');
