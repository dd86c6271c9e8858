import { Flag, has, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { unknown, type Type } from '../languages/kit/types';
import { callsIn } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { calleeOf } from './kit/libraries';
import { carriedBy, carrying } from './kit/options';

// Every step from a router or a client keeps its external path, and carries the part of the router that it has reached.

const ofTrpc = /^@trpc\//;
const makesRouter = /^@trpc\/server#.*\b(router|mergeRouters|createCallerFactory)\(\)$/;
/** These use the cache of a procedure's results, and do not run it. */
const onlyNames = /^(invalidate|cancel|reset|[gs]et(Infinite)?Data|(query|mutation|path)(Key|Filter))$/;

/** A router is an object of procedures, or something that carries one. */
const routesIn = (type: Type): Type => (type.is === 'external' ? (type.args?.at(0) ?? unknown) : type);

function routesAfter(expr: Expr, path: string, ev: Evaluation): Type {
  if (expr.kind === 'member') {
    const routes = carriedBy(expr.target, ofTrpc, ev);
    const route = ev.memberOf(routes, expr.name, 'value');
    return route?.members.length ? routesIn(ev.typeOfResolution(route)) : routes;
  }
  if (expr.kind !== 'call') return unknown;
  if (makesRouter.test(path)) return { is: 'intersection', of: expr.args.map((part) => routesIn(ev.typeOf(part))) };
  if (expr.target?.kind !== 'apply') return carriedBy(expr.target, ofTrpc, ev);
  // Other type arguments, such as that of `context<Context>()`, are no routers.
  return /\bcreate\w+\(\)$/.test(path) ? routesIn(ev.typeNamedBy(expr.target.args[0])) : unknown;
}

/** A chain that ends in a verb, and is given a function or starts at a `procedure`. */
function isProcedure(value: Expr): boolean {
  if (value.kind !== 'call' || !/^(query|mutation|subscription)$/.test(value.target?.name ?? '')) return false;
  for (let step = value.target; step; step = step.target) if (/procedure$/i.test(step.name)) return true;
  return value.args.length === 1 && value.args[0].kind === 'decl' && value.args[0].decl?.kind === 'function';
}

const procedures: Provider = {
  declare({ decls }) {
    for (const decl of decls)
      if (decl.kind === 'field' && decl.parent?.kind === 'object' && decl.values.some(isProcedure))
        decl.flags &= ~Flag.Hidden;
  },
  typeOf(expr, ev, found) {
    const routes = found.is === 'external' && ofTrpc.test(found.path) ? routesAfter(expr, found.path, ev) : unknown;
    return routes.is === 'unknown' ? undefined : carrying(found, routes);
  },
  *edges(facts, ev) {
    for (const call of callsIn(facts)) {
      const callee = call.kind === 'call' ? calleeOf(call) : undefined;
      if (callee?.kind !== 'member') continue;
      // A client names a verb after the procedure, and a caller on the server does not.
      for (const site of [callee.target, callee]) {
        const routes = site?.kind === 'member' ? carriedBy(site.target, ofTrpc, ev) : unknown;
        const found = site && routes.is !== 'unknown' ? ev.memberOf(routes, site.name, 'value') : undefined;
        const member = found?.members.at(0)?.decl;
        if (!site || !member || routesIn(ev.typeOfResolution(found)).is !== 'unknown') continue;
        const to = has(member, Flag.Hidden) ? ev.resolve(member.values[0])?.members.at(0)?.decl : member;
        if (to) yield { kind: site !== callee && onlyNames.test(callee.name) ? 'references' : 'calls', site, to };
      }
    }
  },
};

export const trpc: Framework = { name: 'trpc', languages: ['typescript'], providers: [procedures] };
