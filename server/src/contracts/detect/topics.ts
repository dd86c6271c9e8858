import { decoratorNamed, lastName, type Expr } from '../../facts/facts';
import { holeOf, isHole, isKnown, spell, stepsOf, textOf, type Text, type Value } from '../../resolve/values/model';
import { asTexts, nameOf } from '../../resolve/values/strings';
import type { Detection } from '../detections';
import type { Role } from '../model';
import { Call } from './call';
import { resourceName } from './cloud-queues';
import { expand } from './conventions';
import { messageHandler } from './message-handlers';
import { exprId, type Detector, type Scan } from './scan';

interface Broker {
  /** The paths of its libraries, and what its clients are called where they cannot be traced. */
  library: RegExp;
  receiver: RegExp;
  /** The name of a call or struct, the side that it is on, and the position of the topic if it has one. */
  calls: [name: RegExp, role: Role, position?: number][];
}

const topicOptions = [
  'topic',
  'Topic',
  'topics',
  'Topics',
  'GroupTopics',
  'subject',
  'Subject',
  'channel',
  'destination',
  'topic_name',
];

const brokers: Broker[] = [
  {
    library: /kafka|sarama|franz-go|\bkgo\b/i,
    receiver: /kafka|producer|consumer/i,
    calls: [
      [/^(send|send_and_wait|produce|produce_sync|Produce(Async)?|ProducerRecord|DefaultProduceTopic)$/, 'provider', 0],
      [/^(Message|ProducerMessage|TopicPartition|Writer|WriterConfig|Record)$/, 'provider'],
      [
        /^(subscribe|Subscribe|SubscribeTopics|ConsumePartition|ConsumeTopics|(AIO)?KafkaConsumer|stream)$/,
        'consumer',
        0,
      ],
      [/^to$/, 'provider', 0],
      [/^Consume$/, 'consumer', 1],
      [/^ReaderConfig$/, 'consumer'],
    ],
  },
  { library: /KafkaProducerRecord/, receiver: /KafkaProducerRecord/, calls: [[/^create$/, 'provider', 0]] },
  {
    library: /\b(nats|stan|node-nats-streaming|mqtt|paho|nsq)\b/i,
    receiver: /nats|stan\b|\bnc\b|jetstream|mqtt/i,
    calls: [
      [/^(publish|Publish(Async)?|request|Request(Async)?)$/, 'provider', 0],
      [/^(subscribe|pull_subscribe|(Queue|Chan|Pull)?Subscribe(Sync|Async)?)$/, 'consumer', 0],
    ],
  },
  { library: /\bgo-nsq\b/, receiver: /\bnsq\b/i, calls: [[/^NewConsumer$/, 'consumer', 0]] },
  {
    library: /redis/i,
    receiver: /redis|pubsub|^\s*(pub|sub)(lisher|scriber|Client)?\s/i,
    calls: [
      [/^(publish|Publish(Async)?|convertAndSend|xadd|xAdd)$/, 'provider', 0],
      [/^(p?subscribe|pSubscribe|P?Subscribe(Async)?|ChannelTopic|PatternTopic)$/, 'consumer', 0],
    ],
  },
  {
    library: /Client(Proxy|Kafka|RMQ|Nats|Redis)|StreamBridge|Jms\w*Template/,
    receiver: /Client(Proxy|Kafka)|[sS]treamBridge|[jJ]msTemplate/,
    calls: [[/^(emit|send|convertAndSend)$/, 'provider', 0]],
  },
  {
    library: /\bdapr\b/i,
    receiver: /dapr/i,
    calls: [
      [/^(publish|publish_event|PublishEventAsync|publishEvent)$/, 'provider', 1],
      [/^subscribe$/, 'consumer', 1],
      [/^Subscription$/, 'consumer'],
    ],
  },
];

const amqp = /amqp|pika|rabbit|bunny|lapin|BindingBuilder/i;
const amqpReceiver = /(^|\s)_?(ch|chan|\w*[cC]hannel|\w*[rR]abbit\w*|amqp\w*)(\s|$)/;
const amqpCall =
  /^(basic_?(publish|consume)|publish|consume|subscribe|sendToQueue|convertAndSend|convertSendAndReceive|queue_?bind|bindQueue|bind|with|to)(Async|WithContext)?$/i;
