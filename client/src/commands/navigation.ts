import * as vscode from 'vscode';
import type { Location } from 'vscode-languageclient';
import type { Spot, SymbolSummary } from '../../../server/src/protocol/messages-explorer';
import { asLocation, currentEditor, openSpot } from '../places';
import { tell, whileWorking, type Commands, type Workbench } from './command';
import { chooseSymbol, pickSymbol } from './symbol-picker';

async function peek(from: vscode.Location, locations: Location[]): Promise<void> {
  const { uri, range } = from;
  await vscode.commands.executeCommand(
    'editor.action.peekLocations',
    uri,
    range.start,
    locations.map(asLocation),
    'peek',
  );
}

export function navigationCommands({ server, explorer }: Workbench): Commands {
  async function peekCallers(symbol: SymbolSummary, from?: vscode.Location): Promise<void> {
    const { id, spot } = symbol;
    const found = await whileWorking('Finding callers', (token) => server.ask('clew/callers', { id }, { token }));
    if (found.note) tell(found.note);
    if (found.locations.length === 0) return;
    await peek(from ?? asLocation((await server.ask('clew/locate', spot)) ?? found.locations[0]), found.locations);
  }

  return {
    async searchSymbols() {
      const picked = await pickSymbol(server, 'Search symbols by name or by what they do');
      if (picked?.inGraph) await explorer.show({ type: 'showCalls', symbol: picked.symbol });
      else if (picked) await openSpot(server, picked.symbol.spot);
    },
    async showCallers(given: unknown) {
      const editor = currentEditor();
      const symbol = await chooseSymbol(server, given, 'Show the callers of…');
      if (symbol) await peekCallers(symbol, editor && new vscode.Location(editor.document.uri, editor.selection.start));
    },
    async showCallChain(given: unknown) {
      const symbol = await chooseSymbol(server, given, 'Show the call chain of…');
      if (symbol) await explorer.show({ type: 'showCalls', symbol });
    },
    showContractMap: (item?: { contractId?: string }) =>
      item?.contractId === undefined
        ? explorer.showInTab({ type: 'showContracts' })
        : explorer.show({ type: 'showContracts', id: item.contractId }),
    showArchitecture: () => explorer.showInTab({ type: 'showArchitecture' }, true),
    /** The walkthrough's first step, which must lead somewhere from any window. */
    async firstAnswer() {
      if (server.status.phase === 'empty') return void vscode.commands.executeCommand('vscode.openFolder');
      const picked = await pickSymbol(server, 'Choose a function, or type a name');
      if (picked) explorer.showInTab({ type: 'showCalls', symbol: picked.symbol });
    },
    openExplorer: () => explorer.showInTab(),
    peekCallers: (symbol: SymbolSummary) => peekCallers(symbol),
    async peekLocations(from: Location, locations: Location[]) {
      if (locations.length > 1) return peek(asLocation(from), locations);
      const { uri, range } = asLocation(locations[0]);
      await vscode.window.showTextDocument(uri, { selection: range });
    },
    openPlace: (spot: Spot) => openSpot(server, spot, { preserveFocus: true }),
  };
}
