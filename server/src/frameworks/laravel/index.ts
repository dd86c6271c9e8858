import { lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { callsLibrary, classesOf, handoffs, type HandoffRow } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { includers } from '../kit/mixins';
import { attributesOf, inOwnRepo, itemsOf, propertyOf } from '../kit/php-classes';
import { register, registered } from '../kit/registrations';
import { container } from './container';
import { events } from './events';
import { factories } from './factories';
import { http } from './http';
import { eloquent } from './models';

/** The classes among a call's arguments and their lists, before steps such as `onQueue('slow')`. */
const given = ({ args }: Expr, ev: Evaluation): Decl[] =>
  args
    .flatMap(itemsOf)
    .flatMap(itemsOf)
    .flatMap((item) => {
      let whole: Expr | undefined = item;
      while (whole?.kind === 'call' && /^(on\w+|delay|after\w+|locale|to|subject)$/.test(whole.target?.name ?? ''))
        whole = whole.target?.target;
      return classesOf(whole, ev);
    });

const deriving =
  (base: RegExp): HandoffRow['accepts'] =>
  (type, _, ev) =>
    derivesFrom(type, base, ev);
const isJob = deriving(
  /^#Illuminate\.(Contracts\.Queue\.Should\w+|Foundation\.(Bus\.Dispatchable|Queue\.Queueable)|Bus\.Queueable)$/,
);
const dispatches = /^dispatch(If|Unless|Sync|Now|AfterResponse|_sync|_now)?$/;
const job = { runs: ['handle', '__invoke'] };

const signatures = 'artisan command';
const commandName = (expr: Expr | undefined): string | undefined =>
  stringOf(
    expr?.kind === 'operator' || expr?.kind === 'template'
      ? expr.args.at(0)
      : expr?.kind === 'keyword'
        ? expr.target
        : expr,
  )
    ?.trim()
    .split(/\s/, 1)[0];

const commands: Provider = {
  declare({ decls }) {
    for (const type of decls.filter(({ kind, bases }) => kind === 'class' && bases.length > 0)) {
      const attribute = [...attributesOf(type, 'Signature'), ...attributesOf(type, 'AsCommand')].at(0);
      const name = commandName(attribute?.args.at(0) ?? propertyOf(type, 'signature') ?? propertyOf(type, 'name'));
      if (name) register(signatures, name, type);
    }
  },
};

function commandsOf(call: Expr, ev: Evaluation): Decl[] {
  const name = commandName(call.args.at(0));
  if (!name) return itemsOf(call.args.at(0)).flatMap((item) => classesOf(item, ev));
  return inOwnRepo(registered(signatures, name, ev), call.owner.file).flatMap(({ value }) => value.decl ?? []);
}

const runs = handoffs([
  {
    ...job,
    callee: dispatches,
    handed: ({ target }, ev) => classesOf(target?.target, ev),
    accepts: (type, call, ev) => isJob(type, call, ev) && callsLibrary(call, ev),
  },
  {
    ...job,
    callee: new RegExp(`${dispatches.source}|^(chain|withChain|batch|push|pushOn|later|bulk|job)$`),
    handed: given,
    // Laravel's own helper and facade run any object.
    accepts: (type, call, ev) =>
      isJob(type, call, ev) ||
      ((call.target?.kind === 'name' || lastName(call.target?.target) === 'Bus') &&
        dispatches.test(lastName(call)) &&
        callsLibrary(call, ev)),
  },
  {
    callee: /^(send|sendNow|queue|later)$/,
    handed: given,
    accepts: deriving(/^#Illuminate\.Mail\.Mailable$/),
    runs: ['build', 'envelope', 'content', 'attachments', 'headers'],
  },
  {
    callee: /^(notify|notifyNow|send|sendNow)$/,
    handed: given,
    accepts: deriving(/^#Illuminate\.(Auth\.)?Notifications\./),
    runs: ['via', 'shouldSend', 'toMail', 'toDatabase', 'toArray', 'toBroadcast', 'toSlack', 'toVonage'],
  },
  {
    callee: /^(call|callSilent|callSilently|queue|artisan|command)$/,
    handed: commandsOf,
    accepts: deriving(/^#Illuminate\.Console\.\w*Command$/),
    runs: ['handle', '__invoke'],
  },
  {
    callee: /^(call|callSilent|callOnce|seed)$/,
    handed: given,
    accepts: deriving(/^#Illuminate\.Database\.Seeder$/),
    runs: ['run'],
  },
]);

export const laravel: Framework = {
  name: 'laravel',
  languages: ['php'],
  providers: [includers, container, ...eloquent, ...factories, ...events, ...http, commands, runs],
};
