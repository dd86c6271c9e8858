import { enclosing, Flag, has, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { groupBy } from '../../protocol/group-by';
import { keywordOf, stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { callsOn, methodOf } from '../kit/handoffs';
import { pascalCase } from '../kit/spelling';
import { classNamed, symbolsIn } from './models';

// From a route to its action, and from an action to its filters.

function isKept(action: string, call: Expr): boolean {
  const lists = (key: string): boolean => symbolsIn([keywordOf(call, key)]).some(({ name }) => name === action);
  return (!keywordOf(call, 'only') || lists('only')) && !lists('except');
}

interface Scope {
  folder: string;
  /** What the controller may be called, since a singular resource's has the plural. */
  controllers: string[];
}

function enter(scope: Scope, call: Expr, name = stringOf(call.args.at(0))): Scope {
  const kind = lastName(call);
  const module = stringOf(keywordOf(call, 'module')) ?? (kind === 'namespace' ? name : undefined);
  const own =
    stringOf(keywordOf(call, 'controller')) ?? (kind === 'controller' || kind === 'resources' ? name : undefined);
  const plurals = kind === 'resource' && name ? [`${name}s`, `${name}es`, name.replace(/y$/, 'ies'), name] : undefined;
  return {
    folder: module ? `${scope.folder}${module}/` : scope.folder,
    controllers: own ? [own] : (plurals ?? scope.controllers),
  };
}

/** What the blocks around a call have built up. A concern's routes have no place of their own. */
function scopeOf({ owner }: Expr): Scope | undefined {
  const call = enclosing(owner, ({ kind }) => isCallable(kind))?.expr?.parent;
  if (call?.kind !== 'call') return { folder: '', controllers: [] };
  const outer = lastName(call) === 'concern' ? undefined : scopeOf(call);
  return outer && enter(outer, call);
}

function actionIn({ folder, controllers }: Scope, action: string, from: Decl, ev: Evaluation): Decl | undefined {
  const paths = controllers.map((name) =>
    `${name.startsWith('/') ? name.slice(1) : folder + name}_controller`.split('/'),
  );
  // A short folder may be an acronym, as `API` is.
  const spellings = [pascalCase, (step: string) => (step.length <= 3 ? step.toUpperCase() : pascalCase(step))];
  const controller = classNamed(
    paths.flatMap((path) => spellings.map((spell) => path.map(spell).join('::'))),
    from,
    ev,
  );
  return controller && methodOf(controller, action, ev);
}

/** The place that names each action, its scope and its name. */
function* routedBy(call: Expr, site: Expr, outer: Scope): Iterable<[Expr, Scope, string]> {
  if (site.name.startsWith('resource')) {
    const actions = [
      ...(site.name === 'resources' ? ['index'] : []),
      'show',
      'new',
      'create',
      'edit',
      'update',
      'destroy',
    ];
    for (const { name } of symbolsIn(call.args))
      for (const action of actions.filter((one) => isKept(one, call))) yield [site, enter(outer, call, name), action];
    return;
  }
  const first = call.args.at(0);
  const scope = enter(outer, call);
  // `get 'boats' => 'boats#index'` has its target as the value of its path.
  const given =
    keywordOf(call, 'to') ?? keywordOf(call, 'action') ?? (first?.kind === 'keyword' ? first.target : first);
  const text = stringOf(given);
  if (!given || !text) return;
  const isShorthand = given === first && /^\/?\w+(\/\w+)+$/.test(text);
  const parts = isShorthand ? text.replace(/^\//, '').split(/\/(?=\w+$)/) : text.split('#');
  if (parts.length === 2) yield [site, { ...scope, controllers: [parts[0]] }, parts[1]];
  else yield [site, scope, text.replace(/^\//, '').replaceAll('-', '_')];
}

const routes: Provider = {
  *edges({ path, exprs }, ev) {
    if (!/\/(config\/routes\/.*|routes)\.rb$/.test(path)) return;
    for (const call of exprs) {
      const callee = call.kind === 'call' && call.target?.kind === 'name' ? call.target : undefined;
      const outer =
        callee && /^(get|post|put|patch|delete|match|root|resources?)$/.test(callee.name) ? scopeOf(call) : undefined;
      for (const [site, scope, action] of callee && outer ? routedBy(call, callee, outer) : []) {
        const to = actionIn(scope, action, call.owner, ev);
        if (to) yield { kind: 'calls', site, to, isDirect: true };
      }
    }
  },
};

/** An action calls the filters that its own controller declares for it. */
const filters: Provider = {
  *edges({ path, exprs }, ev) {
    if (!path.endsWith('_controller.rb')) return;
    const macros = exprs.filter(({ kind, owner }) => kind === 'call' && owner.kind === 'class');
    for (const [controller, calls] of groupBy(macros, ({ owner }) => owner)) {
      const end =
        calls.find((call) => /^(private|protected)$/.test(lastName(call)) && call.args.length === 0)?.at ?? Infinity;
      const own = calls.filter((call) => /^((prepend|append)_)?(before|after|around)_action$/.test(lastName(call)));
      const names = new Set(own.flatMap(({ args }) => symbolsIn(args)).map(({ name }) => name));
      const madeByMacros = new Set(calls.map(({ at }) => at));
      // What a base controller makes public is for its subclasses and views.
      const actions = (/^(Application|Base)Controller$/.test(controller.name) ? [] : controller.children).filter(
        (one) =>
          one.kind === 'method' &&
          one.at < end &&
          !has(one, Flag.Static) &&
          !names.has(one.name) &&
          !madeByMacros.has(one.start),
      );
      for (const call of own) {
        for (const { name } of symbolsIn(call.args)) {
          for (const owner of actions)
            if (isKept(owner.name, call))
              yield* callsOn(controller, [name], { name, line: owner.line, at: owner.at, owner }, ev);
        }
      }
    }
  },
};

export const actionPack: Provider[] = [routes, filters];
