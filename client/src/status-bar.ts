import * as vscode from 'vscode';
import type { ServerStatus } from '../../server/src/protocol/messages';
import type { Server } from './server';

function textOf({ phase, done, total, warnings }: ServerStatus): string {
  if (phase === 'failed') return '$(error) Clew';
  if (phase === 'ready') return warnings.length > 0 ? '$(warning) Clew' : '$(type-hierarchy) Clew';
  return `$(sync~spin) Clew${total > 0 ? ` ${Math.floor((100 * done) / total)}%` : ''}`;
}

function tooltipOf({ phase, message, repositories, skipped, warnings }: ServerStatus): string {
  if (phase !== 'ready') return `Clew: ${message}`;
  const names = repositories.map(({ name }) => name).join(', ');
  return [`Clew: ${message}${skipped > 0 ? `, ${skipped} skipped` : ''}`, names, ...warnings].join('\n');
}

/** The status bar item, and a progress bar over Clew's views while the index is built. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('clew.status', vscode.StatusBarAlignment.Left, 0);
  item.name = 'Clew';
  item.command = 'clew.showMenu';
  let finishProgress: (() => void) | undefined;

  function update(status: ServerStatus): void {
    item.text = textOf(status);
    item.tooltip = tooltipOf(status);
    item.accessibilityInformation = { label: `Clew: ${status.message}` };
    const isFailed = status.phase === 'failed';
    item.backgroundColor = isFailed ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    if (status.phase === 'empty') item.hide();
    else item.show();
    void vscode.commands.executeCommand('setContext', 'clew.phase', status.phase);

    if (status.phase !== 'indexing') {
      finishProgress?.();
      finishProgress = undefined;
    } else if (!finishProgress) {
      const finished = new Promise<void>((resolve) => (finishProgress = resolve));
      void vscode.window.withProgress({ location: { viewId: 'clew.explorer' } }, () => finished);
    }
  }

  update(server.status);
  return vscode.Disposable.from(item, server.onStatus(update));
}
