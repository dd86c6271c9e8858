import * as vscode from 'vscode';
import type { RefactoringEdit } from '../../../server/src/protocol/messages';
import type { SymbolSummary } from '../../../server/src/protocol/messages-explorer';
import type { Report } from '../../../server/src/protocol/report';
import { askUntilAccepted, plainMessage, whileWorking, type Commands, type Workbench } from './command';
import { chooseSymbol } from './symbol-picker';
import { renameFiles, workspaceEditOf } from '../refactoring-edit';
import { assertTrusted } from '../tools';

function leftoverReport({ title, left }: RefactoringEdit): Report {
  const rowsOf = (wanted: boolean) =>
    left.flatMap(({ link, code, mayBreak }) => (mayBreak === wanted ? { text: [], link, code } : []));
  const sections = [
    { title: 'Not changed, and may break', rows: rowsOf(true) },
    { title: 'Still mentions the old name', rows: rowsOf(false) },
  ];
  return { title: 'Left to Check', summary: [title], sections: sections.filter(({ rows }) => rows.length > 0) };
}

export function refactoringCommands({ server, reports }: Workbench): Commands {
  const planFor = ({ id }: SymbolSummary, target?: { to: string } | { name: string }): Promise<RefactoringEdit> =>
    whileWorking('Planning the change', (token) => server.ask('clew/planRefactoring', { id, ...target }, { token }));

  async function preview(plan: RefactoringEdit): Promise<void> {
    const edit = await workspaceEditOf(plan);
    // The preview opens only for an edit that needs confirming, and starts with such edits unticked. So an empty one asks.
    const last = plan.files.findLast(({ before }) => before !== undefined) ?? plan.files[0];
    const { uri, lineCount } = await vscode.workspace.openTextDocument(vscode.Uri.parse(last.uri));
    edit.insert(uri, new vscode.Position(lineCount, 0), '', { label: plan.title, needsConfirmation: true });
    renameFiles(edit, plan);
    if (plan.notes.length > 0) {
      const buttons = plan.left.length > 0 ? ['Show These Lines'] : [];
      void vscode.window
        .showInformationMessage(plainMessage(plan.notes.join(' ')), ...buttons)
        .then((choice) => choice && reports.show(leftoverReport(plan)));
    }
    if (await vscode.workspace.applyEdit(edit, { isRefactoring: true }))
      await server.ask('clew/refactored', { moves: plan.moves });
  }

  return {
    async moveSymbol(given: unknown) {
      assertTrusted();
      const symbol = await chooseSymbol(server, given, 'Move…');
      if (!symbol) return;
      const value = `${symbol.spot.repo}/${symbol.spot.path}`;
      const options: vscode.InputBoxOptions = {
        title: `Move ${symbol.name}`,
        prompt: 'The file to move it to, new or existing, in any repository.',
        value,
        valueSelection: [value.lastIndexOf('/') + 1, value.lastIndexOf('.')],
      };
      const plan = await askUntilAccepted(options, (to) => planFor(symbol, { to }));
      if (plan) await preview(plan);
    },
    async renameSymbol(given: unknown) {
      assertTrusted();
      const symbol = await chooseSymbol(server, given, 'Rename…');
      if (!symbol) return;
      const options = { title: `Rename ${symbol.name}`, prompt: 'The new name.', value: symbol.name.split('.').at(-1) };
      const plan = await askUntilAccepted(options, (name) => planFor(symbol, { name }));
      if (plan) await preview(plan);
    },
    async inlineSymbol(given: unknown) {
      assertTrusted();
      const symbol = await chooseSymbol(server, given, 'Inline…');
      if (symbol) await preview(await planFor(symbol));
    },
  };
}
