import type { DeclKind } from '../facts/facts';
import { placeWords, type ForeignMoniker } from '../languages/scip/monikers';
import { nameSpanOf, Positions, wholeSpanOf } from './positions';
import { Encoding, kindCodes, Role, type Document, type Information, type Occurrence } from './schema';
import { parseSymbol, type ScipSymbol } from './symbols';

/** Indexers' names for package managers, where they are not Clew's. */
const ecosystems = new Map(Object.entries({ gomod: 'golang', python: 'pypi', pip: 'pypi', rubygems: 'gem' }));
const kinds = new Map(
  Object.entries(kindCodes).flatMap(([kind, codes]) => codes.map((code) => [code, kind as DeclKind])),
);
/** With fewer of its names in their places, a text is not the one that was indexed. */
const minMatchingShare = 0.75;

export interface NamedSymbol {
  moniker: ForeignMoniker;
  /** That of its last descriptor. */
  suffix: string;
}

/** An occurrence of a symbol that is not local. */
export interface Mention extends NamedSymbol {
  symbol: string;
  occurrence: Occurrence;
  isDefinition: boolean;
  at: number;
  end: number;
  whole: [number, number] | undefined;
}

/** Undefined for what the graph has no symbol for, such as a parameter. */
export function namedSymbolOf(text: string): NamedSymbol | undefined {
  const symbol = parseSymbol(text);
  return symbol && withMoniker(symbol);
}

function withMoniker({ manager, package: name, version, descriptors }: ScipSymbol): NamedSymbol | undefined {
  const { suffix, overload } = descriptors[descriptors.length - 1];
  if (suffix === ')' || suffix === ']') return undefined;
  const moniker: ForeignMoniker = {
    ...{ ecosystem: ecosystems.get(manager) ?? manager, package: name.replace(/^maven\/(.*)\//, '$1:'), version },
    place: placeWords(descriptors.flatMap((one) => (one.suffix === '/' ? one.name : []))),
    names: [],
    overload: overload || undefined,
  };
  const typeName = (written: string): string => /[\p{L}\p{N}_]+(?=<|$)/u.exec(written)?.[0] ?? written;
  descriptors.forEach((one, i) => {
    if (one.suffix === '/' || (one.suffix === ':' && i < descriptors.length - 1)) return;
    // rust-analyzer writes `impl#[Type][Trait]method().`
    if (one.suffix !== ']')
      moniker.names.push(one.name.replace(/^<[gs]et>/, '').replace(/^<(constructor|init)>$/, 'constructor'));
    else if (descriptors[i - 1]?.name === 'impl') moniker.names.splice(-1, 1, typeName(one.name));
    else moniker.trait = typeName(one.name);
  });
  return { moniker, suffix };
}

export function kindOf({ moniker: { names }, suffix }: NamedSymbol, about: Information | undefined): DeclKind {
  const isMember = names.length > 1;
  const given = kinds.get(about?.kind ?? 0);
  if (given && given !== 'module' && given !== 'object') return given;
  if (suffix === '/') return 'namespace';
  if (suffix === '!') return 'macro';
  if (suffix === '(') return !isMember ? 'function' : names.at(-1) === 'constructor' ? 'constructor' : 'method';
  // Older indexers give no kind, but begin the documentation with the declaration.
  const signature = /^```\w*\n(.*)/.exec(about?.documentation?.at(0) ?? '')?.[1] ?? '';
  if (suffix === '#')
    return (
      (/\b(interface|struct|enum|trait|type)\b(?<!class .*)/.exec(signature)?.[1] as DeclKind | undefined) ?? 'class'
    );
  if (isMember || suffix === ':') return 'field';
  return /^var [\w$]+: (<.*>)?\(.*\) =>/.test(signature) ? 'function' : 'variable';
}

export interface PlacedDocument {
  positions: Positions;
  /** In the order of the text. */
  mentions: Mention[];
  /** Why it has no text, if it has none. */
  problem: string;
}

/** Lays a document's occurrences over its text, or over none if that is not the text that was indexed. */
export function placeDocument(
  document: Document,
  text: string | undefined,
  named: (symbol: string) => NamedSymbol | undefined,
): PlacedDocument {
  const place = (positions: Positions): Mention[] =>
    document.occurrences
      .flatMap((occurrence): Mention | [] => {
        const [{ symbol, roles }, span, whole] = [occurrence, nameSpanOf(occurrence), wholeSpanOf(occurrence)];
        const known = named(symbol);
        if (!known || !span) return [];
        const [at, end] = positions.offsetsOf(span);
        const isDefinition = (roles & Role.Definition) !== 0;
        const { moniker, suffix } = known;
        return {
          moniker,
          suffix,
          symbol,
          occurrence,
          isDefinition,
          at,
          end,
          whole: whole && positions.offsetsOf(whole),
        };
      })
      .sort((a, b) => a.at - b.at);
  if (text !== undefined) {
    // An index need not say how it counts columns.
    const stated = document.positionEncoding;
    const encodings = stated ? [stated] : /\P{ASCII}/u.test(text) ? [Encoding.Utf16, Encoding.Utf8] : [Encoding.Utf16];
    const [best] = encodings
      .map((encoding) => new Positions(text, encoding))
      .map((positions) => {
        const mentions = place(positions);
        return { positions, mentions, share: matchingShare(mentions, text) };
      })
      .sort((a, b) => b.share - a.share);
    if (best.share >= minMatchingShare) return { ...best, problem: '' };
  }
  const positions = new Positions(undefined, 0);
  const cause = text === undefined ? 'is not beside the index' : 'has changed since the index was made';
  return { positions, mentions: place(positions), problem: `its source ${cause}, so calls are listed as references` };
}

/** A name may be an alias, so any whole word will do for a reference. */
function matchingShare(mentions: readonly Mention[], text: string): number {
  const plain = mentions.filter(
    ({ suffix, moniker }) => '#.('.includes(suffix) && /^[a-z_]\w*$/i.test(moniker.names.at(-1) ?? ''),
  );
  const matching = plain.filter(({ at, end, moniker, isDefinition }) => {
    const written = text.slice(at, end);
    if (written.includes(moniker.names.at(-1) as string)) return true;
    const isWord = /^\S+$/.test(written) && !/\w/.test(text.charAt(at - 1) + text.charAt(end));
    return isWord && (!isDefinition || moniker.names.at(-1) === 'constructor');
  });
  return plain.length === 0 ? 1 : matching.length / plain.length;
}
