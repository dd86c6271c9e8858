import { none, type DeclKind, type Expr } from '../../facts/facts';
import type { DeclOptions, Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { propertyName } from './flags';

/** Declares the names of a destructuring pattern, each with its part of the value. */
export function bindPattern(
  reader: Reader,
  pattern: SyntaxNode | undefined,
  value: Expr,
  kind: DeclKind,
  options: DeclOptions = {},
): void {
  const bind = (inner: SyntaxNode | undefined, part: Expr): void => bindPattern(reader, inner, part, kind, options);
  const property = (key: SyntaxNode): Expr => {
    if (key.type === 'computed_property_name') return reader.expr('index', key, value, [reader.read(key.first)]);
    return reader.member(value, key, propertyName(key));
  };
  switch (pattern?.type) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      if (kind === 'import') reader.import(pattern, pattern, value, options.flags);
      else reader.declare(kind, pattern, pattern, options).values = [value];
      break;
    case 'assignment_pattern':
      reader.visit(pattern.child('right'));
      bind(pattern.child('left'), value);
      break;
    case 'rest_pattern':
      bind(pattern.first, value);
      break;
    case 'array_pattern':
      for (const [i, item] of pattern.children.entries()) {
        const position = String(i + holesBefore(reader, pattern, i));
        bind(item, item.type === 'rest_pattern' ? value : reader.expr('part', item, value, none, position));
      }
      break;
    case 'object_pattern':
      for (const item of pattern.children) {
        if (item.type === 'object_assignment_pattern') reader.visit(item.child('right'));
        const key = item.child('key') ?? item.child('left') ?? item;
        bind(item.child('value') ?? key, item.type === 'rest_pattern' ? value : property(key));
      }
      break;
  }
}

/** The places left empty, as in `[, second]`. */
function holesBefore(reader: Reader, { children, start }: SyntaxNode, position: number): number {
  const gaps = children
    .slice(0, position + 1)
    .map((item, i) => reader.original.slice(children[i - 1]?.end ?? start, item.start));
  return Math.max(0, gaps.join('').split(',').length - 1 - position);
}
