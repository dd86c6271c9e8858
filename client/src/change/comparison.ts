import * as vscode from 'vscode';
import type { Spot } from '../../../server/src/protocol/messages-explorer';
import type { Server } from '../server';

const scheme = 'clew-base';

/** Opens changed files beside the text that they had at the base. */
export class Comparisons implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
  );

  constructor(private readonly server: Server) {}

  /** What is gone has no line in today's file, so the old text opens alone. */
  async open(base: string, spot: Spot, isOld: boolean, viewColumn: vscode.ViewColumn | undefined): Promise<void> {
    const { text, uri } = await this.server.ask('clew/changeBefore', { base, spot });
    const old = vscode.Uri.from({ scheme, path: `/${spot.repo}/${spot.path}`, query: base });
    this.texts.set(old.toString(), text);
    this.changed.fire(old);
    // Without a selection, the editor shows the first difference.
    const selection = spot.line > 1 ? new vscode.Range(spot.line - 1, 0, spot.line - 1, 0) : undefined;
    const options = { preview: true, preserveFocus: true, viewColumn, selection };
    const name = spot.path.slice(spot.path.lastIndexOf('/') + 1);
    if (isOld || uri === undefined)
      await vscode.commands.executeCommand('vscode.open', old, options, `${name} (at ${base})`);
    else
      await vscode.commands.executeCommand(
        'vscode.diff',
        old,
        vscode.Uri.parse(uri),
        `${name} (since ${base})`,
        options,
      );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
