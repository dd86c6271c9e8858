import type { ExprKind } from '../../facts/facts';
import { appendToPath } from './appending';
import type { Rule, Rules } from './reader';

// Rules that most grammars need. Their parameters are the grammar's field names.

/** One rule for several node types, separated by spaces. */
export const each = (types: string, rule: Rule): Rules =>
  Object.fromEntries(types.split(/\s+/).map((type) => [type, rule]));

export const skip: Rule = () => undefined;
export const name: Rule = (node, reader) => reader.name(node);
export const block: Rule = (node, reader) => reader.block(() => reader.visitChildren(node));
/** Parentheses, and other wrappers that mean what their first child means. */
export const firstChild: Rule = (node, reader) => reader.read(node.first);
export const lastChild: Rule = (node, reader) => reader.readAll(node.children).at(-1);
export const returns: Rule = (node, reader) =>
  reader.returns(node.first ? reader.read(node.first) : reader.expr('null', node));

export const field =
  (fieldName: string): Rule =>
  (node, reader) =>
    reader.read(node.child(fieldName));
export const leaf =
  (kind: ExprKind): Rule =>
  (node, reader) =>
    reader.expr(kind, node);
export const wrap =
  (kind: ExprKind): Rule =>
  (node, reader) =>
    reader.expr(kind, node, reader.read(node.first));
export const list =
  (kind: ExprKind): Rule =>
  (node, reader) =>
    reader.expr(kind, node, undefined, reader.readAll(node.children));
export const literal =
  (typeName: string): Rule =>
  (node, reader) =>
    reader.literal(node, typeName);
export const number =
  (typeName: string): Rule =>
  (node, reader) =>
    reader.number(node, typeName);
export const collection =
  (typeName: string): Rule =>
  (node, reader) =>
    reader.literal(node, typeName, reader.readAll(node.children));

export const member =
  (object: string, property: string): Rule =>
  (node, reader) => {
    const target = reader.read(node.child(object));
    const nameNode = node.child(property);
    return nameNode ? reader.member(target, nameNode) : undefined;
  };

export const call =
  (callee: string, argumentList: string): Rule =>
  (node, reader) =>
    reader.call(node, reader.read(node.child(callee)), reader.readAll(node.child(argumentList)?.children));

export const index =
  (object: string, key: string): Rule =>
  (node, reader) =>
    reader.expr('index', node, reader.read(node.child(object)), reader.readAll(node.childrenIn(key)));

export const cast =
  (value: string, type: string): Rule =>
  (node, reader) =>
    reader.expr('cast', node, reader.read(node.child(value)), reader.readTypes(node.childrenIn(type)));

export const assignment =
  (left: string, right: string): Rule =>
  (node, reader) => {
    const value = reader.read(node.child(right));
    const target = reader.read(node.child(left));
    return appendToPath(reader, node, target, value) ?? reader.assign(node, target, value);
  };

/** For a node with the fields `left`, `operator` and `right`. */
export const binary: Rule = (node, reader) => {
  const sides = [reader.read(node.child('left')), reader.read(node.child('right'))];
  return reader.expr('operator', node, undefined, sides, node.child('operator')?.text ?? node.tokens[0]);
};

export const conditional =
  (condition: string, consequence: string, alternative: string): Rule =>
  (node, reader) => {
    reader.visit(node.child(condition));
    return reader.expr('union', node, undefined, [
      reader.read(node.child(consequence)),
      reader.read(node.child(alternative)),
    ]);
  };
