import * as vscode from 'vscode';
import type { Link, Report } from '../../server/src/protocol/report';
import { openSpot } from './places';
import { openCommand, reportPage } from './report-page';
import type { Server } from './server';

/** Shows reports in one editor tab, each in place of the last. */
export class Reports {
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {}

  show(report: Report): void {
    const panel = (this.panel ??= this.createPanel());
    const { repositories } = this.server.status;
    panel.title = `Clew: ${report.title}`;
    panel.webview.html = reportPage(report, repositories.length === 1 ? repositories[0].name : undefined);
    panel.reveal();
  }

  /** Code never opens over the report, so that its reader can go down the list. */
  open({ repo, path, line = 1 }: Link): Promise<void> {
    const own = this.panel?.visible ? this.panel.viewColumn : undefined;
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== own);
    return openSpot(
      this.server,
      { repo, path, line },
      { viewColumn: own && (other?.viewColumn ?? vscode.ViewColumn.Beside) },
    );
  }

  private createPanel(): vscode.WebviewPanel {
    const column = vscode.window.visibleTextEditors.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const panel = vscode.window.createWebviewPanel('clew.report', 'Clew', column, {
      // For the editor's own handling of the frame. The page's policy lets none of its own run.
      enableScripts: true,
      enableCommandUris: [openCommand],
      enableFindWidget: true,
      localResourceRoots: [],
    });
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, 'media', 'icon.png');
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
