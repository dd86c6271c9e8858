import { none, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

// A tag's attributes are assignments to the members of its props. These make no edges, and serve constant evaluation.

export const propsOfTag = (reader: Reader, node: SyntaxNode, tag: Expr): Expr =>
  reader.expr('special', node, tag, none, 'props');

/** Of HTML's own elements only a form matters, since it makes a request. */
export const formProps = (reader: Reader, node: SyntaxNode): Expr =>
  propsOfTag(reader, node, reader.string(node, 'form'));

export function giveProp(reader: Reader, props: Expr, node: SyntaxNode, name: string, value: Expr | undefined): void {
  if (value && !/^(class|className|style|key|ref)$/.test(name))
    reader.expr('assign', node, reader.expr('member', node, props, none, name), [value]);
}
