import { lastName } from '../../facts/facts';
import { methodCalls } from './calls';
import { channels } from './channels';
import { oneOrMany, propertyOf } from './constants';
import type { Provider } from './framework';
import { externalTypesOf } from './origins';

export interface JobTable {
  registry: string;
  /** The external path of the scheduler, and what one without a type is called. */
  library: RegExp;
  receiver: RegExp;
  /** The methods that take a job's name first, and its handler later. */
  defines: RegExp;
  /** The methods that start a job, with the position of its name. */
  starts: Record<string, number>;
}

/** A scheduler keeps its jobs in a database, so a job's name alone selects its handler. */
export const namedJobs = ({ registry, library, receiver, defines, starts }: JobTable): Provider =>
  channels<true>({
    registry,
    *listeners(facts) {
      for (const [{ args }, channel] of methodCalls(facts, defines)) {
        const handler = args.slice(1, 3).findLast(({ kind, decl }) => kind !== 'decl' || decl?.kind !== 'object');
        yield { channel, name: args[0], handler };
      }
    },
    senders: Object.keys(starts),
    sent: ({ args }, { name, target: channel }) =>
      channel ? oneOrMany(args[starts[name]]).map((job) => ({ channel, name: propertyOf(job, 'name') ?? job })) : [],
    channelOf: (expr, ev) =>
      externalTypesOf(expr, ev).some((path) => library.test(path)) ||
      (receiver.test(lastName(expr)) && ev.typeOf(expr).is === 'unknown') ||
      undefined,
    isSame: () => true,
    isQueue: true,
  });
