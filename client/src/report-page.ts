import { limitsTitle, moreText } from '../../server/src/protocol/report';
import type { Link, Report, ReportRow, ReportSection, Span } from '../../server/src/protocol/report';

/** The only command that a report's links may run. */
export const openCommand = 'clew.openFromReport';

const styles = `
body { max-width: 72rem; padding: 12px 20px 40px; line-height: 1.5; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5em; font-weight: 600; }
summary { margin-top: 14px; padding-bottom: 3px; font-weight: 600; cursor: pointer;
  border-bottom: 1px solid var(--vscode-panel-border); }
ul, ol { margin: 4px 0; padding-left: 22px; }
li { margin: 4px 0; }
a { text-decoration: none; }
a:hover { text-decoration: underline; }
pre { margin: 0; white-space: pre-wrap; font: 0.92em/1.5 var(--vscode-editor-font-family); }
pre, .more { color: var(--vscode-descriptionForeground); }
.error { color: var(--vscode-errorForeground); }
.warning { color: var(--vscode-editorWarning-foreground); }`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The editor decodes arguments twice, and a bracket would end a Markdown link, so those marks are JSON escapes. */
export function commandUri(command: string, argument: object): string {
  const json = JSON.stringify([argument]).replace(/[%()]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
  return `command:${command}?${encodeURIComponent(json)}`;
}

export const linkText = ({ repo, path, line }: Link, withRepo = true): string =>
  `${withRepo ? `${repo}/` : ''}${path}${line ? `:${line}` : ''}`;

/** A report as a page without scripts. `onlyRepo` is left out of its places, if the window has just that one. */
export function reportPage({ title, summary, sections, limits = [] }: Report, onlyRepo?: string): string {
  const link = (to: Link): string =>
    `<a href="${escaped(commandUri(openCommand, to))}">${escaped(linkText(to, to.repo !== onlyRepo))}</a>`;
  const span = (one: Span): string =>
    typeof one === 'string' ? escaped(one) : 'code' in one ? `<code>${escaped(one.code)}</code>` : link(one.link);
  function list({ rows = [], more }: Pick<ReportRow, 'rows' | 'more'>, tag = 'ul'): string {
    const items = rows.map(item).join('') + (more ? `<li class="more">${moreText(more)}</li>` : '');
    return items && `<${tag}>${items}</${tag}>`;
  }
  function item(row: ReportRow): string {
    const level = row.severity && `<b class="${row.severity}">${row.severity === 'error' ? 'Error' : 'Warning'}</b>`;
    const line = [level, row.text.map(span).join(''), row.link && link(row.link)].filter(Boolean).join(' ');
    return `<li>${line}${row.code ? `<pre>${escaped(row.code)}</pre>` : ''}${list(row)}</li>`;
  }
  const section = (one: ReportSection): string =>
    `<details${one.isMinor ? '' : ' open'}><summary>${escaped(one.title)}</summary>${list(one, one.isOrdered ? 'ol' : 'ul')}</details>`;
  const all = [...sections, ...(limits.length > 0 ? [{ title: limitsTitle, rows: limits }] : [])];
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${styles}</style></head>
<body data-place="editor" data-page="report"><h1>${escaped(title)}</h1><p>${summary.map(span).join('')}</p>${all.map(section).join('')}</body></html>`;
}
