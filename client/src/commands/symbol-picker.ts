import * as vscode from 'vscode';
import { mostSearchResults } from '../../../server/src/protocol/messages';
import type { SymbolSummary } from '../../../server/src/protocol/messages-explorer';
import { symbolIcon } from '../../../server/src/protocol/messages-icons';
import { symbolAtCursor } from '../places';
import type { Server } from '../server';
import { plainLabel, whileWorking } from './command';

interface SymbolItem extends vscode.QuickPickItem {
  symbol?: SymbolSummary;
}

export interface Picked {
  symbol: SymbolSummary;
  /** The item's button was pressed. */
  inGraph: boolean;
}

const graphButton = { iconPath: new vscode.ThemeIcon('type-hierarchy'), tooltip: 'Show Call Chain' };

/** Searches as the user types. */
export function pickSymbol(server: Server, placeholder: string): Promise<Picked | undefined> {
  const picker = vscode.window.createQuickPick<SymbolItem>();
  // The editor would otherwise reorder Clew's ranking by how the labels match.
  Object.assign(picker, { placeholder, sortByLabel: false });
  let latest: vscode.CancellationTokenSource | undefined;
  let searching = Promise.resolve();

  async function search(query: string): Promise<void> {
    latest?.cancel();
    const { token } = (latest = new vscode.CancellationTokenSource());
    picker.busy = true;
    const asked = query.trim()
      ? server.ask('clew/search', { query }, { token })
      : server.ask('clew/suggestions', {}, { token });
    const items = await asked.then(
      (symbols): SymbolItem[] =>
        symbols.map((symbol) => ({
          symbol,
          label: `$(${symbolIcon(symbol.kind)}) ${plainLabel(symbol.name)}`,
          description: plainLabel(`${symbol.spot.repo}/${symbol.spot.path}:${symbol.spot.line}`),
          buttons: [graphButton],
          alwaysShow: true,
        })),
      (error: Error): SymbolItem[] => [{ label: plainLabel(error.message), alwaysShow: true }],
    );
    if (token.isCancellationRequested) return;
    if (items.length >= mostSearchResults)
      items.push({
        label: `Only the best ${mostSearchResults} are shown. Type more to narrow them.`,
        alwaysShow: true,
      });
    picker.items = items.length > 0 || !query.trim() ? items : [{ label: 'No symbol matches', alwaysShow: true }];
    picker.busy = false;
  }

  return new Promise((resolve) => {
    function finish(symbol: SymbolSummary | undefined, inGraph: boolean): void {
      if (!symbol) return;
      resolve({ symbol, inGraph });
      picker.hide();
    }
    picker.onDidChangeValue((query) => (searching = search(query)));
    picker.onDidAccept(async () => {
      // Enter may come before the answer for what was typed.
      const isEarly = picker.busy;
      await searching;
      finish((isEarly ? picker.items : picker.selectedItems).at(0)?.symbol, false);
    });
    picker.onDidTriggerItemButton(({ item }) => finish(item.symbol, true));
    picker.onDidHide(() => {
      latest?.cancel();
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    searching = search('');
  });
}

/** The symbol that a lens or action passed, or the one at the cursor, or one that the user picks. */
export async function chooseSymbol(
  server: Server,
  given: unknown,
  placeholder: string,
): Promise<SymbolSummary | undefined> {
  if (typeof given === 'object' && given !== null && 'spot' in given) return given as SymbolSummary;
  const atCursor = await whileWorking('Waiting for the index', (token) => symbolAtCursor(server, token));
  return atCursor ?? (await pickSymbol(server, placeholder))?.symbol;
}
