import { childrenNamed, classAround, isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Code } from './code';
import { restSerializer } from './schemas';
import type { Direction } from './serializers';
import type { Shape } from './shape';
import { isInside } from './syntax';

/** The application's own helpers that are followed from a handler. */
export const maxHelperDepth = 3;

/** The function or class that answers a route. */
export function handlerOf(code: Code, symbol: number, call: Expr | undefined): Decl | undefined {
  const lambda = call?.args.at(-1)?.kind === 'decl' ? code.functionIn(call.args.at(-1)) : undefined;
  const named = code.declOfSymbol(symbol);
  const decl = lambda ?? (named && call?.args.map((arg) => wrappedBy(code, arg, named)).find(Boolean)) ?? named;
  // A route in a function that has no handler of its own is not answered by that function.
  if (
    !decl ||
    (!lambda && call && isInside(call.owner, decl) && call.holder !== decl && !decl.decorators.includes(call))
  )
    return undefined;
  if (!isCallable(decl.kind)) return classAround(decl) === decl ? decl : code.functionIn(decl.values.at(0));
  // A function that makes the handler.
  const made = decl.values.length === 1 && decl.values[0].kind === 'decl' ? decl.values[0].decl : undefined;
  return made && isCallable(made.kind) ? made : decl;
}

/** The function that is handed to a middleware, where that was taken for the handler, as in `guard(withId(show))`. */
function wrappedBy(code: Code, expr: Expr, middleware: Decl): Decl | undefined {
  if (expr.kind !== 'call') return undefined;
  const isIt = code.calleesOf(expr).some((callee) => isInside(middleware, callee));
  const given = isIt ? expr.args.map((arg) => code.functionIn(arg)).find(Boolean) : undefined;
  return given ?? expr.args.map((arg) => wrappedBy(code, arg, middleware)).find(Boolean);
}

/** The serializer of a view of Django's REST framework whose action is inherited. */
export function serializerOfView(code: Code, view: Decl, direction: Direction): Shape | undefined {
  if (childrenNamed(view, 'get_serializer_class').length > 0) return undefined;
  return restSerializer(code, childrenNamed(view, 'serializer_class').at(0)?.values.at(0), direction);
}
