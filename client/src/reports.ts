import * as vscode from 'vscode';
import type { ToolAnswer } from '../../server/src/protocol/tool-definition';
import { mentionsIn } from './mentions';
import type { Server } from './server';

const scheme = 'clew-report';

/** Shows a tool's answer as a read-only document whose places are links. */
export class Reports {
  private readonly answers = new Map<string, ToolAnswer<unknown>>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: ({ path }) => this.answers.get(path)?.text ?? 'Run the command again to see this.',
      }),
      vscode.languages.registerDocumentLinkProvider(
        { scheme },
        { provideDocumentLinks: (shown) => this.linksIn(shown) },
      ),
    );
  }

  async show(title: string, answer: ToolAnswer<unknown>): Promise<void> {
    const uri = vscode.Uri.from({ scheme, path: `Clew ${title}` });
    this.answers.set(uri.path, { ...answer, text: answer.text.replace(/\r\n?/g, '\n') });
    this.changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, scheme), {
      preview: false,
    });
  }

  private linksIn(document: vscode.TextDocument): vscode.DocumentLink[] {
    const answer = this.answers.get(document.uri.path);
    return (answer ? mentionsIn(answer, this.server.status) : []).map(({ start, end, uri, line }) => ({
      range: new vscode.Range(document.positionAt(start), document.positionAt(end)),
      target: line === undefined ? uri : uri.with({ fragment: `L${line}` }),
    }));
  }
}
