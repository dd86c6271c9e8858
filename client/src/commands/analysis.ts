import * as vscode from 'vscode';
import { currentEditor } from '../places';
import { whileWorking, type Commands, type Workbench } from './command';
import { chooseSymbol } from './symbol-picker';

/** A person can scroll, so a report holds far more than an agent's answer. */
const reportBudget = 30_000;

export function analysisCommands({ server, reports }: Workbench): Commands {
  async function report(title: string, tool: string, input: object): Promise<void> {
    const full = { ...input, budget: reportBudget };
    await reports.show(title, await whileWorking(`Clew: ${title}`, (token) => server.runTool(tool, full, token)));
  }

  return {
    showChangeImpact: () => report('Impact', 'change_impact', {}),
    async showSymbolImpact(given: unknown) {
      const symbol = await chooseSymbol(server, given, 'Show the impact of changing…');
      if (symbol) await report('Impact', 'change_impact', { symbols: [symbol.id] });
    },
    checkContracts: () => report('Contract Check', 'contracts', { action: 'check' }),
    checkRules: () => report('Rule Check', 'rules', { action: 'check' }),
    showStatus: () => report('Index Status', 'index_status', {}),
    async copyContext() {
      const editor = currentEditor();
      const task = await vscode.window.showInputBox({
        title: 'Copy Context for a Task',
        prompt: 'Clew gathers the code, rules and memories that it needs, to paste into any chat.',
        placeHolder: 'What is to be done?',
        value: editor?.document.getText(editor.selection).replace(/\s+/g, ' '),
      });
      if (!task?.trim()) return;
      const answer = await whileWorking('Gathering context', (token) =>
        server.runTool('smart_context', { task }, token),
      );
      await vscode.env.clipboard.writeText(`Task: ${task}\n\n${answer.text}\n`);
      void vscode.window
        .showInformationMessage('The context is on the clipboard.', 'Show')
        .then((choice) => choice && reports.show('Context', answer));
    },
  };
}
