import { Flag, has, none, type Expr } from '../../facts/facts';
import type { Reader, Rules } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { isFunctionNode, unwrapped } from './flags';
import { declareNamed, readFunction } from './functions';
import { readWrappedFunction } from './wrapped-functions';

/** Larger objects are tables of data, whose entries are not symbols. */
const maxListedProperties = 200;
const passesOn = new Set(['as_expression', 'satisfies_expression', 'parenthesized_expression']);

/** Whether the object is the value of a top-level name, so that its properties have lasting names too. */
function isNamed(reader: Reader, node: SyntaxNode): boolean {
  let holder = node.parent;
  while (holder && passesOn.has(holder.type)) holder = holder.parent;
  if (holder?.type === 'arguments' && holder.parent?.first?.text === 'Object.freeze') holder = holder.parent.parent;
  if (reader.scope.kind !== 'members' || node.children.length > maxListedProperties) return false;
  return (
    holder?.type === 'variable_declarator' ||
    holder?.type === 'export_statement' ||
    holder?.type === 'assignment_expression'
  );
}

function readObject(node: SyntaxNode, reader: Reader): Expr {
  const listsData = isNamed(reader, node) && !has(reader.owner, Flag.Local);
  const object = reader.declare('object', undefined, node);
  reader.within(object, () => {
    for (const item of node.children) {
      if (item.type === 'spread_element')
        object.bases = [reader.expr('typeof', item, reader.read(item.first)), ...object.bases];
      else readProperty(reader, item, listsData);
    }
  });
  return reader.declExpr(node, object);
}

function readProperty(reader: Reader, item: SyntaxNode, listsData: boolean): void {
  const key = item.child('key') ?? item.child('name') ?? item;
  const value = item.child('value');
  if (key.type === 'computed_property_name') reader.visit(key.first);
  if (item.type === 'method_definition') return void readFunction(reader, 'method', key, item);
  if (isFunctionNode(value))
    return void readFunction(reader, value.type === 'arrow_function' ? 'function' : 'method', key, value, {
      extent: item,
    });
  if (readWrappedFunction(reader, key, value, { extent: item })) return;
  if (item.type === 'ERROR') return reader.visitChildren(item);
  // `{ f }` and `{ f: g }` stand for what they name.
  const isAlias = !value || unwrapped(value)?.type === 'identifier';
  const field = declareNamed(reader, 'field', key, item, {
    flags: listsData && !isAlias ? 0 : Flag.Hidden,
    body: value,
  });
  field.values = [reader.within(field, () => (value ? reader.read(value) : reader.name(key)))];
}

/** Elements past these make edges, but say nothing new about the array's type. */
const maxElements = 64;

export const objectRules: Rules = {
  object: readObject,
  array: (node, reader) =>
    reader.literal(
      node,
      'Array',
      node.children.length > 0 ? reader.readAll(node.children).slice(0, maxElements) : none,
    ),
};
