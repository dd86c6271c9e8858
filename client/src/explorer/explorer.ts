import * as vscode from 'vscode';
import type { ExplorerEvent } from '../../../server/src/protocol/messages-explorer';
import type { Server } from '../server';
import { Frame } from './frame';

const viewId = 'clew.explorer';
const panelType = 'clew.explorerTab';
const cursorRestMs = 250;

/** The graph explorer, in the sidebar and in at most one editor tab. */
export class Explorer {
  private readonly sidebar: Frame;
  private readonly tab: Frame;
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    server: Server,
  ) {
    const openInEditor = (state: { view: string }): void =>
      this.showInTab({ type: 'restore', state }, state.view !== 'calls');
    this.sidebar = new Frame(context, server, 'sidebar', { openInEditor, columnForCode: () => this.columnForCode() });
    this.tab = new Frame(context, server, 'editor', { openInEditor, columnForCode: () => this.columnForCode() });
    const cursorRest = setTimeout(() => this.postToAll({ type: 'cursorMoved' }), cursorRestMs);
    context.subscriptions.push(
      vscode.window.registerWebviewViewProvider(viewId, { resolveWebviewView: (view) => this.attachView(view) }),
      vscode.window.registerWebviewPanelSerializer(panelType, {
        deserializeWebviewPanel: async (panel) => this.attachPanel(panel),
      }),
      server.onStatus((state) => this.postToAll({ type: 'index', state })),
      server.onChange(() => this.postToAll({ type: 'changed' })),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.noteCursor(cursorRest)),
      vscode.window.onDidChangeTextEditorSelection(() => this.noteCursor(cursorRest)),
    );
  }

  /** In the editor tab if that is in sight, and otherwise in the sidebar. */
  async show(event: ExplorerEvent): Promise<void> {
    if (this.panel?.visible) return this.showInTab(event);
    this.sidebar.deliver(event);
    await vscode.commands.executeCommand(`${viewId}.focus`);
  }

  /** Calls open beside the code. The map needs all the width that there is. */
  showInTab(event?: ExplorerEvent, isMap = event?.type === 'showContracts'): void {
    const isBeside = !isMap && vscode.window.visibleTextEditors.length > 0;
    const column = isBeside ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    if (this.panel) this.panel.reveal();
    else this.attachPanel(vscode.window.createWebviewPanel(panelType, 'Clew Graph', column));
    if (event) this.tab.deliver(event);
  }

  /** A click in the graph moves the cursor too, and must not move the graph from under the pointer. */
  private noteCursor(rest: NodeJS.Timeout): void {
    if (!this.sidebar.hasJustOpenedCode && !this.tab.hasJustOpenedCode) rest.refresh();
  }

  /** Code never opens over the graph's own tab. */
  private columnForCode(): vscode.ViewColumn | undefined {
    if (!this.panel?.visible) return undefined;
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel?.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  private attachView(view: vscode.WebviewView): void {
    this.sidebar.attach(view.webview);
    view.onDidChangeVisibility(() => !view.visible && this.sidebar.noteHidden());
    view.onDidDispose(() => this.sidebar.detach());
  }

  private attachPanel(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, 'media', 'icon.png');
    this.tab.attach(panel.webview);
    panel.onDidChangeViewState(() => !panel.visible && this.tab.noteHidden());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.tab.detach();
    });
  }

  private postToAll(event: ExplorerEvent): void {
    for (const frame of [this.sidebar, this.tab]) frame.post(event);
  }
}
