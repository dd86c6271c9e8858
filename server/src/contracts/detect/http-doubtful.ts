import { lastName } from '../../facts/facts';
import { isKnown, spell, type Text } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import { isTestPath } from '../../workspace/file-roles';
import { methodNamedBy } from '../addresses';
import type { Call } from './call';
import { clientName, type Requested } from './requests';

// Tracing a request to a known library loses it at the first wrapper that cannot be followed. So a call that is named
// like a request and is given a path is kept too, and counts if the workspace has a route for it.

const verbName =
  /^[$_]*(?:api|http|do|send|make|auth|use|fetch)?_?(get|post|put|patch|delete|del)_?(json|async|api|request|data|form|multipart|\w*JsonAsync)?$/i;
const requestName =
  /^[$_]*(?:\w*(request|fetch|fetcher|ajax|api|api_?call|http_?client)(_?json|async)?|use(SWR\w*|Axios)|call|send)$/i;
const readsOnly = /swr|fetch|client/i;
/** These take paths as keys. */
const container =
  /(cache|map|store|storage|cookies?|headers?|params|redis|bucket|fs|files?|routes|config|mock|stub)(\s|$)/i;
const standardLibrary = /^(#[A-Z]|java\.|kotlin\.|System\b|std\b|builtins\b|node:|lodash|os\b|sync\b)/;
const urlNames = ['url', 'uri', 'path', 'endpoint'];

const looksLikePath = (text: Text): boolean =>
  /^(?=.*\/)(?=[^?]*[a-z]{2})[^\s*]*$/i.test(spell(text).replace(/\{[^{}]*\}/g, ''));

export function doubtfulRequest(call: Call): Requested | undefined {
  const { scan, expr, positional } = call;
  const name = lastName(expr);
  const verb = verbName.exec(name)?.[1];
  if ((!verb && !requestName.test(name)) || expr.kind !== 'call' || expr.args.length === 0) return undefined;
  if (call.decorated || isTestPath(scan.key) || standardLibrary.test(scan.libraryCalledBy(expr) ?? ''))
    return undefined;
  const receiver = lastName(calleeOf(expr)?.target);
  // A compiler turns decorators such as `@Post('/boats')` into a list of calls.
  if (container.test(receiver) || /decorate/.test(lastName(expr.parent?.parent))) return undefined;
  // Most calls of `get` look up a key.
  if (!clientName.test(receiver) && positional.every(({ kind, name }) => kind === 'string' && !name.includes('/')))
    return undefined;
  const given = verb ? [] : positional.slice(0, 2).map((_, i) => call.methodsIn(call.valuesAt(i)));
  const texts = call.texts(given.at(0)?.length ? 1 : 0, ...urlNames);
  // A client that is given a parameter is worth following to the callers.
  const urls = texts.filter(
    (text) => looksLikePath(text) || (verb && clientName.test(receiver) && (isKnown(text) || !scan.callsOwnCode(expr))),
  );
  if (urls.length === 0) return undefined;
  if (positional.length > 1 && !clientName.test(receiver) && call.takesFunction) return undefined;
  const methods = verb
    ? [methodNamedBy(verb) as string]
    : [...given.flat(), ...call.methodsIn([0, 1].flatMap((i) => call.optionAt(i, 'method')))];
  const fallback = readsOnly.test(name) && (/swr/i.test(name) || positional.length === 1) ? 'GET' : 'ANY';
  return { methods: methods.length > 0 ? methods : [fallback], urls, isDoubtful: true };
}
