/** The user's `clew.contracts.*` settings. */
export interface ContractSettings {
  /** From a host, or a variable that holds an address, to a service's name or folder, or to `external`. */
  hosts: ReadonlyMap<string, string>;
  /** Whether the findings with this id, or in this file, are silenced. */
  ignores(idOrKey: string): boolean;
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

/** Each source is a set of `clew.*` settings; the hosts of later ones win, and all patterns count. */
export function contractSettingsOf(sources: readonly Readonly<Record<string, unknown>>[]): ContractSettings {
  const [hosts, patterns, problems] = [new Map<string, string>(), [] as string[], new Set<string>()];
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
  }
  return { hosts, ignores: (text) => patterns.some((pattern) => fits(pattern, text)), problems: [...problems] };
}
