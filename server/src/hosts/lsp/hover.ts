import { MarkupKind } from 'vscode-languageserver';
import { plainMarkdown } from '../../protocol/messages-markdown';
import type { Note } from '../../protocol/tools/memory';
import { whyStale } from '../../protocol/wording';
import { listMemories } from '../../tools/memory/service';
import { plural } from '../../tools/shared/answer-writer';
import { contractsAt } from './contract-features';
import type { Session } from './session';
import { cursorAt, namedAt } from './symbols';

const mostNotesShown = 5;

function render(note: Note): string {
  const { scope, kind, text, stale } = note;
  const warning = stale ? `\n\n**Stale:** ${plainMarkdown(whyStale(note).join('; '))}` : '';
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
      const left = notes.length - mostNotesShown;
      const more = left > 0 ? [`${plural(left, 'more memory is', 'more memories are')} in Clew's Memories view.`] : [];
      const value = [...notes.slice(0, mostNotesShown).map(render), ...more].join('\n\n---\n\n');
      return { contents: { kind: MarkupKind.Markdown, value } };
    }),
  );
}
