import * as vscode from 'vscode';
import { contractLabel } from '../../../server/src/protocol/messages-explorer';
import { codeSpan, plainMarkdown } from '../../../server/src/protocol/messages-markdown';
import type { Place, ToolAnswer } from '../../../server/src/protocol/tool-definition';
import { mentionsIn, type Mention } from '../mentions';
import type { Server } from '../server';

type Stream = vscode.ChatResponseStream;

function link(stream: Stream, { uri, line }: Pick<Mention, 'uri' | 'line'>): void {
  stream.anchor(line === undefined ? uri : new vscode.Location(uri, new vscode.Position(line - 1, 0)));
}

/** Writes a tool's answer as paragraphs and lists, its places as links. With `quotesCode`, a site ends in `: code`. */
export function renderAnswer(stream: Stream, server: Server, answer: ToolAnswer<unknown>, quotesCode = false): void {
  const mentions = mentionsIn(answer, server.status);
  let end = -1;
  for (const line of answer.text.split('\n')) {
    const start = end + 1;
    end = start + line.length;
    const [lead, indent, marker = ''] = /^( *)(#+ |- |\d+(?:\| |\t))?/.exec(line) as string[];
    if (marker.startsWith('#')) stream.markdown(`\n\n**${plainMarkdown(line.slice(lead.length))}**`);
    else if (/^\d/.test(marker)) stream.markdown(`  \n${codeSpan(line.slice(lead.length))}`);
    else {
      const inLine = mentions.filter((mention) => mention.start >= start && mention.start < end);
      const isItem = start > 0 && (marker !== '' || inLine.length > 0);
      stream.markdown(indent.length > 1 ? '  \n' : isItem ? '\n- ' : '\n\n');
      const codeAt = quotesCode && isItem ? line.indexOf(': ', (inLine.at(0)?.end ?? end) - start) : -1;
      const proseEnd = codeAt < 0 ? line.length : codeAt;
      let written = lead.length;
      for (const mention of inLine.filter((one) => one.end - start <= proseEnd)) {
        stream.markdown(plainMarkdown(line.slice(written, mention.start - start)));
        link(stream, mention);
        written = mention.end - start;
      }
      stream.markdown(plainMarkdown(line.slice(written, proseEnd)));
      if (codeAt >= 0) stream.markdown(`  \n${codeSpan(line.slice(codeAt + 2))}`);
    }
  }
}

type Site = Place & { via?: string; contract?: string };
type Branch = { id: string; depth: number; parent?: string; sites: Site[] };

/** The structured result of `get_call_chain`. */
export interface Chain {
  up?: Branch[];
  down?: Branch[];
  hops?: (Omit<Site, keyof Place> & { from: { id: string }; to: { id: string }; site: Place })[];
}

const mostRows = 40;
const nameOf = (id: string): string =>
  codeSpan(id.slice(id.includes('#') ? id.indexOf('#') + 1 : id.lastIndexOf('/') + 1));

/** A path as steps, and callers and callees as nested lists, each linked to its call. False if there is none to show. */
export function renderChain(stream: Stream, server: Server, { up = [], down = [], hops = [] }: Chain): boolean {
  function row(lead: string, id: string, { repo, path, line, via, contract }: Site): void {
    const root = server.status.repositories.find(({ name }) => name === repo)?.uri;
    stream.markdown(
      `\n${lead} ${nameOf(id)} ${contract ? `over ${codeSpan(contractLabel(contract))} ` : via ? `by ${via} ` : ''}`,
    );
    if (root) link(stream, { uri: vscode.Uri.joinPath(vscode.Uri.parse(root), path), line });
  }
  function tree(title: string, all: Branch[]): void {
    if (all.length === 0) return;
    stream.markdown(`\n\n**${title}**\n`);
    // They come breadth first, so the cut takes the deepest. Each is written once, also where a symbol recurs.
    const left = new Set(all.slice(0, mostRows));
    function below(parent: string | undefined, depth: number): void {
      for (const branch of left) {
        if (branch.depth !== depth || (depth > 1 && branch.parent !== parent)) continue;
        left.delete(branch);
        row(`${'  '.repeat(depth - 1)}-`, branch.id, branch.sites[0]);
        below(branch.id, depth + 1);
      }
    }
    below(undefined, 1);
    if (all.length > mostRows) stream.markdown(`\n- and ${all.length - mostRows} more`);
  }
  if (hops.length > 0) stream.markdown(`From ${nameOf(hops[0].from.id)}:\n`);
  for (const hop of hops) row('1.', hop.to.id, { ...hop, ...hop.site });
  tree('Proved callers', up);
  tree('Proved callees', down);
  return hops.length + up.length + down.length > 0;
}
