import { classAround, decoratorNamed, childrenNamed, isCallable, isClassLike, lastName } from '../../facts/facts';
import type { Decl, Expr } from '../../facts/facts';
import { oneOf } from '../../frameworks/kit/spelling';
import { calleeOf, spellingOf, writtenName } from '../../resolve/values/usage';
import type { BuiltShapes } from './built';
import { givenParameters, type Code, type Frame } from './code';
import type { DeclaredShapes } from './declared';
import { restSerializer, zodSchema } from './schemas';
import { alternativesOf, fieldNamed, hasFields, isObject, listOf, objectOf, unionOf, unknownShape } from './shape';
import type { Payloads, Shape } from './shape';
import {
  callsWithin,
  indexOf,
  isInside,
  nameOfCall,
  optionOf,
  parentsOf,
  positionalOf,
  rootOf,
  typeArgumentsOf,
} from './syntax';

// What a route's handler takes and sends.

/** The application's own helpers that are followed from a handler. */
const maxHelperDepth = 3;

/** Calls that send one of their arguments: methods of a handler's parameter, and functions that make a response. */
const sendingMethods = oneOf(
  'json jsonp send (Indented|Pure|AbortWithStatus)?JSON(Pretty)? respond Write WriteAsJsonAsync',
);
const sendingFunctions =
  /^((Next)?Response(\.json)?|json|jsonify|(OR)?J(SON|son)Response|(web\.)?json_response|make_response|Json|render(\.JSON)?|(Typed)?Results\.\w+|Ok|Created\w*|BadRequest|NotFound|Conflict|StatusCode|ResponseEntity(\.ok)?|Response\.ok|.*\.(body|bodyValue|entity|json))$/;
const failureWords =
  /^[45]\d\d$|err(or)?\b|Error|fail|bad.?request|not.?found|unauthori[sz]ed|forbidden|conflict|unprocessable|internal.?server|too.?(many|large)|unavailable|not.?allowed|HTTP_[45]/i;
const statusWords = /^\d{3}$|^(Status[A-Z]|HTTP_\d|(OK|CREATED|ACCEPTED|Created)$)|^(status(Code)?|code)$/;
const binders = oneOf('(Should|Must)?Bind(JSON|With|BodyWith)? BodyParser Decode DecodeJSON ReadJSON Unmarshal');

interface Sends {
  ok: Shape[];
  failed: Shape[];
}

export class Handlers {
  constructor(
    private readonly code: Code,
    private readonly built: BuiltShapes,
    private readonly taken: DeclaredShapes,
  ) {}

  payloadsOf(handler: Decl, route: Expr | undefined, method: string): Payloads {
    const hasBody = !/^(GET|HEAD)$/.test(method);
    if (isClassLike(handler.kind)) return this.ofGenericView(handler, method);
    const request = hasBody
      ? (this.bodyParameter(handler) ?? this.boundIn(handler, undefined, 0) ?? this.validatedBy(route))
      : undefined;
    const declared = handler.decorators.map((one) => optionOf(one, ['response_model'])).find(Boolean);
    if (declared && declared.kind !== 'null') {
      const isRenamed = handler.decorators.some((one) => optionOf(one, ['response_model_by_alias']));
      return { request, response: isRenamed ? unknownShape : this.built.declared.named(declared) };
    }
    const sends: Sends = { ok: [], failed: [] };
    this.collect(handler, undefined, sends, 0);
    const typed = handler.type ? this.built.declared.named(handler.type) : unknownShape;
    const built = unionOf(sends.ok);
    // FastAPI makes the result fit its annotation; elsewhere the code may say more than the type.
    const isVague =
      !hasFields(built) || alternativesOf(built).includes(unknownShape) || this.code.languageOf(handler) === 'python';
    const response = isVague && hasFields(typed) ? typed : sends.ok.length > 0 ? built : undefined;
    const failures = sends.failed.filter(hasFields);
    return { request, response, failure: failures.length > 0 ? unionOf(failures) : undefined };
  }

