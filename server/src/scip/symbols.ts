// SCIP's names for symbols: a scheme, a package and a list of descriptors.

export interface Descriptor {
  name: string;
  /** `/` a namespace, `#` a type, `.` a value, `:` anything, `!` a macro, `(` a function, `)` and `]` parameters. */
  suffix: string;
  /** Tells overloads apart. */
  overload?: string;
}

export interface ScipSymbol {
  manager: string;
  package: string;
  version: string;
  descriptors: Descriptor[];
}

const head = /^(?:[^ ]| {2})+ ((?:[^ ]| {2})+) ((?:[^ ]| {2})+) ((?:[^ ]| {2})+) /;
const name = '(`(?:[^`]|``)*`|[^`/#.:!()[\\]]+)';
const descriptor = new RegExp(`${name}(?:([/#.:!])|\\(([^()]*)\\)\\.)|[[(]${name}([\\])])`, 'gy');

const unquoted = (text: string): string => (text.startsWith('`') ? text.slice(1, -1).replaceAll('``', '`') : text);
const quoted = (text: string): string => (/^[\w+$-]+$/.test(text) ? text : `\`${text.replaceAll('`', '``') || '_'}\``);

/** Undefined for a local symbol, and for one that breaks the grammar. */
export function parseSymbol(text: string): ScipSymbol | undefined {
  const parts = head.exec(text);
  if (!parts) return undefined;
  const [manager, packageName, version] = parts.slice(1).map((one) => (one === '.' ? '' : one.replaceAll('  ', ' ')));
  const matches = [...text.slice(parts[0].length).matchAll(descriptor)];
  if (matches.length === 0 || matches.reduce((sum, [all]) => sum + all.length, parts[0].length) < text.length)
    return undefined;
  const descriptors = matches.map((match: (string | undefined)[]) => ({
    name: unquoted(match[1] ?? match[4] ?? ''),
    suffix: match[2] ?? match[5] ?? '(',
    overload: match[3],
  }));
  return { manager, package: packageName, version, descriptors };
}

export const printDescriptor = ({ name, suffix, overload = '' }: Descriptor): string =>
  quoted(name) + (suffix === '(' ? `(${overload}).` : suffix);

export function printSymbol({ manager, package: packageName, version, descriptors }: ScipSymbol): string {
  const parts = [manager, packageName, version].map((part) => part.trim().replaceAll(' ', '  ') || '.');
  return `clew ${parts.join(' ')} ${descriptors.map(printDescriptor).join('')}`;
}
