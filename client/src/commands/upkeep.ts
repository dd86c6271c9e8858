import * as vscode from 'vscode';
import { embeddingsKeySecret } from '../settings';
import { assertTrusted } from '../tools';
import { plainLabel, tell, type Commands, type Workbench } from './command';

const menu: [icon: string, label: string, command: string, ...args: string[]][] = [
  ['search', 'Search Symbols', 'clew.searchSymbols'],
  ['type-hierarchy', 'Open the Graph Explorer', 'clew.openExplorer'],
  ['info', 'Show Index Status', 'clew.showStatus'],
  ['output', 'Show Log', 'clew.showLog'],
  ['database', 'Rebuild Index', 'clew.rebuildIndex'],
  ['debug-restart', 'Restart', 'clew.restart'],
  ['gear', 'Settings', 'workbench.action.openSettings', '@ext:clew.clew'],
];

export function upkeepCommands({ context, server }: Workbench): Commands {
  async function track(uri: vscode.Uri, remove: boolean): Promise<void> {
    const { text } = await server.runTool('track_repository', { path: uri.fsPath, remove });
    tell(text.split('\n')[0]);
  }

  return {
    async showMenu() {
      const items = menu.map(([icon, label, ...command]) => ({ label: `$(${icon}) ${label}`, command }));
      const picked = await vscode.window.showQuickPick(items, { placeHolder: `Clew: ${server.status.message}` });
      if (picked) await vscode.commands.executeCommand(...picked.command);
    },
    showLog: () => server.log.show(),
    restart: () => server.restart(),
    async rebuildIndex() {
      await server.ask('clew/rebuild', {});
      vscode.window.setStatusBarMessage(`$(check) Rebuilt: ${server.status.message}`, 5000);
    },
    async trackRepository(given: unknown) {
      assertTrusted();
      const options = {
        canSelectFiles: false,
        canSelectFolders: true,
        title: 'Track a Repository',
        openLabel: 'Track',
      };
      const uri = given instanceof vscode.Uri ? given : (await vscode.window.showOpenDialog(options))?.[0];
      if (uri) await track(uri, false);
    },
    async untrackRepository() {
      assertTrusted();
      const items = server.status.repositories
        .filter(({ tracked }) => tracked)
        .map(({ name, uri }) => ({ name, uri: vscode.Uri.parse(uri) }))
        .map(({ name, uri }) => ({ label: plainLabel(name), description: plainLabel(uri.fsPath), uri }));
      if (items.length === 0) return tell('No repository is tracked besides the open folders.');
      const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Stop tracking…' });
      if (picked) await track(picked.uri, true);
    },
    async setEmbeddingsKey() {
      const prompt = "Kept in the editor's secret storage. Leave it empty to remove the key.";
      const key = await vscode.window.showInputBox({ title: 'Embeddings API Key', prompt, password: true });
      if (key?.trim()) await context.secrets.store(embeddingsKeySecret, key.trim());
      else if (key !== undefined) await context.secrets.delete(embeddingsKeySecret);
    },
  };
}
