import { lastName, type Expr } from '../../facts/facts';
import { spell, type Text } from '../../resolve/values/model';
import { concatenate, type Piece } from '../../resolve/values/strings';
import { calleeOf, writtenName } from '../../resolve/values/usage';
import { applicationRouter, type Detection } from '../detections';
import type { DeclaredHelper } from '../settings';
import { Call } from './call';
import { routePath } from './routers';
import type { Detector } from './scan';
import { traced } from './traces';

/** The wrappers and route helpers that the settings name. */
export const declaredHelpers: Detector = {
  kind: 'http',
  inFile: (scan) =>
    scan.facts.exprs.flatMap((expr) => {
      const helper = scan.workspace.settings.helpers.find(({ callee }) => isCallOf(expr, callee));
      const look = (): Detection[] => traced(scan, expr, helper ? read(new Call(scan, expr), helper) : []);
      return helper ? scan.acrossCallers(expr, look, false) : [];
    }),
};

function isCallOf(expr: Expr, callee: string): boolean {
  if ((expr.kind !== 'call' && expr.kind !== 'new') || !callee.endsWith(lastName(expr))) return false;
  const plain = (name: string): string => `.${name.replaceAll('$', '')}`;
  return plain(writtenName(calleeOf(expr))).endsWith(plain(callee));
}

/** What is given at a position or under a name. */
const argument = (call: Call, name: string): Text[] =>
  /^\d+$/.test(name) ? call.texts(Number(name)) : call.texts(undefined, name);

function read(call: Call, helper: DeclaredHelper): Detection[] {
  const { scan, expr } = call;
  // A name that no argument has is a parameter of the path.
  const pieces = helper.path.split(/\{(\w+)\}/).map((piece, i): Piece => {
    const given = i % 2 === 0 ? [] : argument(call, piece);
    return given.length > 0 ? given : i % 2 === 0 ? piece : [{ is: 'text', parts: [{ text: '', hole: piece }] }];
  });
  const name = /^\{(\w+)\}$/.exec(helper.method)?.[1];
  const given = name && call.methodsIn(/^\d+$/.test(name) ? call.valuesAt(Number(name)) : call.option(name));
  const methods = given ? (given.length > 0 ? given : ['ANY']) : [helper.method.toUpperCase()];
  const handler = call.decorated ? scan.symbolAround(call.decorated) : undefined;
  return concatenate(scan.values, pieces, undefined).flatMap((text) =>
    methods.map((method): Detection => {
      const located = scan.supplierOf(text, expr);
      if (helper.role === 'request') return { type: 'request', method, url: spell(text), isDeclared: true, ...located };
      const path = routePath(text);
      if (path === undefined)
        return { type: 'unresolved', kind: 'http', role: 'provider', written: spell(text), ...located };
      const router = applicationRouter(scan.service);
      return {
        type: 'route',
        method,
        path,
        router,
        ...located,
        handler: handler ?? scan.handlerIn(call.positional.at(-1)),
      };
    }),
  );
}
