import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { ChangeAction } from '../../../server/src/protocol/messages-change';
import type { ExplorerCall, ExplorerEvent, ExplorerRequests } from '../../../server/src/protocol/messages-explorer';
import { openSpot, symbolAtCursor } from '../places';
import type { Server } from '../server';

/** The editor reports the selection that opening a place makes a little after it is open. */
const selectionEchoMs = 400;

const commands: Record<ExplorerRequests['run'][0], string> = {
  restart: 'clew.restart',
  showLog: 'clew.showLog',
  openFolder: 'vscode.openFolder',
};

interface Surroundings {
  openInEditor(state: ExplorerRequests['openInEditor'][0]): void;
  columnForCode(): vscode.ViewColumn | undefined;
  /** With this the page is My Change, and not the graph. */
  onChangeAction?(action: ChangeAction): Promise<void>;
}

/** One webview of the explorer. The editor unloads its page while it is hidden. */
export class Frame {
  private webview: vscode.Webview | undefined;
  private isLoaded = false;
  private undelivered: ExplorerEvent | undefined;
  private openedCodeUntil = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly place: 'sidebar' | 'editor',
    private readonly surroundings: Surroundings,
  ) {}

  get hasJustOpenedCode(): boolean {
    return Date.now() < this.openedCodeUntil;
  }

  attach(webview: vscode.Webview): void {
    const dist = vscode.Uri.joinPath(this.context.extensionUri, 'dist');
    this.webview = webview;
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.onDidReceiveMessage(async (call: ExplorerCall) => {
      const reply = await this.answer(call).then(
        (result) => ({ result }),
        (error: Error) => ({ error: error.message }),
      );
      this.post({ type: 'answer', id: call.id, ...reply });
    });
    webview.html = pageOf(webview, dist, this.place, this.surroundings.onChangeAction ? 'change' : 'graph');
  }

  noteHidden(): void {
    this.isLoaded = false;
  }

  detach(): void {
    this.webview = undefined;
    this.isLoaded = false;
  }

  /** Dropped while the page is not loaded, since it asks for all that it needs when it loads. */
  post(event: ExplorerEvent): void {
    if (this.isLoaded) void this.webview?.postMessage(event);
  }

  /** Kept until the page is loaded. */
  deliver(event: ExplorerEvent): void {
    if (this.isLoaded) this.post(event);
    else this.undelivered = event;
  }

  private async answer({ name, params }: ExplorerCall): Promise<unknown> {
    const { server } = this;
    switch (name) {
      case 'ready':
        this.isLoaded = true;
        if (this.undelivered) this.post(this.undelivered);
        this.undelivered = undefined;
        return this.post({ type: 'index', state: server.status });
      case 'callGraph':
        return server.ask('clew/callGraph', params);
      case 'contracts':
        return server.ask('clew/contracts', {});
      case 'architecture':
        return server.ask('clew/architecture', params);
      case 'architectureSites':
        return server.ask('clew/architectureSites', params);
      case 'search':
        return server.ask('clew/search', { query: params });
      case 'suggestions':
        return server.ask('clew/suggestions', {});
      case 'symbolAtCursor':
        return symbolAtCursor(server);
      case 'open':
        return this.open(params);
      case 'copy':
        await vscode.env.clipboard.writeText(params);
        return void vscode.window.setStatusBarMessage('Copied as Mermaid', 3000);
      case 'saveSvg':
        return saveSvg(params);
      case 'openInEditor':
        return this.surroundings.openInEditor(params);
      case 'change':
        return this.surroundings.onChangeAction?.(params);
      case 'run':
        return void (await vscode.commands.executeCommand(commands[params]));
    }
  }

  private async open({ spot, takeFocus }: ExplorerRequests['open'][0]): Promise<void> {
    this.openedCodeUntil = Infinity;
    try {
      await openSpot(this.server, spot, { preserveFocus: !takeFocus, viewColumn: this.surroundings.columnForCode() });
    } catch (error) {
      vscode.window.setStatusBarMessage((error as Error).message, 5000);
    } finally {
      this.openedCodeUntil = Date.now() + selectionEchoMs;
    }
  }
}

async function saveSvg({ name, svg }: ExplorerRequests['saveSvg'][0]): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri =
    folder && vscode.Uri.joinPath(folder, `${name.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.svg`);
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { SVG: ['svg'] } });
  if (!uri) return;
  try {
    await vscode.workspace.fs.writeFile(uri, Buffer.from(svg));
  } catch (error) {
    void vscode.window.showErrorMessage(`The picture was not saved: ${(error as Error).message}`);
  }
}

function pageOf(webview: vscode.Webview, dist: vscode.Uri, place: string, page: 'graph' | 'change'): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page === 'graph' ? 'Clew graph explorer' : 'My Change'}</title>
<link rel="stylesheet" href="${asset('explorer.css')}">
</head>
<body data-place="${place}" data-page="${page}"><script nonce="${nonce}" src="${asset('explorer.js')}"></script></body>
</html>`;
}
