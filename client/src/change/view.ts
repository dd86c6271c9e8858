// The My Change view, in the sidebar and in at most one editor tab.
import * as vscode from 'vscode';
import type { ChangeAction } from '../../../server/src/protocol/messages-change';
import { registerCommands, tell } from '../commands/command';
import { Frame } from '../explorer/frame';
import type { Server } from '../server';
import { chooseBase } from './base-picker';
import { Comparisons } from './comparison';
import { Follower } from './follower';

const viewId = 'clew.change';
const panelType = 'clew.changeTab';

export function registerMyChange(context: vscode.ExtensionContext, server: Server): vscode.Disposable[] {
  let view: vscode.WebviewView | undefined;
  let panel: vscode.WebviewPanel | undefined;
  const surroundings = {
    openInEditor,
    columnForCode,
    onChangeAction: (action: ChangeAction) =>
      act(action).catch(({ message }: Error) => tell(message, 'showErrorMessage')),
  };
  const sidebar = new Frame(context, server, 'sidebar', surroundings);
  const tab = new Frame(context, server, 'editor', surroundings);
  const comparisons = new Comparisons(server);
  const follower = new Follower(server, context.workspaceState, show);

  function show(): void {
    for (const frame of [sidebar, tab]) frame.post({ type: 'change', state: follower.state });
  }

  /** Code never opens over the view's own tab. */
  function columnForCode(): vscode.ViewColumn | undefined {
    if (!panel?.visible) return undefined;
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== panel?.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  function noteVisibility(): void {
    if (!view?.visible) sidebar.noteHidden();
    if (!panel?.visible) tab.noteHidden();
    follower.watch(view?.visible === true || panel?.visible === true);
  }

  function attachView(shown: vscode.WebviewView): void {
    view = shown;
    sidebar.attach(shown.webview);
    shown.onDidChangeVisibility(noteVisibility);
    shown.onDidDispose(() => {
      view = undefined;
      sidebar.detach();
      noteVisibility();
    });
    noteVisibility();
  }

  function attachPanel(shown: vscode.WebviewPanel): void {
    panel = shown;
    shown.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    tab.attach(shown.webview);
    shown.onDidChangeViewState(noteVisibility);
    shown.onDidDispose(() => {
      panel = undefined;
      tab.detach();
      noteVisibility();
    });
    noteVisibility();
  }

  function openInEditor(): void {
    const column = vscode.window.visibleTextEditors.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    if (panel) panel.reveal();
    else attachPanel(vscode.window.createWebviewPanel(panelType, 'My Change', column, { enableFindWidget: true }));
  }

  async function reveal(): Promise<void> {
    if (panel?.visible) panel.reveal();
    else await vscode.commands.executeCommand(`${viewId}.focus`);
  }

  async function pickBase(): Promise<void> {
    const base = await chooseBase(server, follower.base);
    if (base === undefined) return;
    await follower.setBase(base);
    if (!view?.visible && !panel?.visible) await reveal();
  }

  async function act(action: ChangeAction): Promise<void> {
    switch (action.type) {
      case 'ready':
        return show();
      case 'refresh':
        return follower.outdate(0);
      case 'chooseBase':
        return pickBase();
      case 'compare':
        return comparisons.open(follower.base, action.spot, action.isOld, columnForCode());
      case 'copy':
        await vscode.env.clipboard.writeText(action.text);
        return void vscode.window.setStatusBarMessage('The command is on the clipboard', 3000);
    }
  }

  return [
    follower,
    comparisons,
    vscode.window.registerWebviewViewProvider(viewId, { resolveWebviewView: attachView }),
    vscode.window.registerWebviewPanelSerializer(panelType, {
      deserializeWebviewPanel: async (restored) => attachPanel(restored),
    }),
    ...registerCommands({ showMyChange: reveal, openMyChange: openInEditor, chooseChangeBase: pickBase }),
  ];
}
