import { none, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { plainName, readPath } from './paths';

/**
 * Declares the variables of a pattern that is matched against `subject`. A field of a struct or variant is the
 * `special` form `field`, with the path and the field's name as its arguments.
 */
export function declarePattern(node: SyntaxNode | undefined, subject: Expr, reader: Reader): void {
  if (!node) return;
  const fieldOf = (path: Expr | undefined, part: SyntaxNode, name: string): Expr =>
    path
      ? reader.expr('special', part, subject, [path, reader.string(part, name)], 'field')
      : reader.expr('unknown', part);
  switch (node.type) {
    case 'identifier':
    case 'shorthand_field_identifier':
      if (/^[A-Z]/.test(node.text)) reader.name(node);
      else reader.declare('variable', plainName(node), node).values = [subject];
      return;
    case 'tuple_pattern':
      return eachPosition(node, (part, position) => reader.expr('part', part, subject, none, position), reader);
    case 'tuple_struct_pattern': {
      const path = readPath(node.child('type'), reader);
      return eachPosition(node, (part, position) => fieldOf(path, part, position), reader);
    }
    case 'struct_pattern': {
      const path = reader.readType(node.child('type'));
      for (const part of node.allOfType('field_pattern')) {
        const name = part.child('name');
        if (name) declarePattern(part.child('pattern') ?? name, fieldOf(path, part, plainName(name)), reader);
      }
      return;
    }
    case 'slice_pattern':
      for (const part of node.children) {
        declarePattern(part, part.text.endsWith('..') ? subject : reader.expr('element', part, subject), reader);
      }
      return;
    case 'reference_pattern':
      return declarePattern(node.last, reader.expr('special', node, subject, none, '*'), reader);
    case 'or_pattern':
    case 'captured_pattern':
    case 'mut_pattern':
    case 'ref_pattern':
      for (const part of node.children) declarePattern(part, subject, reader);
      return;
    default:
      reader.visit(node);
  }
}

/** After `..` the positions are unknown. */
function eachPosition(node: SyntaxNode, partAt: (part: SyntaxNode, position: string) => Expr, reader: Reader): void {
  let position = 0;
  let end = node.child('type')?.end ?? node.start;
  for (const part of node.children) {
    if (part.field === 'type') continue;
    // `_` is no node, so the commas are counted.
    position += reader.source.slice(end, part.start).split(',').length - 1;
    end = part.end;
    if (part.type === 'remaining_field_pattern') position = NaN;
    else
      declarePattern(
        part,
        Number.isNaN(position) ? reader.expr('unknown', part) : partAt(part, String(position)),
        reader,
      );
  }
}
