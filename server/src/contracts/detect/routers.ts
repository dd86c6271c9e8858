import { enclosing } from '../../facts/facts';
import {
  callStep,
  hasUnknownOrigin,
  isHole,
  isKnown,
  isOutside,
  stepsOf,
  type Outside,
  type Text,
  type Value,
} from '../../resolve/values/model';
import { maxAlternatives } from '../../resolve/values/strings';
import { joinPaths } from '../addresses';
import { partialRouter, type OpenMount } from '../detections';
import { Call } from './call';
import { declId, exprId, type Scan } from './scan';

/** A router as one expression sees it: which one it is, and the prefix that groups have added on the way. */
export interface RouterView {
  id: string;
  ownPrefix: string;
  prefix: string;
}

const groupers = /^(group|PathPrefix|Path|basePath|MapGroup|scope|resource|prefix|Party|route|namespace)$/i;
/** What these make serves nothing until it is mounted. */
const partialLibrary = /^@?koa.router|^starlette[.#]routing\b/;

/** A route's path. An unknown start is a deployment's prefix, which is empty unless somebody sets it. */
export function routePath(text: Text): string | undefined {
  const start = text.parts.findIndex((part) => !isHole(part));
  if (start < 0 || (start > 0 && /^[._-]/.test(text.parts[start].text))) return undefined;
  const parts = text.parts.slice(start);
  return parts.some(isHole) && !parts[0].text
    ? undefined
    : parts.map((part) => (isHole(part) ? `{${part.hole}}` : part.text)).join('');
}

/** In a request a variable segment is a parameter's value. In a route it is spelt out, by a loop or a wrapper's callers. */
export function withSegmentsFilled(scan: Scan, text: Text): Text[] {
  const at = text.parts.findIndex(({ filler }) => filler);
  const { filler, ...hole } = text.parts[at] ?? {};
  if (!filler) return [text];
  const known = scan.values.texts(filler.expr, filler.frame).filter(isKnown);
  return (known.length > 0 ? known : [{ parts: [hole] }])
    .flatMap(({ parts }) => withSegmentsFilled(scan, { is: 'text', parts: text.parts.toSpliced(at, 1, ...parts) }))
    .slice(0, maxAlternatives);
}

export const routeTexts = (call: Call, position: number | undefined, ...names: string[]): Text[] =>
  call.texts(position, ...names).flatMap((text) => withSegmentsFilled(call.scan, text));

export const prefixIn = (texts: readonly Text[]): string => texts.map(routePath).find((path) => path) ?? '';

/**
 * A router is named by the call that made it, followed by the calls that led there. So the one that a factory makes
 * has an id that starts the same inside the factory and at each of its callers.
 */
export function routerId(value: Value): string | undefined {
  if (value.is === 'decl') return declId(value.decl);
  if (value.is !== 'outside') return undefined;
  const steps = stepsOf(value);
  if (steps[0].parameterOf) return declId(steps[0].parameterOf);
  const made = steps.find((step) => step.call);
  if (!made?.call) return undefined;
  let [id, inner] = [exprId(made.call), made.call];
  for (
    let frame = made.frame;
    frame && enclosing(inner.owner, (decl) => decl === frame?.callee);
    frame = frame.caller
  ) {
    inner = frame.call;
    id += exprId(inner);
  }
  const isPartial = /^(Router|APIRouter|Blueprint)$/.test(made.name) || partialLibrary.test(made.path);
  return isPartial ? partialRouter(id) : id;
}

/** The id of the router that a call makes. Undefined if the call cannot be traced to its library. */
export const routerMadeBy = ({ expr, frame }: Call, callee: Outside): string | undefined =>
  hasUnknownOrigin(callee) ? undefined : routerId(callStep(callee, expr, frame));

export function viewOf(scan: Scan, router: Outside): RouterView {
  const steps = stepsOf(router);
  const view = { id: routerId(router) ?? '', ownPrefix: '', prefix: '' };
  steps.forEach((step, i) => {
    if (!step.call) return;
    const call = new Call(scan, step.call, step.frame);
    // Flask's `Api` adds its routes to the blueprint that it is given.
    const host = step.name === 'Api' ? call.valuesAt(0).find(isOutside) : undefined;
    if (host?.name === 'Blueprint') {
      Object.assign(view, viewOf(scan, host), { prefix: prefixIn(routeTexts(call, undefined, 'prefix')) });
      return;
    }
    const isEntered = steps[i + 1]?.name.startsWith('callback');
    if (
      /^(APIRouter|Blueprint|Router|Elysia|Api|Namespace|default|)$/.test(step.name) ||
      (step.call.kind === 'new' && i <= 2)
    ) {
      view.ownPrefix ||= prefixIn(routeTexts(call, undefined, 'prefix', 'url_prefix', 'path'));
      if (step.path.startsWith('flask_rest') && step.name === 'Namespace') view.ownPrefix ||= prefixIn(call.texts(0));
    } else if (step.name === 'register' && isEntered) {
      view.prefix = joinPaths(view.prefix, prefixIn(routeTexts(call, undefined, 'prefix')));
    } else if (groupers.test(step.name) && (!/^route$/i.test(step.name) || call.positional.length === 1 || isEntered)) {
      view.prefix = joinPaths(view.prefix, prefixIn(routeTexts(call, 0, 'prefix')));
    }
  });
  return view;
}

export const openMountAt = ({ scan, expr }: Call, view: RouterView, prefix = ''): OpenMount => ({
  type: 'open',
  site: scan.at(expr).site,
  parent: view.id,
  prefix: joinPaths(view.ownPrefix, view.prefix, prefix),
});
