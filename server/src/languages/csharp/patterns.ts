import { none, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

/** Declares the variables of a pattern or deconstruction that is matched against `subject`. */
export function declarePattern(node: SyntaxNode, subject: Expr | undefined, reader: Reader): void {
  const typeNode = node.child('type');
  const type = typeNode && typeNode.type !== 'implicit_type' ? reader.readType(typeNode) : undefined;
  const value = type ? reader.expr('instance', node, type) : subject;
  switch (node.type) {
    case 'identifier':
      reader.variable('variable', node, node, () => ({ value }));
      return;
    case 'tuple_pattern':
    case 'parenthesized_variable_designation':
    case 'positional_pattern_clause':
      node.children.forEach((part, i) =>
        declarePattern(part, value && reader.expr('part', part, value, none, String(i)), reader),
      );
      return;
    case 'subpattern': {
      const [property, pattern] = node.children.length > 1 ? node.children : [undefined, node.first];
      const part = property ? memberPath(property, value, reader) : value;
      if (pattern) declarePattern(pattern, part, reader);
      return;
    }
    case 'list_pattern':
      for (const item of node.children)
        declarePattern(item, item.field === 'name' ? value : value && reader.expr('element', item, value), reader);
      return;
    case 'constant_pattern':
    case 'relational_pattern':
      reader.visitChildren(node);
      return;
    default:
      if (!/_(pattern|clause)$/.test(node.type)) reader.visit(node);
      else
        for (const child of node.children)
          if (child !== typeNode && child.field !== 'operator') declarePattern(child, value, reader);
  }
}

/** `A.B` in `{ A.B: pattern }`. */
function memberPath(node: SyntaxNode, subject: Expr | undefined, reader: Reader): Expr | undefined {
  const head = node.child('expression');
  const target = head ? memberPath(head, subject, reader) : subject;
  return target && reader.member(target, node.child('name') ?? node);
}
