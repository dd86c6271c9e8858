import { isClassLike, type Decl, type Expr } from '../../facts/facts';
import { oneOf } from '../../frameworks/kit/spelling';
import { calleeOf, spellingOf, writtenName } from '../../resolve/values/usage';
import type { BuiltShapes } from './built';
import type { Code, Frame } from './code';
import { maxHelperDepth, serializerOfView } from './handlers';
import { hasFields, isVague, listOf, objectOf, unionOf, unknownShape, type Payloads, type Shape } from './shape';
import { assignedAt, callsWithin, indexOf, isInside, nameOfCall, optionOf, positionalOf, rootOf } from './syntax';

// What a route's handler sends.

/** Methods of a handler's parameter that send one of their arguments. */
const sendingMethods = oneOf(
  'json jsonp send (Indented|Pure|AbortWithStatus)?JSON(Pretty)? respond Write WriteAsJsonAsync',
);
/** Functions that make a response of one of their arguments. */
const sendingFunctions =
  /^((Next)?Response(\.json)?|json|jsonify|(OR)?J(SON|son)Response|(web\.)?json_response|make_response|Json|render(\.JSON)?|(Typed)?Results\.\w+|Ok|Created\w*|BadRequest|NotFound|Conflict|StatusCode|ResponseEntity(\.ok)?|Response\.ok|.*\.(body|bodyValue|entity|json))$/;
const failureWords =
  /^[45]\d\d$|err(or)?\b|Error|fail|bad.?request|not.?found|unauthori[sz]ed|forbidden|conflict|unprocessable|internal.?server|too.?(many|large)|unavailable|not.?allowed|HTTP_[45]/i;
const statusWords = /^\d{3}$|^(Status[A-Z]|HTTP_\d|(OK|CREATED|ACCEPTED|Created)$)|^(status(Code)?|code)$/;

interface Sends {
  ok: Shape[];
  failed: Shape[];
}

export function responsesOf(code: Code, built: BuiltShapes, handler: Decl, method: string): Payloads {
  if (isClassLike(handler.kind)) return { response: sentByView(code, handler, method) };
  const option = (name: string): Expr | undefined =>
    handler.decorators.map((one) => optionOf(one, [name])).find(Boolean);
  const model = option('response_model');
  if (model && model.kind !== 'null')
    return { response: option('response_model_by_alias') ? unknownShape : built.declared.named(model) };
  const { ok, failed } = sendsOf(code, built, handler, undefined, 0) ?? { ok: [], failed: [] };
  const typed = built.declared.named(handler.type);
  // FastAPI makes the result fit its annotation; elsewhere the code may say more than the type.
  const isTyped = hasFields(typed) && (isVague(unionOf(ok)) || code.languageOf(handler) === 'python');
  const failures = failed.filter(hasFields);
  return {
    response: isTyped ? typed : ok.length > 0 ? unionOf(ok) : undefined,
    failure: failures.length > 0 ? unionOf(failures) : undefined,
  };
}

/** Settings decide whether a list comes in pages. */
function sentByView(code: Code, view: Decl, method: string): Shape | undefined {
  const one = method === 'DELETE' ? undefined : serializerOfView(code, view, 'sent');
  if (!one || method !== 'GET') return one;
  const page = Object.entries({
    count: unknownShape,
    next: unknownShape,
    previous: unknownShape,
    results: listOf(one),
  });
  return unionOf([
    one,
    listOf(one),
    objectOf(
      page.map(([name, shape]) => ({ name, shape, isOptional: false })),
      false,
    ),
  ]);
}

/** What a function sends or returns. Undefined for a helper that sends nothing, whose result is an ordinary value. */
function sendsOf(
  code: Code,
  built: BuiltShapes,
  owner: Decl,
  frame: Frame | undefined,
  depth: number,
): Sends | undefined {
  const sends: Sends = { ok: [], failed: [] };
  const sending = new Set<Expr>();
  const returned = code.languageOf(owner) === 'go' ? [] : owner.values.flatMap(branchesOf);
  for (const call of callsWithin(owner)) {
    const callee = code.calleesOf(call).at(0);
    const body = callee ? undefined : sentBy(code, call, owner);
    const mayAnswer = callee && depth < maxHelperDepth && (returned.includes(call) || call.args.some(isWriter));
    const inner = mayAnswer
      ? sendsOf(code, built, callee, { callee, call, caller: frame, outer: frame }, depth + 1)
      : undefined;
    if (!body && !inner) continue;
    const shapes = inner?.ok ?? [body === call ? built.ofEntries(call.args, frame) : built.of(body, frame)];
    (isFailure(code, call) ? sends.failed : sends.ok).push(...shapes);
    sends.failed.push(...(inner?.failed ?? []));
    sending.add(call);
  }
  // Koa's `ctx.body = …`.
  const bodies = (indexOf(owner.file).named.get('body') ?? [])
    .filter((one) => /^(ctx|context)\.(response\.)?body$/.test(spellingOf(one)) && isInside(one.owner, owner))
    .flatMap(assignedAt);
  sends.ok.push(...bodies.map((one) => built.of(one, frame)));
  if (depth > 0 && sending.size + bodies.length === 0) return undefined;
  for (const value of returned.filter((one) => !holdsSend(one, sending))) {
    const [body, status] = (value.kind === 'tuple' ? value.args : [value]) as (Expr | undefined)[];
    const isCall = body?.kind === 'call';
    const hasNoBody = isCall && (isWriter(rootOf(body)) || /^(next|NoContent|noContent|build)$/.test(nameOfCall(body)));
    if (!body || hasNoBody || body.kind === 'null') continue;
    const hasFailed = failureWords.test(code.spelled(status)) || (isCall && isFailure(code, body));
    (hasFailed ? sends.failed : sends.ok).push(built.of(body, frame));
  }
  return sends;
}

