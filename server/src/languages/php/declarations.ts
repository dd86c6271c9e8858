import { Flag, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { declareMagicMethods } from './magic-methods';
import { declareMagicProperties } from './magic-properties';
import { readName, readNamespace, readUse } from './names';
import { bestType, documentedType } from './types';

function flagsOf(node: SyntaxNode): number {
  const isPrivate = (node.ofType('visibility_modifier') ?? node.child('visibility'))?.text === 'private';
  return (isPrivate ? Flag.Private : Flag.Exported) | (node.ofType('static_modifier') ? Flag.Static : 0);
}

function readAttributes(reader: Reader, node: SyntaxNode): Expr[] {
  return (node.child('attributes')?.children ?? none).flatMap(({ children }) =>
    children.flatMap((attribute) => {
      if (!attribute.first) return [];
      const name = reader.mark(readName(reader, attribute.first), 'type');
      return reader.expr('call', attribute, name, reader.readAll(attribute.child('parameters')?.children));
    }),
  );
}

const readBases = (reader: Reader, list: SyntaxNode | undefined, use: 'extends' | 'implements'): Expr[] =>
  (list?.children ?? none)
    .filter(({ type }) => type.endsWith('name'))
    .map((name) => reader.mark(readName(reader, name), use));

export function readType(reader: Reader, kind: DeclKind, node: SyntaxNode): Decl {
  const body = node.child('body');
  const decl = reader.declare(kind, node.child('name'), node, { flags: Flag.Exported, body });
  reader.within(decl, () => {
    decl.decorators = readAttributes(reader, node);
    declareMagicMethods(reader, decl, node);
    declareMagicProperties(reader, decl, node);
    // A trait's methods come before inherited ones.
    const traits = body?.allOfType('use_declaration').flatMap((list) => readBases(reader, list, 'extends')) ?? [];
    const inherited = readBases(reader, node.ofType('base_clause'), 'extends');
    decl.bases = [...traits, ...inherited, ...readBases(reader, node.ofType('class_interface_clause'), 'implements')];
    for (const member of body?.children ?? none) if (member.type !== 'use_declaration') reader.visit(member);
  });
  return decl;
}

function declareProperty(reader: Reader, holder: Decl, name: SyntaxNode | undefined, node: SyntaxNode): Decl {
  return reader.declare('field', name?.ofType('name') ?? name?.first?.first, node, {
    flags: flagsOf(node),
    memberOf: holder,
  });
}

const readFunction: Rule = (node, reader) => {
  const [name, body] = [node.child('name'), node.child('body')];
  const kind =
    node.type !== 'method_declaration' ? 'function' : name?.text === '__construct' ? 'constructor' : 'method';
  // A function is global even if it is declared under a condition.
  const memberOf = name && kind === 'function' && reader.owner.kind !== 'namespace' ? reader.facts.decls[0] : undefined;
  const decl = reader.declare(kind, name, node, { flags: flagsOf(node) | (body ? 0 : Flag.Abstract), body, memberOf });
  reader.within(decl, () => {
    decl.decorators = readAttributes(reader, node);
    for (const item of node.child('parameters')?.children ?? none) {
      const [written, value] = [item.child('name'), item.child('default_value')];
      const variable = written?.type === 'by_ref' ? written.first : written;
      const flags = (value ? Flag.Optional : 0) | (item.type === 'variadic_parameter' ? Flag.Rest : 0);
      const parameter = reader.declare('parameter', variable, item, { flags });
      parameter.type = bestType(reader, item.child('type'), () =>
        documentedType(reader, node, 'param', parameter.name),
      );
      parameter.values = value ? [reader.read(value)] : none;
      parameter.decorators = readAttributes(reader, item);
      if (item.type === 'property_promotion_parameter' && decl.parent) {
        Object.assign(declareProperty(reader, decl.parent, variable, item), {
          type: parameter.type,
          values: parameter.values,
        });
        reader.visit(item.ofType('property_hook_list'));
      }
    }
    decl.type = bestType(reader, node.child('return_type'), () => documentedType(reader, node, 'return'));
    if (node.type === 'arrow_function') reader.returns(reader.read(body));
    else reader.visit(body);
  });
  return name ? undefined : reader.declExpr(node, decl);
};

const readConstant = (
  reader: Reader,
  name: SyntaxNode | undefined,
  node: SyntaxNode,
  value: SyntaxNode | undefined,
): Decl =>
  reader.variable('constant', name, node, () => ({ value: value && reader.read(value) }), {
    flags: Flag.Exported | Flag.Static,
  });

export const declarationRules: Rules = {
  namespace_definition: readNamespace,
  namespace_use_declaration: readUse,
  class_declaration: (node, reader) => void readType(reader, 'class', node),
  interface_declaration: (node, reader) => void readType(reader, 'interface', node),
  trait_declaration: (node, reader) => void readType(reader, 'trait', node),
  enum_declaration: (node, reader) => void readType(reader, 'enum', node),
  ...each('function_definition method_declaration anonymous_function arrow_function', readFunction),
  property_declaration: (node, reader) => {
    for (const element of node.allOfType('property_element')) {
      const decl = declareProperty(reader, reader.owner, element.child('name'), node);
      reader.within(decl, () => {
        const value = element.child('default_value');
        decl.type = bestType(reader, node.child('type'), () => documentedType(reader, node, 'var'));
        decl.values = value ? [reader.read(value)] : none;
        decl.decorators = readAttributes(reader, node);
        reader.visit(node.ofType('property_hook_list'));
      });
    }
  },
  property_hook: (node, reader) => reader.visit(node.child('body')),
  const_declaration: (node, reader) => {
    for (const element of node.allOfType('const_element')) readConstant(reader, element.first, node, element.last);
  },
  enum_case: (node, reader) => {
    readConstant(reader, node.child('name'), node, node.child('value')).type = reader.expr('this', node);
  },
};
