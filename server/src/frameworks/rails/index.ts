import { classAround, Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, instance, sameType } from '../../languages/kit/types';
import { selfIn } from '../../languages/ruby/lookup';
import { keywordOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { callsLibrary, classesOf, handoffs } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { includers, memberOfHosts } from '../kit/mixins';
import { register, registered } from '../kit/registrations';
import { pascalCase } from '../kit/spelling';
import { actionPack } from './controllers';
import { activeRecord, classNamed } from './models';

const concerns: Provider = {
  resolve({ kind, name, use, target, owner }, ev) {
    const isOnSelf = kind === 'name' ? use === 'call' : target?.kind === 'this' && !name.startsWith('@');
    const trait = isOnSelf ? classAround(owner) : undefined;
    if (trait?.kind !== 'trait' || selfIn(owner, ev).is === 'unknown') return undefined;
    const concern = trait.name === 'ClassMethods' ? trait.parent : trait;
    return concern?.bases.some((base) => lastName(base) === 'Concern') ? memberOfHosts(trait, name, ev) : undefined;
  },
};

/** What a call is made on, before steps such as `set(wait: 5)`. */
function receiverBefore({ target }: Expr): Expr | undefined {
  let receiver = target?.target;
  while (receiver?.kind === 'call' && /^(set|with)$/.test(receiver.target?.name ?? ''))
    receiver = receiver.target?.target;
  return receiver;
}

function jobOf(call: Expr, ev: Evaluation): Decl[] {
  const receiver = receiverBefore(call);
  const self = receiver ? undefined : selfIn(call.owner, ev);
  return self?.is === 'static' ? [self.decl] : classesOf(receiver, ev);
}

const isLeftToLibrary = (_: Decl, call: Expr, ev: Evaluation): boolean => callsLibrary(call, ev);
const job = { accepts: isLeftToLibrary, runs: ['perform'] };

const activeJob = handoffs([
  { ...job, callee: /^(perform_(later|now)|enqueue)$/, handed: jobOf },
  { ...job, callee: /^perform_all_later$/, handed: ({ args }, ev) => args.flatMap((arg) => classesOf(arg, ev)) },
]);

const validators = handoffs([
  {
    callee: /^validates_with$/,
    handed: ({ args }, ev) => args.flatMap((arg) => classesOf(arg, ev)),
    accepts: isLeftToLibrary,
    runs: ['validate', 'validate_each'],
  },
  {
    callee: /^validates$/,
    handed: ({ args, owner }, ev) =>
      args.flatMap(
        ({ kind, name }) => (kind === 'keyword' && classNamed([`${pascalCase(name)}Validator`], owner, ev)) || [],
      ),
    accepts: isLeftToLibrary,
    runs: ['validate_each'],
  },
]);

/** `with` gives the mailer its parameters, and Sidekiq's and Delayed Job's `delay` stands for its receiver. */
const proxies: Provider = {
  typeOf({ kind, target }, ev) {
    if (kind !== 'call' || !target?.target) return undefined;
    if (/^delay(_for|_until)?$/.test(target.name))
      return classesOf(target.target, ev).length > 0 ? ev.typeOf(target.target) : undefined;
    const mailer = target.name === 'with' ? classesOf(target.target, ev).at(0) : undefined;
    return mailer && derivesFrom(mailer, /^#(ActionMailer\.Base|ApplicationMailer|Devise\.Mailer)$/, ev)
      ? instance(mailer)
      : undefined;
  },
};

const handedOver = 'arguments for';
const queues = /^perform_(later|now)$/;

/** The parameters of a job or a mail hold the rows that all who send it give, as far as those are known. */
const handedRows: Provider = {
  declare({ exprs }) {
    for (const call of exprs.filter(({ kind, args }) => kind === 'call' && args.length > 0)) {
      const [name, receiver] = [call.target?.name ?? '', receiverBefore(call)];
      const key = queues.test(name) ? 'perform' : lastName(receiver).endsWith('Mailer') && name;
      if (key && receiver) register(handedOver, `${lastName(receiver)} ${key}`, call, receiver);
    }
  },
  typeOfDecl(decl, ev) {
    const method = decl.kind === 'parameter' ? decl.parent : undefined;
    const type = method?.parent;
    if (!type || (method.name !== 'perform' && !type.name.endsWith('Mailer'))) return undefined;
    const position = parametersOf(method).indexOf(decl);
    const given = registered(handedOver, `${type.name} ${method.name}`, ev)
      .filter(({ subject }) => classesOf(subject, ev).includes(type))
      .flatMap(({ value }) => (has(decl, Flag.Keyword) ? keywordOf(value, decl.name) : value.args.at(position)) ?? [])
      .flatMap((argument) => alternativesOf(ev.typeOf(argument)).map((one) => ev.bound(one)))
      .filter(
        (one) => one.is !== 'unknown' && one.is !== 'null' && !(one.is === 'external' && one.open && !one.element),
      );
    const isAgreed = !has(decl, Flag.Rest) && given.every((one) => sameType(one, given[0]));
    return isAgreed ? given.at(0) : undefined;
  },
};

export const rails: Framework = {
  name: 'rails',
  languages: ['ruby'],
  providers: [includers, ...activeRecord, concerns, ...actionPack, activeJob, handedRows, validators, proxies],
};

const isCalledOn = (name: RegExp) => (_: Decl, call: Expr) => name.test(lastName(call.target?.target));
const classOption = ({ args }: Expr): Expr | undefined =>
  args.flatMap((arg) => (arg.kind === 'literal' ? arg.args : arg)).find(({ name }) => name === 'class');

export const sidekiq: Framework = {
  name: 'sidekiq',
  languages: ['ruby'],
  providers: [
    handoffs([
      { ...job, callee: /^perform_(async|in|at|bulk|inline|sync)$/, handed: jobOf },
      {
        ...job,
        callee: /^push(_bulk)?$/,
        handed: (call, ev) => classesOf(classOption(call), ev),
        accepts: isCalledOn(/^Client$/),
      },
    ]),
  ],
};

export const resque: Framework = {
  name: 'resque',
  languages: ['ruby'],
  providers: [
    handoffs([
      {
        ...job,
        callee: /^enqueue(_(at|in|to))?$/,
        handed: ({ target, args }, ev) => classesOf(args.at(target?.name === 'enqueue' ? 0 : 1), ev),
        accepts: isCalledOn(/^Resque$/),
      },
    ]),
  ],
};
