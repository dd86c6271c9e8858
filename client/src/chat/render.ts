import * as vscode from 'vscode';
import { groupBy } from '../../../server/src/protocol/group-by';
import { codeSpan, plainMarkdown } from '../../../server/src/protocol/messages-markdown';
import { cutSection, limitsTitle, moreText } from '../../../server/src/protocol/report';
import type { Link, Report, ReportRow, Span } from '../../../server/src/protocol/report';
import { commandUri, linkText, openCommand } from '../report-page';
import type { Server } from '../server';

const mostRows = 30;

const nameOf = ({ path }: Link): string => path.slice(path.lastIndexOf('/') + 1);
const linksIn = (rows: ReportRow[] = []): Link[] => rows.flatMap((row) => [row.link ?? [], linksIn(row.rows)].flat());

/** The file names that stand for more than one file in a report. */
function sharedNamesIn({ sections }: Report): Set<string> {
  const files = new Map(sections.flatMap(({ rows }) => linksIn(rows)).map((to) => [`${to.repo}/${to.path}`, to]));
  return new Set([...groupBy([...files.values()], nameOf)].flatMap(([name, some]) => (some.length > 1 ? name : [])));
}

/** Writes a report into chat. A long section is cut, and a minor one only named. */
export function renderReport(stream: vscode.ChatResponseStream, server: Server, report: Report): void {
  const sharedNames = sharedNamesIn(report);
  function write(text: string): void {
    // Parts join into one paragraph only if they are trusted alike.
    stream.markdown(Object.assign(new vscode.MarkdownString(text), { isTrusted: { enabledCommands: [openCommand] } }));
  }
  function link(to: Link): void {
    const root = server.status.repositories.find(({ name }) => name === to.repo)?.uri;
    // A pack's file is on the disk only once it is opened.
    if (!root) return write(`[${plainMarkdown(linkText(to))}](${commandUri(openCommand, to)})`);
    const uri = vscode.Uri.joinPath(vscode.Uri.parse(root), to.path);
    // An anchor shows only the file's name, which many services share.
    if (sharedNames.has(nameOf(to)))
      write(plainMarkdown(to.path.slice(0, to.path.lastIndexOf('/') + 1) || `${to.repo}/`));
    stream.anchor(to.line ? new vscode.Location(uri, new vscode.Position(to.line - 1, 0)) : uri);
  }
  function spans(all: Span[]): void {
    for (const span of all) {
      if (typeof span === 'string') write(span.split(/\s+/).map(plainMarkdown).join(' '));
      else if ('code' in span) write(codeSpan(span.code));
      else link(span.link);
    }
  }
  function list({ rows = [], more }: Pick<ReportRow, 'rows' | 'more'>, indent: string, marker = '-'): void {
    const inner = indent + ' '.repeat(marker.length + 1);
    for (const row of rows) {
      write(`\n${indent}${marker} ${row.severity ? `**${row.severity === 'error' ? 'Error' : 'Warning'}** ` : ''}`);
      spans(row.link ? [...row.text, ...(row.text.length > 0 ? [' '] : []), { link: row.link }] : row.text);
      if (row.code) write(`  \n${inner}${codeSpan(row.code)}`);
      list(row, inner);
    }
    if (more) write(`\n${indent}- ${moreText(more)}`);
  }

  const { summary, sections, limits = [] } = report;
  spans(summary);
  for (const section of [...sections, ...(limits.length > 0 ? [{ title: limitsTitle, rows: limits }] : [])]) {
    write(`\n\n**${plainMarkdown(section.title)}**`);
    if (section.isMinor) write(': in the full report');
    else list(cutSection(section, mostRows), '', section.isOrdered ? '1.' : '-');
  }
}
