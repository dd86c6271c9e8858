import fs from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { agentSetups, folderVariables } from '../../server/src/protocol/agent-setup';
import { tell, type Commands, type Workbench } from './commands/command';
import { runClew } from './run-clew';
import { setting } from './settings';
import { assertTrusted } from './tools';

/** The editor's own executable runs as Node, so nothing has to be installed. */
const env = { ELECTRON_RUN_AS_NODE: '1' };

const workspaceRoots = (): string[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
const rootOptions = (roots: string[]): string[] => roots.flatMap((root) => ['--root', root]);
/** An agent finds one folder by itself. Several must be named, or it would not share this window's engine. */
const namedRoots = (): string[] => (workspaceRoots().length > 1 ? workspaceRoots() : []);
const scopeNote = (roots: string[]): string =>
  roots.length > 0 ? ` It always serves the ${roots.length} folders of this workspace.` : '';

/** Offers the MCP server to the editor's own agents, in place of the extension's tools, if the setting says so. */
export function provideMcp(context: vscode.ExtensionContext): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  function provideMcpServerDefinitions(): vscode.McpStdioServerDefinition[] {
    const roots = workspaceRoots();
    if (setting('agentTools') !== 'mcp' || roots.length === 0 || !vscode.workspace.isTrusted) return [];
    const args = [context.asAbsolutePath('dist/clew.js'), 'mcp', ...rootOptions(roots)];
    const { version } = context.extension.packageJSON as { version: string };
    return [new vscode.McpStdioServerDefinition('Clew', process.execPath, args, env, version)];
  }
  return [
    vscode.lm.registerMcpServerDefinitionProvider('clew', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions,
    }),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('clew.agentTools') && changed.fire(),
    ),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
  ];
}

const launcherOf = (context: vscode.ExtensionContext): string => path.join(context.globalStorageUri.fsPath, 'clew.cjs');

/** The extension's folder has its version in its name, so other agents start Clew through a file that stays put. */
async function writeLauncher(context: vscode.ExtensionContext): Promise<void> {
  await fs.mkdir(context.globalStorageUri.fsPath, { recursive: true });
  await fs.writeFile(launcherOf(context), `require(${JSON.stringify(context.asAbsolutePath('dist/clew.js'))});\n`);
}

/** After an update, points the launcher at the new version, if one was ever written. */
export async function renewLauncher(context: vscode.ExtensionContext): Promise<void> {
  const text = await fs.readFile(launcherOf(context), 'utf8').catch(() => undefined);
  if (text?.includes(JSON.stringify(context.asAbsolutePath('dist/clew.js'))) === false) await writeLauncher(context);
}

/** Adds Clew to an agent's own files, or takes it out, once the user has seen which files those are. */
async function changeAgent(context: vscode.ExtensionContext, removes: boolean): Promise<void> {
  assertTrusted();
  const agents = agentSetups({ command: '', args: [] }).map(({ id, label }) => ({ id, label }));
  const agent = await vscode.window.showQuickPick(agents, {
    placeHolder: removes ? 'Remove Clew from…' : 'Set up Clew for…',
  });
  if (!agent) return;
  const roots = namedRoots();
  const args = ['setup', agent.id, removes ? '--remove' : '--write', ...rootOptions(roots)];
  const setUp = (...flags: string[]) =>
    runClew<{ changes: { file: string; action: string }[] }>(context, [...args, ...flags], {
      env: { CLEW_LAUNCHER: launcherOf(context) },
    });
  const { changes } = await setUp('--dry-run');
  if (changes.length === 0) return tell(`${agent.label} ${removes ? 'is not' : 'is already'} set up for Clew.`);
  const question = removes
    ? `Remove Clew from ${agent.label}?`
    : `Add Clew's server, instructions and hooks to ${agent.label}?`;
  const detail = `Clew will:\n${changes.map(({ file, action }) => `${action} ${file}`).join('\n')}\n${removes ? '' : scopeNote(roots)}`;
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, removes ? 'Remove' : 'Set Up')))
    return;
  if (!removes) await writeLauncher(context);
  await setUp();
  const hooks = agent.id === 'codex' ? ' It runs the hooks once you have trusted them under /hooks.' : '';
  tell(removes ? `Removed Clew from ${agent.label}.` : `Restart ${agent.label} to use Clew.${hooks}`);
}

export function agentCommands({ context }: Workbench): Commands {
  return {
    setUpAgent: () => changeAgent(context, false),
    removeFromAgent: () => changeAgent(context, true),
    async copyMcpConfiguration(agent?: unknown) {
      const roots = namedRoots();
      const setups = agentSetups({
        command: process.execPath,
        args: [launcherOf(context), 'mcp', ...rootOptions(roots)],
        env: { ...env, ...folderVariables() },
      });
      const picked =
        setups.find(({ id }) => id === agent) ??
        (await vscode.window.showQuickPick(
          setups.map((setup) => ({ ...setup, description: setup.where })),
          { placeHolder: 'Connect Clew to…' },
        ));
      if (!picked) return;
      await writeLauncher(context);
      await vscode.env.clipboard.writeText(picked.text);
      tell(`Copied the configuration for ${picked.label}. ${picked.where}${scopeNote(roots)}`);
    },
  };
}
