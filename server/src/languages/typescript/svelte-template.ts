import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { scanMarkup, type Attribute, type Span } from './markup';
import { TemplateCode } from './template-code';

/** Names the `special` for the value of a store, which is its argument. */
export const storedValue = 'stored value';

/** `$count` is the value of the store `count`, unless it is one of Svelte's own names. */
export function readDollarName(reader: Reader, node: SyntaxNode): Expr {
  if (/^\$(\$.*|state|derived|effect|props|bindable|inspect|host|)$/.test(node.text)) return reader.name(node);
  const store = reader.name(node, node.text.slice(1));
  store.at++;
  return reader.expr('special', node, undefined, [store], storedValue);
}

const tagPattern = /^(?<keyword>[#:/@]\w+(?: if\b)?|\.\.\.)?(?<rest>[^]*)$/d;
const eachPattern = /^(?<list>[^]*)\sas\s(?<items>[^(]*)(?<key>\([^]*)?$/d;
const awaitPattern = /^(?<promise>[^]*?)(?:\s(?:then\b(?<result>[^]*)|catch\b(?<error>[^]*)))?$/d;
const snippetPattern = /^(?<name>[^(]*)\((?<parameters>[^]*)\)/d;

export function readSvelteTemplate(reader: Reader): void {
  const code = new TemplateCode(reader);
  const promises: (Expr | undefined)[] = [];
  for (const item of scanMarkup(reader.original, '{')) {
    if (item.is === 'code') readTag(code, item, promises);
    else if (item.is === 'close') code.close(item.name);
    else {
      const { name, at, attributes } = item;
      const props = code.props(at, name, /^[A-Z]|\./.test(name) ? code.tag(at, name) : undefined);
      code.open(name);
      for (const attribute of attributes) {
        const value = readAttribute(reader, code, attribute);
        if (value && name === 'svelte:component' && attribute.name === 'this') reader.mark(value, 'render');
        if (props) code.give(props, attribute, value);
      }
      if (item.isEmpty) code.close(name);
    }
  }
}

function readAttribute(
  reader: Reader,
  code: TemplateCode,
  { name, at, value, code: spans }: Attribute,
): Expr | undefined {
  const [, directive = '', subject = ''] = /^(\w+):([\w$]+)(?:\||$)/.exec(name) ?? [];
  const start = at + directive.length + 1;
  const named = { start, end: start + subject.length };
  if (directive === 'let') return void code.bind(spans.at(0) ?? named);
  if (/^(use|transition|in|out|animate)$/.test(directive)) reader.mark(code.name(start, subject), 'call');
  // `bind:value` is short for `bind:value={value}`.
  const isShort = spans.length === 0 && (directive === 'bind' || directive === 'class');
  const values = (isShort ? [named] : spans).map((span) => code.expression(code.split(span, tagPattern).rest));
  if (directive === 'bind' && values[0]) reader.mark(values[0], 'write');
  return value && spans.length > 0 ? withText(reader, code, value, spans, values) : values.at(0);
}

/** `"/boats/{id}"` is a template. */
function withText(
  reader: Reader,
  code: TemplateCode,
  whole: Span,
  spans: Span[],
  values: (Expr | undefined)[],
): Expr | undefined {
  const node = code.node(whole.start, 0);
  const texts = [...spans, undefined].map((span, i) =>
    code.textOf({ start: i === 0 ? whole.start : spans[i - 1].end + 1, end: span ? span.start - 1 : whole.end }),
  );
  if (texts.join('') === '') return values.at(0);
  const parts = texts.flatMap((text, i) => [
    reader.string(node, text),
    ...(i < spans.length ? [values[i] ?? reader.expr('unknown', node)] : []),
  ]);
  return reader.expr('template', node, undefined, parts);
}

/** What stands in braces: an expression, or the start, a branch or the end of a block. */
function readTag(code: TemplateCode, span: Span, promises: (Expr | undefined)[]): void {
  const { keyword, rest } = code.split(span, tagPattern);
  const word = keyword ? code.textOf(keyword) : '';
  if (!rest) return;
  if (word === '/await') promises.pop();
  if (word.startsWith('/')) code.close(`#${word.slice(1)}`);
  else if (word === '#each') {
    const { list = rest, items, key } = code.split(rest, eachPattern);
    const element = code.contentOf('element', code.expression(list));
    code.open(word);
    code.bind(items, element);
    code.expression(key);
  } else if (word === '#await') {
    const { promise, result, error } = code.split(rest, awaitPattern);
    promises.push(code.contentOf('await', code.expression(promise)));
    code.open(word);
    code.bind(result ?? error, result && promises.at(-1));
  } else if (word === '#snippet') {
    const { name, parameters } = code.split(rest, snippetPattern);
    code.bind(name);
    code.open(word);
    code.bind(parameters);
  } else if (word === ':then' || word === ':catch') code.bind(rest, word === ':then' ? promises.at(-1) : undefined);
  else if (word === '@const') code.statements(rest, 'const');
  else {
    code.expression(rest);
    if (word.startsWith('#')) code.open(word);
  }
}
