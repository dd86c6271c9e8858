import { childrenNamed, Flag, has, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { calleeOf, writtenName } from '../../resolve/values/usage';
import * as carriers from './carriers';
import { givenParameters } from './code';
import { inside, lasting, mergedIf, type Entry, type Held, type Search } from './held';
import { alternativesOf, hasFields, item } from './shape';
import { callOf, isEmpty, nameOfCall, positionalOf, typeArgumentsOf } from './syntax';

// How a payload passes through calls: as their receiver, as an argument, and as a result.

/** A method of the value is called. */
export function callMethod(search: Search, call: Expr, held: Held): void {
  const callee = calleeOf(call) as Expr;
  const [name, first] = [callee.name, call.args.at(0)];
  const isBare = held.around.length === 0;
  if (carriers.continuations.test(name)) callBack(search, first, call, held, []);
  else if (carriers.observers.test(name)) {
    callBack(search, first?.decl?.kind === 'object' ? childrenNamed(first.decl, 'next').at(0) : first, call, held);
    search.add(call, held);
  } else if (name === 'pipe') pipe(search, call, 0, held);
  else if (carriers.transparentMethods.test(name)) search.add(call, held);
  else if (held.around[0] === carriers.refValue) callMethod(search, call, { ...held, around: held.around.slice(1) });
  else if (isBare && (held.raw !== undefined || held.mayBeRaw) && decode(search, call, held)) return;
  else if (isBare && (held.raw !== undefined || held.mayBeRaw) && carriers.decodingMethods.test(name))
    search.add(first?.kind === 'string' ? undefined : call, { ...held, raw: undefined });
  else if (isBare && held.raw !== undefined) search.add(call, held);
  else if (/^(get|fetch|dig)$/.test(name) && first?.kind === 'string' && !held.decoded)
    search.member(call, first.name, held);
  else if (held.hasGetters && /^[gG]et[A-Z]/.test(name) && !first)
    search.member(callee, name.slice(3).replace(/List$/, ''), held);
  else if (isBare || /^(\[\]|\d+)$/.test(held.around[0])) {
    if (held.decoded && !first) search.member(callee, name, held);
    callListMethod(search, call, held);
  }
}

function callListMethod(search: Search, call: Expr, held: Held): void {
  const { code } = search;
  const callee = calleeOf(call) as Expr;
  const { name } = callee;
  const [next, ...around] = held.around;
  const one = held.around.length > 0 ? mergedIf({ ...held, around }, next !== item) : itemOf(held);
  const position = carriers.itemCallbacks.find(([pattern]) => pattern.test(name))?.[1];
  const callback = position === undefined ? undefined : code.functionIn(call.args[0]);
  if (callback) {
    if (held.around.length === 0 && code.languageOf(call.owner) === 'typescript')
      search.reads.push({ path: held.path, expr: callee, isSure: held.merges === 0, isAsList: true });
    const entry = { callee: callback, call, gives: name === 'map' ? [item] : undefined, outer: held.entry };
    enter(search, givenParameters(callback).at(position ?? 0), one, entry);
  }
  if (carriers.listKeepers.test(name)) search.add(call, held);
  else if (carriers.itemGetters.test(name) || (name === 'get' && held.decoded)) search.add(call, one);
}

function itemOf(held: Held): Held {
  const list = held.decoded && alternativesOf(held.decoded).find(({ is }) => is === 'list');
  return { ...held, path: [...held.path, item], decoded: list?.is === 'list' ? list.item : held.decoded };
}

/** Gives the value to the operators of a `pipe`, from one of them on. */
function pipe(search: Search, call: Expr, from: number, held: Held): void {
  for (const operator of call.args.slice(from)) {
    const name = nameOfCall(operator);
    if (carriers.mappingOperators.test(name)) return callBack(search, operator.args[0], operator, held, []);
    if (/^(tap|filter)$/.test(name)) callBack(search, operator.args[0], operator, held);
    else if (!carriers.passingOperators.test(name)) return;
  }
  search.add(call, held);
}

function callBack(search: Search, given: Expr | Decl | undefined, call: Expr, held: Held, gives?: string[]): void {
  if (!given) return;
  const expr = 'owner' in given ? given : given.values.at(0);
  const callee = !('owner' in given) && isCallable(given.kind) ? given : search.code.functionIn(expr);
  if (callee) enter(search, givenParameters(callee).at(0), held, { callee, call, gives, outer: held.entry });
  else if (expr) setState(search, expr, held);
}

function enter(search: Search, parameter: Decl | undefined, held: Held, entry: Entry): void {
  if (!parameter || has(parameter, Flag.Rest)) return;
  const { callee } = entry;
  // A function with other callers may be written for their values too, unless it only unwraps them.
  const isUnwrapped = held.raw === undefined && held.around.length === 0;
  const isShared = isUnwrapped && callee.name !== '' && search.code.callsOf(callee).some((call) => call !== entry.call);
  search.reach(parameter, mergedIf({ ...held, entry }, isShared));
}

/** A call of React's `setRows` fills `rows`. */
function setState(search: Search, setter: Expr, held: Held): void {
  const part = setter.decl?.values.at(0);
  if (
    !setter.decl ||
    part?.kind !== 'part' ||
    part.name !== '1' ||
    !part.target ||
    lastName(part.target) !== 'useState'
  )
    return;
  const sets = search.code.usesOf(setter.decl).filter((use) => !callOf(use)?.args.every(isEmpty));
  search.declare(search.declared.named(typeArgumentsOf(part.target).at(0)), held);
  search.add(part.target, mergedIf(inside(lasting(held), '0'), sets.length > 1 || !part.target.args.every(isEmpty)));
}

/** Whether a call decodes a body into a declared type, which is then followed. */
export function decode(search: Search, call: Expr, held: Held): boolean {
  const { code, declared } = search;
  if (!code.isNominal(call.owner) || !carriers.typedDecoders.test(nameOfCall(call))) return false;
  let target = code.languageOf(call.owner) === 'go' ? call.args.at(-1) : undefined;
  // A helper decodes into what its caller gives it.
  for (let { entry } = held, depth = 0; target?.decl?.kind === 'parameter' && depth < 5; entry = entry?.outer, depth++)
    target = code.argumentFor(target.decl, entry)?.expr;
  const named =
    typeArgumentsOf(call).at(0) ??
    call.args
      .map((arg) => (arg.name === 'java' && arg.target) || arg)
      .find(({ kind, name }) => kind === 'instance' || name === '::class');
  const shape = target ? declared.of(code.ev.typeOf(target)) : declared.named(named ?? call.holder?.type);
  if (!hasFields(shape)) return false;
  if (shape.is === 'object' && /error|problem/i.test(shape.name ?? '')) return true;
  const body = { ...held, raw: undefined, mayBeRaw: false, decoded: shape };
  search.declare(shape, body);
  // What the variable held before is replaced, and so is no other value.
  if (target) search.reach(target.decl, target.owner === call.owner ? body : lasting(body), target.decl?.values.at(0));
  else search.add(call, body);
  return true;
}

/** The value is an argument. */
export function pass(search: Search, argument: Expr, call: Expr, held: Held): void {
  const callee = calleeOf(call);
  const written = writtenName(callee);
  const own = search.code.calleesOf(call).at(0);
  if (own) {
    const parameters = givenParameters(own);
    const named = argument.kind === 'keyword' ? parameters.find(({ name }) => name === argument.name) : undefined;
    const parameter = argument.kind === 'keyword' ? named : parameters.at(positionalOf(call).indexOf(argument));
    enter(search, parameter, held, { callee: own, call, gives: [], outer: held.entry });
  } else if (carriers.transparentFunctions.test(written)) search.add(call, held);
  else if (written === 'JSON.stringify' && held.raw === undefined && held.around.length === 0)
    search.add(call, { ...held, raw: '' });
  else if (carriers.refMakers.test(written)) search.add(call, inside(held, carriers.refValue));
  else if (held.raw !== undefined && held.around.length === 0) {
    if (!decode(search, call, held))
      search.add(call, { ...held, raw: carriers.decodingFunctions.test(written) ? undefined : '' });
  } else if (callee?.kind === 'name') setState(search, callee, held);
  // A signal's `set` and a subject's `next`.
  else if (callee?.name === 'set' && call.args.length === 1)
    search.store(callee.target, mergedIf(inside(held, carriers.refValue)), argument);
  else if (callee?.name === 'next') search.store(callee.target, mergedIf(held), argument);
}

/** The value is a function's result. */
export function giveBack(search: Search, callee: Decl, held: Held): void {
  const { code } = search;
  const { entry } = held;
  if (entry?.callee === callee) {
    if (entry.gives) resume(search, entry.call, { ...inside(held, ...entry.gives), entry: entry.outer });
    return;
  }
  const known = code.wrappers.get(callee);
  if (known) return search.add(known, held);
  if (giveToLibrary(search, callee, callee.expr?.parent, held)) return;
  for (const call of code.callsOf(callee)) if (search.mayLeadHere(call, callee)) search.add(call, lasting(held));
  const named = callee.name === '' ? callee.expr?.holder : callee;
  for (const use of named && (named === callee || !isCallable(named.kind)) ? code.usesOf(named) : [])
    if (!callOf(use)) giveToLibrary(search, use.holder, use.parent, held);
}

/** Whether a library runs the function, which is one of its options or an argument of its call, and gives the result. */
function giveToLibrary(search: Search, place: Decl | undefined, call: Expr | undefined, held: Held): boolean {
  const options =
    place?.parent?.kind === 'object' && /^(queryFn|mutationFn)$/.test(place.name) ? place.parent : undefined;
  const taker = options ? options.expr?.parent : call;
  if (taker?.kind !== 'call') return false;
  const name = nameOfCall(taker);
  const around = carriers.queryHooks.find(([pattern]) => pattern.test(name))?.[1];
  if (around) {
    const [select, onSuccess] = ['select', 'onSuccess'].map((one) => options && childrenNamed(options, one).at(0));
    search.declare(search.declared.named(typeArgumentsOf(taker).at(0)), held);
    callBack(search, onSuccess, taker, held);
    if (select) callBack(search, select, taker, held, around);
    else search.add(taker, inside(held, ...around));
  } else if (carriers.continuations.test(name) || carriers.mappingOperators.test(name))
    resume(search, taker, name === 'map' && calleeOf(taker)?.kind === 'member' ? inside(held, item) : held);
  else return false;
  return true;
}

/** A call gives the value. After an operator, the rest of its `pipe` gets it. */
function resume(search: Search, call: Expr, held: Held): void {
  const { parent } = call;
  if (parent?.kind === 'call' && parent.target !== call && nameOfCall(parent) === 'pipe')
    pipe(search, parent, parent.args.indexOf(call) + 1, held);
  else search.add(call, held);
}
