import type { Decl, FileFacts } from '../../facts/facts';
import {
  closerOf,
  indexOrEnd,
  matchAt,
  offsetAfter,
  skipString,
  tagAt,
  type Attribute,
  type Tag,
} from '../../languages/kit/template-text';
import { TemplateReader } from '../kit/template-expressions';

const opener = /<!--|<\/[\w:-]+|<[A-Za-z]|\{\{|@(?:else if|[a-z]+)[ \t]*\(?|[{}]/g;
const keywords = /^(true|false|null|undefined|typeof|in|void|track|when|on|then|else|of|prefetch|hydrate)$/;
const reference = /\s(?:#|ref-)([A-Za-z_]\w*)/g;
const implicitNames = ['$event', '$any', '$index', '$first', '$last', '$even', '$odd', '$count', '$implicit'];

class AngularReader extends TemplateReader {
  /** `this.name` is the component's member, whatever the template declares. */
  override local(name: string) {
    const member = name === 'this' && this.accept('.') ? this.take() : undefined;
    return member ? this.node('variable', member.text, member.at) : super.local(name);
  }
}

/** The clauses of `*ngFor`, `*ngIf`, `@for` and `@if`, which declare variables for what they enclose. */
function readClauses(reader: TemplateReader, at: number): void {
  let value = reader.unknown(at);
  while (reader.peek()) {
    const isDeclared = reader.accept('let');
    const name = reader.peek()?.text ?? '';
    if (reader.peek(1)?.text === 'of') {
      reader.namesBefore('of');
      reader.bind(name, reader.node('item', '', at, reader.value(';', ',', 'trackBy', 'as')));
    } else if (isDeclared || (reader.peek(1)?.text === 'as' && /^(index|first|last|even|odd|count)$/.test(name))) {
      for (const declared of reader.namesBefore(';')) reader.bind(declared, reader.unknown(at));
    } else if (reader.accept('as')) reader.bind(reader.take()?.text ?? '', value);
    else if (reader.peek(1)?.text === ':' && reader.peek(-1)) reader.namesBefore(':');
    else if (!reader.accept(';') && !reader.accept(',') && !reader.accept('trackBy')) value = reader.value(';', 'as');
  }
}

function readInterpolations(reader: TemplateReader, { value, start }: Attribute): void {
  for (let at = value.indexOf('{{'), end; at >= 0; at = value.indexOf('{{', end))
    reader.open(start + at + 2, start + (end = indexOrEnd(value, '}}', at))).operands();
}

const attributeParts = /^(\[\(|[[(*]?)([\w-]+)[\])]*$/;

/** An element with its attributes, any of which may select a component or a directive, or set its input. */
function addSelectors(reader: TemplateReader, { name, at, attributes }: Tag): void {
  const nodes = attributes.flatMap((attribute) => {
    const [, mark, plain = ''] = attributeParts.exec(attribute.name) ?? [];
    const isCandidate =
      mark ||
      name.includes('-') ||
      /[A-Z]|^(?!data-|aria-)\w+-/.test(plain) ||
      attribute.end === attribute.at + plain.length;
    const mode = mark === '(' ? 'reads' : 'writes';
    return plain && isCandidate ? reader.node('attribute', `${mode} ${plain}`, attribute.at + mark.length) : [];
  });
  if (name.includes('-') || nodes.length > 0) reader.node('element', name, at, undefined, nodes);
}

/** The code of one host binding or listener. */
export function readHostCode(facts: FileFacts, text: string, owner: Decl, from: number, to: number): void {
  const reader = new AngularReader(facts, text, { keywords, assigns: true });
  reader.owner = owner;
  for (const name of implicitNames) reader.bind(name, reader.unknown(from));
  reader.open(from, to).operands();
}

/** Without `readsCode` only the elements are read, for a file that may be in another language. */
export function readAngular(
  facts: FileFacts,
  text: string,
  owner: Decl,
  from: number,
  to: number,
  readsCode = true,
): void {
  const reader = new AngularReader(facts, text, { keywords, assigns: true });
  const markup = text.slice(0, to);
  reader.owner = owner;
  const names = Array.from(markup.slice(from).matchAll(reference), ([, name]) => name);
  for (const name of readsCode ? [...implicitNames, ...names] : []) reader.bind(name, reader.unknown(from));
  /** The elements and blocks that are open. Each has a scope if it declares variables. */
  const open: { name: string; hasScope: boolean }[] = [];
  let isInBlockHead = false;
  const close = (name: string): void => {
    const recent = open.slice(-maxUnclosed).findLastIndex((one) => one.name === name);
    if (recent < 0) return;
    for (const { hasScope } of open.splice(Math.max(0, open.length - maxUnclosed) + recent))
      if (hasScope) reader.leave();
  };
  const element = (tag: Tag): void => {
    addSelectors(reader, tag);
    const declaring = readsCode ? tag.attributes.filter(({ name }) => /^(\*|let-)/.test(name)) : [];
    open.push({ name: tag.name, hasScope: declaring.length > 0 });
    if (declaring.length > 0) reader.enter();
    for (const { name, start, end } of declaring) {
      if (name.startsWith('*')) readClauses(reader.open(start, end), start);
      else reader.bind(name.slice('let-'.length), reader.unknown(start));
    }
    for (const attribute of readsCode ? tag.attributes : []) {
      if (/^([[(]|bind-|on-|bindon-)/.test(attribute.name)) reader.open(attribute.start, attribute.end).operands();
      else readInterpolations(reader, attribute);
    }
    if (tag.isEmpty) close(tag.name);
  };

  for (let found = matchAt(opener, markup, from); found;) {
    const { 0: written, index } = found;
    let next = index + written.length;
    if (written === '<!--') next = offsetAfter(markup, '-->', next);
    else if (written.startsWith('</')) close(written.slice(2));
    else if (written.startsWith('<')) {
      const tag = tagAt(markup, index);
      if (tag) element(tag);
      next = tag?.end ?? next;
      if (tag && /^(script|style)$/.test(tag.name)) next = indexOrEnd(markup, `</${tag.name}`, next);
    } else if (!readsCode) next = index + written.length;
    else if (written === '{{') {
      next = indexOrEnd(markup, '}}', next) + 2;
      reader.open(index + 2, next - 2).operands();
    } else if (written === '{') {
      open.push({ name: '{', hasScope: isInBlockHead });
      isInBlockHead = false;
    } else if (written === '}') close('{');
    else if (/^@let\s/.test(written)) {
      const end = indexOrEnd(markup, ';', next);
      const [name = ''] = reader.open(next, end).namesBefore('=');
      reader.bind(name, reader.value());
      next = end;
    } else if (/^@(if|else if|for|switch|case|defer)\b.*\($/.test(written)) {
      const end = closerOf(markup, next - 1, skipString);
      if (!isInBlockHead) reader.enter();
      isInBlockHead = true;
      if (!written.startsWith('@defer')) readClauses(reader.open(next, end), next);
      else if (reader.open(next, end).has('when')) void (reader.namesBefore('when'), reader.operands(';'));
      next = end;
    }
    found = matchAt(opener, markup, next);
  }
}

/** How many elements without end tags, such as `<li>`, one end tag may close. */
const maxUnclosed = 200;
