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
