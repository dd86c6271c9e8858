import { childrenNamed, none, type Expr } from '../../facts/facts';
import { Fragments } from '../kit/fragments';
import type { Reader } from '../kit/reader';

/** Component tags, directives' values, and what stands in braces. */
const code = /<([A-Z][\w.]*)|\s(?:[:@#]|v-)[\w:.[\]-]*="([^"]{1,2000})"|\{+([^{}]{1,2000})/dg;
const chains = /'[^']*'|"[^"]*"|(?<![\w$#/:@])([A-Za-z_$][\w$]*)(?![\w$])(\s*\()?/g;

/** The names that a Vue or Svelte template uses. Those that its script does not declare stay unproved. */
export function readTemplate(reader: Reader): void {
  const { original, source } = reader;
  const fragments = new Fragments(original);
  const markup = original.replace(/<style\b[^]*?(<\/style>|$)|<!--[^]*?(-->|$)/g, (text) => ' '.repeat(text.length));
  for (const { indices } of markup.matchAll(code)) {
    const [start, end] = indices?.slice(1).find(Boolean) ?? [0, 0];
    if (source.slice(Math.max(0, start - 1), end).trim() !== '') continue;
    let previous: Expr | undefined;
    for (const { 1: name, 2: bracket, index } of markup.slice(start, end).matchAll(chains)) {
      if (!name) continue;
      const node = fragments.node(start + index, start + index + name.length);
      const isMember = markup[node.start - 1] === '.';
      const follows =
        isMember && previous && /^\??\.$/.test(markup.slice(previous.at + previous.name.length, node.start));
      const isDeclared = !isMember && childrenNamed(reader.facts.decls[0], name).length > 0;
      previous = isDeclared
        ? reader.name(node)
        : reader.member(follows && previous ? previous : reader.expr('unknown', node), node);
      if (bracket) reader.call(node, previous, none);
    }
  }
}
