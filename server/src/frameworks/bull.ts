import { childrenNamed, lastName, type Decl, type Expr, type FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { callsNamed, methodCalls } from './kit/calls';
import { channels, type Address } from './kit/channels';
import { constantText, oneOrMany, propertyOf } from './kit/constants';
import type { Framework } from './kit/framework';
import { calleeOf, externalPathOf } from './kit/libraries';
import { externalTypesOf, isSameHolder, originOf } from './kit/origins';

// Bull and BullMQ, on their own and in NestJS.

const library = /^(bull|bullmq|@nestjs\/bull(mq)?)(#|$)/;

interface Queue {
  name?: string;
  object?: Decl;
  /** BullMQ's workers take every job of their queue. */
  takesAll?: boolean;
}

/** NestJS's decorators take a name, or options that hold one. */
const nameIn = ({ args: [first] }: Expr): Expr | undefined =>
  first?.kind === 'decl' ? propertyOf(first, 'name') : first;

function queueOf(expr: Expr, ev: Evaluation): Queue | undefined {
  if (/^(Processor|Worker)$/.test(lastName(expr)) && (expr.kind === 'new' || expr.holder?.kind === 'class')) {
    const path = externalPathOf(calleeOf(expr), ev);
    return library.test(path) ? { name: constantText(nameIn(expr), ev), takesAll: path.includes('bullmq') } : undefined;
  }
  const { holder, made } = originOf(expr, ev);
  const injection = holder?.decorators.find((one) => lastName(one) === 'InjectQueue');
  if (injection) return { name: constantText(injection.args[0], ev) };
  if (![expr, made ?? expr].some((one) => externalTypesOf(one, ev).some((path) => library.test(path))))
    return undefined;
  // A helper that makes or finds a queue is given its name first, as the constructor is.
  return { name: constantText(made?.args[0], ev), object: holder };
}

function* listeners(facts: FileFacts) {
  for (const [{ args }, channel] of methodCalls(facts, /^process$/)) {
    // The name and the concurrency are both optional.
    const isCount = args[0].kind === 'literal' || /concurren/i.test(lastName(args[0]));
    yield {
      channel,
      name: args.length > 2 || (args.length === 2 && !isCount) ? args[0] : undefined,
      handler: args.at(-1),
    };
  }
  for (const channel of callsNamed(facts, /^Worker$/))
    if (channel.kind === 'new') yield { channel, handler: channel.args.at(1) };
  for (const type of facts.decls) {
    const channel = type.kind === 'class' && type.decorators.find((one) => lastName(one) === 'Processor');
    if (!channel) continue;
    if (type.bases.length > 0)
      yield { channel, handler: childrenNamed(type, 'process').find((one) => one.decorators.length === 0) };
    for (const handler of type.children)
      for (const one of handler.decorators)
        if (lastName(one) === 'Process') yield { channel, name: nameIn(one), handler };
  }
}

function sent({ args }: Expr, { name: method, target: channel }: Expr, ev: Evaluation): Address[] {
  if (!channel || args.length === 0) return [];
  if (method === 'upsertJobScheduler') return [{ channel, name: args[0] }];
  if (method === 'addBulk')
    return oneOrMany(args[0]).map((job) => ({ channel, name: job.kind === 'decl' ? propertyOf(job, 'name') : job }));
  const type = args.length === 2 ? ev.typeOf(args[0]) : undefined;
  const isNamed =
    args.length > 2 || (type?.is === 'instance' && (type.decl.name === 'String' || type.decl.kind === 'enum'));
  return [{ channel, name: isNamed || constantText(type && args[0], ev) ? args[0] : undefined }];
}

const jobs = channels<Queue>({
  registry: 'bull job',
  listeners,
  senders: ['add', 'addBulk', 'upsertJobScheduler'],
  sent,
  channelOf: queueOf,
  isSame: (a, b) => (a.name !== undefined && a.name === b.name) || isSameHolder(a.object, b.object),
  takes: (listened, job, { takesAll = false }) => takesAll || listened === '*' || listened === (job ?? listened),
  isQueue: true,
});

export const bull: Framework = { name: 'bull', languages: ['typescript'], providers: [jobs] };
