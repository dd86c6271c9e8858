import * as vscode from 'vscode';
import type { Link } from '../../../server/src/protocol/report';
import { withoutBackticks } from '../../../server/src/protocol/wording';
import type { Explorer } from '../explorer/explorer';
import { commandUri, openCommand } from '../report-page';
import type { Reports } from '../reports';
import type { Server } from '../server';

/** What commands work with. */
export interface Workbench {
  context: vscode.ExtensionContext;
  server: Server;
  explorer: Explorer;
  reports: Reports;
}

/** By id, without `clew.`. */
export type Commands = Record<string, (...args: never[]) => unknown>;

/** A failure is shown in Clew's own words, without the editor's preamble about the command's id. */
export function registerCommands(commands: Commands): vscode.Disposable[] {
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`clew.${name}`, async (...args: unknown[]) => {
      try {
        return await run(...(args as never[]));
      } catch (error) {
        if (!(error instanceof vscode.CancellationError)) void vscode.window.showErrorMessage(reasonOf(error));
        return undefined;
      }
    }),
  );
}

/** A notification or prompt turns `[text](link)` into a link, which a name or a memory must not become. */
export const withoutLinks = (text: string): string => text.replaceAll('](', ']\u200b(');

export const plainMessage = (text: string): string => withoutLinks(withoutBackticks(text));

/** An error's message, and a link if the server names the line at fault. */
function reasonOf(error: unknown): string {
  const { message, data } = error as Error & { data?: { link?: Link } };
  return `${plainMessage(message)}${data?.link ? ` [Show the line](${commandUri(openCommand, data.link)})` : ''}`;
}

export function tell(
  message: string,
  how: 'showInformationMessage' | 'showErrorMessage' = 'showInformationMessage',
): void {
  void vscode.window[how](plainMessage(message));
}

/** A picker turns `$(name)` into an icon. */
export const plainLabel = (text: string): string => text.replaceAll('$(', '\\$(');

/** Shows that Clew is at work, and once that takes long, offers to cancel. */
export async function whileWorking<Result>(
  title: string,
  work: (token: vscode.CancellationToken) => Promise<Result>,
): Promise<Result> {
  const source = new vscode.CancellationTokenSource();
  const working = work(source.token);
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    void vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => source.cancel());
      return working.catch(() => undefined);
    });
  }, 700);
  return working.finally(() => clearTimeout(timer));
}

/** Asks again with the reason when a text is refused, so that what was typed is not lost. */
export async function askUntilAccepted<Result>(
  options: vscode.InputBoxOptions,
  use: (text: string) => Promise<Result>,
): Promise<Result | undefined> {
  const text = await vscode.window.showInputBox({ ...options, ignoreFocusOut: true });
  if (!text?.trim()) return undefined;
  try {
    return await use(text.trim());
  } catch (error) {
    if (error instanceof vscode.CancellationError) throw error;
    const prompt = reasonOf(error);
    return askUntilAccepted({ ...options, value: text, valueSelection: undefined, prompt }, use);
  }
}
