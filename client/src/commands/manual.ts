import * as vscode from 'vscode';
import type { Commands, Workbench } from './command';

const firstPage = 'editor.md';

/**
 * The pages of `docs`, which the package carries so that they are at hand offline and fit its version. The preview shows
 * only pictures that lie under a page's own folder.
 */
export function manualCommands({ context }: Workbench): Commands {
  const folder = vscode.Uri.joinPath(context.extensionUri, 'docs');
  async function itemOf(name: string): Promise<vscode.QuickPickItem & { uri: vscode.Uri }> {
    const uri = vscode.Uri.joinPath(folder, name);
    const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
    const titles = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, title]) => title);
    return {
      label: titles(/^# (.+)/g)[0],
      detail: titles(/^## (.+)/gm)
        .join(' · ')
        .replaceAll('`', ''),
      uri,
    };
  }
  return {
    async openManual() {
      const names = (await vscode.workspace.fs.readDirectory(folder)).flatMap(([name]) =>
        name.endsWith('.md') ? name : [],
      );
      names.sort((a, b) => Number(b === firstPage) - Number(a === firstPage) || a.localeCompare(b, 'en'));
      const options = { placeHolder: 'Find a page by its title or a section', matchOnDetail: true };
      const picked = await vscode.window.showQuickPick(await Promise.all(names.map(itemOf)), options);
      if (picked) await vscode.commands.executeCommand('markdown.showPreview', picked.uri);
    },
  };
}
