import { MarkupKind } from 'vscode-languageserver';
import { plainMarkdown } from '../../protocol/messages-markdown';
import type { Note } from '../../protocol/tools/memory';
import { listMemories } from '../../tools/memory/service';
import { contractsAt } from './contract-features';
import type { Session } from './session';
import { cursorAt, namedAt } from './symbols';

const mostNotesShown = 5;

function render({ scope, kind, text, stale, staleReasons }: Note): string {
  const warning = stale ? `\n\n**Stale:** ${plainMarkdown(staleReasons.join('; '))}` : '';
  return `**Clew memory** (${plainMarkdown(`${scope} ${kind}`)})\n\n${plainMarkdown(text)}${warning}`;
}

/** Shows the memories anchored to the symbol or contract under the pointer. */
export function serveHover(session: Session): void {
  const { connection, engine } = session;
  connection.onHover(({ textDocument, position }) =>
    session.readPromptly('hover.memories', async () => {
      const cursor = cursorAt(session, textDocument.uri, position);
      const { memories } = await listMemories(engine);
      if (!cursor || memories.length === 0) return null;
      const symbol = namedAt(engine, cursor);
      const targets = contractsAt(session, cursor).map(({ id }) => id);
      if (symbol !== undefined) targets.push(engine.graph.idOf(symbol));
      const notes = memories.filter(({ anchors }) => anchors.some(({ target }) => targets.includes(target)));
      if (notes.length === 0) return null;
      const value = notes.slice(0, mostNotesShown).map(render).join('\n\n---\n\n');
      return { contents: { kind: MarkupKind.Markdown, value } };
    }),
  );
}