  /** Adds what a function sends or returns. True if it sends anything. */
  private collect(owner: Decl, frame: Frame | undefined, sends: Sends, depth: number): boolean {
    const { code, built } = this;
    const sending = new Set<Expr>();
    const returned = new Set(code.languageOf(owner) === 'go' ? [] : owner.values.flatMap(branchesOf));
    for (const call of callsWithin(owner)) {
      const [callee] = code.calleesOf(call);
      const body = callee ? undefined : this.sentBy(call, owner, returned);
      if (body) (this.isFailure(call) ? sends.failed : sends.ok).push(this.bodyShape(call, body, frame));
      const mayAnswer = callee && (returned.has(call) || call.args.some((arg) => this.isWriter(arg)));
      const inner = mayAnswer && depth < maxHelperDepth ? { callee, call, caller: frame, outer: frame } : undefined;
      const own: Sends = { ok: [], failed: [] };
      const answers = inner !== undefined && this.collect(inner.callee, inner, own, depth + 1);
      if (answers) (this.isFailure(call) ? sends.failed : sends.ok).push(...own.ok);
      if (answers) sends.failed.push(...own.failed);
      if (body ?? answers) sending.add(call);
    }
    // Koa's `ctx.body = …`.
    const bodies = (indexOf(owner.file).named.get('body') ?? []).filter(
      (one) => one.use === 'write' && /^(ctx|context)\./.test(spellingOf(one)) && isInside(one.owner, owner),
    );
    sends.ok.push(...bodies.map((one) => built.of(one.parent?.args[0], frame)));
    if (depth > 0 && sending.size + bodies.length === 0) return false;
    const holdsSend = (expr: Expr): boolean =>
      sending.has(expr) ||
      [...sending].some((call) => expr.kind === 'decl' && expr.decl && isInside(call.owner, expr.decl)) ||
      (expr.kind !== 'literal' && [...(expr.target ? [expr.target] : []), ...expr.args].some(holdsSend)) ||
      (expr.kind === 'name' && expr.decl?.values.some((value) => sending.has(value)) === true);
    for (const value of returned) {
      const [body, status] = value.kind === 'tuple' ? value.args : [value];
      const isAnswered =
        body?.kind === 'call' &&
        rootOf(body).decl?.kind === 'parameter' &&
        code.languageOf(owner) === 'typescript' &&
        /^(res|reply|next|c|ctx)/.test(rootOf(body).name);
      if (!body || holdsSend(value) || isAnswered || body.kind === 'null') continue;
      const isFailure = failureWords.test(code.spelled(status)) || (body.kind === 'call' && this.isFailure(body));
      if (!/^(NoContent|noContent|build)$/.test(nameOfCall(body)))
        (isFailure ? sends.failed : sends.ok).push(built.of(body, frame));
    }
    return true;
  }

  private isWriter(arg: Expr): boolean {
    return (
      arg.decl?.kind === 'parameter' &&
      /^(res|response|reply|w|rw|c|ctx)$/.test(arg.name) &&
      writtenName(arg.decl.type) !== 'context.Context'
    );
  }

  /** The argument that a call sends to the client. */
  private sentBy(call: Expr, owner: Decl, returned: ReadonlySet<Expr>): Expr | undefined {
    const { code } = this;
    const [callee, name] = [calleeOf(call), nameOfCall(call)];
    if (!callee) return undefined;
    const root = rootOf(callee);
    const isOnWriter = callee.kind === 'member' && (this.isWriter(root) || root.name === 'call');
    const encoder = callee.target?.kind === 'name' ? callee.target.decl?.values.at(0) : callee.target;
    if (name === 'Encode') return encoder?.args.some((arg) => this.isWriter(rootOf(arg))) ? call.args[0] : undefined;
    // A helper that is given the writer and the value, and writes that value's JSON in a way of its own.
    if (writtenName(callee) === 'json.Marshal')
      return call.args[0]?.decl?.parent === owner && call.args[0].decl.kind === 'parameter' ? call.args[0] : undefined;
    const written = writtenName(callee);
    const isMaker =
      sendingFunctions.test(written) && (callee.kind !== 'member' || /respon|result|render|web/i.test(root.name));
    if (isOnWriter ? !sendingMethods.test(name) : !isMaker) return undefined;
    if (written === 'render' || (name === 'Ok' && code.languageOf(owner) === 'rust')) return optionOf(call, ['json']);
    if (name === 'Write' && call.args[0]?.kind === 'cast' && call.args[0].target?.kind === 'string') return undefined;
    const named = call.args.find(
      (arg) => arg.kind === 'keyword' && /^(content|data)$/.test(arg.name) && name !== 'jsonify',
    );
    const values = positionalOf(call).filter(
      (arg) => !this.isStatus(arg) && !(written === 'render.JSON' && arg.decl?.kind === 'parameter'),
    );
    if (name === 'jsonify' && values.length === 0) return returned.size > 0 ? call : undefined;
    return named ?? (name.startsWith('Created') ? values.at(-1) : values.at(0));
  }

