import fs from 'node:fs';
import path from 'node:path';
import { packFacts, readOutline } from '../facts/pack';
import { Calls } from '../graph/calls';
import { Graph } from '../graph/graph';
import { folderOf, foldersUp } from '../languages/kit/paths';
import { isPackPath } from '../packs/format';
import { spelled } from '../packs/modules';
import { PackWriter } from '../packs/pack-writer';
import { writeCodebase } from '../packs/write-codebase';
import { cached } from '../protocol/cached';
import { Linker } from '../resolve/linker';
import { isManifest } from '../resolve/packages';
import { attempt } from '../workspace/errors';
import { hashOfText, readTextFile } from '../workspace/source-text';
import { declare, type DeclaredDocument } from './declarations';
import { kindOf, namedSymbolOf, placeDocument, type NamedSymbol } from './document';
import type { Document, Index } from './schema';
import { addSites, type Target } from './sites';

const maxSourceBytes = 4 * 2 ** 20;

export interface Conversion {
  name: string;
  /** The real path of the folder that holds the index. */
  folder: string;
  /** The key of a checkout's file that Clew reads in place of this document. */
  keyInCheckout(path: string): string | undefined;
}

/** No link leads out of the folder. */
function textBeside(folder: string, file: string): string | undefined {
  const real = attempt(() => fs.realpathSync(path.join(folder, file)));
  const text = real?.startsWith(path.join(folder, path.sep)) ? readTextFile(real, maxSourceBytes) : undefined;
  return typeof text === 'string' ? text : undefined;
}

/** Indexers repeat a file that is in several projects. */
const documentsOf = ({ documents }: Index): Document[] =>
  [...new Map(documents.map((one) => [one.relativePath, one])).values()]
    .filter(({ relativePath }) => isPackPath(relativePath))
    .sort((a, b) => (a.relativePath < b.relativePath ? -1 : 1));

function readDocuments(index: Index, conversion: Conversion): DeclaredDocument[] {
  const all = documentsOf(index);
  const about = new Map(
    [...index.externalSymbols, ...all.flatMap(({ symbols }) => symbols)].map((one) => [one.symbol, one]),
  );
  const parsed = new Map<string, NamedSymbol | undefined>();
  const named = (symbol: string) => cached(parsed, symbol, () => namedSymbolOf(symbol));
  const keys = new Map<string, string>();
  const documents = all.flatMap((one) => {
    const key = conversion.keyInCheckout(one.relativePath);
    if (key !== undefined) for (const { symbol } of one.symbols) keys.set(symbol, key);
    if (key !== undefined) return [];
    const text = one.text || textBeside(conversion.folder, one.relativePath);
    return declare(one.relativePath, placeDocument(one, text, named), about);
  });
  const homes = new Map<string, DeclaredDocument[]>();
  for (const one of documents) for (const symbol of one.declared.keys()) cached(homes, symbol, () => []).push(one);
  for (const document of documents) {
    addSites(document, about, (symbol): Target | undefined => {
      const known = named(symbol);
      if (!known) return undefined;
      const kind = kindOf(known, about.get(symbol));
      const name = known.moniker.names.at(-1) ?? known.moniker.place.at(-1) ?? known.moniker.package;
      const candidates = homes.get(symbol) ?? [];
      const home = candidates.length === 1 ? candidates[0] : candidates.find((one) => one === document);
      const decl = home?.declared.get(symbol);
      if (home && decl) return { moniker: { path: home.path, decl: decl.index }, kind, name };
      // Several files define it, as the programs of one package may, so the index does not say which is meant.
      if (candidates.length > 0)
        return kind === 'namespace' ? undefined : { moniker: { path: '', decl: 0 }, kind, name };
      return { moniker: { ...known.moniker, key: keys.get(symbol) }, kind, name };
    });
  }
  return documents;
}

/** The manifests above the documents. Through them, code that Clew reads finds the package that it imports. */
function manifestsBeside(folder: string, documents: readonly DeclaredDocument[]): [string, string | undefined][] {
  const folders = new Set(documents.flatMap((one) => foldersUp(folderOf(`./${one.path}`))));
  return [...folders]
    .flatMap((one) =>
      (attempt(() => fs.readdirSync(path.join(folder, one))) ?? []).map((name) => path.posix.join(one, name)),
    )
    .filter((file) => isPackPath(file) && (isManifest(file) || path.posix.basename(file) === 'tsconfig.json'))
    .map((file) => [file, textBeside(folder, file)]);
}

/** An index as a pack, or undefined if a checkout has all of its documents. */
export async function packOfIndex(index: Index, conversion: Conversion): Promise<Buffer | undefined> {
  const { name, folder } = conversion;
  const documents = readDocuments(index, conversion);
  if (documents.length === 0) return undefined;
  const isWhole = documents.length === documentsOf(index).length;
  const texts = new Map(
    [
      // A second manifest would make a checkout's package ambiguous.
      ...(isWhole ? manifestsBeside(folder, documents) : []),
      ...documents.map(({ path, positions }) => [path, positions.text] as const),
    ].sort(([a], [b]) => (a < b ? -1 : 1)),
  );
  const packed = new Map(
    documents.map(({ path, facts, positions, mentions }) => {
      const words = [positions.text, ...new Set(mentions.flatMap(({ moniker }) => moniker.names))].join(' ');
      return [path, packFacts(facts, words)];
    }),
  );
  const graph = new Graph();
  const files = new Map(
    Array.from(texts.keys(), (path) => [`${name}/${path}`, { key: `${name}/${path}`, repo: name, path, stamp: '' }]),
  );
  const repositories = [{ name, root: folder }];
  const readText = (key: string): string | undefined => texts.get(key.slice(name.length + 1));
  const linker = new Linker(graph, {
    ...{ files, readText },
    repositories: () => repositories,
    packedFacts: ({ path }) => packed.get(path),
    parseLibraryFiles: async () => [],
  });
  for (const [path, bytes] of packed) {
    const outline = readOutline(bytes);
    const hash = hashOfText(texts.get(path) ?? '');
    linker.setFile({ repo: name, path, hash, language: outline.dialect, status: 'indexed', reason: '' }, outline);
  }
  await linker.link(undefined, () => undefined);

  const { program } = linker;
  const calls = new Calls(graph, () => program.packages);
  const out = await PackWriter.create();
  try {
    const summary = writeCodebase(
      out,
      { graph, calls, program, files, repositories, readText, settings: {} },
      {
        ...{ name, texts, commit: '', committedAt: 0, withSource: true, maxFileBytes: maxSourceBytes },
        ...{ guides: [], contracts: [], units: [], segments: [], scanOf: () => undefined },
      },
    );
    const own = documents.flatMap(({ mentions }) => mentions.find(({ isDefinition }) => isDefinition)?.moniker ?? []);
    return out.finish({
      ...summary,
      version: summary.version || (own.at(0)?.version ?? ''),
      hasSource: documents.some(({ positions }) => positions.text !== undefined),
      provides: [...new Set([...summary.provides, ...own.flatMap((one) => spelled(one.package) || [])])].sort(),
    });
  } finally {
    out.close();
  }
}
