import { childrenNamed, dottedName, enclosing, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { instance } from '../../languages/kit/types';
import { calleeOf } from '../../resolve/values/usage';
import { Call } from './call';
import type { Scan } from './scan';
import { exprsIn, givenParameters } from './socket-payloads';

// Finds the code that gets the messages of a subscription, which is often far from the call that subscribes.

const handlerOptions = [
  'eachMessage',
  'eachBatch',
  'handleMessage',
  'handleMessageBatch',
  'callback',
  'cb',
  'on_message_callback',
];
/** The method that a library calls on a handler that is an object. */
const handlerMethods = ['ConsumeClaim', 'handleDelivery', 'receiveMessage', 'onMessage', 'HandleMessage'];
/** The calls with which a consumer asks for its next messages. */
const polling =
  /^(poll|Poll|Consume|consume|(Read|Fetch)Message|Messages|getone|getmany|get_message|listen|Next\w*|receive_?[mM]essages?|ReceiveMessage\w*)$/;

export function messageHandler(call: Call): SymbolRef | undefined {
  const { scan } = call;
  const given = givenHandler(call) ?? laterHandler(call);
  if (given) {
    // A lambda without a symbol counts as the code around it, which only sets it up.
    const isInline = given.name === '' && given.expr?.holder === undefined;
    const inner = isInline
      ? delegateOf(scan, given, (expr) => givenParameters(given).some((one) => one === expr.decl))
      : undefined;
    return scan.symbolAround(inner ?? given);
  }
  const read = readOf(call);
  const loop = read && (enclosing(read.owner, ({ kind }) => isCallable(kind)) ?? read.owner);
  return loop && scan.symbolAround(delegateOf(scan, loop, (expr) => expr === read) ?? loop);
}

function givenHandler(call: Call): Decl | undefined {
  const { scan } = call;
  const args = [call, ...call.earlier.toReversed()].flatMap(({ expr, frame }) =>
    expr.args.toReversed().flatMap((arg) => scan.values.of(arg, frame)),
  );
  const methods = args.flatMap((value) =>
    'decl' in value ? handlerMethods.flatMap((name) => methodsOf(scan, value.decl, name)) : [],
  );
  const wrapped = call.expr.args.at(-1)?.kind === 'call' ? call.expr.args.at(-1)?.args : undefined;
  const inner = wrapped?.toReversed().flatMap((arg) => scan.values.of(arg)) ?? [];
  return (
    scan.functionIn([...call.option(...handlerOptions), ...inner]) ??
    methods.at(0) ??
    scan.functionIn(args.filter(({ is }) => is === 'decl'))
  );
}

const methodsOf = ({ values }: Scan, type: Decl, name: string): readonly Decl[] =>
  type.kind === 'struct'
    ? (values.evaluation.memberOf(instance(type), name, 'call')?.members.map(({ decl }) => decl) ?? [])
    : childrenNamed(type, name).filter(({ kind }) => isCallable(kind));

/** The names under which the consumer is known: the receiver of the call, and what holds its result. */
function consumerNames({ expr }: Call): string[] {
  let whole = expr;
  // Kotlin's `KafkaConsumer(…).apply { subscribe(…) }` names it only outside the block.
  while (whole.parent ?? (whole.owner.name === '' && expr.target?.kind === 'name' && whole.owner.expr))
    whole = whole.parent ?? (whole.owner.expr as Expr);
  const holder =
    whole.kind === 'assign'
      ? dottedName(whole.target)
      : whole.holder && !isCallable(whole.holder.kind)
        ? whole.holder.name
        : '';
  return [dottedName(calleeOf(expr)?.target), holder].filter(Boolean).map((name) => name.replace(/^.*\./, ''));
}

/** The function that the same consumer is given apart from its topics: `run({ eachMessage })`, `on('message', …)` or `Received += …`. */
function laterHandler(call: Call): Decl | undefined {
  const { scan } = call;
  const names = [
    ...consumerNames(call),
    ...call.expr.args.map((arg) => dottedName(arg.kind === 'keyword' ? arg.target : arg)),
  ].filter(Boolean);
  const given = scan.facts.exprs.flatMap((expr) => {
    const isEvent = expr.kind === 'assign' || expr.name === '+=';
    const member = expr.kind === 'call' || expr.kind === 'assign' ? expr.target : isEvent ? expr.args[0] : undefined;
    if (member?.kind !== 'member' || !names.includes(lastName(member.target))) return [];
    if (isEvent) return /^(Received(Async)?|on_message)$/.test(member.name) ? scan.values.of(expr.args.at(-1)) : [];
    if (/^Add(Handler|ConcurrentHandlers)$/.test(member.name)) {
      const decl = givenHandler(new Call(scan, expr));
      return decl ? [{ is: 'decl' as const, decl }] : [];
    }
    if (member.name === 'run') return new Call(scan, expr).option(...handlerOptions);
    return member.name === 'on' && /^(p?message|data)$/.test(expr.args[0]?.name ?? '')
      ? scan.values.of(expr.args[1])
      : [];
  });
  return scan.functionIn(given);
}

/** Where the consumer's messages come from: a call that polls it, a loop over it, or else the subscribing call itself. */
function readOf(call: Call): Expr | undefined {
  const names = consumerNames(call);
  const reads = call.scan.facts.exprs.filter((expr) =>
    expr.kind === 'call'
      ? polling.test(lastName(expr)) && names.includes(lastName(calleeOf(expr)?.target))
      : (expr.kind === 'element' || expr.name === 'range key') && names.includes(lastName(expr.target)),
  );
  const outer = call.expr.parent?.kind === 'call' ? call.expr.parent : call.expr;
  return (
    reads.find(({ owner }) => owner === call.expr.owner) ??
    reads.at(0) ??
    (/^receive/i.test(lastName(call.expr)) ? outer : undefined)
  );
}

/** The one function of the workspace that a loop or a lambda hands its messages to. */
function delegateOf(scan: Scan, around: Decl, isMessage: (expr: Expr) => boolean): Decl | undefined {
  const known = new Map<Expr, boolean>();
  const carries = (expr: Expr | undefined): boolean => {
    if (!expr) return false;
    if (!known.has(expr)) {
      known.set(expr, false);
      const isLocal = expr.kind === 'name' && expr.decl?.kind !== 'function';
      // The second result of a call is its error.
      const isError = expr.kind === 'part' && expr.name !== '0' && expr.target?.kind === 'call';
      const parts = [expr.target, expr.flow, ...expr.args, ...(isLocal ? (expr.decl?.values ?? []) : [])];
      known.set(expr, isMessage(expr) || (!isError && parts.some(carries)));
    }
    return known.get(expr) === true;
  };
  // A call whose result is used decodes or checks the message.
  const isLast = ({ parent, holder }: Expr): boolean =>
    parent?.kind === 'await'
      ? isLast(parent)
      : !parent && (!holder || isCallable(holder.kind) || holder.name === 'err');
  const callees = exprsIn(around)
    .filter(
      (expr) =>
        expr.kind === 'call' &&
        isLast(expr) &&
        !/^(log|print|debug|trace)/i.test(dottedName(expr.target)) &&
        expr.args.some(carries),
    )
    .flatMap((expr) => scan.functionIn(scan.values.of(expr.target).filter(({ is }) => is === 'decl')) ?? []);
  return new Set(callees).size === 1 ? callees[0] : undefined;
}
