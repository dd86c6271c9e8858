import path from 'node:path';
import type { Location, Position, Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Engine } from '../../engine/engine';
import type { Edge, SymbolRef } from '../../graph/model';
import type { Spot, SymbolSummary } from '../../protocol/messages-explorer';
import { realPath } from '../../workspace/repositories';

const mostDocumentsKept = 200;
/** A quoted string or a name. */
const token = /^(?:"[^"]*"|'[^']*'|`[^`]*`|[#@]?[\p{L}\p{N}_$]+)/u;

export function pathOfUri(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : undefined;
}

export const keyOfSpot = ({ repo, path }: Spot): string => `${repo}/${path}`;

export const spotOf = ({ file, line, at }: Pick<Edge, 'file' | 'line' | 'at'>): Spot => ({
  repo: file.repo,
  path: file.path,
  line,
  at,
});

export function summaryOf({ graph }: Pick<Engine, 'graph'>, symbol: SymbolRef): SymbolSummary {
  const info = graph.info(symbol);
  return { id: graph.idOf(symbol), name: graph.qualifiedName(symbol), kind: info.kind, spot: spotOf(info) };
}

/** Translates between the graph's keys and offsets and the editor's URIs and positions. */
export class Places {
  /** By real path: the folder as the editor spells it, so that a file behind a link does not open twice. */
  private spellings = new Map<string, string>();
  private readonly documents = new Map<string, TextDocument>();
  private version = -1;

  constructor(private readonly engine: Engine) {}

  setFolders(folders: readonly string[]): void {
    this.spellings = new Map(folders.map((folder) => [realPath(folder), folder]));
  }

  keyOf(uri: string): string | undefined {
    const file = pathOfUri(uri);
    return file === undefined ? undefined : this.engine.keyOf(file);
  }

  /** Of a file's key or a repository's name. A packed file is written out, read-only. */
  uriOf(key: string): string {
    const [name, ...steps] = key.split('/');
    const { root = '', pack } = this.engine.repositories.find((repository) => repository.name === name) ?? {};
    if (pack) return URI.file(this.engine.absolutePath(key)).toString();
    return URI.file(path.join(this.spellings.get(root) ?? root, ...steps)).toString();
  }

  offsetAt(key: string, position: Position): number {
    return this.documentOf(key).offsetAt(position);
  }

  range(key: string, start: number, end: number): Range {
    const document = this.documentOf(key);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  /** The name or string at the spot, or without an offset the text of its line. */
  rangeOf(spot: Spot): Range {
    const key = keyOfSpot(spot);
    const document = this.documentOf(key);
    const start = spot.at ?? document.offsetAt({ line: spot.line - 1, character: 0 });
    const [rest] = document
      .getText()
      .slice(start, start + 500)
      .split(/[\r\n]/, 1);
    if (spot.at !== undefined) return this.range(key, start, start + (token.exec(rest)?.[0] ?? rest.trimEnd()).length);
    return this.range(key, start + Math.max(0, rest.search(/\S/)), start + rest.trimEnd().length);
  }

  locationOf(spot: Spot): Location {
    return { uri: this.uriOf(keyOfSpot(spot)), range: this.rangeOf(spot) };
  }

  private documentOf(key: string): TextDocument {
    if (this.version !== this.engine.version || this.documents.size > mostDocumentsKept) this.documents.clear();
    this.version = this.engine.version;
    const document = this.documents.get(key) ?? TextDocument.create(key, '', 0, this.engine.readText(key) ?? '');
    this.documents.set(key, document);
    return document;
  }
}
