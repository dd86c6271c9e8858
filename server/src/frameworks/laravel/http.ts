import { addExpr } from '../../facts/create';
import { enclosing, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { instance } from '../../languages/kit/types';
import { bladeDirective } from '../../languages/php/blade';
import { callsNamed } from '../kit/calls';
import { keywordOf, stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { callsLibrary, classesOf, methodOf } from '../kit/handoffs';
import { attributesOf, classNamed, entriesIn, inOwnRepo, itemsOf, propertyOf } from '../kit/php-classes';
import { register, registered } from '../kit/registrations';
import { wholeFile } from '../kit/renderings';
import { camelCase } from '../kit/spelling';
import { isModel } from './models';

// Routes to their actions, abilities to their policies, and the signed-in user.

/** A call and those that it is chained onto, last first. */
const chainOf = (call: Expr | undefined): Expr[] =>
  call?.kind === 'call' ? [call, ...chainOf(call.target?.target)] : [];
const laterThan = ({ parent }: Expr): Expr[] =>
  parent?.kind === 'member' && parent.parent ? [parent.parent, ...laterThan(parent.parent)] : [];
const isOnRouter = (call: Expr): boolean => /^(Route|\$?router)$/.test(lastName(chainOf(call).at(-1)?.target?.target));

/** The `group` calls around a route, and the calls before each, innermost first. */
function groupsAround({ owner }: Expr): Expr[] {
  const call = enclosing(owner, ({ kind }) => isCallable(kind))?.expr?.parent;
  return call?.kind === 'call' ? [...chainOf(call), ...groupsAround(call)] : [];
}

function controllerOf(written: Expr | undefined, route: Expr, ev: Evaluation): Decl | undefined {
  if (written?.kind !== 'string') return classesOf(written, ev).at(0);
  const name = written.name.split('@')[0];
  const namespaces = groupsAround(route).flatMap(
    ({ target, args }) =>
      stringOf(
        target?.name === 'namespace'
          ? args.at(0)
          : entriesIn(args.at(0)).find((entry) => entry.name === 'namespace')?.target,
      ) ?? [],
  );
  const whole = name.startsWith('\\') ? name : [...namespaces.reverse(), name].join('\\');
  const { file } = route.owner;
  return classNamed(`Controllers\\${whole}`, file, ev) ?? classNamed(whole, file, ev);
}

function resourceActions(call: Expr, kind: string): string[] {
  const listed = (name: string): string[] =>
    [
      ...laterThan(call).flatMap(({ target, args }) => (target?.name === name ? args : [])),
      entriesIn(call.args.at(2)).find((entry) => entry.name === name)?.target,
    ]
      .flatMap(itemsOf)
      .map((item) => item.name);
  const [only, except] = [listed('only'), listed('except')];
  const all = [...(/ingleton/.test(kind) ? [] : ['index', 'create', 'store', 'destroy']), 'show', 'edit', 'update'];
  return all.filter(
    (one) =>
      (only.length === 0 || only.includes(one)) &&
      !except.includes(one) &&
      !(kind.startsWith('api') && /create|edit/.test(one)),
  );
}

/** What names each controller of a route, and its actions. The language itself sees `[Controller::class, 'action']`. */
function actionsOf(call: Expr, kind: string): [controller: Expr | undefined, actions: string[]][] {
  if (/esources$/.test(kind))
    return entriesIn(call.args.at(0)).map(({ target }) => [target, resourceActions(call, kind)]);
  if (/esource$|ingleton$/.test(kind)) return [[call.args.at(1), resourceActions(call, kind)]];
  const last = call.args.at(-1);
  const given = entriesIn(last).find(({ name }) => name === 'uses')?.target ?? keywordOf(call, 'action') ?? last;
  if (given?.kind === 'operator') return [[given.args.at(0), [given.args.at(1)?.name.replace('@', '') ?? '']]];
  const text = stringOf(given);
  const shared = text && [...chainOf(call), ...groupsAround(call)].find(({ target }) => target?.name === 'controller');
  return [
    shared && !text.includes('@') ? [shared.args.at(0), [text]] : [given, [text?.split('@').at(1) ?? '__invoke']],
  ];
}

const routeMethod = /^(get|post|put|patch|delete|options|any|match|fallback|(apiR|r)esources?|(apiS|s)ingleton)$/;

const routes: Provider = {
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const site = call.kind === 'call' ? call.target : undefined;
      if (!site || !routeMethod.test(site.name) || !isOnRouter(call)) continue;
      for (const [written, actions] of actionsOf(call, site.name)) {
        const controller = controllerOf(written, call, ev);
        for (const to of controller ? actions.flatMap((action) => methodOf(controller, action, ev) ?? []) : [])
          yield { kind: 'calls', site, to, isDirect: true };
      }
    }
  },
};

const nameRegistry = 'route named';

/** What `name('a.')` or `['as' => 'a.']` puts into the names of routes. */
const namePartOf = ({ target, args }: Expr): string =>
  stringOf(
    /^(name|as)$/.test(target?.name ?? '')
      ? args.at(0)
      : entriesIn(args.at(0)).find(({ name }) => name === 'as')?.target,
  ) ?? '';

