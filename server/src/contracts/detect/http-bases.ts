import { dottedName, lastName, type Expr } from '../../facts/facts';
import { spell } from '../../resolve/values/model';
import { asTexts } from '../../resolve/values/strings';
import type { Detection } from '../detections';
import type { Call } from './call';
import { routerId } from './routers';
import type { Scan } from './scan';

// The base addresses of HTTP clients.

const baseOptions = ['baseURL', 'baseUrl', 'base_url', 'prefixUrl', 'base_uri', 'BaseAddress', 'BaseURL'];

/** The base address that the client was made with. */
export function baseOf(call: Call): string {
  const own = /axios|ky|ofetch/.test(call.path) ? call.optionAt(-1, ...baseOptions) : [];
  if (own.length > 0) return spell(asTexts(own, 'baseUrl')[0]);
  for (const step of call.earlier.toReversed()) {
    const isPositional =
      /^(baseUrl|SetBaseURL|SetHostURL|rootUri|ClientSession|RestClient)$/.test(step.name) ||
      /(WebClient|RestClient)\.create$|Faraday(\.new)?$/.test(step.path);
    const isMaker = /^(create|extend|defaults|new|__init__|\w*Client|\w*Session|default|)$/.test(step.name);
    const [base] = isPositional
      ? step.texts(0, ...baseOptions, 'url')
      : isMaker
        ? step.texts(undefined, ...baseOptions)
        : [];
    if (base) return spell(base);
  }
  return '';
}

/** `axios.defaults.baseURL = …`, `this.baseURL = …` and `client.BaseAddress = …`. */
export function assignedBase(scan: Scan, assignment: Expr): Detection[] {
  const { target } = assignment;
  if (target?.kind !== 'member' || !baseOptions.includes(target.name)) return [];
  if (scan.values.evaluation.resolve(target)?.members.length && !/RESTDataSource/.test(scan.textOf())) return [];
  const [value] = assignment.args;
  const url = spell(scan.values.texts(value.kind === 'new' && value.args.length === 1 ? value.args[0] : value)[0]);
  const [holder] = scan.values.of(target.target);
  const registration = assignment.owner.expr?.parent;
  let keys = [`file:${scan.key}`];
  if (dottedName(target).endsWith('defaults.baseURL')) keys = [(holder && routerId(holder)) ?? `${scan.service}:axios`];
  else if (registration && lastName(registration) === 'AddHttpClient')
    keys = (registration.target?.args ?? []).map((type) => `${scan.service}:${lastName(type)}`);
  return keys.map((client) => ({ type: 'base', key: scan.key, client, url }));
}

/** An Angular interceptor's `request.clone({ url: base + request.url })`. */
export function interceptedBase(call: Call): Detection[] {
  const { key, service } = call.scan;
  const urls = call
    .texts(undefined, 'url')
    .map(spell)
    .filter((url) => /.\{url\}$/.test(url));
  return urls
    .slice(0, 1)
    .map((url) => ({ type: 'base', key, client: `${service}:@angular`, url: url.replace(/\{url\}$/, '') }));
}