  private isStatus(arg: Expr): boolean {
    const word = this.code.spelled(arg);
    return arg.kind !== 'string' && (statusWords.test(word) || /Status/.test(writtenName(arg.target)));
  }

  private bodyShape(call: Expr, body: Expr, frame: Frame | undefined): Shape {
    return body === call ? this.built.ofEntries(call.args, frame) : this.built.of(body, frame);
  }

  /** Whether the name of a call, a status among its arguments or one set earlier in its chain is that of an error. */
  private isFailure(call: Expr): boolean {
    const { code } = this;
    for (
      let step: Expr | undefined = call;
      step?.kind === 'call' || step?.kind === 'new';
      step = calleeOf(step)?.target
    ) {
      const statuses = [...step.args.filter((arg) => this.isStatus(arg)), optionOf(step, ['status', 'status_code'])];
      const isNumbered = /^(status|code)$/.test(nameOfCall(step)) || step === call;
      const words = [
        nameOfCall(step),
        ...(isNumbered
          ? statuses.map((one) => (one?.kind === 'string' && step?.args[0]?.kind === 'decl' ? '' : code.spelled(one)))
          : []),
      ];
      if (words.some((word) => failureWords.test(word))) return true;
    }
    const { parent } = call;
    return parent?.kind === 'tuple' && parent.args.some((arg) => arg !== call && failureWords.test(code.spelled(arg)));
  }

  /** The parameter that a framework fills from the body. */
  private bodyParameter(handler: Decl): Shape | undefined {
    const { code, taken } = this;
    const parameters = givenParameters(handler);
    const language = code.languageOf(handler);
    const marked = parameters.filter(
      (one) => decoratorNamed(one, /^(RequestBody|FromBody|Body)$/) ?? lastName(one.type) === 'Json',
    );
    if (marked.length > 0) {
      const parts = marked.map((one) => ({
        key: decoratorNamed(one, /^Body$/)?.args[0],
        shape: taken.named(one.type),
        one,
      }));
      const [{ key, shape, one }] = parts;
      const isChecked =
        !/^(java|typescript)$/.test(language) ||
        decoratorNamed(one, /^Valid(ated)?$/) !== undefined ||
        (language === 'typescript' && code.find(validationPipe, handler.file.path).length > 0);
      if (key?.kind !== 'string') return isObject(shape) && !isChecked ? { ...shape, mayBeFilled: true } : shape;
      return objectOf(
        parts.map((part) => ({
          name: part.key?.name ?? '',
          shape: isObject(part.shape) && !isChecked ? { ...part.shape, mayBeFilled: true } : part.shape,
          isOptional: true,
        })),
        false,
      );
    }
    if (language !== 'python' && language !== 'csharp') return undefined;
    const markers = (one: Decl): Expr[] =>
      [
        ...one.values,
        ...one.decorators,
        ...(lastName(one.type) === 'Annotated' ? (one.type?.args.slice(1) ?? []) : []),
      ].filter(({ kind }) => kind === 'call');
    const isService = (one: Decl): boolean =>
      language === 'csharp' &&
      /(Service|Context|Repository|Db|Store|Client|Manager|Handler)s?$/.test(lastName(one.type));
    const models = parameters
      .filter(
        (one) =>
          markers(one).every((marker) => nameOfCall(marker) === 'Body') && !isService(one) && !isAlias(code, one),
      )
      .map((one) => ({ one, shape: taken.named(one.type) }))
      .filter(({ one, shape }) => hasFields(shape) || markers(one).length > 0);
    const isEmbedded = models.some(({ one }) => markers(one).some((marker) => optionOf(marker, ['embed'])));
    if (models.length === 1 && !isEmbedded) return models[0].shape;
    if (models.length === 0 || language === 'csharp') return undefined;
    return objectOf(
      models.map(({ one, shape }) => ({
        name: one.name,
        shape,
        isOptional: one.values.length > 0,
        source: code.sourceOf(one),
      })),
      false,
    );
  }

