/** How the graph tools show a symbol of an installed dependency. */
import { isCallable, type Decl } from '../../facts/facts';
import type { LibrarySymbol } from '../../lookup/library-symbols';
import { SourceText } from '../../lookup/source';

const maxListed = 8;

export function describeLibrarySymbol({
  moniker: { library, qualifiedName },
  decls: [decl],
  path,
}: LibrarySymbol): string {
  return `${decl.kind} ${qualifiedName} of ${`${library.name} ${library.version}`.trim()} (installed) ${path}:${decl.line}`;
}

export function librarySymbolRecord({ moniker, decls: [{ name, kind, line }], path }: LibrarySymbol) {
  const { ecosystem, library } = moniker;
  return {
    id: moniker.path,
    name,
    kind,
    path,
    line,
    library: { ecosystem, name: library.name, version: library.version },
  };
}

/** Names the other things that a query may mean. */
export function otherLibrarySymbols(others: LibrarySymbol[]): string[] {
  const ids = others.slice(0, maxListed).map(({ moniker }) => `${moniker.path} (${moniker.library.version})`);
  return ids.length > 0
    ? [`Other installed symbols of this name: ${ids.join(', ')}${others.length > maxListed ? ', …' : ''}`]
    : [];
}

/** Numbered lines in ever shorter forms: whole, signatures with their comments, and signatures alone. */
export function librarySourceForms({ decls, text }: LibrarySymbol): string[][] {
  const source = new SourceText(text);
  const numbered = (spans: [number, number][]): string[] => [
    ...new Set(
      spans.flatMap(([start, end]) => source.numbered(source.lineAt(start), source.lineAt(Math.max(start, end - 1)))),
    ),
  ];
  const head = (decl: Decl, withDoc: boolean): [number, number] => [
    withDoc ? decl.docStart : decl.start,
    Math.max(decl.at + 1, decl.bodyStart),
  ];
  const membersOf = (decl: Decl): Decl[] =>
    isCallable(decl.kind) ? [] : decl.children.filter(({ name, kind }) => name !== '' && kind !== 'typeParameter');
  const outline = (withDoc: boolean): string[] =>
    numbered(decls.flatMap((decl) => [head(decl, withDoc), ...membersOf(decl).map((member) => head(member, false))]));
  return [numbered(decls.map(({ docStart, end }) => [docStart, end])), outline(true), outline(false)];
}
