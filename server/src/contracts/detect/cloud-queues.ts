import { lastName, type Expr } from '../../facts/facts';
import { isHole, spell, stepsOf, suppliedBy, type Text, type Value } from '../../resolve/values/model';
import { asTexts, nameOf } from '../../resolve/values/strings';
import { callsIn } from '../../resolve/values/usage';
import type { Detection } from '../detections';
import type { Role } from '../model';
import { Call } from './call';
import { messageHandler } from './message-handlers';
import type { Detector } from './scan';

// Amazon's SQS and SNS, and Google's Pub/Sub. A queue or a subscription hears the topics that it is subscribed to.

interface Cloud {
  library: RegExp;
  /** The options that name a queue, a subscription or a topic. */
  options: string[];
  /** The name of a call or of a request's type, and the side that it is on. */
  calls: [name: RegExp, role: Role][];
  /** What subscribes a queue to a topic, and the options that name each. */
  binding: [name: RegExp, queue: string[], topic: string[]];
}

const request = '(Command|Input|Request|Async|WithContext)?$';
const clouds: Cloud[] = [
  {
    library: /(\b|_|Amazon)(sqs|sns)|S(QS|NS|qs|ns)|SimpleNotification|aws[-_]sdk|boto3/,
    options: ['QueueUrl', 'queueUrl', 'TopicArn', 'topicArn', 'TargetArn', 'queue'],
    calls: [
      [new RegExp(`^(send_?message(s|_?batch)?|publish(_?batch)?|sendNotification)${request}`, 'i'), 'provider'],
      [/^(send(Async|Many)?|convertAndSend)$/, 'provider'],
      [new RegExp(`^receive_?messages?${request}`, 'i'), 'consumer'],
      [/^(create|Consumer)$/, 'consumer'],
    ],
    binding: [new RegExp(`^subscribe${request}`, 'i'), ['Endpoint', 'endpoint'], ['TopicArn', 'topicArn']],
  },
  {
    library: /google.*pub_?sub|gcp.*pubsub|PubSub(Template|Inbound|Message)/i,
    options: ['topic', 'subscription'],
    calls: [
      [/^(publish(Message|JSON)?|Publish(Async)?|PubSubMessageHandler)$/, 'provider'],
      [/^(on|subscribe(AndConvert)?|pull|Pull(Async)?|Receive|[sS]tartAsync|PubSubInboundChannelAdapter)$/, 'consumer'],
    ],
    binding: [/^create_?subscription(Async)?$/i, ['name', 'Name'], ['topic', 'Topic']],
  },
];

/** The calls that look up, make or format a queue, a subscription or a topic by its name. */
const namer =
  /^((get|create)_?queue(_?url|_by_name|_?attributes)?|create_?(topic|subscription)|queue|topic|subscription|publisher|subscriber|(topic|subscription)_?path|\w*(Topic|Subscription)Name|FromProject\w+|of|newBuilder|create|send)(Async|Command|Input|Request)?$/i;
const nameOptions = ['QueueName', 'queueName', 'QueueUrl', 'Name', 'name', 'topic', 'subscription'];
const maxDepth = 4;

export const cloudQueues: Detector = {
  kind: 'topic',
  libraries: /\b(sqs|sns)\b|google.*pub_?sub/i,
  prefilter: /QueueUrl|TopicArn|get_queue_by_name|Amazon\.(SQS|SimpleNotif)|S[qn]sTemplate|google.{0,40}pub_?sub/i,
  calls: new RegExp(
    clouds.flatMap(({ calls, binding }) => [...calls, binding].map(([name]) => name.source)).join('|') + '|^builder$',
    'i',
  ),
  inCall(call) {
    // Java's requests are built: `SendMessageRequest.builder().queueUrl(url)`.
    const name = lastName(call.expr) === 'builder' ? lastName(call.expr.target?.target) : lastName(call.expr);
    const cloud = call.callee && !call.decorated ? clouds.find((one) => isOf(one, call)) : undefined;
    if (!cloud) return [];
    if (cloud.binding[0].test(name)) return bindings(call, cloud);
    const role = cloud.calls.find(([names]) => names.test(name))?.[1];
    if (!role || (name === 'on' && call.strings(0)[0] !== 'message')) return [];
    const given = optionsOf(call, cloud.options);
    if (/^(create|Consumer)$/.test(name) && !call.path.includes('sqs-consumer')) return [];
    if (/^(send(Async|Many)?|convertAndSend)$/.test(name) && !/Template/.test(call.path + call.receiverNames))
      return [];
    // A request that is passed on was seen where it was made.
    if (call.expr.args.some((arg) => call.scan.values.of(arg).some(isRequest))) return [];
    const own = given.length > 0 ? namesIn(call, given) : namesIn(call, call.receivers, true);
    const names = own.length > 0 ? own : namesIn(call, call.valuesAt(name.startsWith('PubSub') ? 1 : 0));
    const extra = role === 'consumer' ? { handler: messageHandler(call), isQueue: true, isOptional: true } : {};
    return call.scan.named('topic', role, names, call.expr, extra);
  },
};

