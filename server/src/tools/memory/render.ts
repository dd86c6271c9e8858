import type { ToolAnswer } from '../../protocol/tool-definition';
import type { MemoryProblem, Note } from '../../protocol/tools/memory';
import { AnswerWriter, plural } from '../shared/answer-writer';

const briefLength = 280;
const maxAnchorsShown = 3;

/** Anyone may have written a team file: its text must not pass for lines of the answer, or drive a terminal. */
export const oneLine = (text: string): string =>
  text
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .replace(/[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .trim();

/** Every line, by two spaces more than it had. */
export const indented = (text: string): string =>
  text
    .split('\n')
    .map((line) => `  ${/^[ \t]*/.exec(line)?.[0]}${oneLine(line)}`.trimEnd())
    .join('\n');

export const shortened = (text: string, length: number): string =>
  text.length <= length ? text : `${[...text.slice(0, length)].slice(0, -1).join('')}…`;

function anchorsOf({ anchors }: Note): string {
  const shown = anchors.slice(0, maxAnchorsShown).map(({ target }) => target);
  if (anchors.length > shown.length) shown.push(`${anchors.length - shown.length} more`);
  return shown.length > 0 ? ` on ${shown.join(', ')}` : '';
}

const warningOf = ({ stale, staleReasons }: Note): string => (stale ? ` STALE: ${staleReasons.join('; ')}.` : '');

/** One brief line that is marked as a note and says where it comes from. */
export function noteLine(note: Note): string {
  const origin = `Note (${note.scope}${note.kind === 'note' ? '' : ` ${note.kind}`}, id ${note.id})${anchorsOf(note)}`;
  return oneLine(`${origin}: ${shortened(oneLine(note.text), briefLength)}${warningOf(note)}`);
}

export function noteBlock(note: Note): string {
  const facts = [`${note.scope} ${note.kind}`, note.updated.slice(0, 10), note.retired ? 'retired' : ''].filter(
    Boolean,
  );
  const warning = note.stale ? [`  ${oneLine(warningOf(note))}`] : [];
  return [oneLine(`- ${note.id} (${facts.join(', ')})${anchorsOf(note)}`), indented(note.text), ...warning].join('\n');
}

export function notesAnswer(
  title: string,
  found: { memories: Note[]; problems: MemoryProblem[] },
  { limit, budget }: { limit: number; budget?: number },
): ToolAnswer {
  const { problems } = found;
  const memories = found.memories.slice(0, limit);
  const beyond = found.memories.length - memories.length;
  const writer = new AnswerWriter(budget);
  writer.write(title);
  for (const { file, message } of problems.slice(0, 5)) writer.footer(oneLine(`Skipped ${file}: ${message}.`));
  if (problems.length > 5) writer.footer(`${plural(problems.length - 5, 'more file')} skipped.`);
  if (memories.some(({ stale }) => stale)) {
    writer.footer('Check a stale note against the code, then store_memory with action confirm, edit or forget.');
  }
  const cut = (left: number): string => `… ${left + beyond} more; call query_memories with a higher limit and budget`;
  const fitting = (note: Note): string => (writer.fits(noteBlock(note), 30) ? noteBlock(note) : noteLine(note));
  if (writer.list(memories, fitting, cut) === memories.length && beyond > 0) writer.add(cut(0));
  return { text: writer.toString(), data: { memories, problems } };
}
