import { decoratorNamed, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import { oneOf } from '../../frameworks/kit/spelling';
import { calleeOf, spellingOf, writtenName } from '../../resolve/values/usage';
import { givenParameters, type Code, type Frame } from './code';
import type { DeclaredShapes } from './declared';
import { maxHelperDepth, serializerOfView } from './handlers';
import { restSerializer, zodSchema } from './schemas';
import { fieldNamed, hasFields, isObject, merged, objectOf, unknownShape, type Field, type Shape } from './shape';
import {
  assignedAt,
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

// What a route's handler takes.

/** Calls that decode the body into a variable. */
const binders = oneOf('(Should|Must)?Bind(JSON|With|BodyWith)? BodyParser Decode DecodeJSON ReadJSON Unmarshal');
const validationPipe = { words: ['ValidationPipe'] };

export function requestTakenBy(
  code: Code,
  taken: DeclaredShapes,
  handler: Decl,
  route: Expr | undefined,
  method: string,
): Shape | undefined {
  if (isClassLike(handler.kind)) {
    const shape = method === 'DELETE' ? undefined : serializerOfView(code, handler, 'taken');
    return shape && method === 'PATCH' ? unchecked(shape) : shape;
  }
  const shape =
    markedParameter(code, taken, handler) ??
    modelParameter(code, taken, handler) ??
    boundIn(code, taken, handler, undefined, 0) ??
    validatedBy(code, route) ??
    readFromBody(handler);
  // A handler of several methods may demand the body of only one.
  const choosesByMethod = /\b(req|request|r)\.[mM]ethod\b(?! *!=)/.test(
    code.textOf(handler.file.path).slice(handler.start, handler.end),
  );
  return shape && choosesByMethod ? unchecked(shape) : shape;
}

const unchecked = (shape: Shape): Shape => (isObject(shape) ? { ...shape, mayBeFilled: true } : shape);

/** The parameters that are marked as the body, or as one of its fields. */
function markedParameter(code: Code, taken: DeclaredShapes, handler: Decl): Shape | undefined {
  const language = code.languageOf(handler);
  const fields = givenParameters(handler)
    .filter((one) => decoratorNamed(one, /^(RequestBody|FromBody|Body)$/) ?? lastName(one.type) === 'Json')
    .map((one): Field => {
      const key = decoratorNamed(one, /^Body$/)?.args.at(0);
      const isChecked =
        language === 'typescript'
          ? code.find(validationPipe, handler.file.path).length > 0
          : language !== 'java' || decoratorNamed(one, /^Valid(ated)?$/) !== undefined;
      const shape = taken.named(one.type);
      return {
        name: key?.kind === 'string' ? key.name : '',
        shape: isChecked ? shape : unchecked(shape),
        isOptional: true,
      };
    });
  return fields.length === 0 ? undefined : (fields.find(({ name }) => name === '')?.shape ?? objectOf(fields, false));
}

/** FastAPI and ASP.NET fill a parameter of a model's type from the body, unless it is marked otherwise. */
function modelParameter(code: Code, taken: DeclaredShapes, handler: Decl): Shape | undefined {
  const language = code.languageOf(handler);
  if (language !== 'python' && language !== 'csharp') return undefined;
  const markersOf = ({ values, decorators, type }: Decl): Expr[] =>
    [...values, ...decorators, ...(lastName(type) === 'Annotated' ? (type?.args.slice(1) ?? []) : [])].filter(
      ({ kind }) => kind === 'call',
    );
  const isInjected = ({ type }: Decl): boolean => {
    const named = code.declOf(type);
    // A type alias may hide `Annotated[…, Depends(…)]`.
    return (
      (named && !isClassLike(named.kind)) ||
      (language === 'csharp' && /(Service|Context|Repository|Db|Store|Client|Manager|Handler)s?$/.test(lastName(type)))
    );
  };
  const models = givenParameters(handler).filter(
    (one) =>
      markersOf(one).every((marker) => nameOfCall(marker) === 'Body') &&
      !isInjected(one) &&
      (markersOf(one).length > 0 || hasFields(taken.named(one.type))),
  );
  const isEmbedded = models.flatMap(markersOf).some((marker) => optionOf(marker, ['embed']));
  if (models.length === 1 && !isEmbedded) return taken.named(models[0].type);
  if (models.length === 0 || language === 'csharp') return undefined;
  const fieldOf = (one: Decl): Field => ({
    name: one.name,
    shape: taken.named(one.type),
    isOptional: one.values.length > 0,
    source: code.sourceOf(one),
  });
  return objectOf(models.map(fieldOf), false);
}

function isFromRequest(expr: Expr | undefined, steps = 0): boolean {
  if (!expr || steps > 3 || /\.(query|params|searchParams|headers)\b/.test(writtenName(expr))) return false;
  const root = rootOf(expr);
  if (root.decl?.kind === 'parameter' || root.name === 'request')
    return /^(_?req(uest)?|r|c|ctx|body)$/.test(root.name);
  const args = (expr.kind === 'part' || expr.kind === 'await' ? expr.target?.args : expr.args) ?? [];
  return [...(root.decl?.values ?? []), ...args].some((one) => isFromRequest(one, steps + 1));
}

/** The type or the schema that a function, or a helper that it gives the request to, reads the body with. */
function boundIn(
  code: Code,
  taken: DeclaredShapes,
  owner: Decl,
  frame: Frame | undefined,
  depth: number,
): Shape | undefined {
  const found: Shape[] = [];
  for (const call of callsWithin(owner)) {
    const [name, receiver, callee] = [nameOfCall(call), calleeOf(call)?.target, code.calleesOf(call).at(0)];
    const isGiven = call.args.some((arg) => isFromRequest(arg));
    let shape: Shape | undefined;
    if (!callee && binders.test(name) && (isGiven || isFromRequest(receiver))) {
      let target: ReturnType<Code['argumentFor']> = {
        expr: positionalOf(call).at(name.endsWith('With') ? 0 : -1),
        frame,
      };
      // A helper decodes into what its caller gives it.
      for (let i = 0; i < depth && target?.expr?.decl?.kind === 'parameter'; i++)
        target = code.argumentFor(target.expr.decl, target.frame);
      shape = target?.expr && taken.of(code.ev.typeOf(target.expr));
      if (shape && isFilled(code, target?.expr?.decl)) shape = unchecked(shape);
    } else if (/^(receive|ReadFromJsonAsync)$/.test(name)) shape = taken.named(typeArgumentsOf(call).at(0));
    else if (name === 'bodyToMono' && isFromRequest(receiver)) shape = taken.named(call.args.at(0));
    else if (isGiven && /^(safeP|p)arse(Async)?$/.test(name)) shape = zodSchema(code, receiver).shape;
    else if (isGiven && callee && depth < maxHelperDepth)
      shape = validatedBy(code, call) ?? boundIn(code, taken, callee, { callee, call, caller: frame }, depth + 1);
    else if (isGiven && optionOf(call, ['data'])) shape = restSerializer(code, call, 'taken');
    if (shape && hasFields(shape) && !found.includes(shape)) found.push(shape);
  }
  // Of several, each may be for some requests only.
  return found.length > 1 && found.every(isObject) ? unchecked(merged(found)) : found.at(0);
}

/** Whether the handler itself gives a variable some of its fields. */
function isFilled(code: Code, variable: Decl | undefined): boolean {
  if (!variable) return true;
  const isAssigned = code
    .usesOf(variable)
    .some(({ parent }) => parent?.kind === 'member' && assignedAt(parent).length > 0);
  return isAssigned || variable.values.some(({ kind, args }) => kind !== 'new' || args.length > 0);
}

/** The zod schema among the arguments of a helper, or of a route's middleware. */
function validatedBy(code: Code, call: Expr | undefined): Shape | undefined {
  const isOfBody = (arg: Expr): boolean =>
    arg.kind === 'call' && !/query|param/i.test(`${nameOfCall(arg)} ${code.spelled(arg.args.at(0))}`);
  const args = call?.args.flatMap((arg) => (isOfBody(arg) ? [arg, ...arg.args] : arg)) ?? [];
  const shape = args.map((arg) => zodSchema(code, arg).shape).find(hasFields);
  if (!shape || !isObject(shape)) return shape;
  const isWholeRequest = shape.fields.every(({ name }) => /^(body|query|params|file|headers)$/.test(name));
  const body = isWholeRequest ? fieldNamed(shape, 'body')?.shape : undefined;
  return isWholeRequest && body?.is !== 'scalar' ? body : shape;
}

/** The fields that a handler without a schema reads of `req.body`. */
function readFromBody(owner: Decl): Shape | undefined {
  const fieldsOf = (expr: Expr): Field[] =>
    parentsOf(expr)
      .filter(({ kind, use }) => kind === 'member' && use === 'read')
      .map((member) => {
        const [{ name, line, at }, inner] = [member, fieldsOf(member)];
        const shape = inner.length > 0 ? objectOf(inner, true) : unknownShape;
        return { name, shape, isOptional: true, source: { key: owner.file.path, line, at, name } };
      });
  const fields = (indexOf(owner.file).named.get('body') ?? [])
    .filter((one) => /^(req|request|ctx\.request)\.body$/.test(spellingOf(one)) && isInside(one.owner, owner))
    .flatMap(fieldsOf);
  return fields.length > 0 ? objectOf(fields, true) : undefined;
}
