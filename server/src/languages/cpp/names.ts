import type { Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

const templates = new Set(['template_type', 'template_function', 'template_method']);

/** `operator ()` and `~ Name` without their spaces; a conversion is `operator T`. */
export function nameText(node: SyntaxNode): string {
  if (node.type === 'operator_cast') return `operator ${node.child('type')?.text ?? ''}`;
  return node.type === 'operator_name' || node.type === 'destructor_name'
    ? node.text.replace(/\s+(?![a-z])/g, '')
    : node.text;
}

/** The scopes of a qualified name, outermost first and undefined for a leading `::`, and its last part. */
export function splitName(node: SyntaxNode): { scopes: (SyntaxNode | undefined)[]; last: SyntaxNode } {
  const scopes: (SyntaxNode | undefined)[] = [];
  let last = node;
  for (let next = last.child('name'); next && last.type === 'qualified_identifier'; next = last.child('name')) {
    scopes.push(last.child('scope'));
    last = last.childrenIn('name').at(-1) ?? next;
  }
  return { scopes, last };
}

export const withoutArguments = (node: SyntaxNode): SyntaxNode =>
  templates.has(node.type) ? (node.child('name') ?? node) : node;

/** One part of a name, with its template arguments, alone or as a member of `target`. */
export function readPart(part: SyntaxNode, target: Expr | undefined, reader: Reader): Expr {
  const node = part.type === 'dependent_name' ? (part.first ?? part) : part;
  if (node.type === 'decltype') return reader.read(node);
  const name = withoutArguments(node);
  const named = target ? reader.member(target, name, nameText(name)) : reader.name(name, nameText(name));
  return reader.apply(node, named, reader.readTypes(node.child('arguments')?.children));
}

/** What comes before `::` is used as a type, so that it never means a variable. */
export function readScopes(scopes: (SyntaxNode | undefined)[], node: SyntaxNode, reader: Reader): Expr | undefined {
  let target: Expr | undefined;
  for (const scope of scopes) {
    const head = target;
    target = scope ? reader.mark(readPart(scope, head, reader), 'type') : reader.expr('module', node);
    if (head && head.kind !== 'module') reader.mark(head, 'type');
  }
  return target;
}

export function readQualified(node: SyntaxNode, object: Expr | undefined, reader: Reader): Expr {
  const { scopes, last } = splitName(node);
  const scope = readScopes(scopes, node, reader);
  const name = readPart(last, scope ?? object, reader);
  if (scope && scope.kind !== 'module') reader.mark(scope, 'type');
  return name;
}

const qualified: Rule = (node, reader) => readQualified(node, undefined, reader);

export const nameRules: Rules = {
  ...each('qualified_identifier template_type template_function operator_name namespace_identifier', qualified),
  nested_namespace_specifier: (node, reader) => {
    const parts = (whole: SyntaxNode): SyntaxNode[] =>
      whole.type === node.type ? whole.children.flatMap(parts) : [whole];
    return readScopes(parts(node), node, reader);
  },
  dependent_type: (node, reader) => reader.visit(node.first),
  decltype: (node, reader) => reader.expr('typeof', node, reader.readValue(node.first)),
  ...each('primitive_type sized_type_specifier', (node, reader) => {
    const { text } = node;
    const family = /^(void|bool|char)$/.test(text) ? text : /float|double/.test(text) ? 'double' : 'int';
    // The spelling tells overloads apart.
    return reader.expr(
      'special',
      node,
      reader.builtin(node, family),
      [reader.string(node, text.replace(/\s+/g, ' '))],
      'primitive',
    );
  }),
};
