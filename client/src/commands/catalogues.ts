import * as vscode from 'vscode';
import { catalogueUrlOf } from '../../../server/src/protocol/catalogue-url';
import { storeRegistryToken } from '../settings';
import { assertTrusted } from '../tools';
import { askUntilAccepted, tell, withoutLinks, type Commands, type Workbench } from './command';
import { track } from './tracking';

const declinedKey = 'declinedCatalogues';

export function catalogueCommands({ context, server }: Workbench): Commands {
  return {
    async trackCatalogue() {
      assertTrusted();
      const prompt = 'The URL of a catalogue of packs, or of its folder. Clew will fetch from it as questions need.';
      const value = server.status.offeredCatalogues?.[0];
      await askUntilAccepted({ title: 'Track a Catalogue', prompt, value }, (url) =>
        track(server, catalogueUrlOf(url)),
      );
    },
    async setRegistryToken() {
      // Not filled in from a suggestion, since a repository must have no say in where a token goes.
      const origin = await askUntilAccepted(
        { title: 'Set Registry Token', prompt: "The catalogue's URL. The token is sent to its origin and no other." },
        (url) => Promise.resolve(new URL(catalogueUrlOf(url)).origin),
      );
      if (!origin) return;
      const prompt = "Kept in the editor's secret storage. Leave it empty to remove the token.";
      const options = { title: `Token for ${origin}`, prompt, password: true, ignoreFocusOut: true };
      const token = await vscode.window.showInputBox(options);
      if (token !== undefined) await storeRegistryToken(context, origin, token.trim());
    },
  };
}

/** Asks once in a window about each catalogue that a trusted workspace suggests. */
export function offerCatalogues({ context, server }: Workbench): vscode.Disposable {
  const declined = (): string[] => context.workspaceState.get<string[]>(declinedKey, []);
  const asked = new Set(declined());
  async function offer(url: string): Promise<void> {
    asked.add(url);
    const message = `This workspace suggests the catalogue ${url}. Let Clew fetch other repositories' indexes from it?`;
    const choice = await vscode.window.showInformationMessage(withoutLinks(message), 'Track', 'Not in This Workspace');
    if (choice === 'Track') await track(server, catalogueUrlOf(url));
    else if (choice) await context.workspaceState.update(declinedKey, [...declined(), url]);
  }
  return server.onStatus(({ offeredCatalogues = [] }) => {
    if (!vscode.workspace.isTrusted) return;
    for (const url of offeredCatalogues)
      if (!asked.has(url)) offer(url).catch((error: Error) => tell(error.message, 'showErrorMessage'));
  });
}
