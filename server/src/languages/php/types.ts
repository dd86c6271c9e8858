import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import { SyntaxNode } from '../kit/syntax-node';
import { readName } from './names';

const lists = /^(array|iterable|list|non-empty-list|non-empty-array|\\?(Generator|Traversable|Iterator))$/;
const scalars = /^(string|int|integer|float|bool|boolean|true|false|resource|class-string|callable)$/;

export function keywordType(reader: Reader, node: SyntaxNode, word = node.text): Expr | undefined {
  if (word === 'null' || word === 'void' || word === 'never' || word === 'false') return reader.expr('null', node);
  if (word === 'mixed' || word === 'object' || word.includes('-')) return reader.expr('unknown', node);
  if (lists.test(word)) return reader.builtin(node, '__Array');
  return scalars.test(word) ? reader.builtin(node, 'string') : undefined;
}

/** The type that a `@param`, `@return` or `@var` tag above the node gives, for this variable if one is named. */
export function documentedType(reader: Reader, node: SyntaxNode, tag: string, variable?: string): Expr | undefined {
  const comment = reader.commentBefore(node.start);
  for (const match of comment?.text.matchAll(
    /@(param|return|var)[ \t]+((?:[^\s<*]|<[^>\n]{0,200}>)+)(?:[ \t]+(?:\.\.\.)?(\$\w+))?/g,
  ) ?? []) {
    if (!comment || match[1] !== tag || (variable && (match[3] ?? (tag === 'var' ? variable : '')) !== variable))
      continue;
    const line = comment.line + comment.text.slice(0, match.index).split('\n').length - 1;
    const start = comment.start + match.index + match[0].indexOf(match[2], tag.length + 1);
    return readDocumentedUnion(reader, comment, match[2], start, line);
  }
  return undefined;
}

/** Reads a type as a comment writes it, from its text and where that starts. */
export function readDocumentedUnion(
  reader: Reader,
  comment: SyntaxNode,
  text: string,
  start: number,
  line: number,
): Expr {
  const parts = Array.from(text.matchAll(/(?:[^|<]|<[^>]*>)+/g), (part) =>
    readDocumented(reader, part[0], start + part.index, line),
  );
  return parts.length === 1 ? parts[0] : reader.expr('union', comment, undefined, parts);
}

function readDocumented(reader: Reader, text: string, start: number, line: number): Expr {
  const [, mark = '', name = '', content, brackets] = /^(\??)([\w\\$-]*)(?:<(.*)>)?(\[\])?$/.exec(text) ?? [];
  const end = start + mark.length + name.length;
  const node = new SyntaxNode(
    reader.source,
    'name',
    '',
    undefined,
    end - name.length + name.lastIndexOf('\\') + 1,
    end,
    line,
    line,
  );
  if (name === '') return reader.expr('unknown', node);
  if (content && lists.test(name)) {
    const item = content.split(',').at(-1)?.trim() ?? '';
    return reader.builtin(node, '__Array', [readDocumented(reader, item, start + text.lastIndexOf(item), line)]);
  }
  const isSelf = /^(self|static|\$this)$/.test(name);
  const type =
    keywordType(reader, node, name) ??
    (isSelf ? reader.expr('this', node) : reader.mark(readName(reader, node, name), 'type'));
  // A library's `Collection<int, Book>` holds books.
  const given = Array.from(type.use === 'type' ? (content?.matchAll(/[^,\s][^,]*/g) ?? []) : [], (part) =>
    readDocumented(reader, part[0].trim(), end + 1 + part.index, line),
  );
  return brackets ? reader.builtin(node, '__Array', [type]) : reader.apply(node, type, given);
}

/** The declared type, unless it says less than the comment can. */
export function bestType(
  reader: Reader,
  written: SyntaxNode | undefined,
  documented: () => Expr | undefined,
): Expr | undefined {
  const isVague = !written || /^\??(array|iterable|mixed|object)$/.test(written.text);
  if (isVague) return documented() ?? reader.readType(written);
  const type = reader.readType(written);
  const generic = type && /Collection|Builder|Paginator/.test(type.name) ? documented() : undefined;
  return generic?.kind === 'apply' && generic.target?.name === type?.name ? generic : type;
}
