import { Flag, has, type Decl, type Expr } from '../../facts/facts';
import { callsIn } from './calls';
import type { ProvidedEdge, Provider } from './framework';
import { calleeOf } from './libraries';

export interface HandlerRow {
  /** The last name of the call that registers a handler. */
  callee: RegExp;
  /** The handler's name. It has a space after its first word, so that no identifier can mean it. */
  name(call: Expr, handler: Decl): string | undefined;
}

const maxWrappers = 3;
const maxNameLength = 120;

/** The lambda that an argument is, or that it wraps, as `guarded(async () => {})` does. */
export function lambdaIn(argument: Expr | undefined): Decl | undefined {
  for (let depth = 0; argument && depth <= maxWrappers; depth++) {
    if (argument.kind === 'decl') return argument.decl?.kind === 'function' ? argument.decl : undefined;
    if (argument.kind === 'call')
      argument = argument.target?.name === 'bind' ? argument.target.target : argument.args.at(-1);
    else argument = argument.kind === 'cast' || argument.kind === 'keyword' ? argument.target : undefined;
  }
  return undefined;
}

/** A lambda that is registered under a path or a name is a symbol, which the code around it refers to. */
export function handlers(rows: HandlerRow[]): Provider {
  return {
    declare(facts, text) {
      for (const call of callsIn(facts)) {
        const handler = lambdaIn(call.args.findLast(lambdaIn));
        const callee = handler?.name === '' ? calleeOf(call) : undefined;
        if (!handler || !callee) continue;
        const name = rows.reduce<string | undefined>(
          (found, row) => found ?? (row.callee.test(callee.name) ? row.name(call, handler) : undefined),
          undefined,
        );
        if (name) list(handler, name.replace(/\s+/g, ' ').trim().slice(0, maxNameLength), call, callee, text);
      }
    },
    edges: ({ decls }) =>
      decls
        .filter((decl) => decl.kind === 'function' && has(decl, Flag.Handler))
        .map((to): ProvidedEdge => {
          const site = { name: to.name, line: to.line, at: to.at, owner: to.parent ?? to };
          return { kind: 'references', site, to };
        }),
  };
}

/** The symbol starts with the call, so that its source shows the path and the middleware. */
function list(handler: Decl, name: string, call: Expr, callee: Expr, text: string): void {
  const start = callee.target?.kind === 'call' ? callee : call;
  const [first] = call.args;
  const label = first.kind === 'string' ? first : handler;
  Object.assign(handler, { name, line: label.line, at: label.at, start: start.at, startLine: start.line });
  handler.docStart = commentStart(text, start.at);
  handler.flags = (handler.flags & ~Flag.Hidden) | Flag.Handler;
  if (handler.parent) handler.parent.byName = undefined;
}

const maxIndent = 80;

/** The start of the comment lines directly above a statement. */
function commentStart(text: string, start: number): number {
  const indent = /\n[ \t]*$/.exec(text.slice(Math.max(0, start - maxIndent), start));
  for (let end = indent ? start - indent[0].length : 0; end > 0;) {
    const from = text.lastIndexOf('\n', end - 1) + 1;
    const comment = /^([ \t]*)(\/\/|\/?\*)/.exec(text.slice(from, end));
    if (!comment) break;
    [start, end] = [from + comment[1].length, from - 1];
  }
  return start;
}
