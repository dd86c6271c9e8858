import { Flag, none, type Expr } from '../../facts/facts';
import type { Reader, Rules } from '../kit/reader';
import { each, firstChild, lastChild, list } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

export const isType = ({ type }: SyntaxNode): boolean => type.endsWith('_type') || type === 'metatype';
export const typeIn = (reader: Reader, node: SyntaxNode | undefined): Expr | undefined =>
  reader.readType(node?.children.findLast(isType));

export const typeRules: Rules = {
  user_type: (node, reader) => {
    let type: Expr | undefined;
    for (const part of node.children) {
      if (part.type === 'type_arguments' && type) type = reader.apply(part, type, reader.readTypes(part.children));
      else if (type)
        type =
          part.text === 'Type' ? reader.expr('typeof', part, reader.mark(type, 'read')) : reader.member(type, part);
      else
        type =
          part.text === 'Self'
            ? reader.expr('this', part)
            : /^Any(Object)?$/.test(part.text)
              ? reader.expr('unknown', part)
              : reader.name(part);
    }
    return type && reader.mark(type, 'type');
  },
  ...each('optional_type opaque_type existential_type', firstChild),
  tuple_type_item: lastChild,
  tuple_type: (node, reader) => (node.children.length === 1 ? reader.read(node.first) : list('tuple')(node, reader)),
  protocol_composition_type: list('intersection'),
  array_type: (node, reader) => reader.builtin(node, 'Array', reader.readTypes(node.children.filter(isType))),
  dictionary_type: (node, reader) => reader.builtin(node, 'Dictionary', reader.readTypes(node.children.filter(isType))),
  function_type: (node, reader) => {
    const decl = reader.declare('function', undefined, node, { flags: Flag.Abstract });
    reader.within(decl, () => {
      for (const item of node.child('params')?.children ?? none)
        reader.declare('parameter', undefined, item).type = reader.readType(item);
      decl.type = typeIn(reader, node);
    });
    return reader.declExpr(node, decl);
  },
  type_parameter: (node, reader) =>
    void (reader.declare('typeParameter', node.first, node).type = typeIn(reader, node)),
  type_constraint: (node, reader) => {
    const parameter = reader.scope.own(node.first?.first?.text ?? '');
    const constraint = typeIn(reader, node.first);
    if (parameter?.kind === 'typeParameter') parameter.type ??= constraint;
  },
};