/** `route('boats.show')` names the action of that route. */
const routeNames: Provider = {
  declare(facts) {
    for (const call of callsNamed(facts, routeMethod).filter(isOnRouter)) {
      const kind = lastName(call);
      const prefix = [...chainOf(call), ...groupsAround(call)].reverse().map(namePartOf).join('');
      const later = laterThan(call);
      const isResource = /esource$/.test(kind) && !later.some(({ target }) => /^names?$/.test(target?.name ?? ''));
      const own = isResource ? stringOf(call.args.at(0))?.split('/').at(-1) : later.map(namePartOf).join('');
      if (!own || (!isResource && /esource|ingleton/.test(kind))) continue;
      for (const [controller, actions] of actionsOf(call, kind))
        for (const action of controller ? actions : []) {
          const subject = addExpr(call.owner, 'string', action, call.line, call.at);
          register(nameRegistry, prefix + (isResource ? `${own}.${action}` : own), call, subject);
        }
    }
  },
  *edges(facts, ev) {
    for (const call of callsNamed(facts, /^(route|to_route|signedRoute|temporarySignedRoute)$/)) {
      const [site] = call.args;
      // A request's `route('id')` gives a parameter.
      const receiver = call.target?.target;
      if (!stringOf(site) || (receiver && !/^(redirect|Redirect|URL|url)$/.test(lastName(receiver)))) continue;
      const named = inOwnRepo(registered(nameRegistry, site.name, ev), facts);
      if (named.length !== 1) continue;
      const [{ value: route, subject }] = named;
      wholeFile(route.owner.file.path, ev);
      const [[written]] = actionsOf(route, lastName(route));
      const [listed, action] = written?.kind === 'literal' ? written.args : [written, subject];
      const controller = controllerOf(listed, route, ev);
      const to = controller && action && methodOf(controller, action.name, ev);
      if (to) yield { kind: 'references', site: { ...site, name: to.name }, to };
    }
  },
};

const policyRegistry = 'policy of';

function policyOf(model: Decl, ev: Evaluation): Decl | undefined {
  const mapped = registered(policyRegistry, model.name, ev).find(({ subject }) =>
    classesOf(subject, ev).includes(model),
  );
  const written = mapped?.value ?? attributesOf(model, 'UsePolicy').at(0)?.args.at(0);
  return written ? classesOf(written, ev).at(0) : classNamed(`${model.name}Policy`, model.file, ev);
}

const policies: Provider = {
  declare({ decls, exprs }) {
    const pairs = [
      ...decls
        .flatMap((decl) => (decl.kind === 'class' ? entriesIn(propertyOf(decl, 'policies')) : []))
        .map(({ args, target }) => [args.at(0), target]),
      ...exprs
        .filter(
          ({ kind, target }) => kind === 'call' && target?.name === 'policy' && lastName(target.target) === 'Gate',
        )
        .map(({ args }) => [args.at(0), args.at(1)]),
    ];
    for (const [model, policy] of pairs) if (model && policy) register(policyRegistry, lastName(model), policy, model);
  },
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const { kind, target, args } = call;
      const name = kind === 'call' && args.length > 1 ? (target?.name.replace(bladeDirective, '') ?? '') : '';
      if (
        !/^(authorize|can|cannot|cant|canAny|canany|allows|denies|inspect|check|any|none)$/.test(name) ||
        !callsLibrary(call, ev)
      )
        continue;
      for (const model of classesOf(itemsOf(args[1]).at(0), ev)) {
        const policy = policyOf(model, ev);
        for (const site of itemsOf(args[0]).filter(stringOf)) {
          const to = policy && methodOf(policy, camelCase(site.name), ev);
          if (to)
            yield { kind: 'calls', site: { name: site.name, line: site.line, at: site.at + 1, owner: site.owner }, to };
        }
      }
    }
  },
};

const userRegistry = 'authenticated';

/** The user of a request is of the one model that the configuration names, which by default is `User`. */
const users: Provider = {
  declare({ exprs }, text) {
    for (const array of text.includes("'eloquent'") || text.includes("'guards'")
      ? exprs.filter(({ name }) => name === '__Array')
      : []) {
      const given =
        entriesIn(array).some(({ name }) => name === 'driver') &&
        entriesIn(array).find(({ name }) => name === 'model')?.target;
      if (given) register(userRegistry, 'model', given.kind === 'call' ? (given.args.at(-1) ?? given) : given);
    }
  },
  typeOf({ kind, target, owner: { file } }, ev) {
    const receiver = kind === 'call' && target?.name === 'user' ? target.target : undefined;
    if (!receiver || !/^(Auth|auth|guard|\$?request)$/.test(lastName(receiver))) return undefined;
    const configured = new Set(
      inOwnRepo(registered(userRegistry, 'model', ev), file).flatMap(({ value }) => classesOf(value, ev)),
    );
    const [model, other] =
      configured.size > 0 ? [...configured] : [classNamed('User', file, ev, (decl) => isModel(decl, ev))];
    return model && !other ? instance(model) : undefined;
  },
};

export const http: Provider[] = [routes, routeNames, policies, users];
