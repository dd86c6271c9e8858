import { decoratorNamed, isCallable, type Decl, type Expr } from '../../facts/facts';
import { calleeOf } from '../../resolve/values/usage';
import type { Contract } from '../model';
import type { BuiltShapes } from './built';
import { givenParameters, type Code } from './code';
import type { DeclaredShapes } from './declared';
import { Flow } from './flow';
import { wholeBody } from './held';
import { hasFields, item, lookUp, unknownShape, type Shape } from './shape';
import { nameOfCall, optionOf, positionalOf } from './syntax';

// What the sender of a topic or a socket's event sends, and where its listener reads that.

const contentOptions = [
  'value',
  'Value',
  'body',
  'Body',
  'MessageBody',
  'message',
  'Message',
  'payload',
  'data',
  'Data',
];

export function messageSentBy(contract: Contract, call: Expr, built: BuiltShapes): Shape {
  const args = positionalOf(call);
  if (contract.kind === 'ws') return /emit/i.test(nameOfCall(call)) ? built.of(args.at(1)) : unknownShape;
  const keyword = call.args.find((arg) => arg.kind === 'keyword' && contentOptions.includes(arg.name));
  if (keyword) return built.of(keyword);
  // One record describes the topic and the content, as in `send({ topic, messages: [{ value }] })`.
  const record = optionOf(call, ['topic', 'Topic', 'QueueUrl', 'TopicArn', 'Subject']);
  if (record && !call.args.some((arg) => arg.kind === 'keyword')) {
    const batch = lookUp(built.of(args.at(-1)), ['messages', item, 'value']);
    return batch.is === 'found' ? batch.shape : built.of(optionOf(call, contentOptions));
  }
  const [first] = args.map((arg) => built.of(arg)).filter((shape) => shape.is !== 'scalar');
  const isLast = args.length > 0 && hasFields(built.of(args.at(-1))) && built.of(args.at(-2)).is !== 'object';
  // Options may follow the content, so a later object counts only if nothing before it can be the content.
  return first && hasFields(first) ? first : isLast && args.length <= 2 ? built.of(args.at(-1)) : unknownShape;
}

export function messageReadBy(
  code: Code,
  contract: Contract,
  call: Expr | undefined,
  handler: Decl | undefined,
  taken: DeclaredShapes,
): Flow {
  const flow = new Flow(code, taken, contract.site.repo);
  const parameters = handler && isCallable(handler.kind) ? givenParameters(handler) : [];
  const marked = parameters.find((one) => decoratorNamed(one, /^(MessageBody|Payload)$/)?.args.length === 0);
  const isSocket = contract.kind === 'ws' && call !== undefined && /^(on|once)$/.test(nameOfCall(call));
  const typed = parameters.find((one) => code.isNominal(one) && hasFields(taken.named(one.type)));
  if (typed) {
    const held = { ...wholeBody, decoded: taken.named(typed.type) };
    flow.declare(held.decoded, held);
    flow.reach(typed, held);
  } else if (marked ?? isSocket) flow.reach(marked ?? parameters.find(({ name }) => name !== 'sid'), wholeBody);
  else if (contract.kind === 'topic')
    for (const parameter of parameters) flow.reach(parameter, { ...wholeBody, raw: '' });
  if (contract.kind === 'topic' && !handler) {
    // The messages are the items or the results of the client that subscribed.
    flow.add(call, { ...wholeBody, raw: '' });
    const client = polledBy(code, call);
    flow.reach(client, { ...wholeBody, raw: '' }, client?.values.at(0));
  }
  return flow.run();
}

/** The variable that holds the client on which a call subscribes. */
export function polledBy(code: Code, call: Expr | undefined): Decl | undefined {
  const client = call && code.declOf(calleeOf(call)?.target);
  return client?.kind === 'variable' || client?.kind === 'constant' ? client : undefined;
}
