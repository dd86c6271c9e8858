import * as vscode from 'vscode';
import { plainMarkdown } from '../../../server/src/protocol/messages-markdown';
import type { ReportQuestion } from '../../../server/src/protocol/report';
import { anchorAtCursor } from '../commands/memories';
import { symbolAtCursor } from '../places';
import type { Server } from '../server';
import { assertTrusted } from '../tools';
import { renderReport } from './render';
import { runToolLoop } from './tool-loop';

const mostHops = 40;
const usage =
  'Ask a question about your code, or use `/callers`, `/chain`, `/impact`, `/contracts`, `/rules` or `/remember`, which need no model.';

/** What a slash command asks. */
async function questionOf(
  server: Server,
  command: string,
  text: string,
  token: vscode.CancellationToken,
): Promise<ReportQuestion> {
  const unquoted = (name: string): string => name.replace(/^`(.*)`$|^#sym:(.*)$/, '$1$2');
  async function symbolOf(name: string): Promise<string> {
    const symbol = unquoted(name) || (await symbolAtCursor(server, token))?.id;
    if (!symbol) throw new Error(`Name a symbol, as in /${command} Cart.total, or put the cursor on one.`);
    return symbol;
  }
  switch (command) {
    case 'callers':
      return { kind: 'callers', symbol: await symbolOf(text) };
    case 'chain': {
      const [, names = text, hops] = /^(.*?)\s*\bdepth (\d+)$/.exec(text) ?? [];
      const [from, to] = names.split(/\s+(?:to|->|→)\s+/);
      const depth = hops ? Number(hops) : undefined;
      if (depth === 0 || (depth ?? 0) > mostHops) throw new Error(`The depth is from 1 to ${mostHops}.`);
      return { kind: 'chain', symbol: await symbolOf(from), to: to ? unquoted(to) : undefined, depth };
    }
    case 'impact': {
      const base = /^since\s+(\S+)$/.exec(text)?.[1];
      return { kind: 'impact', base, symbols: text && !base ? text.split(/[\s,]+/).map(unquoted) : undefined };
    }
    case 'contracts':
      if (text === 'list') return { kind: 'contractList' };
      return /^(check|)$/.test(text) ? { kind: 'contractCheck' } : { kind: 'contract', id: text };
    case 'rules':
      if (/^(check|)$/.test(text)) return { kind: 'ruleCheck' };
      return { kind: 'rules', task: text === 'list' ? undefined : text };
    default: {
      assertTrusted();
      if (!text) throw new Error('Say what to remember, as in /remember Prices are in cents.');
      const anchor = await anchorAtCursor(server, token);
      return { kind: 'remember', text, anchors: anchor ? [anchor] : [] };
    }
  }
}

async function answerCommand(
  server: Server,
  { command = '', prompt }: vscode.ChatRequest,
  stream: vscode.ChatResponseStream,
  token: vscode.CancellationToken,
): Promise<vscode.ChatResult> {
  if (server.status.phase !== 'ready') stream.progress(plainMarkdown(server.status.message));
  const question = await questionOf(server, command, prompt.trim(), token);
  const isQuery = question.kind !== 'remember';
  const { report, agentText } = await server.ask('clew/report', question, { token, repeatable: isQuery });
  renderReport(stream, server, report);
  if (isQuery && report.sections.length > 0)
    stream.button({ title: 'Open Full Report', command: 'clew.showReport', arguments: [report] });
  if (report.symbol)
    stream.button({ title: 'Show in Graph', command: 'clew.showCallChain', arguments: [report.symbol] });
  if (command === 'contracts') stream.button({ title: 'Show Contract Map', command: 'clew.showContractMap' });
  return { metadata: { answer: agentText } };
}

export function registerParticipant(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const participant = vscode.chat.createChatParticipant('clew.chat', async (request, history, stream, token) => {
    try {
      if (request.command) return await answerCommand(server, request, stream, token);
      if (request.prompt.trim()) await runToolLoop(request, history, stream, token);
      else stream.markdown(usage);
      return {};
    } catch (error) {
      if (token.isCancellationRequested) return {};
      return { errorDetails: { message: plainMarkdown((error as Error).message) } };
    }
  });
  participant.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
  return participant;
}
