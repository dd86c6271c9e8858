import { lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, instance, union, unknown, type Type } from '../../languages/kit/types';
import { attach, attachedTo } from '../kit/attachments';
import { stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { methodOf } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { classNamed, entriesIn, inOwnRepo, propertyOf } from '../kit/php-classes';
import { register, registered } from '../kit/registrations';

// The service container's string keys, and the facades in front of it.

const registry = 'container key';
const accessor = 'getFacadeAccessor';
const isContainer = (expr: Expr | undefined): boolean =>
  /^\$?(app|App|container|Container|getInstance)$/.test(lastName(expr));

function* bindingsIn({ decls, exprs }: FileFacts): Iterable<[key: string | undefined, value: Expr | undefined]> {
  for (const { kind, target, args } of exprs) {
    if (
      kind !== 'call' ||
      !/^((bind|singleton|scoped)(If)?|instance|alias)$/.test(target?.name ?? '') ||
      !isContainer(target?.target)
    )
      continue;
    yield target?.name === 'alias' ? [stringOf(args.at(1)), args.at(0)] : [stringOf(args.at(0)), args.at(1)];
  }
  for (const provider of decls.filter(({ kind, name }) => kind === 'class' && name.endsWith('Provider'))) {
    for (const entry of ['bindings', 'singletons'].flatMap((name) => entriesIn(propertyOf(provider, name))))
      if (entry.args.length === 0) yield [entry.name, entry.target];
  }
}

/** What the container makes of a key, a class, a closure or an object. */
function madeOf(ev: Evaluation, given: Expr): Type {
  const { file } = given.owner;
  if (given.kind !== 'string') {
    const type = ev.typeOf(given);
    return type.is === 'function' ? ev.resultOf(type) : ev.asInstance(type);
  }
  // Tests swap in doubles.
  const bound = inOwnRepo(registered(registry, given.name, ev), file).filter(
    ({ value }) => !/\/tests?\//i.test(value.owner.file.path),
  );
  if (bound.length > 0) return union(bound.map(({ value }) => ev.remember(madeOf, value, unknown)));
  const named = given.name.includes('\\') ? classNamed(given.name, file, ev) : undefined;
  return named ? instance(named) : unknown;
}

const ownType = (type: Type, ev: Evaluation): Type | undefined =>
  alternativesOf(type).some((one) => one.is === 'instance' && !ev.isStandard(one.decl)) ? type : undefined;

function serviceBehind(ev: Evaluation, facade: Decl): Type {
  const method = derivesFrom(facade, /^#(Illuminate\.Support\.Facades\.)?Facade$/, ev)
    ? methodOf(facade, accessor, ev)
    : undefined;
  return union((method ? attachedTo(method, accessor) : []).map((value) => ev.remember(madeOf, value, unknown)));
}

function serviceOf(receiver: Expr, ev: Evaluation): Type {
  const type = ev.asInstance(ev.typeOf(receiver));
  if (type.is === 'instance')
    return type.decl.bases.length > 0 ? ev.remember(serviceBehind, type.decl, unknown) : unknown;
  // A real-time facade is any class with `Facades\` before its name.
  const name = type.is === 'external' && /^#Facades\.([\w.]+)$/.exec(type.path)?.[1];
  const named = name && classNamed(name.replaceAll('.', '\\'), receiver.owner.file, ev);
  return named ? instance(named) : unknown;
}

export const container: Provider = {
  declare(facts) {
    for (const [key, value] of [...bindingsIn(facts)]) if (key && value) register(registry, key, value);
    for (const decl of facts.decls) if (decl.name === accessor) attach(decl, accessor, decl.values);
  },
  resolve({ kind, name, use, target }, ev) {
    const isOnClass =
      kind === 'member' &&
      use === 'call' &&
      target &&
      /^(name|member)$/.test(target.kind) &&
      !target.name.startsWith('$');
    const found = isOnClass ? ev.memberOf(serviceOf(target, ev), name, 'call') : undefined;
    return found?.members.length ? found : undefined;
  },
  typeOf({ kind, target, args }, ev) {
    const key = args.at(0);
    if (!key || !target) return undefined;
    const isCalled =
      target.kind === 'name'
        ? /^(app|resolve)$/.test(target.name)
        : /^(make|makeWith|get)$/.test(target.name) && isContainer(target.target);
    const isLookup = kind === 'call' ? isCalled : kind === 'index' && isContainer(target);
    return isLookup && (key.kind === 'string' || kind === 'index')
      ? ownType(ev.remember(madeOf, key, unknown), ev)
      : undefined;
  },
};
