import { execFile } from 'node:child_process';
import * as vscode from 'vscode';

/** Runs Clew's command line, for what needs no index of this window, and returns its structured result. */
export function runClew<Data>(
  context: vscode.ExtensionContext,
  args: string[],
  { env, token }: { env?: Record<string, string>; token?: vscode.CancellationToken } = {},
): Promise<Data> {
  const options = { cwd: context.extensionPath, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...env } };
  return new Promise<string>((resolve, reject) => {
    const all = [context.asAbsolutePath('dist/clew.js'), ...args, '--json'];
    const child = execFile(process.execPath, all, options, (error, stdout, stderr) => {
      if (token?.isCancellationRequested) reject(new vscode.CancellationError());
      else if (error) reject(new Error(stderr.trim().replace(/^clew: /, '') || error.message));
      else resolve(stdout);
    });
    token?.onCancellationRequested(() => child.kill());
  }).then((stdout) => JSON.parse(stdout) as Data);
}
