import { closerOf, indexOrEnd, matchAt, percentTagAt, skipInterpolatedString } from '../kit/template-text';
import { Translation } from '../kit/translation';

export function translateErb(text: string): Translation {
  const out = new Translation(text);
  for (let at = text.indexOf('<%'); at >= 0;) {
    const { start, end, after } = percentTagAt(text, at);
    out.copy(start, end).glue('\n');
    at = text.indexOf('<%', after);
  }
  return out;
}

const element = /(?:[%.]|#(?!\{))[\w:.#-]+/y;
const script = /[<>/]*(?:[!&]?[=~](?!=)|-)/y;
const interpolation = /(?<!\\)#\{/g;
const htmlAttribute = /=\s*(?:([@a-z_][\w.?]*)|(?="))/g;
const opensBlock = /^\s*(if|unless|case|while|until|for|begin)\b|\bdo(\s*\|[^|]*\|)?\s*(#.*)?$|=\s*(if|case)\b/;
const continuesBlock = /^\s*(else|elsif|when|in|rescue|ensure)\b/;

/** Haml leaves out each `end`: indentation closes a block. */
export function translateHaml(text: string): Translation {
  const out = new Translation(text);
  /** The indentation of each open block. */
  const open: number[] = [];
  /** The comment or filter whose lines are being read. */
  let nested: { indent: number; name: string } | undefined;

  const interpolations = (start: number, end: number): void => {
    const line = text.slice(start, end);
    for (let found = matchAt(interpolation, line, 0); found;) {
      const close = closerOf(line, found.index + 1, skipInterpolatedString);
      out.copy(start + found.index + 2, start + close).glue('\n');
      found = matchAt(interpolation, line, close);
    }
  };
  const attributes = (at: number): number => {
    const close = closerOf(text, at, skipInterpolatedString);
    if (text[at] !== '(')
      out
        .glue('attributes(', at)
        .copy(at + 1, close)
        .glue(')\n');
    else {
      interpolations(at, close);
      for (const { 0: all, 1: value, index } of text
        .slice(at, close)
        .replace(/"[^"]*"|'[^']*'/g, (quoted) => '"'.repeat(quoted.length))
        .matchAll(htmlAttribute))
        if (value) out.copy(at + index + all.length - value.length, at + index + all.length).glue('\n');
    }
    return close + 1;
  };
  /** A line of code goes on after a comma, and so do lines that end in ` |`. */
  const code = (start: number, indent: number): number => {
    let [from, written] = [start, ''];
    let end: number;
    for (;;) {
      end = indexOrEnd(text, '\n', from);
      const line = text.slice(from, end).trimEnd();
      const isPiped = line.endsWith(' |') && !/\bdo\s*\|[^|]*\|$/.test(line.slice(-200));
      out.copy(from, from + line.length - (isPiped ? 1 : 0)).glue(' ');
      written = from === start ? line : `${written.slice(0, 20)} ${line}`;
      const next = isPiped ? text.slice(end + 1, indexOrEnd(text, '\n', end + 1)).trimEnd() : '';
      if (end >= text.length || !(line.endsWith(',') || next.endsWith(' |'))) break;
      from = end + 1;
    }
    out.glue('\n');
    const ends = written.length > 400 ? `${written.slice(0, 200)} ${written.slice(-200)}` : written;
    if (opensBlock.test(ends) && !/\bend$/.test(ends)) open.push(indent);
    return end;
  };

  for (let start = 0, end; start < text.length; start = end + 1) {
    end = indexOrEnd(text, '\n', start);
    const line = text.slice(start, end).trimStart();
    const indent = end - start - line.length;
    if (line === '') continue;
    let at = start + indent;
    if (nested && indent > nested.indent) {
      if (nested.name === ':ruby') out.copy(at, end).glue('\n');
      else if (nested.name !== '-#') interpolations(at, end);
      continue;
    }
    const continues = line.startsWith('-') && continuesBlock.test(line.slice(1));
    while (open.length > 0 && open[open.length - 1] >= indent + (continues ? 1 : 0)) {
      open.pop();
      out.glue('end\n');
    }
    const name = /^(-#|:\w+)/.exec(line)?.[0];
    nested = name === undefined ? undefined : { indent, name };
    if (nested) continue;
    const tag = matchAt(element, text, at);
    if (tag) for (at += tag[0].length; /^[{([]$/.test(text.charAt(at));) at = attributes(at);
    const marker = matchAt(script, text, at);
    if (marker && !(tag && marker[0].endsWith('-'))) end = code(at + marker[0].length, indent);
    else interpolations(at, (end = indexOrEnd(text, '\n', at)));
  }
  return out.glue('end\n'.repeat(open.length));
}
