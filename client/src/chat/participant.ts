import * as vscode from 'vscode';
import type { SymbolSummary } from '../../../server/src/protocol/messages-explorer';
import { plainMarkdown } from '../../../server/src/protocol/messages-markdown';
import type { Place } from '../../../server/src/protocol/tool-definition';
import { anchorAtCursor } from '../commands/memories';
import { symbolAtCursor } from '../places';
import type { Server } from '../server';
import { assertTrusted } from '../tools';
import { renderAnswer, renderChain, type Chain } from './render';
import { runToolLoop } from './tool-loop';

const usage =
  'Ask a question about your code, or use `/callers`, `/chain`, `/impact`, `/contracts`, `/rules` or `/remember`, which need no model.';

/** The tool and the input that a slash command stands for. */
async function callOf(
  server: Server,
  command: string,
  text: string,
  token: vscode.CancellationToken,
): Promise<[tool: string, input: object]> {
  const unquoted = (name: string): string => name.replace(/^`(.*)`$|^#sym:(.*)$/, '$1$2');
  async function symbolOf(name: string): Promise<string> {
    const symbol = unquoted(name) || (await symbolAtCursor(server, token))?.id;
    if (!symbol) throw new Error(`Name a symbol, as in /${command} Cart.total, or put the cursor on one.`);
    return symbol;
  }
  switch (command) {
    case 'callers':
      return ['get_callers', { symbol: await symbolOf(text) }];
    case 'chain': {
      const [from, to] = text.split(/\s+(?:to|->|→)\s+/);
      return [
        'get_call_chain',
        { symbol: await symbolOf(from), ...(to ? { to: unquoted(to) } : { direction: 'both' }) },
      ];
    }
    case 'impact': {
      const base = /^since\s+(\S+)$/.exec(text)?.[1];
      return ['change_impact', base ? { base } : text ? { symbols: text.split(/[\s,]+/).map(unquoted) } : {}];
    }
    case 'contracts':
      return ['contracts', /^(list|check|)$/.test(text) ? { action: text || 'check' } : { action: 'show', id: text }];
    case 'rules':
      return ['rules', /^(list|check|)$/.test(text) ? { action: text || 'check' } : { action: 'match', task: text }];
    default: {
      assertTrusted();
      if (!text) throw new Error('Say what to remember, as in /remember Prices are in cents.');
      const anchor = await anchorAtCursor(server, token);
      return ['store_memory', { text, anchors: anchor ? [anchor] : [] }];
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
  const [tool, input] = await callOf(server, command, prompt.trim(), token);
  const answer = await server.runTool<Chain & { symbol?: Place & Omit<SymbolSummary, 'spot'> }>(tool, input, token);
  const isDrawn = command === 'chain' && renderChain(stream, server, answer.data);
  if (!isDrawn) renderAnswer(stream, server, answer, command === 'callers');
  const { symbol } = answer.data;
  if (symbol)
    stream.button({ title: 'Show in Graph', command: 'clew.showCallChain', arguments: [{ ...symbol, spot: symbol }] });
  if (command === 'contracts') stream.button({ title: 'Show Contract Map', command: 'clew.showContractMap' });
  return { metadata: { answer: answer.text } };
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
