import * as vscode from 'vscode';
import { agentCommands, provideMcp, renewLauncher } from './agents';
import { registerMyChange } from './change/view';
import { registerParticipant } from './chat/participant';
import { analysisCommands } from './commands/analysis';
import { catalogueCommands, offerCatalogues } from './commands/catalogues';
import { registerCommands } from './commands/command';
import { memoryCommands } from './commands/memories';
import { navigationCommands } from './commands/navigation';
import { refactoringCommands } from './commands/refactoring';
import { trackingCommands } from './commands/tracking';
import { manualCommands } from './commands/manual';
import { upkeepCommands } from './commands/upkeep';
import { Explorer } from './explorer/explorer';
import { Reports } from './reports';
import { Server } from './server';
import { showStatus } from './status-bar';
import { registerTools } from './tools';
import { contractRows } from './trees/contracts';
import { memoryRows } from './trees/memories';
import { ruleRows } from './trees/rules';
import { createTree } from './trees/tree';

/** Another agent can store a personal memory at any time, outside every watched folder. */
const memoryPollMs = 5000;

let running: Server | undefined;

/** Registers everything at once. Whatever needs the server waits for it. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Clew', { log: true });
  const server = (running = new Server(context, log));
  const workbench = { context, server, explorer: new Explorer(context, server), reports: new Reports(context, server) };
  const commandSets = [
    navigationCommands,
    analysisCommands,
    memoryCommands,
    refactoringCommands,
    upkeepCommands,
    manualCommands,
    trackingCommands,
    catalogueCommands,
    agentCommands,
  ];
  context.subscriptions.push(
    showStatus(server),
    offerCatalogues(workbench),
    ...registerTools(server),
    ...commandSets.flatMap((commandsOf) => registerCommands(commandsOf(workbench))),
    createTree('clew.contracts', server, () => contractRows(server)),
    createTree('clew.memories', server, () => memoryRows(server), {
      pollMs: memoryPollMs,
      alerts: ['stale memory', 'stale memories'],
    }),
    createTree('clew.rules', server, () => ruleRows(server), { alerts: ['violation', 'violations'] }),
    ...registerMyChange(context, server),
    registerParticipant(context, server),
    ...provideMcp(context),
  );
  renewLauncher(context).catch((error: Error) => log.error(error));
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
