import { httpMethods } from './addresses';

/** A function that the user says makes a request or declares a route. `{0}` and `{name}` are its arguments. */
export interface DeclaredHelper {
  role: 'request' | 'route';
  /** The end of the callee as it is written, such as `backend.load`. */
  callee: string;
  method: string;
  path: string;
}

/** The user's `clew.contracts.*` settings. */
export interface ContractSettings {
  /** From a host, or a variable that holds an address, to a service's name or folder, or to `external`. */
  hosts: ReadonlyMap<string, string>;
  /** Whether the findings with this id, or in this file, are silenced. */
  ignores(idOrKey: string): boolean;
  helpers: DeclaredHelper[];
  problems: string[];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Only `*` is special, since ids are full of braces and slashes. */
function fits(pattern: string, text: string): boolean {
  const pieces = pattern.split('*');
  const [first, last] = [pieces[0], pieces.at(-1) as string];
  if (pieces.length === 1) return pattern === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces.slice(1, -1)) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && text.length - last.length >= at && text.endsWith(last);
}

function helpersIn(setting: unknown, role: DeclaredHelper['role'], problems: Set<string>): DeclaredHelper[] {
  const example = 'a function to a method and a path, as in "backend.load": "GET /api{0}"';
  if (!isRecord(setting)) problems.add(`The contracts.${role}s setting must map ${example}; it is left unused.`);
  return Object.entries(isRecord(setting) ? setting : {}).flatMap(([callee, written]) => {
    const [, method, path] =
      /^\s*([A-Za-z]+|\{\w+\})\s+(\S+)\s*$/.exec(typeof written === 'string' ? written : '') ?? [];
    const isMethod = method?.startsWith('{') || [...httpMethods, 'ANY'].includes(method?.toUpperCase());
    if (isMethod && /^[\w$]+((\.|::|->)[\w$]+)*$/.test(callee))
      return { role, callee: callee.replace(/::|->/g, '.'), method, path };
    problems.add(
      `In the contracts.${role}s setting, ${JSON.stringify(callee)} is left unused: it must map ${example}.`,
    );
    return [];
  });
}

/** Each source is a set of `clew.*` settings; the hosts of later ones win, and all patterns count. */
export function contractSettingsOf(sources: readonly Readonly<Record<string, unknown>>[]): ContractSettings {
  const [hosts, patterns, problems] = [new Map<string, string>(), [] as string[], new Set<string>()];
  const helpers = new Map<string, DeclaredHelper>();
  for (const source of sources) {
    const valueOf = (name: string): unknown =>
      source[`contracts.${name}`] ?? (isRecord(source.contracts) ? source.contracts[name] : undefined);
    const [map, list] = [valueOf('hosts') ?? {}, valueOf('ignore') ?? []];
    for (const [host, service] of isRecord(map) ? Object.entries(map) : [])
      if (typeof service === 'string') hosts.set(host.toLowerCase(), service);
    if (!isRecord(map) || Object.values(map).some((service) => typeof service !== 'string'))
      problems.add('The contracts.hosts setting must map host names to service names; what does not is left unused.');
    if (Array.isArray(list)) patterns.push(...list.filter((pattern) => typeof pattern === 'string'));
    if (!Array.isArray(list) || list.some((pattern) => typeof pattern !== 'string'))
      problems.add('The contracts.ignore setting must be a list of patterns; what is not is left unused.');
    for (const role of ['request', 'route'] as const)
      for (const helper of helpersIn(valueOf(`${role}s`) ?? {}, role, problems)) helpers.set(helper.callee, helper);
  }
  return {
    hosts,
    helpers: [...helpers.values()],
    ignores: (text) => patterns.some((pattern) => fits(pattern, text)),
    problems: [...problems],
  };
}
