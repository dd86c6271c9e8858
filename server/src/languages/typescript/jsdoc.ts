import { Flag, none, type Expr } from '../../facts/facts';
import { Fragments } from '../kit/fragments';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { keywordType } from './keyword-types';

interface Tag {
  tag: string;
  /** The offsets of the text between its braces; equal if it has none. */
  typeStart: number;
  typeEnd: number;
  name: string;
  nameStart: number;
}

const tagPattern = /@(param|arg|returns?|type|typedef|template|property|prop)\b[ \t]*/g;
const maxTypeLength = 600;
const fragments = new WeakMap<Reader, Fragments>();

function nodeAt(reader: Reader, start: number, end: number): SyntaxNode {
  const known = fragments.get(reader) ?? new Fragments(reader.source);
  fragments.set(reader, known);
  return known.node(start, end);
}

function tagsOf({ text, start }: SyntaxNode): Tag[] {
  return Array.from(text.matchAll(tagPattern), (match) => {
    const open = match.index + match[0].length;
    let end = open;
    for (
      let depth = 0;
      text[open] === '{' && end < Math.min(text.length, open + maxTypeLength) && (depth > 0 || end === open);
      end++
    ) {
      depth += text[end] === '{' ? 1 : text[end] === '}' ? -1 : 0;
    }
    const [, gap = '', name = ''] = /^([\s[]*)([\w$.]+)/.exec(text.slice(end, end + 200)) ?? [];
    const [typeStart, typeEnd] = end > open ? [open + 1, end - 1] : [open, open];
    return {
      tag: match[1],
      typeStart: start + typeStart,
      typeEnd: start + typeEnd,
      name,
      nameStart: start + end + gap.length,
    };
  });
}

/** The types that a JSDoc comment gives. */
export class Doc {
  constructor(
    private readonly reader: Reader,
    private readonly tags: Tag[],
  ) {}

  typeOf(tag: 'type' | 'returns'): Expr | undefined {
    return readType(
      this.reader,
      this.tags.find((other) => other.tag === tag || `${other.tag}s` === tag),
    );
  }

  /** By its name, or for a destructured one by its position. */
  typeOfParameter(name: string, position: number): Expr | undefined {
    const tags = this.tags.filter((tag) => (tag.tag === 'param' || tag.tag === 'arg') && !tag.name.includes('.'));
    return readType(this.reader, name ? tags.find((tag) => tag.name === name) : tags[position]);
  }

  declareTemplates(): void {
    for (const tag of this.tags) {
      if (tag.tag !== 'template' || !tag.name) continue;
      const node = nameNode(this.reader, tag);
      this.reader.declare('typeParameter', node, node).type = readType(this.reader, tag);
    }
  }
}

const nameNode = (reader: Reader, { nameStart, name }: Tag): SyntaxNode =>
  nodeAt(reader, nameStart, nameStart + name.length);

/** The JSDoc comment above a node, or with `inline` the one just before it on its line. */
export function docOf(reader: Reader, node: SyntaxNode, place?: 'inline'): Doc | undefined {
  const { source } = reader;
  let comment = place ? undefined : reader.commentBefore(node.start);
  if (place && /\*\/ ?$/.test(source.slice(Math.max(0, node.start - 3), node.start))) {
    const from = Math.max(0, node.start - maxTypeLength);
    const start = source.slice(from, node.start).lastIndexOf('/*');
    if (start >= 0) comment = nodeAt(reader, from + start, node.start);
  }
  return comment && source.startsWith('/**', comment.start) ? new Doc(reader, tagsOf(comment)) : undefined;
}

/** Declares each `@typedef`, as an interface if it lists properties. */
export function declareTypedefs(reader: Reader): void {
  if (!reader.source.includes('@typedef')) return;
  for (const comment of reader.tree.comments) {
    const tags = tagsOf(comment);
    tags.forEach((tag, i) => {
      if (tag.tag !== 'typedef' || !tag.name) return;
      const end = tags.findIndex((other, j) => j > i && other.tag === 'typedef');
      const properties = tags
        .slice(i + 1, end < 0 ? undefined : end)
        .filter((other) => other.tag.startsWith('prop') && other.name);
      const isImport = reader.source.startsWith('import(', tag.typeStart);
      const flags = Flag.Exported | (isImport ? Flag.Hidden : 0);
      const decl = reader.declare(properties.length > 0 ? 'interface' : 'type', nameNode(reader, tag), comment, {
        flags,
      });
      reader.within(decl, () => {
        if (properties.length === 0) decl.type = readType(reader, tag);
        for (const property of properties) {
          const node = nameNode(reader, property);
          reader.declare('field', node, node).type = readType(reader, property);
        }
      });
    });
  }
}

/** Reads names, generics, arrays, unions and `import()`. Any other form is unknown. */
function readType(reader: Reader, tag: Tag | undefined): Expr | undefined {
  if (!tag || tag.typeEnd === tag.typeStart) return undefined;
  const tokens = [
    ...reader.source.slice(tag.typeStart, tag.typeEnd).matchAll(/[\w$]+|'[^']*'|"[^"]*"|\.\.\.|\.?<|\[\]|[^\s?!=]/g),
  ];
  let next = 0;
  const take = (text: string): boolean => tokens[next]?.[0] === text && ++next > 0;
  const takeNode = (): SyntaxNode => {
    const token = tokens[next++] as RegExpExecArray | undefined;
    const start = tag.typeStart + (token?.index ?? 0);
    return nodeAt(reader, start, start + (token?.[0].length ?? 0));
  };
  const whole = nodeAt(reader, tag.typeStart, tag.typeEnd);
  const union = (): Expr => {
    const parts = [single()];
    while (take('|')) parts.push(single());
    return parts.length === 1 ? parts[0] : reader.expr('union', whole, undefined, parts);
  };
  const head = (): Expr => {
    if (take('typeof')) return reader.expr('typeof', whole, reader.mark(single(), 'read'));
    const isImport = take('import');
    if (take('(')) {
      const node = isImport ? takeNode() : undefined;
      const inner = node ? reader.module(node, node.text.slice(1, -1)) : union();
      take(')');
      return inner;
    }
    const node = takeNode();
    if (/^['"]/.test(node.text)) return reader.string(node, node.text.slice(1, -1));
    if (!/^[A-Za-z_$]/.test(node.text) || node.text === 'function') return reader.expr('unknown', node);
    return keywordType(reader, node, node.text) ?? reader.mark(reader.name(node), 'type');
  };
  const single = (): Expr => {
    take('...');
    let type = head();
    while (take('.')) type = reader.mark(reader.member(type, takeNode()), 'type');
    if (take('<') || take('.<')) {
      const typeArguments = [union()];
      while (take(',')) typeArguments.push(union());
      take('>');
      type = reader.apply(whole, type, typeArguments);
    }
    while (take('[]')) type = reader.builtin(whole, 'Array', [type]);
    return type;
  };
  const type = union();
  return next === tokens.length ? type : reader.expr('unknown', whole, undefined, none);
}