  /** The type or the schema that a function, or a helper that it gives the request to, reads the body with. */
  private boundIn(owner: Decl, frame: Frame | undefined, depth: number): Shape | undefined {
    const { code, taken } = this;
    const isFromRequest = (expr: Expr | undefined, steps = 0): boolean => {
      const root = expr && rootOf(expr);
      if (!expr || !root || steps > 3 || /\.(query|params|searchParams|headers)\b/.test(writtenName(expr)))
        return false;
      if (root.decl?.kind === 'parameter' || root.name === 'request')
        return /^(_?req(uest)?|r|c|ctx|body)$/.test(root.name);
      const inner = expr.kind === 'part' || expr.kind === 'await' ? expr.target?.args : expr.args;
      return [...(root.decl?.values ?? []), ...(inner ?? [])].some((one) => isFromRequest(one, steps + 1));
    };
    for (const call of callsWithin(owner)) {
      const [name, receiver] = [nameOfCall(call), calleeOf(call)?.target];
      const [callee] = code.calleesOf(call);
      const isGiven = call.args.some((arg) => isFromRequest(arg.kind === 'keyword' ? arg.target : arg));
      let shape: Shape | undefined;
      if (!callee && binders.test(name) && (isGiven || isFromRequest(receiver))) {
        let target = { expr: positionalOf(call).at(name.endsWith('With') ? 0 : -1), frame };
        for (
          let given;
          target.expr?.decl?.kind === 'parameter' && (given = code.argumentFor(target.expr.decl, target.frame))?.expr;
        )
          target = { expr: given.expr, frame: given.frame };
        shape = target.expr && taken.of(code.ev.typeOf(target.expr));
      } else if (/^(receive|ReadFromJsonAsync)$/.test(name)) shape = taken.named(typeArgumentsOf(call)[0]);
      else if (name === 'bodyToMono' && isFromRequest(receiver)) shape = taken.named(call.args[0]);
      else if (isGiven && /^(safeP|p)arse(Async)?$/.test(name)) shape = zodSchema(code, receiver).shape;
      else if (isGiven && optionOf(call, ['data'])) shape = restSerializer(code, call, 'taken');
      else if (isGiven && callee) {
        shape = this.validatedBy(call);
        if (!shape && depth < maxHelperDepth) shape = this.boundIn(callee, { callee, call, caller: frame }, depth + 1);
      }
      if (shape && hasFields(shape)) return shape;
    }
    return depth === 0 ? this.readFromBody(owner) : undefined;
  }

  /** The zod schema among the arguments of a helper, or of a route's middleware. */
  private validatedBy(call: Expr | undefined): Shape | undefined {
    const args =
      call?.args.flatMap((arg) =>
        arg.kind === 'call' && !/^(query|param)/.test(this.code.spelled(arg.args[0])) ? [arg, ...arg.args] : arg,
      ) ?? [];
    const shape = args.map((arg) => zodSchema(this.code, arg).shape).find(hasFields);
    if (!shape || !isObject(shape)) return shape;
    const isWholeRequest = shape.fields.every(({ name }) => /^(body|query|params|file|headers)$/.test(name));
    return isWholeRequest ? fieldNamed(shape, 'body')?.shape : shape;
  }

