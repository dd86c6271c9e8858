import * as vscode from 'vscode';
import { codeSpan, plainMarkdown } from '../../../server/src/protocol/messages-markdown';
import type { ToolAnswer } from '../../../server/src/protocol/tool-definition';
import { mentionsIn } from '../mentions';
import type { Server } from '../server';

/** Writes a tool's answer as text with its places as links. With `quotesCode`, a site's line ends in `: code`. */
export function renderAnswer(
  stream: vscode.ChatResponseStream,
  server: Server,
  answer: ToolAnswer<unknown>,
  quotesCode = false,
): void {
  const mentions = mentionsIn(answer, server.status);
  let start = 0;
  for (const line of answer.text.split('\n')) {
    const inLine = mentions.filter((mention) => mention.start >= start && mention.start < start + line.length);
    // The first line is the summary.
    const codeAt = quotesCode && start > 0 && inLine.length > 0 ? line.indexOf(': ', inLine[0].end - start) : -1;
    const proseEnd = codeAt < 0 ? line.length : codeAt;
    let written = 0;
    for (const { start: from, end, uri, line: number } of inLine.filter((one) => one.end - start <= proseEnd)) {
      const before = line.slice(written, from - start);
      if (line[from - start] !== ':') stream.markdown(plainMarkdown(before));
      stream.anchor(number === undefined ? uri : new vscode.Location(uri, new vscode.Position(number - 1, 0)));
      written = end - start;
    }
    const code = codeAt < 0 ? '' : ` ${codeSpan(line.slice(codeAt + 2))}`;
    stream.markdown(`${plainMarkdown(line.slice(written, proseEnd))}${code}${start === 0 ? '\n\n' : '  \n'}`);
    start += line.length + 1;
  }
}
