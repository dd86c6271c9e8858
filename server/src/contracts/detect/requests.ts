import { classAround, dottedName, lastName } from '../../facts/facts';
import { spell, type Part, type Text } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import { underBase } from '../addresses';
import type { Request } from '../detections';
import type { Call } from './call';
import { routerId } from './routers';

/** What a call asks for. */
export interface Requested {
  methods: string[];
  urls: Text[];
  /** The callee is not known to be an HTTP client. */
  isDoubtful?: boolean;
}

export const clientName =
  /(^|\s)_?(\$http|\$axios|\w*[hH]ttp(_?[cC]lient)?|\w*[cC]lient|\w*[aA]pi|axios\w*|requests?|session|agent|\w*[rR]estTemplate|conn(ection)?)(\s|$)/;

/** Callers give these values at run time, so looking for constants would only cost time. */
const identifier = /^$|(id|ids|slug|uuid|guid|token|hash|name|code|key|email|number|index|page)$/i;

/** A request for each method and address of a call, at the place that supplies the path. */
export function requestsOf(call: Call, { methods, urls, isDoubtful }: Requested, base: string): Request[] {
  const { scan, expr } = call;
  const type = classAround(expr.owner);
  const library = /^@angular|axios/.exec(call.path)?.[0];
  const keys = [
    call.callee && routerId(call.callee),
    `file:${scan.key}`,
    type && `${scan.service}:${type.name}`,
    library && `${scan.service}:${library}`,
  ];
  const clients = base === '' ? keys.filter((key): key is string => Boolean(key)) : undefined;
  const doubt = scan.values.readsSubclasses ? 'use' : isDoubtful ? 'client' : undefined;
  const receiver = calleeOf(expr)?.target;
  const callee = isDoubtful ? `${scan.service} ${dottedName(receiver) || lastName(receiver ?? expr)}` : undefined;
  const requests = (text: Text, more: Partial<Request>): Request[] => {
    const shared = { url: underBase(base, spell(text)), clients, doubt, callee, ...scan.supplierOf(text, expr) };
    return methods.map((method) => ({ type: 'request', method, ...shared, ...more }) as Request);
  };
  return urls.flatMap((text) => [
    // A word given to a component may be a placeholder for a request that it does not send.
    ...requests(text, text.parts[0]?.from?.use === 'render' && !spell(text).includes('/') ? { doubt: 'use' } : {}),
    ...choicesIn(call, text).flatMap((one) =>
      requests(one, { doubt: 'choice', refines: underBase(base, spell(text)) }),
    ),
  ]);
}

/** The path with each constant that may stand in a segment, as in `/reports/${kind}`. */
function choicesIn({ scan }: Call, { parts }: Text): Text[] {
  const isChosen = ({ hole = '', filler }: Part): boolean => filler !== undefined && !identifier.test(hole);
  const at = parts.findLastIndex(isChosen);
  const filler = parts[at]?.filler;
  const choices = filler ? scan.choicesOf(filler.expr, filler.frame) : [];
  return choices.map((choice) => ({ is: 'text', parts: parts.toSpliced(at, 1, ...choice.parts) }));
}
