import type { Decl, Expr, FileFacts } from '../../facts/facts';
import { directivesOf, isModuleName, optionOf } from '../../languages/elixir/modules';
import { snakeCase } from '../kit/spelling';

// The routes of a Phoenix or Plug router, for the edges to their actions and for the contracts that they provide.

export interface PhoenixRoute {
  call: Expr;
  router: Decl;
  /** `FORWARD` hands all that is below the path to a plug. */
  method: string;
  /** Undefined if a part of it is computed. */
  path: string | undefined;
  /** The module as written, and its name after the aliases of the scopes. Plug's routes have a block instead. */
  plug?: { written: Expr; name: string };
  /** The functions that a request runs, the main one first. */
  actions: string[];
  /** The atom that names the action. */
  atom?: Expr;
}

interface Scope {
  path: string | undefined;
  alias: string;
}

const verb = /^(get|post|put|patch|delete|head|options|connect|trace)$/;
const resourceActions: [action: string, method: string, isMember: boolean, tail: string][] = [
  ['index', 'GET', false, ''],
  ['new', 'GET', false, '/new'],
  ['create', 'POST', false, ''],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, '/edit'],
  ['update', 'PUT', true, ''],
  ['update', 'PATCH', true, ''],
  ['delete', 'DELETE', true, ''],
];

const isRouter = (module: Decl): boolean =>
  directivesOf(module, 'use').some(
    ({ target, args }) => /^(Phoenix|Plug)\.Router$/.test(target?.name ?? '') || args.at(0)?.name === 'router',
  );

const below = (path: string | undefined, step: Expr | undefined): string | undefined =>
  !step ? path : path !== undefined && step.kind === 'string' ? `${path}/${step.name}` : undefined;

const aliasBelow = (alias: string, step: Expr | undefined): string =>
  step?.name === 'false' ? '' : step && isModuleName(step) ? `${alias}${step.name}.` : alias;

const isSingleton = (call: Expr): boolean => optionOf(call, 'singleton')?.name === 'true';
const parameterOf = (call: Expr): string => optionOf(call, 'param')?.name ?? 'id';

/** What the blocks around a call have built up. */
function scopeOf(inner: Expr): Scope {
  const call = inner.parent?.name === 'do' ? inner.parent.parent : undefined;
  if (!call) return { path: '', alias: '' };
  const outer = scopeOf(call);
  const given = call.args.filter(({ kind }) => kind !== 'literal' && kind !== 'special');
  if (call.target?.name === 'scope') {
    const path = optionOf(call, 'path') ?? given.find((arg) => !isModuleName(arg));
    return {
      path: below(outer.path, path),
      alias: aliasBelow(outer.alias, optionOf(call, 'alias') ?? given.find(isModuleName)),
    };
  }
  if (call.target?.name !== 'resources') return outer;
  const name = optionOf(call, 'name')?.name ?? snakeCase(given.at(1)?.name.replace(/^.*\.|Controller$/g, '') ?? '');
  const path = below(outer.path, given.at(0));
  return {
    path: path === undefined || isSingleton(call) ? path : `${path}/:${name}_${parameterOf(call)}`,
    alias: aliasBelow(outer.alias, optionOf(call, 'alias')),
  };
}

function resourceRoutes(route: PhoenixRoute): PhoenixRoute[] {
  const { call, path } = route;
  const [only, except] = ['only', 'except'].map((key) => optionOf(call, key)?.args.map(({ name }) => name));
  const member = isSingleton(call) ? '' : `/:${parameterOf(call)}`;
  return resourceActions
    .filter(
      ([action]) => (only?.includes(action) ?? true) && !except?.includes(action) && (member || action !== 'index'),
    )
    .map(([action, method, isMember, tail]) => ({
      ...route,
      method,
      path: path && path + (isMember ? member : '') + tail,
      actions: [action],
    }));
}

function routesOf(call: Expr, kind: string, router: Decl): PhoenixRoute[] {
  // Phoenix's `match` starts with the method, and Plug's takes it as an option.
  const hasMethod = kind === 'match' && isModuleName(call.args.at(2));
  const args = call.args.slice(hasMethod ? 1 : 0);
  const written = isModuleName(args.at(1)) ? args[1] : optionOf(call, 'to');
  const scope = scopeOf(call);
  const plug = written && {
    written,
    name: (optionOf(call, 'alias')?.name === 'false' ? '' : scope.alias) + written.name,
  };
  const route = { call, router, method: 'GET', path: below(scope.path, args.at(0)), plug, actions: ['call'] };
  if (kind === 'resources') return resourceRoutes(route);
  if (kind === 'live') return [{ ...route, actions: ['mount', 'handle_params', 'render'] }];
  const atom = kind !== 'forward' && args.at(2)?.kind === 'string' ? args[2] : undefined;
  const via = hasMethod ? call.args[0] : optionOf(call, 'via');
  const methods =
    kind !== 'match' ? [kind] : !via ? ['*'] : (via.kind === 'literal' ? via.args : [via]).map(({ name }) => name);
  return methods.map((method) => ({
    ...route,
    method: method === '*' ? 'ANY' : method.toUpperCase(),
    actions: [atom?.name ?? 'call'],
    atom,
  }));
}

export function phoenixRoutesIn({ decls, exprs }: FileFacts): PhoenixRoute[] {
  const routers = new Set(decls.filter((decl) => decl.kind === 'namespace' && isRouter(decl)));
  return (routers.size > 0 ? exprs : []).flatMap((call) => {
    const kind = call.kind === 'call' && call.target?.kind === 'name' && call.args.length > 1 ? call.target.name : '';
    const router = verb.test(kind) || /^(match|resources|live|forward)$/.test(kind) ? call.owner : undefined;
    return router && routers.has(router) ? routesOf(call, kind, router) : [];
  });
}
