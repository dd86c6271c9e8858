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

/** On Windows and Linux a dialog takes either files or folders, so the kind is asked first. */
async function pickPlace(): Promise<vscode.Uri | undefined> {
  const kinds = [
    { label: '$(folder) Folder…', description: 'a repository, or a folder of packs', isFile: false },
    { label: '$(package) Pack…', description: 'a file that clew pack wrote', isFile: true },
  ];
  const kind = await vscode.window.showQuickPick(kinds, { placeHolder: 'What do you want to track?' });
  if (!kind) return undefined;
  const options = { canSelectFiles: kind.isFile, canSelectFolders: !kind.isFile };
  return (await vscode.window.showOpenDialog({ ...options, title: 'Track a Repository', openLabel: 'Track' }))?.[0];
}

export function upkeepCommands({ context, server }: Workbench): Commands {
  async function track(path: string, remove: boolean): Promise<void> {
    const { text } = await server.runTool('track_repository', { path, remove });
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
      const uri = given instanceof vscode.Uri ? given : await pickPlace();
      if (uri) await track(uri.fsPath, false);
    },
    async untrackRepository() {
      assertTrusted();
      const { repositories, packSources = [] } = server.status;
      const items = [
        ...repositories.flatMap(({ name, uri, tracked }) =>
          tracked ? { name, path: vscode.Uri.parse(uri).fsPath } : [],
        ),
        ...packSources.map((path) => ({ name: 'Packs', path })),
      ].map(({ name, path }) => ({ label: plainLabel(name), description: plainLabel(path), path }));
      if (items.length === 0) return tell('No repository is tracked besides the open folders.');
      const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Stop tracking…' });
      if (picked) await track(picked.path, true);
    },
    async setEmbeddingsKey() {
      const prompt = "Kept in the editor's secret storage. Leave it empty to remove the key.";
      const key = await vscode.window.showInputBox({ title: 'Embeddings API Key', prompt, password: true });
      if (key?.trim()) await context.secrets.store(embeddingsKeySecret, key.trim());
      else if (key !== undefined) await context.secrets.delete(embeddingsKeySecret);
    },
  };
}
