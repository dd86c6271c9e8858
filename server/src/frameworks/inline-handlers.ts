import { dottedName, Flag, has, lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import type { Framework } from './kit/framework';
import { handlers } from './kit/handlers';
import { calleeOf } from './kit/libraries';

const verb = /^(get|post|put|patch|delete|del|head|options|all|any|use|ws|handle|handlefunc)$/i;
/** These take a path or a key and a callback too. */
const client = /^(\$|jQuery|https?|axios|request|superagent|fs)$|(client|cache|redis|store|storage)$/i;
const result = /^(err|error|data|res|resp|response|result|body)$/;
const request = /^[$_]?(req|request|ctx)$/;
/** Streams, sockets and elements have these listeners everywhere, and they read best as part of their function. */
const stockEvent =
  /^(data|error|end|close|finish|drain|readable|exit|open|timeout|abort|load|ready|change|input|click|resize|scroll|focus|blur|(key|mouse|touch|drag)\w*|SIG[A-Z]+)$/;

/** A path or a name as it is written: a string, a template, the first of a list, or a constant. */
function labelOf(expr: Expr | undefined): string {
  if (expr?.kind === 'string') return expr.name;
  if (expr?.kind === 'literal') return expr.args[0]?.kind === 'string' ? expr.args[0].name : '';
  if (expr?.kind === 'template' || (expr?.kind === 'operator' && /^[+.]$/.test(expr.name)))
    return expr.args.map((part) => (part.kind === 'string' ? part.name : `{${lastName(part)}}`)).join('');
  const name = dottedName(expr);
  return /(^|\.)[A-Z]/.test(name) ? name : '';
}

const receiverOf = (call: Expr): string => lastName(calleeOf(call)?.target);

/** The path in `router.route('/books').get(list).post(add)`. */
function sharedPath(call: Expr): string {
  let step = calleeOf(call)?.target;
  while (step?.kind === 'call' && verb.test(lastName(step))) step = calleeOf(step)?.target;
  return step?.kind === 'call' && lastName(step) === 'route' ? labelOf(step.args[0]) : '';
}

function routeName(call: Expr, handler: Decl): string | undefined {
  // Koa lets a route's name come before its path.
  const labels = call.args.slice(0, 2).map(labelOf);
  const path = sharedPath(call) || (labels.find((label) => label.startsWith('/')) ?? labels[0]);
  const [receiver, parameter = ''] = [receiverOf(call), parametersOf(handler).at(0)?.name];
  const method = lastName(call).toUpperCase();
  const isRequest = result.test(parameter) || (client.test(receiver) && !method.startsWith('HANDLE'));
  const isPath = /^([A-Z]+ )?\/|^\*$/.test(path) && !isRequest;
  if (!path || !(isPath || /route[rs]?$/i.test(receiver) || request.test(parameter))) return undefined;
  if (!method.startsWith('HANDLE')) return `${method === 'DEL' ? 'DELETE' : method} ${path}`;
  return /^[A-Z]+ /.test(path) ? path : `ANY ${path}`;
}

function listenerName(call: Expr, handler: Decl): string | undefined {
  const label = labelOf(call.args[0]).trim();
  return label && !(has(handler, Flag.Local) && stockEvent.test(label)) ? `${lastName(call)} ${label}` : undefined;
}

/** A queue's only processor has no job's name, so it takes the queue's. */
function processorName(call: Expr): string | undefined {
  const job = call.args[0].kind === 'string' ? call.args[0].name.trim() : '';
  return /queue/i.test(receiverOf(call)) ? `process ${job || receiverOf(call)}` : undefined;
}

/** Commander's `program.command('deploy <target>').option('-f').action(run)`. */
function commandName(call: Expr): string | undefined {
  let step = calleeOf(call)?.target;
  while (step?.kind === 'call' && lastName(step) !== 'command') step = calleeOf(step)?.target;
  const [command] = labelOf(step?.kind === 'call' ? step.args[0] : undefined).split(' ');
  return command ? `command ${command}` : undefined;
}

const routes = { callee: verb, name: routeName };

export const inlineRoutes: Framework = { name: 'inline', languages: ['go', 'php'], providers: [handlers([routes])] };

export const inlineHandlers: Framework = {
  name: 'inline',
  languages: ['typescript'],
  providers: [
    handlers([
      routes,
      { callee: /^process$/, name: processorName },
      { callee: /^action$/, name: commandName },
      {
        callee: /^(\$?on|\$?once|addListener|prependListener|prependOnceListener|process|work|Worker)$/,
        name: listenerName,
      },
      {
        callee: /^define$/,
        name: (call, handler) => (/agenda|pulse/i.test(receiverOf(call)) ? listenerName(call, handler) : undefined),
      },
      {
        callee: /^(addEventListener|subscribe|consume|handle|command|registerCommand|addHook|task|tool|registerTool)$/,
        name: (call, handler) => (has(handler, Flag.Local) ? undefined : listenerName(call, handler)),
      },
    ]),
  ],
};
