import * as vscode from 'vscode';
import type { Link, Report, ReportQuestion } from '../../../server/src/protocol/report';
import { currentEditor } from '../places';
import { askUntilAccepted, whileWorking, type Commands, type Workbench } from './command';
import { chooseSymbol } from './symbol-picker';

function selectedText(): string | undefined {
  const editor = currentEditor();
  return editor?.document.getText(editor.selection);
}

export function analysisCommands({ server, reports }: Workbench): Commands {
  const ask = (doing: string, question: ReportQuestion) =>
    whileWorking(doing, (token) => server.ask('clew/report', question, { token }));
  const report = async (doing: string, question: ReportQuestion): Promise<void> =>
    reports.show((await ask(doing, question)).report);

  return {
    showReport: (given: Report) => reports.show(given),
    openFromReport: (link: Link) => reports.open(link),
    showChangeImpact: () => report('Following your changes', { kind: 'impact' }),
    async showSymbolImpact(given: unknown) {
      const symbol = await chooseSymbol(server, given, 'Show the impact of changing…');
      if (symbol) await report('Finding dependants', { kind: 'impact', symbols: [symbol.id] });
    },
    checkContracts: () => report('Checking contracts', { kind: 'contractCheck' }),
    checkRules: () => report('Checking rules', { kind: 'ruleCheck' }),
    findUnused: () => report('Finding unused code', { kind: 'unused' }),
    showStatus: () => report('Waiting for the index', { kind: 'status' }),
    showPacks: () => report('Listing packs', { kind: 'packs' }),
    searchText() {
      const options = {
        title: 'Search Text',
        prompt: 'Searches open and tracked repositories. A capital letter makes case count.',
        placeHolder: 'Text, or /a regular expression/',
        value: selectedText()?.split(/\r?\n/)[0],
      };
      return askUntilAccepted(options, (text) => {
        const expression = /^\/(.+)\/$/.exec(text)?.[1];
        const ignoreCase = !/\p{Lu}/u.test(expression?.replace(/\\./g, '') ?? text);
        return report('Searching', { kind: 'text', pattern: expression ?? text, literal: !expression, ignoreCase });
      });
    },
    copyContext() {
      const options = {
        title: 'Copy Context for a Task',
        prompt: 'Clew gathers the code, rules and memories that it needs, to paste into any chat.',
        placeHolder: 'What is to be done?',
        value: selectedText()?.replace(/\s+/g, ' '),
      };
      return askUntilAccepted(options, async (task) => {
        const { report, agentText } = await ask('Gathering context', { kind: 'context', task });
        const outcome = report.summary.filter((span) => typeof span === 'string').join('');
        if (report.isEmpty) throw new Error(outcome);
        await vscode.env.clipboard.writeText(`Task: ${task}\n\n${agentText}\n`);
        void vscode.window.showInformationMessage(outcome, 'Show').then((choice) => choice && reports.show(report));
      });
    },
  };
}
