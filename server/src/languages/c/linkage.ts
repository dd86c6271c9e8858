import { Flag, has, type DeclKind, type FileFacts } from '../../facts/facts';
import type { Evaluation, NamedSymbol } from '../kit/evaluation';
import { baseNameOf, inOneRepo, isInside, nearest } from '../kit/paths';
import { CFlag } from './flags';
import { audienceOf, isAside, isHeader, keeping, likeliestHeaders, preferring, reachOf, stemOf } from './includes';
import { standardNames } from './standard-names';

// Which of a name's declarations in other files a file means. Only the symbol table is asked, never their facts.

const otherPlatforms =
  /[/_.-](win(32|64|dows)?|msvc|mingw|darwin|macos|osx|apple|\w*bsd|solaris|sunos|aix|os390|vms|wasi|wasm|nommu|dummy|stub|none)[/_.-]/i;

const keysOf = (symbols: readonly NamedSymbol[]): string[] =>
  symbols.length === 1 ? [symbols[0].key] : [...new Set(symbols.map(({ key }) => key))];
const isUsual = (symbol: { flags: number }): boolean => !has(symbol, CFlag.Unusual);

/** A definition that the linker offers to other files. */
export const isLinkable = (symbol: { kind: DeclKind; flags: number }): boolean =>
  ['function', 'method', 'constructor', 'variable'].includes(symbol.kind) &&
  !has(symbol, Flag.Private | Flag.Prototype);

/** A name's declarations in other files, and what can be said of them whichever file asks. */
export interface Offer {
  candidates: readonly NamedSymbol[];
  isStandard: boolean;
  symbols: readonly NamedSymbol[];
  inHeaders: readonly NamedSymbol[];
  headers: readonly string[];
  isPlain: boolean;
}

export function offerOf(candidates: readonly NamedSymbol[], name: string): Offer {
  const isStandard = standardNames.has(name);
  const symbols = isStandard ? candidates.filter(isUsual) : candidates;
  const inHeaders = keeping(symbols, ({ key }) => isHeader(key));
  // A static function that a header only announces is defined in a source file that is included too.
  const isPlain = !isStandard && !inHeaders.some((symbol) => has(symbol, Flag.Private) && has(symbol, Flag.Prototype));
  return { candidates, isStandard, symbols, inHeaders, headers: keysOf(inHeaders), isPlain };
}

/** The symbols that a file sees through its headers. */
export function visibleAmong(offer: Offer, from: FileFacts, evaluation: Evaluation): readonly NamedSymbol[] {
  const { isStandard, symbols, inHeaders, headers, isPlain } = offer;
  if (symbols.length === 0) return symbols;
  if (headers.length === 1 && isPlain && inOneRepo(headers[0], from.path) && !isAside(headers[0], from.path))
    return inHeaders;
  const reach = reachOf(from, evaluation);
  const { distances, isComplete } = reach;
  const included = symbols.filter(({ key }) => distances.has(key));
  if (included.length > 0) return included;
  // A header may rely on what its includer has included, and an include may have been missed.
  const plausible = headers.filter((header) => {
    if (!inOneRepo(header, from.path) || isAside(header, from.path)) return false;
    const isPublic = header.includes('/include/');
    return isStandard
      ? !isComplete && isPublic && isInside(from.path, audienceOf(header))
      : isPublic || isHeader(from.path) || !isComplete;
  });
  const likeliest = likeliestHeaders(plausible, from.path, reach);
  evaluation.markInferred();
  return inHeaders.filter(({ key }) => likeliest.includes(key));
}

/** Of alternatives, those that the usual build has, and what is code rather than a macro or an announcement. */
export function likeliest<Symbol extends { kind: DeclKind; flags: number }>(
  symbols: readonly Symbol[],
): readonly Symbol[] {
  if (symbols.length < 2) return symbols;
  const native = preferring(symbols, (symbol) => !has(symbol, CFlag.Foreign));
  // `static Handler on_data;` looks like a variable, but announces a function by its typedef.
  const code = preferring(
    preferring(native, ({ kind }) => kind !== 'macro'),
    ({ kind }) => kind !== 'variable',
  );
  return preferring(preferring(code, isUsual), (symbol) => !has(symbol, Flag.Prototype));
}

/** The definitions that a prototype in `header` may stand for; more than one file means that it cannot be told. */
export function linkedAmong(
  definitions: readonly NamedSymbol[],
  name: string,
  header: string,
  from: string,
  evaluation: Evaluation,
): readonly NamedSymbol[] {
  const inRepo = definitions.filter(({ key }) => inOneRepo(key, header));
  // A header that was copied into another repository has its definitions there, under the header's own name.
  let left =
    inRepo.length > 0 ? inRepo : definitions.filter(({ key }) => header !== from && stemOf(key) === stemOf(header));
  // A standard function is also defined by tools that watch it, such as sanitizers.
  if (standardNames.has(name))
    left = left.filter(({ key }) => stemOf(key) === stemOf(header) || stemOf(key) === name || left.length === 1);
  if (left.length < 2)
    return left.filter(({ key }) => !isAside(key, from) || !isAside(key, header) || stemOf(key) === stemOf(header));
  evaluation.markInferred();
  left = [...preferring(left, ({ key }) => !isAside(key, from))];
  left = [...preferring(left, (symbol) => !has(symbol, CFlag.Weak))];
  const isOtherPlatform = otherPlatforms.test(from);
  left = [...preferring(left, ({ key }) => isOtherPlatform || !otherPlatforms.test(key))];
  left = [...preferring(left, ({ key }) => isOtherPlatform || /posix|unix|linux/.test(baseNameOf(key)))];
  left = nearest(preferring(left, isUsual), header, ({ key }) => key);
  return nearest(
    preferring(left, ({ key }) => stemOf(key) === stemOf(header)),
    from,
    ({ key }) => key,
  );
}

export const areInOneFile = (symbols: readonly NamedSymbol[]): boolean =>
  symbols.every(({ key }) => key === symbols[0].key);
