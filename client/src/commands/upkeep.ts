import * as vscode from 'vscode';
import { embeddingsKeySecret } from '../settings';
import type { Commands, Workbench } from './command';

const menuOf = (extensionId: string): [icon: string, label: string, command: string, ...args: string[]][] => [
  ['search', 'Search Symbols', 'clew.searchSymbols'],
  ['type-hierarchy', 'Open the Graph Explorer', 'clew.openExplorer'],
  ['info', 'Show Index Status', 'clew.showStatus'],
  ['output', 'Show Log', 'clew.showLog'],
  ['database', 'Rebuild Index', 'clew.rebuildIndex'],
  ['debug-restart', 'Restart', 'clew.restart'],
  ['book', 'Open Manual', 'clew.openManual'],
  ['gear', 'Settings', 'workbench.action.openSettings', `@ext:${extensionId}`],
];

export function upkeepCommands({ context, server }: Workbench): Commands {
  return {
    async showMenu() {
      const items = menuOf(context.extension.id).map(([icon, label, ...command]) => ({
        label: `$(${icon}) ${label}`,
        command,
      }));
      const picked = await vscode.window.showQuickPick(items, { placeHolder: `Clew: ${server.status.message}` });
      if (picked) await vscode.commands.executeCommand(...picked.command);
    },
    showLog: () => server.log.show(),
    restart: () => server.restart(),
    async rebuildIndex() {
      await server.ask('clew/rebuild', {});
      vscode.window.setStatusBarMessage(`$(check) Rebuilt: ${server.status.message}`, 5000);
    },
    async setEmbeddingsKey() {
      const prompt = "Kept in the editor's secret storage. Leave it empty to remove the key.";
      const key = await vscode.window.showInputBox({ title: 'Embeddings API Key', prompt, password: true });
      if (key?.trim()) await context.secrets.store(embeddingsKeySecret, key.trim());
      else if (key !== undefined) await context.secrets.delete(embeddingsKeySecret);
    },
  };
}
