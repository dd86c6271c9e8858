import { dottedName, type Expr } from '../../facts/facts';
import { spell } from '../../resolve/values/model';
import { assignmentsIn, callAround } from '../../resolve/values/usage';
import { httpMethods } from '../addresses';
import type { Detection } from '../detections';
import type { Scan } from './scan';

/** The requests of forms whose action is code: a script assigns it, or a component binds it. */
export function formRequests(scan: Scan): Detection[] {
  return scan.facts.exprs.flatMap((expr) => {
    const { kind, target, args } = expr;
    if (kind !== 'assign' || target?.kind !== 'member' || target.name !== 'action' || !target.target) return [];
    const tag = target.target.kind === 'special' ? target.target.target : undefined;
    // The action of a plain attribute is read from the markup.
    if (tag && (tag.kind !== 'string' || (args[0].kind === 'string' && !/x$/.test(scan.key)))) return [];
    const look = (): Detection[] =>
      scan.values
        .texts(args[0])
        .filter((text) => tag !== undefined || spell(text).includes('/'))
        .flatMap((text) =>
          (tag ? methodsOfTag(scan, tag) : methodsOfElement(scan, target.target as Expr)).map((method): Detection => {
            const doubt = tag && spell(text).includes('/') ? undefined : 'client';
            return { type: 'request', method, url: spell(text), doubt, ...scan.supplierOf(text, expr) };
          }),
        );
    return scan.acrossCallers(expr, look, false);
  });
}

const methodsAmong = (written: string[]): string[] =>
  [...new Set(written.map((one) => one.toUpperCase()))].filter((one) => httpMethods.includes(one));

function methodsOfTag({ values }: Scan, tag: Expr): string[] {
  const given = values.of(callAround(tag)?.args[0]).flatMap((props) => values.property(props, 'method'));
  const methods = methodsAmong(given.flatMap((value) => (value.is === 'text' ? spell(value) : [])));
  return methods.length > 0 ? methods : [given.length > 0 ? 'ANY' : 'GET'];
}

/** What the script assigns too, or else the method that all forms of the page share. */
function methodsOfElement(scan: Scan, form: Expr): string[] {
  const assigned = assignmentsIn(scan.facts, `${dottedName(form)}.method`).flatMap(({ args }) =>
    scan.values.strings(args[0]),
  );
  const tags = scan.textOf().match(/<form\b[^>]{0,1000}/gi) ?? [];
  const written = tags.map((tag) => /\bmethod=["']?(\w+)/i.exec(tag)?.[1] ?? 'get');
  const methods = methodsAmong(assigned.length > 0 ? assigned : written);
  return methods.length === 1 ? methods : ['ANY'];
}
