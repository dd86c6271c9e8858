import { Flag, has, isCallable, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo } from '../../languages/kit/paths';
import { isTestPath } from '../../workspace/file-roles';
import { callsNamed } from '../kit/calls';
import type { Provider } from '../kit/framework';
import { derivesFrom, externalPathOf } from '../kit/libraries';
import { register, registered } from '../kit/registrations';
import { classOf } from '../python/classes';
import { argumentOf, itemsOf, keywordOf, madeBy } from '../python/syntax';
import { modelNamedBy } from './models';
import { modelOfQuery, modelOfValue } from './querysets';

const saved = ['pre_save', 'post_save'];
const deleted = ['pre_delete', 'post_delete'];
/** The signals that Django sends in a method of an instance, and in one of a manager or queryset. */
const sentByRow: Partial<Record<string, string[]>> = { save: saved, delete: deleted };
const sentByQuery: Partial<Record<string, string[]>> = {
  create: saved,
  get_or_create: saved,
  update_or_create: saved,
  delete: deleted,
};
const send = /^a?send(_robust)?$/;
const changesRelation = /^a?(add|remove|set|clear)$/;
const maySend = /^a?(send(_robust)?|save|delete|create|(get|update)_or_create|add|remove|set|clear)$/;

const declOf = (expr: Expr | undefined, ev: Evaluation): Decl | undefined =>
  expr && ev.resolve(expr)?.members.at(0)?.decl;

/** Each is registered with the whole call that connects it, which also holds the sender. */
function declareReceivers(facts: FileFacts): void {
  for (const decl of facts.decls.slice())
    for (const decorator of decl.decorators.filter((one) => lastName(one) === 'receiver'))
      for (const signal of signalsOf(decorator)) register('django signal', lastName(signal), decl, decorator);
  for (const call of callsNamed(facts, /^connect$/)) {
    const handler = argumentOf(call, 0, 'receiver');
    if (handler?.kind === 'name' || handler?.kind === 'member')
      for (const signal of signalsOf(call)) register('django signal', lastName(signal), handler, call);
  }
}

const isConnect = ({ target }: Expr): boolean => target?.name === 'connect';
const signalsOf = (connection: Expr): readonly Expr[] =>
  itemsOf(isConnect(connection) ? connection.target?.target : argumentOf(connection, 0, 'signal'));
const senderOf = (connection: Expr): Expr | undefined => {
  const sender = isConnect(connection) ? argumentOf(connection, 1, 'sender') : keywordOf(connection, 'sender');
  return sender?.kind === 'null' ? undefined : sender;
};

/** A test connects its receiver only for itself. */
function isTemporary(connection: Expr, ev: Evaluation): boolean {
  const { owner } = connection;
  if (!isTestPath(owner.file.path)) return false;
  ev.project.useBody(owner);
  return isConnect(connection) ? isCallable(owner.kind) : has(owner, Flag.Local);
}

/** Sockets and clients have `connect` and `send` too. */
function holdsSignal(decl: Decl, ev: Evaluation): boolean {
  const type = ev.typeOfDecl(decl);
  const written = lastName(decl.type ?? madeBy(decl));
  if (type.is === 'instance') return /Signal$/.test(type.decl.name) || derivesFrom(type.decl, /signal/i, ev);
  return /signal/i.test(type.is === 'external' ? `${type.path} ${written}` : written);
}

interface Sending {
  /** Declared in the workspace, or the name of one of Django's. */
  signal: Decl | string;
  /** Whether a receiver that asks for this sender gets it. */
  isFrom(sender: Expr): boolean;
}

function sendingsOf(call: Expr, ev: Evaluation): Sending[] {
  const { name, target } = call.target as Expr;
  if (!target) return [];
  if (send.test(name)) {
    const signal = declOf(target, ev) ?? (externalPathOf(target, ev).startsWith('django#') ? target.name : undefined);
    const given = argumentOf(call, 0, 'sender');
    // A subclass may send where its base is named, unless the class itself is written.
    const sent = given && declOf(given, ev);
    const isFrom = (sender: Expr): boolean =>
      sent?.kind !== 'class' || (classOf(ev.typeOf(sender), ev) ?? sent) === sent || sender.kind === 'string';
    return signal ? [{ signal, isFrom }] : [];
  }
  if (changesRelation.test(name)) {
    const field = target.kind === 'member' && modelOfQuery(target, ev) ? declOf(target, ev) : undefined;
    if (!field || !lastName(field.values[0]).endsWith('ManyToManyField')) return [];
    const through = modelNamedBy(keywordOf(field.values[0], 'through'), ev);
    const isFrom = (sender: Expr): boolean =>
      sender.name === 'through'
        ? declOf(sender.target, ev) === field
        : through !== undefined && modelNamedBy(sender, ev) === through;
    return [{ signal: 'm2m_changed', isFrom }];
  }
  const method = name.replace(/^a/, '');
  const row = sentByRow[method] && modelOfValue(target, ev);
  const model = row ?? (sentByQuery[method] && modelOfQuery(target, ev));
  const signals = model && (row ? sentByRow : sentByQuery)[method];
  return signals?.map((signal) => ({ signal, isFrom: (sender) => modelNamedBy(sender, ev) === model })) ?? [];
}

/** Sending a signal, and saving or deleting a model, calls the receivers. */
export const signals: Provider = {
  declare: declareReceivers,
  *edges(facts, ev) {
    for (const call of callsNamed(facts, maySend)) {
      const receivers = new Set<Decl>();
      for (const { signal, isFrom } of sendingsOf(call, ev)) {
        const isOwn = typeof signal !== 'string';
        const isSignal = (expr: Expr): boolean =>
          isOwn
            ? declOf(expr, ev) === signal
            : expr.name === signal &&
              inOneRepo(expr.owner.file.path, facts.path) &&
              externalPathOf(expr, ev).startsWith('django#');
        for (const { subject, value } of registered('django signal', isOwn ? signal.name : signal, ev)) {
          if (subject && subject.owner.file !== facts && isTemporary(subject, ev)) continue;
          if (subject && isOwn && isConnect(subject) && !holdsSignal(signal, ev)) continue;
          const sender = subject && senderOf(subject);
          const to = subject && signalsOf(subject).some(isSignal) && (!sender || isFrom(sender)) && declOf(value, ev);
          if (to && isCallable(to.kind)) receivers.add(to);
        }
      }
      for (const to of receivers) yield { kind: 'calls', site: call.target as Expr, to };
    }
  },
};