  /** The fields that a handler without a schema reads of `req.body`. */
  private readFromBody(owner: Decl): Shape | undefined {
    const fieldsOf = (expr: Expr): Shape => {
      const members = parentsOf(expr).filter((one) => one.kind === 'member' && one.use === 'read');
      const fields = members.map((one) => ({
        ...{ name: one.name, shape: fieldsOf(one), isOptional: true },
        source: { key: owner.file.path, line: one.line, at: one.at, name: one.name },
      }));
      return fields.length > 0 ? objectOf(fields, true) : unknownShape;
    };
    const bodies = (indexOf(owner.file).named.get('body') ?? []).filter(
      (one) => /^(req|request|ctx\.request)\.body$/.test(spellingOf(one)) && isInside(one.owner, owner),
    );
    const fields = bodies.map(fieldsOf).flatMap((shape) => (isObject(shape) ? shape.fields : []));
    return fields.length > 0 ? objectOf(fields, true) : undefined;
  }

  /** A view of Django's REST framework whose action is inherited. Settings decide whether a list comes in pages. */
  private ofGenericView(view: Decl, method: string): Payloads {
    const [serializer] = childrenNamed(view, 'serializer_class').at(0)?.values ?? [];
    const isChosen = childrenNamed(view, 'get_serializer_class').length > 0;
    const sent = isChosen ? undefined : restSerializer(this.code, serializer, 'sent');
    if (!sent || method === 'DELETE') return {};
    if (method !== 'GET') {
      const request = restSerializer(this.code, serializer, 'taken');
      return {
        request: request && isObject(request) && method === 'PATCH' ? { ...request, mayBeFilled: true } : request,
        response: sent,
      };
    }
    const page = ['count', 'next', 'previous', 'results'].map((name) => ({
      name,
      shape: name === 'results' ? listOf(sent) : unknownShape,
      isOptional: false,
    }));
    return { response: unionOf([sent, listOf(sent), objectOf(page, false)]) };
  }
}

const validationPipe = { words: ['ValidationPipe'] };

/** A type alias may hide `Annotated[…, Depends(…)]`. */
const isAlias = (code: Code, parameter: Decl): boolean => {
  const decl = code.declOf(parameter.type);
  return decl !== undefined && !isClassLike(decl.kind);
};

const branchesOf = (expr: Expr): Expr[] =>
  expr.kind === 'union'
    ? expr.args.flatMap(branchesOf)
    : expr.kind === 'await' && expr.target
      ? branchesOf(expr.target)
      : [expr];

/** The function or class that answers a route. */
export function handlerOf(code: Code, symbol: number, call: Expr | undefined): Decl | undefined {
  const lambda = call?.args.at(-1)?.kind === 'decl' ? code.functionIn(call.args.at(-1)) : undefined;
  const named = code.declOfSymbol(symbol);
  const decl = lambda ?? (named && call?.args.map((arg) => wrappedBy(code, arg, named)).find(Boolean)) ?? named;
  // A route in a function that has no handler of its own is not answered by that function.
  if (
    !decl ||
    (!lambda && call && isInside(call.owner, decl) && call.holder !== decl && !decl.decorators.includes(call))
  )
    return undefined;
  if (!isCallable(decl.kind)) return classAround(decl) === decl ? decl : code.functionIn(decl.values.at(0));
  // A function that makes the handler.
  const made = decl.values.length === 1 && decl.values[0].kind === 'decl' ? decl.values[0].decl : undefined;
  return made && isCallable(made.kind) ? made : decl;
}

/** The function that is handed to a middleware, where that was taken for the handler, as in `guard(withId(show))`. */
function wrappedBy(code: Code, expr: Expr, middleware: Decl): Decl | undefined {
  if (expr.kind !== 'call') return undefined;
  const isIt = code.calleesOf(expr).some((callee) => isInside(middleware, callee));
  const given = isIt ? expr.args.map((arg) => code.functionIn(arg)).find(Boolean) : undefined;
  return given ?? expr.args.map((arg) => wrappedBy(code, arg, middleware)).find(Boolean);
}
