import { Flag, type Decl, type Expr } from '../../facts/facts';
import { OpensList, Protected } from '../jvm/flags';
import { Standard } from '../jvm/standard';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll('`', '') ?? '';

/** The grammar puts separators and brackets into the fields of what they separate. */
export const isNamed = (node: SyntaxNode): boolean =>
  node.type.length > 2 && node.type !== 'with' && node.type !== 'ERROR';
export const partsIn = (node: SyntaxNode | undefined, field: string): SyntaxNode[] =>
  node?.childrenIn(field).filter(isNamed) ?? [];

export const hasModifier = (node: SyntaxNode, modifier: string): boolean =>
  node.ofType('modifiers')?.hasToken(modifier) === true;

/** `private[shop]` is open to a whole package, so it counts as no restriction. */
export function flagsOf(node: SyntaxNode): number {
  const access = (node.ofType('modifiers') ?? node).ofType('access_modifier')?.text;
  if (access === 'private' || access === 'private[this]') return Flag.Private;
  return access?.startsWith('protected') ? Protected : Flag.Exported;
}

export const readAnnotations = (node: SyntaxNode, reader: Reader): readonly Expr[] =>
  reader.readAll(node.allOfType('annotation'));

export function readTypeParameters(list: SyntaxNode | undefined, reader: Reader): void {
  let decl: Decl | undefined;
  for (const part of list?.children ?? []) {
    if (part.type.endsWith('variant_type_parameter')) readTypeParameters(part, reader);
    else if (part.field === 'name')
      (decl = reader.declare('typeParameter', part, part)).type = reader.builtin(part, Standard.object);
    else if (part.type === 'upper_bound' && decl) decl.type = reader.readType(part.child('type'));
    else if (part.field === 'bound') reader.readType(part.child('type'));
  }
}

/** The parameters of all lists in a row, each with its flags. Those that the compiler supplies are optional. */
export function parametersIn(lists: readonly SyntaxNode[]): { node: SyntaxNode; flags: number }[] {
  return lists.flatMap((list, position) =>
    list.children
      .filter((node) => node.child('name'))
      .map((node, i) => {
        const isSupplied = list.hasToken('implicit') || list.hasToken('using');
        const isRest = node.child('type')?.type === 'repeated_parameter_type';
        const flags = (isSupplied || node.child('default_value') ? Flag.Optional : 0) | (isRest ? Flag.Rest : 0);
        return { node, flags: flags | (position > 0 && i === 0 ? OpensList : 0) };
      }),
  );
}

export function readParameters(lists: readonly SyntaxNode[], reader: Reader): void {
  for (const { node, flags } of parametersIn(lists)) {
    const decorators = readAnnotations(node, reader);
    const type = reader.readType(node.child('type'));
    const values = reader.readAll(node.childrenIn('default_value'));
    Object.assign(reader.declare('parameter', node.child('name'), node, { flags }), { type, values, decorators });
  }
}

const functionType: Rule = (node, reader) => {
  const decl = reader.declare('function', undefined, node);
  reader.within(decl, () => {
    const types = node.child('parameter_types')?.children ?? [];
    for (const type of types) reader.declare('parameter', undefined, type).type = reader.readType(type);
    decl.type = reader.readType(node.child('return_type'));
  });
  return reader.declExpr(node, decl);
};

const stableName: Rule = (node, reader) => {
  const head = reader.readValue(node.first);
  return node.last && reader.member(head, node.last, nameOf(node.last));
};

const infixType: Rule = (node, reader) => {
  const sides = reader.readTypes([...node.childrenIn('left'), ...node.childrenIn('right')]);
  const operator = node.child('operator');
  if (operator?.text === '|' || operator?.text === '&')
    return reader.expr(operator.text === '|' ? 'union' : 'intersection', node, undefined, sides);
  return operator && reader.apply(node, reader.name(operator), sides);
};

export const typeRules: Rules = {
  type_identifier: (node, reader) => (node.text === '?' ? undefined : reader.name(node, nameOf(node))),
  ...rule.each('stable_type_identifier stable_identifier', stableName),
  projected_type: rule.member('type', 'selector'),
  generic_type: (node, reader) =>
    reader.apply(node, reader.read(node.child('type')), reader.readTypes(node.child('type_arguments')?.children)),
  function_type: functionType,
  infix_type: infixType,
  compound_type: (node, reader) =>
    reader.expr(
      'intersection',
      node,
      undefined,
      reader.readTypes([...partsIn(node, 'base'), ...partsIn(node, 'extra')]),
    ),
  tuple_type: (node, reader) =>
    node.children.length === 1 ? reader.read(node.first) : rule.list('tuple')(node, reader),
  singleton_type: (node, reader) => reader.expr('typeof', node, reader.readValue(node.first)),
  ...rule.each('annotated_type lazy_parameter_type repeated_parameter_type', rule.firstChild),
  ...rule.each('structural_type type_lambda match_type', rule.skip),
  annotation: (node, reader) =>
    reader.expr(
      'call',
      node,
      reader.readType(node.child('name')),
      (node.child('arguments')?.children ?? []).map((argument) => reader.readValue(argument)),
    ),
};