const isRequest = (value: Value): boolean =>
  value.is === 'outside' && /(Message|MessageBatch|Publish|PublishBatch|Subscribe)(Input|Request)\b/.test(value.path);

function isOf({ library }: Cloud, call: Call): boolean {
  if (library.test(call.path)) return true;
  // A type that a whole namespace's import brings has a path without that namespace.
  if (!call.isUntraced && !call.path.startsWith('#')) return false;
  if (call.isUntraced && library.test(call.receiverNames)) return true;
  return (isRequest(call.callee as Value) || /(Publisher|Subscriber)/.test(call.path)) && call.scan.imports(library);
}

/** Options as named arguments, in an object, in C#'s initialiser, or as the steps of a builder. */
function optionsOf(call: Call, names: string[]): Value[] {
  const isOption = (name: string): boolean => names.includes(name.replace(/^(with|set)(?=[A-Z])/, ''));
  // An initialiser is read after its construction, and its first assignment is that construction's parent.
  const isInitialised = call.expr.kind === 'new' && call.expr.parent?.kind === 'member';
  const initializer = isInitialised
    ? call.expr.owner.file.exprs.find(({ name, target }) => name === 'initializer' && target === call.expr)
    : undefined;
  const initialised = initializer?.args.filter(({ name }) => isOption(name)) ?? [];
  // Spring's templates take a lambda: `send(to -> to.queue(name))`.
  const lambda = call.positional[0]?.kind === 'decl' ? call.positional[0].decl : undefined;
  const steps = [...call.later.map(({ expr }) => expr), ...(lambda ? callsIn(lambda) : [])];
  const built = steps.filter((step) => isOption(lastName(step))).map((step) => step.args[0]);
  const requested = call
    .option('request')
    .flatMap((one) => names.flatMap((name) => call.scan.values.property(one, name)));
  return [
    ...call.option(...names),
    ...requested,
    ...[...initialised, ...built].flatMap((one) => call.scan.values.of(one, call.frame)),
  ];
}

/** The name that ends a URL, an ARN or a resource's path. */
export function resourceName(text: Text): Text {
  if (!/^(https?:|arn:|projects\/)|^\{[^{}]*\}\//.test(spell(text))) return text;
  const cut = text.parts.findLastIndex((part) => /[/:]/.test(part.text));
  const rest = { ...text.parts[cut], text: text.parts[cut].text.replace(/^.*[/:]/s, '') };
  return { is: 'text', parts: [rest, ...text.parts.slice(cut + 1)].filter((part) => part.text !== '' || isHole(part)) };
}

function namesIn(call: Call, values: readonly Value[], onlyMade = false, depth = 0): Text[] {
  const found = values.flatMap((value): Value[] => {
    const made =
      value.is === 'outside' && depth < maxDepth
        ? stepsOf(value).filter((step) => step.call && namer.test(step.name))
        : [];
    for (const step of made.toReversed()) {
      const maker = new Call(call.scan, step.call as Expr, step.frame);
      const named = optionsOf(maker, nameOptions);
      // A project may come before the name, and a context, options or a handler around it.
      const given = named.length > 0 ? [named] : maker.positional.map((_, i) => maker.valuesAt(i)).reverse();
      const names = given
        .map((one) =>
          namesIn(
            call,
            one,
            named.length === 0 && !/path$|^of$|Name$|^From|^(topic|subscription)$/i.test(step.name),
            depth + 1,
          ),
        )
        .find(({ length }) => length > 0);
      if (names) return names.map((name) => suppliedBy(name, value.from));
    }
    return onlyMade && (value.is !== 'text' || depth === 0) ? [] : [value];
  });
  return found.length > 0 ? asTexts(found, nameOf(call.positional[0])).map(resourceName) : [];
}

function bindings(call: Call, { binding: [, queueOptions, topicOptions] }: Cloud): Detection[] {
  const first = call.scan.facts.dialect === 'go' ? 1 : 0;
  const or = (names: Text[], other: () => Text[]): Text[] => (names.length > 0 ? names : other());
  const own = namesIn(call, call.receivers, true);
  // Amazon's positional arguments are the topic, the protocol and the queue; Google's the subscription and the topic.
  const [queueAt, topicAt] = /^subscribe/i.test(lastName(call.expr)) ? [2, 0] : [first, first + 1];
  const queues = or(namesIn(call, optionsOf(call, queueOptions)), () => namesIn(call, call.valuesAt(queueAt)));
  const topics = or(
    or(namesIn(call, optionsOf(call, topicOptions)), () => own),
    () => namesIn(call, call.valuesAt(topicAt)),
  );
  return queues.flatMap((queue) =>
    topics.map((topic): Detection => ({
      type: 'binding',
      queue: spell(queue),
      exchange: '',
      routingKey: spell(topic),
    })),
  );
}