const listener =
  /^(KafkaListener|RabbitListener|JmsListener|SqsListener|StreamListener|EventPattern|MessagePattern|RabbitSubscribe|Incoming|Outgoing)$/;
/** Other libraries have annotations of these names too. */
const daprListener = /^(Topic|subscribe)$/;

export const topics: Detector = {
  kind: 'topic',
  libraries: new RegExp([amqp, ...brokers.map(({ library }) => library)].map(({ source }) => source).join('|'), 'i'),
  prefilter:
    /(Kafka|Rabbit|Jms|Sqs|Stream)Listener\(|StreamBridge|@Bean\s+(public )?(Consumer|Function|Supplier)<|@(Event|Message)Pattern\(|@(Incoming|Outgoing)|using Dapr\b|\[Topic\(|kafka|rabbit|amqp|\bnats\b|basic_?(publish|consume)|sendToQueue|(producer|consumer|channel|redis\w{0,40})\.(send|subscribe|publish|consume)\(/i,
  calls: new RegExp(
    [amqpCall, listener, daprListener, ...brokers.flatMap(({ calls }) => calls.map(([name]) => name))]
      .map(({ source }) => source)
      .join('|'),
    'i',
  ),
  isTypical: () => true,
  inFile: streamFunctions,
  inCall(call) {
    const name = lastName(call.expr);
    if (call.decorated && daprListener.test(name)) return daprSubscription(call);
    if (call.decorated) return listener.test(name) ? annotatedListener(call, name) : [];
    if (!call.callee) return [];
    const isFrom = (library: RegExp, receiver: RegExp): boolean => {
      if (library.test(call.path)) return true;
      // A type that a whole namespace's import brings has a path without that namespace.
      const isVague = call.isUntraced || call.path.startsWith('#');
      if (call.isUntraced && receiver.test(call.receiverNames)) return true;
      const isTelling =
        receiver.test(`${call.receiverNames} ${call.path}`) ||
        (call.expr.target?.kind === 'name' && /^subscribe$|Record$/.test(name));
      return isVague && isTelling && call.scan.imports(library);
    };
    const isAmqpName = /^(basic|sendToQueue|queue_?bind|bindQueue)/i.test(name);
    if (amqpCall.test(name) && (isAmqpName || isFrom(amqp, amqpReceiver))) return amqpUse(call, name);
    const rule = brokers
      .filter(({ library, receiver }) => isFrom(library, receiver))
      .flatMap(({ calls }) => calls)
      .find(([names]) => names.test(call.name));
    if (!rule || (call.name.endsWith('KafkaConsumer') && call.scan.facts.dialect !== 'python')) return [];
    const [, role, position] = rule;
    // Go's clients take a context first.
    const shifted =
      position === 0 && /^(ctx|context|Background|TODO|Context)$/.test(lastName(call.positional[0])) ? 1 : position;
    const isRecord =
      shifted !== undefined &&
      call.valuesAt(shifted).some((value) => value.is === 'outside' && value.call?.kind === 'new');
    const isVariadic = role === 'consumer' && position === 0 && call.positional.every((arg) => arg.kind === 'string');
    const names = isRecord
      ? []
      : isVariadic && call.positional.length > 1
        ? call.positional.flatMap((_, i) => call.texts(i))
        : call.texts(shifted, ...topicOptions, 'cmd');
    const handler = role === 'consumer' ? messageHandler(call) : undefined;
    const isReceived = call.name === 'TopicPartition' && !/Produce|Message/.test(lastName(call.expr.parent?.parent));
    return isReceived
      ? []
      : call.scan.named(
          'topic',
          role,
          names
            .filter((text) => !call.isUntraced || isKnown(text))
            .map((text) =>
              /stream_?bridge/i.test(call.path + call.receiverNames) ? destinationOf(call.scan, text, call.expr) : text,
            ),
          call.expr,
          { handler },
        );
  },
};

/** Spring Cloud Stream's code names a binding, and the configuration gives that its topic. */
function destinationOf(scan: Scan, binding: Text, at: Expr): Text {
  const configured = scan.values.setting(`spring.cloud.stream.bindings.${spell(binding)}.destination`, at);
  return isKnown(configured)
    ? { is: 'text', parts: [{ text: spell(configured), from: binding.parts[0].from }] }
    : binding;
}

/** The beans of Spring Cloud Stream that are functions. */
function streamFunctions(scan: Scan): Detection[] {
  return scan.facts.decls.flatMap((decl) => {
    const bean = /^(Consumer|Function|Supplier)$/.test(lastName(decl.type))
      ? decoratorNamed(decl, /^Bean$/)
      : undefined;
    if (!bean) return [];
    return (['consumer', 'provider'] as const).flatMap((role) => {
      const binding = textOf(`${decl.name}-${role === 'consumer' ? 'in' : 'out'}-0`);
      const topic = destinationOf(scan, binding, bean);
      return topic === binding ? [] : scan.named('topic', role, [topic], bean, { handler: scan.symbolAround(decl) });
    });
  });
}

/** Names as annotations write them: with `${property}` placeholders, or as an expression for a bean. */
function annotationTexts(scan: Scan, annotation: Expr, texts: readonly Text[]): Text[] {
  return texts.map((text) => ({
    is: 'text',
    parts: text.parts.flatMap((part) => {
      if (isHole(part) || part.text === '') return part;
      return part.text.startsWith('#{')
        ? { text: '', hole: 'expression' }
        : expand(scan.values, part.text, annotation).parts;
    }),
  }));
}

/** The first argument names the broker, and the second the topic. */
function daprSubscription(call: Call): Detection[] {
  const { scan, expr, decorated } = call;
  // C# may import the namespace in another file, and no other known attribute of this name takes two strings.
  const isTelling = lastName(expr) === 'Topic' && scan.facts.dialect === 'csharp' && call.positional.length > 1;
  if (!decorated || !(isTelling || scan.imports(/\bdapr\b/i))) return [];
  const names = annotationTexts(scan, expr, call.texts(1, 'topic', 'name'));
  return scan.named('topic', 'consumer', names, expr, { handler: scan.symbolAround(decorated) });
}

function annotatedListener(call: Call, name: string): Detection[] {
  const { scan, expr } = call;
  const handler = call.decorated && scan.symbolAround(call.decorated);
  const read = (from: Call, position: number | undefined, ...names: string[]): Text[] =>
    annotationTexts(scan, expr, from.texts(position, ...names));
  const nested = (from: Call, key: string): Call[] =>
    scan.values
      .items(from.option(key))
      .flatMap((value) => (value.is === 'outside' && value.call ? new Call(scan, value.call) : []));
  const bound = nested(call, 'bindings').flatMap((binding) => {
    const keys = read(binding, undefined, 'key');
    return keys.length > 0
      ? keys
      : nested(binding, 'exchange').flatMap((exchange) => read(exchange, 0, 'value', 'name'));
  });
  if (bound.length > 0) return scan.named('topic', 'consumer', bound, expr, { handler });
  const declared = nested(call, 'queuesToDeclare').flatMap((queue) => read(queue, 0, 'value', 'name'));
  const names =
    declared.length > 0
      ? declared
      : read(call, 0, 'topics', 'topicPattern', 'queues', 'queueNames', 'destination', 'value', 'routingKey', 'cmd');
  return scan.named(
    'topic',
    name === 'Outgoing' ? 'provider' : 'consumer',
    name === 'StreamListener' ? names.map((text) => destinationOf(scan, text, expr)) : names.map(resourceName),
    expr,
    {
      handler,
      isQueue: /^(Rabbit|Sqs)/.test(name),
      isOptional: name === 'SqsListener',
    },
  );
}

/** Queues and exchanges are often passed as what declaring them gave. One that the broker names goes by its declaration. */
function amqpNames(call: Call, position: number | undefined, ...keywords: string[]): Text[] {
  const keyword = call.expr.args.find((arg) => arg.kind === 'keyword' && keywords.includes(arg.name));
  const argument = keyword ?? (position === undefined ? undefined : call.positional.at(position));
  const namesOf = (value: Value): Value[] => {
    const declared =
      value.is === 'outside'
        ? stepsOf(value).findLast(
            (step) =>
              (step.call && /queue|exchange/i.test(step.name)) || (step.call && /^(non)?durable$/i.test(step.name)),
          )
        : undefined;
    if (!declared?.call) return [value];
    const given = new Call(call.scan, declared.call, declared.frame)
      .texts(0, 'queue', 'name', 'exchange')
      .filter((text) => spell(text) !== '');
    return given.length > 0 ? given : [textOf(`amq.gen:${exprId(declared.call)}`)];
  };
  return argument ? asTexts(beanOr(call, argument).flatMap(namesOf), nameOf(argument)) : [];
}

/** Spring passes the bean that a method of the parameter's name, or of its type, makes. */
function beanOr(call: Call, argument: Expr): Value[] {
  const { values, facts } = call.scan;
  const parameter =
    argument.decl?.kind === 'parameter' && argument.decl.parent?.decorators.some((one) => lastName(one) === 'Bean')
      ? argument.decl
      : undefined;
  const makers = parameter
    ? facts.decls.filter((decl) => decl.kind === 'method' && lastName(decl.type) === lastName(parameter.type))
    : [];
  const maker = makers.find(({ name }) => name === parameter?.name) ?? (makers.length === 1 ? makers[0] : undefined);
  return maker ? maker.values.flatMap((value) => values.of(value)) : values.of(argument, call.frame);
}

function amqpUse(call: Call, name: string): Detection[] {
  const { scan, positional } = call;
  const { dialect } = scan.facts;
  const first = name.endsWith('WithContext') || dialect === 'elixir' ? 1 : 0;
  const at = (position: number | undefined, ...keywords: string[]): Text[] =>
    amqpNames(call, position === undefined ? position : position + first, ...keywords);
  const keyOptions = ['routing_key', 'routingKey'];
  const known = (texts: Text[]): string[] => (texts.length > 0 ? texts.map(spell) : ['']);
  const bindings = (queues: Text[], exchanges: Text[], keys: Text[]): Detection[] =>
    known(queues).flatMap((queue) =>
      known(keys).map((routingKey): Detection => ({
        type: 'binding',
        queue,
        exchange: known(exchanges)[0] ?? '',
        routingKey,
      })),
    );
  // aio-pika and Bunny call these on the queue or exchange itself.
  const own =
    call.earlier
      .findLast((step) => /^(declare_|get_)?(queue|exchange|topic|fanout|direct)$/.test(step.name))
      ?.texts(0, 'name') ?? [];

  if (name === 'with' || name === 'to') {
    const [bind, to = call] = ['bind', 'to'].map((step) => call.earlier.find((one) => one.name === step));
    return bind && (name === 'with' || call.later.length === 0)
      ? bindings(amqpNames(bind, 0), amqpNames(to, 0), name === 'with' ? at(0) : [])
      : [];
  }
  if (name === 'bind') return own.length > 0 ? bindings(own, at(0, 'exchange'), at(1, ...keyOptions)) : [];
  if (/bind/i.test(name)) {
    const [exchange, key] = scan.facts.dialect === 'go' ? [2, 1] : [1, 2];
    return bindings(at(0, 'queue'), at(exchange, 'exchange'), at(key, ...keyOptions));
  }
  if (/subscribe/i.test(name) && own.length === 0) return [];
  if (/consume|subscribe/i.test(name)) {
    const handler = messageHandler(call);
    return scan.named('topic', 'consumer', own.length > 0 ? own : at(0, 'queue'), call.expr, {
      handler,
      isQueue: true,
    });
  }
  if (name === 'sendToQueue') return scan.named('topic', 'provider', at(0), call.expr);
  const hasNoExchange = name.startsWith('convert') && positional.length < 3;
  // With one argument, that is the message, and the sender was given its target elsewhere.
  if (call.expr.args.length < 2 && own.length === 0) return scan.named('topic', 'provider', [holeOf('')], call.expr);
  const messageFirst = dialect === 'php' ? 1 : 0;
  const isOnTarget = own.length > 0 || /default_exchange/.test(call.path) || dialect === 'ruby' || dialect === 'dart';
  const exchanges = hasNoExchange ? [] : isOnTarget ? own : at(messageFirst, 'exchange');
  const keys = at(hasNoExchange ? 0 : 1 + messageFirst, ...keyOptions).filter((key) => spell(key) !== '');
  return scan.named('topic', 'provider', keys.length > 0 ? keys : exchanges, call.expr, {
    exchange: known(exchanges)[0],
  });
}
