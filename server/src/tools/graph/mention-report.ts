import type { Mention, Mentions } from '../../usages/mentions';
import { plural, type AnswerWriter } from '../shared/answer-writer';

/** Mentions are the least certain part of an answer, so they get one row for this many tokens of its budget. */
const tokensPerRow = 250;
const maxNamedPlaces = 3;

export const inCode = ({ found }: Mentions): Mention[] => found.filter(({ kind }) => kind === 'code');

/** For a first line, such as `, 2 mentions`. */
export const mentionCount = (mentions: Mentions): string =>
  inCode(mentions).length > 0 ? `, ${plural(inCode(mentions).length, 'mention')}` : '';

function somePlaces(mentions: Mention[]): string {
  const firsts = mentions.filter(({ file }, i) => file !== mentions[i - 1]?.file);
  const places = firsts.slice(0, maxNamedPlaces).map(({ file, line }) => `${file.key}:${line}`);
  return `${places.join(', ')}${mentions.length > places.length ? ', …' : ''}`;
}

/** The mentions that may be uses, with their lines. */
export function mentionRows(mentions: Mentions, budget: number): string[] {
  const all = inCode(mentions);
  const shown = all.slice(0, Math.round(budget / tokensPerRow));
  const rows = shown.map(
    ({ file, line, excerpt }, i) => `${file === shown[i - 1]?.file ? ' ' : file.key}:${line}: ${excerpt}`,
  );
  const rest = all.slice(shown.length);
  return rest.length > 0 ? [...rows, `… ${rest.length} more (${somePlaces(rest)}); search_text lists them`] : rows;
}

/** Comments and prose run nothing, so they matter only where the answer would be a zero or the name has changed. */
export function mentionNotes({ found, complete }: Mentions, withProse: boolean): string[] {
  const others = withProse ? found.filter(({ kind }) => kind !== 'code') : [];
  const where = others.some(({ kind }) => kind === 'word') ? 'as a plain word' : 'in comments or prose';
  return [
    ...(others.length > 0 ? [`Also written ${where} on ${plural(others.length, 'line')}: ${somePlaces(others)}`] : []),
    ...(complete ? [] : ['Not every file was searched for mentions; use search_text.']),
  ];
}

/** Sets room aside at the end of an answer, for as many rows as fit. */
export function writeMentions(writer: AnswerWriter, mentions: Mentions, isZero: boolean): void {
  for (let budget = writer.budget; inCode(mentions).length > 0 && budget >= 1; budget /= 2) {
    const title = 'Mentions (text that the graph does not understand):';
    if (writer.footer([title, ...mentionRows(mentions, budget)].join('\n'))) break;
  }
  for (const note of mentionNotes(mentions, isZero && inCode(mentions).length === 0)) writer.footer(note);
}

export const mentionRecords = ({ found }: Mentions) =>
  found
    .filter(({ kind }) => kind !== 'word')
    .map(({ file: { repo, path }, line, name, kind }) => ({ repo, path, line, name, kind }));
