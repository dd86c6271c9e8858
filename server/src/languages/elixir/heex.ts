import {
  closerOf,
  indexOrEnd,
  matchAt,
  offsetAfter,
  percentTagAt,
  skipInterpolatedString,
  tagAt,
  type Skip,
} from '../kit/template-text';
import { Translation } from '../kit/translation';

/** An attribute that sends an event is written as a call of this name, with the event's. */
export const heexEvent = '__event';

/** And so is a live component's tag, with its module. */
export const heexComponent = '__live_component';

const eventAttribute = /^phx-(click(-away)?|submit|change|blur|focus|(window-)?key(down|up))$/;
const opener = /<!--|<%|<\/(?:script|style)>|<[A-Za-z.:]|(?<!\\)\{/g;
const sigil = /~([HLE])("""|'''|["'|/([{])/g;
const closers: Partial<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** `?"` is a character. */
const skip: Skip = (text, at) =>
  text[at] === '?' && !/\w/.test(text[at - 1]) ? at + 2 : skipInterpolatedString(text, at);

/** Writes the code of the template that stands in `out`'s source at `offset`. Plain EEx has only `<% %>` tags. */
function writeTemplate(out: Translation, text: string, offset: number, isHeex: boolean): void {
  const code = (at: number, quote = ''): number => {
    if (text[at] !== '{' || quote) return at;
    const close = closerOf(text, at, skip);
    // As a list, since it may be a keyword list or a generator.
    out
      .glue('[', offset + at)
      .copy(offset + at + 1, offset + close)
      .glue('\n]\n');
    return close + 1;
  };
  let isRawText = false;
  for (let found = matchAt(opener, text, 0); found;) {
    const { 0: written, index } = found;
    let next = index + 1;
    if (written === '<%') {
      const { start, end, after } = percentTagAt(text, index);
      out.copy(offset + start, offset + end).glue('\n');
      next = after;
    } else if (written.startsWith('</')) isRawText = false;
    else if (!isHeex || isRawText) next = index + 1;
    else if (written === '<!--') next = offsetAfter(text, '-->', index);
    else if (written === '{') next = code(index);
    else {
      const tag = tagAt(text, index, code);
      const start = offset + index + (written === '<.' ? 2 : 1);
      if (tag && /^(\.|[A-Z][\w.]*\.)[a-z_]\w*$/.test(tag.name))
        out.copy(start, offset + tag.at + tag.name.length).glue('(assigns)\n');
      for (const { name, value, start: at } of tag?.attributes ?? [])
        if (eventAttribute.test(name) && /^[\w:-]+$/.test(value)) out.glue(`${heexEvent}("${value}")\n`, offset + at);
      const module = tag?.name === '.live_component' && tag.attributes.find(({ name }) => name === 'module');
      if (module && /^\{[A-Z][\w.]*\}$/.test(module.value))
        out.glue(`${heexComponent}(${module.value.slice(1, -1)})\n`, start);
      isRawText = tag !== undefined && /^(script|style)$/.test(tag.name) && !tag.isEmpty;
      next = tag?.end ?? next;
      if (tag?.attributes.some(({ name }) => name === 'phx-no-curly-interpolation'))
        next = indexOrEnd(text, `</${tag.name}`, next);
    }
    found = matchAt(opener, text, next);
  }
}

export const translateEex =
  (isHeex: boolean) =>
  (text: string): Translation => {
    const out = new Translation(text);
    writeTemplate(out, text, 0, isHeex);
    return out;
  };

/** What may hold the text of a sigil without being one: documentation, strings and comments. */
const sigilOrText = new RegExp(`${sigil.source}|(?:~[a-zA-Z])?("""|''')|\\?["#]|"|#`, 'g');

/** A module in which each template's sigil is replaced by its code. */
export function translateSigils(text: string): Translation | undefined {
  if (!matchAt(sigil, text, 0)) return undefined;
  const out = new Translation(text);
  let copied = 0;
  for (let found = matchAt(sigilOrText, text, 0); found;) {
    const { 0: written, 1: letter, 2: delimiter, 3: heredoc, index } = found;
    let next = index + written.length;
    if (letter) {
      const closer = closers[delimiter] ?? delimiter;
      const close = indexOrEnd(text, closer, next);
      out.copy(copied, index).glue('(\n');
      writeTemplate(out, text.slice(next, close), next, letter === 'H');
      out.glue('nil)', (copied = next = Math.min(text.length, close + closer.length)));
    } else if (heredoc) next = offsetAfter(text, heredoc, next);
    else if (written === '#') next = indexOrEnd(text, '\n', next);
    // A quote in a regular expression must not hide the lines after it.
    else if (written === '"')
      next = index + skipInterpolatedString(text.slice(index, index + 400).split('\n', 1)[0], 0);
    found = matchAt(sigilOrText, text, next);
  }
  return out.copy(copied, text.length);
}
