import { isCallable, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Detection } from '../detections';
import { namedId } from '../model';
import { Call } from './call';
import type { Detector, Scan } from './scan';

// Buses whose topic is the event's class.

const subscription = /^(Add)?Subscri(be|ption)(Async|Event|ToEvent)?$/i;
const consumerBase = /^(IConsumer|IHandleMessages|IAmStartedByMessages|IDistributedEventHandler)$/;
const publication = /^(publish|send|add|save|enqueue|raise|dispatch)/i;
const bus = /bus(\s|$)|PublishEndpoint|SendEndpoint|ConsumeContext|MessageSession|MessageHandlerContext/i;
/** What stores an event for a bus to send later. */
const outbox = /outbox|integrationEvent|eventService|publisher|broker/i;

export const eventBuses: Detector = {
  kind: 'topic',
  prefilter:
    /IntegrationEvent|[eE]ventBus|[mM]essageBus|\bIBus\b|IPublishEndpoint|IConsumer<|IHandleMessages<|Subscri\w{1,40}<|[oO]utbox/,
  inFile(scan) {
    if (!/^(csharp|java|kotlin)$/.test(scan.facts.dialect)) return [];
    const calls = scan.facts.exprs.filter((expr) => expr.kind === 'call');
    return [
      ...scan.facts.decls.flatMap((decl) => consumerClass(scan, decl)),
      ...calls.flatMap((expr) =>
        subscription.test(lastName(expr))
          ? subscribed(scan, expr)
          : publication.test(lastName(expr))
            ? published(new Call(scan, expr))
            : [],
      ),
    ];
  },
};

function typeNamed(scan: Scan, type: Expr | undefined): Decl | undefined {
  return scan.values
    .of(type)
    .flatMap((value) => ('decl' in value && isClassLike(value.decl.kind) ? value.decl : []))[0];
}

const isTypeParameter = (type: Expr): boolean => type.decl?.kind === 'typeParameter';
const handlerOf = (type: Decl | undefined, event: string): Decl | undefined =>
  type?.children.find(
    (member) =>
      isCallable(member.kind) &&
      /^(handle|consume)/i.test(member.name) &&
      member.children.some((parameter) =>
        [parameter.type, ...(parameter.type?.args ?? [])].some((one) => lastName(one) === event),
      ),
  );

function subscribed(scan: Scan, call: Expr): Detection[] {
  const [event, handlerType] = call.target?.kind === 'apply' ? call.target.args : [];
  if (!event || isTypeParameter(event) || !/^[A-Z]/.test(lastName(event))) return [];
  const method = handlerOf(typeNamed(scan, handlerType), lastName(event));
  const handler = method ? scan.symbolAround(method) : scan.handlerIn(call.args.at(-1));
  const isTentative = !handlerType && !bus.test(new Call(scan, call).receiverNames);
  return [
    { type: 'named', id: namedId('topic', lastName(event)), role: 'consumer', ...scan.at(call), handler, isTentative },
  ];
}

function consumerClass(scan: Scan, type: Decl): Detection[] {
  return type.bases
    .filter(
      (base) =>
        base.kind === 'apply' &&
        base.args.length === 1 &&
        consumerBase.test(lastName(base)) &&
        !isTypeParameter(base.args[0]),
    )
    .map(({ args: [event] }) => ({
      type: 'named',
      id: namedId('topic', lastName(event)),
      role: 'consumer',
      ...scan.atDecl(handlerOf(type, lastName(event)) ?? type),
    }));
}

function published(call: Call): Detection[] {
  const { scan, expr } = call;
  const names = `${call.receiverNames} ${lastName(expr)}`;
  const isBus = bus.test(call.receiverNames) && /^(publish|send)/i.test(lastName(expr));
  if (/mediator|ApplicationEventPublisher/i.test(names) || (!isBus && !outbox.test(names))) return [];
  const explicit =
    expr.target?.kind === 'apply' ? expr.target.args.filter((type) => !isTypeParameter(type)).map(lastName) : [];
  const made = call.valuesAt(0).flatMap((value) => {
    if (value.is === 'outside') return value.call?.kind === 'new' && !value.previous?.call ? value.name : [];
    // A parameter of the events' base type says nothing of which event it is.
    return value.is === 'instance' && (value.call ?? scan.values.usage.subtypesOf(value.decl).length === 0)
      ? value.decl.name
      : [];
  });
  return (explicit.length > 0 ? explicit : made).map((event) => {
    const isTentative =
      !(isBus || /.IntegrationEvent$/.test(event)) || /^(Integration|Domain|Base)?(Event|Message)$/.test(event);
    return { type: 'named', id: namedId('topic', event), role: 'provider', ...scan.at(expr), isTentative };
  });
}
