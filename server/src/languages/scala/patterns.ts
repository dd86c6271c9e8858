import type { DeclKind, Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { partsIn } from './syntax';

/** Declares the variables of a pattern that `value` is matched against, and gives what the pattern is known to match. */
export function readPattern(
  node: SyntaxNode | undefined,
  value: Expr | undefined,
  reader: Reader,
  kind: DeclKind = 'variable',
): void {
  const inner = (part: SyntaxNode | undefined, matched: Expr | undefined): void =>
    readPattern(part, matched, reader, kind);
  switch (node?.type) {
    case undefined:
    case 'wildcard':
      return;
    case 'identifier':
      if (/^[\p{Lu}`]/u.test(node.text)) reader.visit(node);
      else reader.variable(kind, node, node, () => ({ value }));
      return;
    case 'typed_pattern':
      return inner(node.child('pattern'), reader.expr('instance', node, reader.readType(node.child('type'))));
    case 'capture_pattern': {
      const pattern = node.child('pattern');
      const whole =
        pattern?.type === 'case_class_pattern'
          ? readExtractor(pattern, value, reader, kind)
          : (inner(pattern, value), value);
      return inner(node.child('name'), whole);
    }
    case 'case_class_pattern':
      return void readExtractor(node, value, reader, kind);
    case 'tuple_pattern':
      if (node.children.length === 1) return inner(node.first, value);
      return node.children.forEach((part, i) =>
        inner(part, value && reader.expr('part', part, value, undefined, String(i))),
      );
    case 'infix_pattern': {
      const isCons = ['::', '+:', '#::'].includes(node.child('operator')?.text ?? '');
      inner(node.child('left'), isCons && value ? reader.expr('element', node, value) : undefined);
      return inner(node.child('right'), isCons ? value : undefined);
    }
    case 'alternative_pattern':
    case 'repeat_pattern':
      return node.children.forEach((part) => inner(part, value));
    default:
      reader.visit(node);
  }
}

/** Reads `Shape(a, b)`, and gives the matched value as a `Shape`. */
function readExtractor(node: SyntaxNode, value: Expr | undefined, reader: Reader, kind: DeclKind): Expr {
  const type = reader.readType(node.child('type'));
  partsIn(node, 'pattern').forEach((part, i) => {
    readPattern(part, reader.expr('special', part, type, value && [value], `component ${i}`), reader, kind);
  });
  return reader.expr('instance', node, type);
}

/** Reads `case` clauses, and gives the value of whichever matches. */
export function readCases(
  clauses: readonly SyntaxNode[],
  subject: Expr | undefined,
  node: SyntaxNode,
  reader: Reader,
): Expr {
  const results = clauses.flatMap((clause) =>
    reader.block(() => {
      readPattern(clause.child('pattern'), subject, reader);
      reader.visit(clause.ofType('guard'));
      return (
        partsIn(clause, 'body')
          .map((statement) => reader.visit(statement))
          .at(-1) ?? []
      );
    }),
  );
  return reader.expr('union', node, undefined, results);
}
