import { classAround, lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import { describedIn, packagesInView } from '../languages/dart/libraries';
import type { Evaluation } from '../languages/kit/evaluation';
import { instance, noEnv, resolution, unknown, type Type } from '../languages/kit/types';
import type { Framework, Provider } from './kit/framework';
import { handlers } from './kit/handlers';
import { derivesFrom } from './kit/libraries';
import { lookups } from './kit/lookups';
import { messages } from './kit/messages';

// The classes of these packages are described by Dart's preludes. Here is what no declaration can say.

const framework = (name: string, ...providers: Provider[]): Framework => ({ name, languages: ['dart'], providers });

/** `context.read<T>()`, where the context is often a callback's parameter of no known type. */
const isOnContext = (callee: Expr, ev: Evaluation): boolean =>
  callee.kind === 'member' &&
  !ev.resolve(callee)?.members.length &&
  packagesInView(callee.owner.file, ev).includes('provider');

const provider = framework(
  'provider',
  lookups([{ callee: /^(read|watch)$/, from: 'typeArgument', when: isOnContext }]),
);

const isLocator = (callee: Expr, ev: Evaluation): boolean => {
  const type = ev.typeOf(callee);
  return type.is === 'external' && /#GetIt(\.(I|instance|asNewInstance))?(\(\))?(\.(get|call))?$/.test(type.path);
};

const getIt = framework('get_it', lookups([{ callee: /./, from: 'typeArgument', when: isLocator }]));

const providedValues: Provider = {
  typeOf(call, ev) {
    const isRead = call.kind === 'call' && call.args.length === 1 && /^(read|watch|refresh)$/.test(lastName(call));
    return isRead ? ev.argumentsAs(ev.typeOf(call.args[0]), 'ProviderListenable')?.at(0) : undefined;
  },
};

function generatedType(origin: Decl, ev: Evaluation): Type {
  const isClass = origin.kind === 'class';
  const build = isClass ? ev.ownMembers(origin, 'build').at(0) : origin;
  if (!build) return unknown;
  const result = ev.returnTypeOf({ decl: build, env: noEnv });
  const later = (ev.argumentsAs(result, 'Future') ?? ev.argumentsAs(result, 'Stream'))?.at(0);
  const described = (name: string, ...args: Type[]): Type => {
    const decl = describedIn(['riverpod'], name, ev)?.members[0].decl;
    return decl ? instance(decl, new Map(ev.typeParametersOf(decl).map((one, i) => [one, args[i]]))) : unknown;
  };
  const single = isClass
    ? described(later ? 'AsyncNotifierProvider' : 'NotifierProvider', instance(origin), later ?? result)
    : described(later ? 'FutureProvider' : 'Provider', later ?? result);
  return parametersOf(build).length > (isClass ? 0 : 1) ? described('Family', single) : single;
}

const isGenerating = (decl: Decl): boolean =>
  decl.kind === 'class'
    ? decl.bases.some((base) => lastName(base) === `_$${decl.name}`)
    : decl.kind === 'function' && lastName(parametersOf(decl).at(0)?.type).endsWith('Ref');

/** The generator makes `cartProvider` of a function `cart` or a class `Cart`. Its output is often not checked in. */
const generatedProviders: Provider = {
  resolve({ kind, name, owner }, ev) {
    if (kind !== 'name' || !/.Provider$/.test(name) || !/^_?[a-z]/.test(name)) return undefined;
    const stem = name.slice(0, -'Provider'.length);
    const className = stem.replace(/[a-z]/, (first) => first.toUpperCase());
    const origin = [stem, className, `${className}Notifier`]
      .flatMap((one) => ev.lookUp(one, owner.file.decls[0], 'any')?.members ?? [])
      .find(({ decl }) => isGenerating(decl));
    return origin && resolution([origin], undefined, generatedType(origin.decl, ev));
  },
};

const riverpod = framework('riverpod', providedValues, generatedProviders);

const receiverOf = ({ target, owner }: Expr, ev: Evaluation): Type =>
  ev.bound(target?.target ? ev.typeOf(target.target) : ev.selfType(owner));

/** The event of `on<Event>(handler)`. */
const handledBy = ({ kind, target, args }: Expr): Expr | undefined =>
  kind === 'call' &&
  args.length > 0 &&
  target?.kind === 'apply' &&
  target.target?.kind === 'name' &&
  target.target.name === 'on'
    ? target.args[0]
    : undefined;

const inlineHandlers = handlers([
  {
    callee: /^on$/,
    name: (call, { expr }) =>
      expr === call.args[0] && handledBy(call) ? `on ${lastName(handledBy(call))}` : undefined,
  },
]);

const events = messages({
  registry: 'bloc event',
  selectedBy: 'class',
  *handlers({ exprs }) {
    for (const call of exprs) {
      const event = handledBy(call);
      if (event) yield [event, call.args[0]];
    }
  },
  sent(call, ev) {
    const receiver = call.target?.name === 'add' ? receiverOf(call, ev) : undefined;
    return receiver?.is === 'instance' && derivesFrom(receiver.decl, /#\w*Bloc$/, ev) ? call.args.at(0) : undefined;
  },
  reaches(call, handler, ev) {
    const [receiver, holder] = [receiverOf(call, ev), classAround(handler)];
    const isHolder = (type: Type): boolean => type.is === 'instance' && type.decl === holder;
    return !holder || (receiver.is === 'instance' && ev.ancestry(receiver).some(isHolder));
  },
});

export const flutter: Framework[] = [provider, riverpod, framework('bloc', inlineHandlers, events), getIt];
