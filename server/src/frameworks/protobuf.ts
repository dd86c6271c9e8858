import { addDecl } from '../facts/create';
import { Flag, type Decl, type FileFacts } from '../facts/facts';
import type { Framework } from './kit/framework';

const commentsAndStrings = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
/** A block's start, a field, or a block's end. */
const parts = /(?:\b(message|oneof)\s+(\w+)\s*)?\{|\b(\w+)\s*=\s*\d+|\}|\n/dg;

/** How far before its name a declaration is looked at, so that a very long line stays cheap. */
const maxLead = 200;

/** Makes messages and their fields symbols. They are prototypes, so a name alone still means the code's own type. */
function declare(facts: FileFacts, written: string): void {
  if (facts.dialect !== 'proto') return;
  const text = written.replace(commentsAndStrings, (found) => found.replace(/[^\n]/g, ' '));
  // The message whose fields each open block holds; an enumeration, a service or an option holds none.
  const open: (Decl | undefined)[] = [];
  let [line, lineStart] = [1, 0];
  for (const match of text.matchAll(parts)) {
    const [whole, keyword, name, field] = match as (string | undefined)[];
    const holder = open.at(-1);
    const from = Math.max(lineStart, match.index - maxLead);
    const add = (kind: 'struct' | 'field', own: string, at: number): Decl => {
      const decl = addDecl(facts, kind, own, Flag.Exported | Flag.Prototype, holder ?? facts.decls[0]);
      const start = from + text.slice(from, at + 1).search(/[^\s;{}][^;{}]*$/);
      const end = match.index + match[0].length;
      return Object.assign(decl, {
        at,
        line,
        start,
        docStart: start,
        bodyStart: end,
        end,
        startLine: line,
        endLine: line,
      });
    };
    if (name && keyword === 'message') open.push(add('struct', name, match.indices?.[2]?.[0] ?? match.index));
    else if (field && holder && !/\[[^\]]*$/.test(text.slice(from, match.index))) add('field', field, match.index);
    else if (whole?.endsWith('{')) open.push(keyword ? holder : undefined);
    else if (whole === '}' && open.pop() && holder) Object.assign(holder, { end: match.index + 1, endLine: line });
    for (const { index } of match[0].matchAll(/\n/g)) [line, lineStart] = [line + 1, match.index + index + 1];
  }
}

export const protobuf: Framework = { name: 'protobuf', languages: ['schemas'], providers: [{ declare }] };
