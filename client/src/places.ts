import * as vscode from 'vscode';
import type { Location, Range } from 'vscode-languageclient';
import type { Spot, SymbolSummary } from '../../server/src/protocol/messages-explorer';
import type { Server } from './server';

export const asRange = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);

export const asLocation = ({ uri, range }: Location): vscode.Location =>
  new vscode.Location(vscode.Uri.parse(uri), asRange(range));

export const fileNameOf = ({ path, line }: Spot): string => `${path.slice(path.lastIndexOf('/') + 1)}:${line}`;

export async function openSpot(
  server: Server,
  spot: Spot,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const found = await server.ask('clew/locate', spot);
  if (!found) throw new Error(`${spot.repo}/${spot.path} is no longer in the workspace.`);
  const { uri, range } = asLocation(found);
  await vscode.window.showTextDocument(uri, { preview: true, ...options, selection: range });
}

/** The editor of a file that the user was last in; the focus may since have gone to a view or to the log. */
export function currentEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document.uri.scheme === 'file');
}

export async function symbolAtCursor(server: Server, token?: vscode.CancellationToken): Promise<SymbolSummary | null> {
  const editor = currentEditor();
  if (!editor) return null;
  const { line, character } = editor.selection.start;
  return server.ask('clew/symbolAt', { uri: editor.document.uri.toString(), position: { line, character } }, { token });
}

export interface Mention {
  start: number;
  end: number;
  uri: vscode.Uri;
  /** 1-based. */
  line?: number;
}

/** The files that a line of a tool's answer names, as `repo/path` or `repo/path:line`. */
export function mentionsIn(server: Server, text: string): Mention[] {
  const roots = new Map(server.status.repositories.map(({ name, uri }) => [name, vscode.Uri.parse(uri)]));
  if (roots.size === 0) return [];
  const names = [...roots.keys()].map((name) => name.replace(/[^\w]/g, '\\$&')).join('|');
  // A path may hold spaces only if a line number shows where it ends.
  const mention = new RegExp(
    `(?<![\\w./-])(${names})/(?:([^\\s:#]+|[^:#,;/]*(?:/[^:#,;/]+)*?\\.\\w+(?=:\\d)):(\\d+)|([^\\s:#,;]+\\.\\w+))`,
    'g',
  );
  return [...text.matchAll(mention)].flatMap(({ 0: whole, 1: name, 2: withLine, 3: line, 4: alone, index }) => {
    const [root, path] = [roots.get(name), withLine ?? alone];
    if (!root || path.split('/').includes('..')) return [];
    const uri = vscode.Uri.joinPath(root, path);
    return { start: index, end: index + whole.length, uri, line: line ? Number(line) : undefined };
  });
}

export const linkTo = ({ uri, line }: Pick<Mention, 'uri' | 'line'>): vscode.Uri =>
  line === undefined ? uri : uri.with({ fragment: `L${line}` });
