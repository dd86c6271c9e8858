import { closerOf, indexOrEnd, matchAt, offsetAfter, skipString, tagAt, type Tag } from '../kit/template-text';
import { Translation } from '../kit/translation';

/** A directive is written as a call of this prefix and its name, and a component's tag as one of `bladeComponent`. */
export const bladeDirective = '__blade_';
export const bladeComponent = '__component';

const opener = /@?\{\{--|@?\{\{|@?\{!!|<\?(?:php\b|=)|<(?:x[-:]|livewire:)|wire:|(?<![\w@])@(\w+)([ \t]*\()?/g;
/** These belong to a style sheet. */
const cssRules = /^(media|supports|container|import|layer|scope|apply|page|document)$/;
/** Livewire's attributes name a method or a property of the component. */
const wired = /wire:(?:(model)|click|submit|change|key(?:down|up)|init|poll)[\w.-]*="([A-Za-z_]\w*)/y;
const className = /^\s*(?:(['"])(\w+)\1\s*,\s*)?['"]?\\?([\w\\]+)/d;
const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export function translateBlade(text: string): Translation {
  const out = new Translation(text).glue('<?php ');
  let openLoops = 0;

  const echo = (at: number): number => {
    const isRaw = text.startsWith('{!!', at);
    if (!isRaw && !text.startsWith('{{', at)) return at;
    if (text.startsWith('{{--', at)) return offsetAfter(text, '--}}', at);
    const close = indexOrEnd(text, isRaw ? '!!}' : '}}', at + 2);
    if (text[at - 1] !== '@') out.copy(at + (isRaw ? 3 : 2), close).glue('\n;');
    return close + 2;
  };
  const statements = (start: number, closer: string): number => {
    const close = indexOrEnd(text, closer, start);
    out.copy(start, close).glue('\n;');
    return close + closer.length;
  };
  const directive = (name: string, at: number, open: number): number => {
    const close = closerOf(text, open, skipString);
    const named = name === 'inject' || name === 'use' ? className.exec(text.slice(open + 1, close)) : null;
    const [start, end] = named?.indices?.[3]?.map((offset) => open + 1 + offset) ?? [];
    if (named && name === 'use') out.glue('use ', at).copy(start, end).glue(';');
    else if (named)
      out
        .glue(`$${named[2] ?? '_'} = app(\\`, at)
        .copy(start, end)
        .glue('::class);');
    else if (name === 'php') out.copy(open + 1, close).glue(';');
    else if (name === 'for')
      out
        .glue('for', at)
        .copy(open, close + 1)
        .glue('{}');
    else if (name === 'foreach' || name === 'forelse') {
      openLoops++;
      out
        .glue('foreach', at)
        .copy(open, close + 1)
        .glue('{');
    } else
      out
        .glue(bladeDirective + name, at)
        .copy(open, close + 1)
        .glue(';');
    return close + 1;
  };
  const wire = (at: number): void => {
    const { 0: all = '', 1: isProperty, 2: name } = matchAt(wired, text, at) ?? [];
    if (name)
      out
        .glue('$this->', at)
        .copy(at + all.length - name.length, at + all.length)
        .glue(isProperty ? ';' : '();');
  };
  const component = ({ name, at, attributes }: Tag): void => {
    out.glue(`${bladeComponent}('${name}', [`, at);
    for (const { name: written, at: nameAt, start, end } of attributes) {
      const [, dollar, key] = /^:(\$?)([\w-]+)$/.exec(written) ?? [];
      if (!key || (!dollar && end === start)) continue;
      out.glue(`'${camelCase(key)}' => `, nameAt);
      (dollar ? out.copy(nameAt + 1, nameAt + written.length) : out.copy(start, end)).glue(',');
    }
    out.glue(']);');
  };
  const inTag = (at: number): number => {
    if (text[at] === 'w') wire(at);
    const found = text[at] === '@' ? /^@(\w+)\(/.exec(text.slice(at, at + 40)) : null;
    return found ? directive(found[1], at + 1, at + found[0].length - 1) : echo(at);
  };

  for (let found = matchAt(opener, text, 0); found;) {
    const { 0: written, 1: name, 2: bracket, index } = found;
    let next = index + written.length;
    if (written === 'wire:') wire(index);
    else if (written.startsWith('<?')) next = statements(next, '?>');
    else if (written.startsWith('<')) {
      const tag = tagAt(text, index, inTag);
      if (tag) component(tag);
      next = tag?.end ?? next;
    } else if (!name) next = echo(written.startsWith('@') ? index + 1 : index);
    else if (name === 'verbatim') next = offsetAfter(text, '@endverbatim', next);
    else if (name === 'php' && !bracket) next = statements(next, '@endphp');
    else if (/^endfor(each|else)$/.test(name) && openLoops > 0) {
      openLoops--;
      out.glue('}', index);
    } else if (bracket && !cssRules.test(name) && !/^(end|else$)/.test(name))
      next = directive(name, index + 1, next - 1);
    else if (!/^(end|else)/.test(name)) out.glue(`${bladeDirective}${name}();`, index + 1);
    found = matchAt(opener, text, next);
  }
  return out.glue('}'.repeat(openLoops));
}