const branchesOf = (expr: Expr): Expr[] =>
  expr.kind === 'union'
    ? expr.args.flatMap(branchesOf)
    : expr.kind === 'await' && expr.target
      ? branchesOf(expr.target)
      : [expr];

function holdsSend(expr: Expr, sending: ReadonlySet<Expr>): boolean {
  const { kind, decl, target, args } = expr;
  if (sending.has(expr)) return true;
  if (kind === 'decl') return decl !== undefined && [...sending].some((call) => isInside(call.owner, decl));
  if (kind === 'name') return decl?.values.some((value) => sending.has(value)) === true;
  return [...(target ? [target] : []), ...args].some((part) => holdsSend(part, sending));
}

const isWriter = ({ decl, name }: Expr): boolean =>
  decl?.kind === 'parameter' &&
  /^(res|response|reply|w|rw|writer|c|ctx)$/.test(name) &&
  writtenName(decl.type) !== 'context.Context';

/** The argument that a call sends to the client, or the call itself if its named arguments are the fields. */
function sentBy(code: Code, call: Expr, owner: Decl): Expr | undefined {
  const [callee, name, first] = [calleeOf(call), nameOfCall(call), call.args.at(0)];
  if (!callee) return undefined;
  const [root, written] = [rootOf(callee), writtenName(callee)];
  const encoder = callee.target?.kind === 'name' ? callee.target.decl?.values.at(0) : callee.target;
  if (name === 'Encode') return encoder?.args.some((arg) => isWriter(rootOf(arg))) ? first : undefined;
  // A helper that is given the writer and the value, and writes that value's JSON in a way of its own.
  if (written === 'json.Marshal')
    return first?.decl?.kind === 'parameter' && first.decl.parent === owner ? first : undefined;
  const isOnWriter = callee.kind === 'member' && (isWriter(root) || root.name === 'call');
  const isMaker =
    sendingFunctions.test(written) && (callee.kind !== 'member' || /respon|result|render|web/i.test(root.name));
  if (isOnWriter ? !sendingMethods.test(name) : !isMaker) return undefined;
  if (written === 'render' || (name === 'Ok' && code.languageOf(owner) === 'rust')) return optionOf(call, ['json']);
  if (name === 'Write' && first?.kind === 'cast' && first.target?.kind === 'string') return undefined;
  const values = positionalOf(call).filter(
    (arg) => !isStatus(code, arg) && !(written === 'render.JSON' && arg.decl?.kind === 'parameter'),
  );
  if (name === 'jsonify') return values.at(0) ?? call;
  const named = call.args.find((arg) => arg.kind === 'keyword' && /^(content|data)$/.test(arg.name));
  return named ?? values.at(name.startsWith('Created') ? -1 : 0);
}

const isStatus = (code: Code, arg: Expr): boolean =>
  arg.kind !== 'string' &&
  (statusWords.test(code.spelled(arg)) || (arg.kind === 'member' && /Status/.test(writtenName(arg.target))));

/** Whether the name of a call, a status among its arguments or one set earlier in its chain is that of an error. */
function isFailure(code: Code, call: Expr): boolean {
  const statusesOf = (step: Expr): Expr[] => [
    ...step.args.filter((arg) => isStatus(code, arg) || (arg.kind === 'keyword' && /^status(_code)?$/.test(arg.name))),
    // The first object is the body, whose `status` is a field like any other.
    ...step.args
      .slice(1)
      .flatMap((arg) => (arg.decl?.kind === 'object' ? arg.decl.children : []))
      .flatMap(({ name, values }) => (name === 'status' ? values : [])),
  ];
  const words: string[] = call.parent?.kind === 'tuple' ? call.parent.args.map((arg) => code.spelled(arg)) : [];
  for (let step: Expr | undefined = call; step?.kind === 'call' || step?.kind === 'new'; step = calleeOf(step)?.target)
    words.push(nameOfCall(step), ...statusesOf(step).map((one) => code.spelled(one)));
  return words.some((word) => failureWords.test(word));
}
