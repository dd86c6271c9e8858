import * as vscode from 'vscode';
import type { Spot } from '../../../server/src/protocol/messages-explorer';
import type { Server } from '../server';

export interface Row extends vscode.TreeItem {
  /** Unique among its siblings. It keeps the row expanded across refreshes. */
  key: string;
  children?: Row[];
  startsOpen?: boolean;
  /** It counts towards the tree's badge. */
  isAlert?: boolean;
}

export const opening = (spot: Spot): vscode.Command => ({
  title: 'Open',
  command: 'clew.openPlace',
  arguments: [spot],
});

export const severityIcon = (severity: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(
    severity,
    new vscode.ThemeColor(`problems${severity[0].toUpperCase()}${severity.slice(1)}Icon.foreground`),
  );

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

function finish(rows: Row[], parentId: string): Row[] {
  const seen = new Map<string, number>();
  for (const row of rows) {
    seen.set(row.key, (seen.get(row.key) ?? 0) + 1);
    row.id = `${parentId}/${row.key}#${seen.get(row.key)}`;
    if (!row.children?.length) continue;
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    row.collapsibleState = row.startsOpen ? Expanded : Collapsed;
    finish(row.children, row.id);
  }
  return rows;
}

const countAlerts = (rows: Row[] = []): number =>
  rows.reduce((sum, row) => sum + Number(row.isAlert ?? false) + countAlerts(row.children), 0);

interface TreeOptions {
  /** For data that changes without an event. */
  pollMs?: number;
  /** What the badge counts. */
  alerts?: [one: string, many: string];
}

/** A sidebar tree that follows the index while it is in sight, or always if it has a badge. */
export function createTree(
  id: string,
  server: Server,
  load: () => Promise<Row[]>,
  { pollMs, alerts }: TreeOptions = {},
): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let rows: Promise<Row[]> | undefined;
  let turn = 0;

  async function loadRows(): Promise<Row[]> {
    if (server.status.phase === 'empty' || server.status.phase === 'failed') return [];
    const message = (label: string): Row[] => [{ key: 'error', label, iconPath: severityIcon('error') }];
    return finish(await load().catch((error: Error) => message(error.message)), '');
  }

  /** The badge is on Clew's icon in the activity bar, so the tree's heading repeats it. */
  function showBadge(value: number): void {
    const tooltip = alerts && value > 0 ? `${value} ${alerts[Number(value > 1)]}` : undefined;
    view.badge = tooltip ? { value, tooltip } : undefined;
    view.description = tooltip;
  }

  /** Redraws only what has changed, since a redraw closes hovers and flashes the progress bar. */
  async function refresh(): Promise<void> {
    if (!view.visible && !alerts) return;
    const own = ++turn;
    const [before, after] = await Promise.all([rows, loadRows()]);
    if (own !== turn) return;
    showBadge(countAlerts(after));
    if (JSON.stringify(before) === JSON.stringify(after)) return;
    rows = Promise.resolve(after);
    changed.fire();
  }

  const view = vscode.window.createTreeView<Row>(id, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? row.children : (rows ??= loadRows())),
    },
  });
  const poll = () => view.visible && vscode.window.state.focused && server.status.phase === 'ready' && refresh();
  const timer = pollMs === undefined ? undefined : setInterval(poll, pollMs);
  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(refresh),
    server.onChange(refresh),
    server.onStatus(({ phase }) => (phase === 'failed' || phase === 'empty') && refresh()),
    { dispose: () => clearInterval(timer) },
  );
}
