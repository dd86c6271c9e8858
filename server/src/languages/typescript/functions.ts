import { Flag, has, isCallable, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { DeclOptions, Reader, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { exportFlag, isUntyped, modifierFlags, OwnThis, propertyName, wholeStatement } from './flags';
import { docOf, type Doc } from './jsdoc';
import { bindPattern } from './patterns';

export interface FunctionOptions extends DeclOptions {
  /** The declaration's whole text, if that is more than the function's node. */
  extent?: SyntaxNode;
  /** The type that the variable or field holding it was declared with. */
  declaredAs?: SyntaxNode;
  decorators?: readonly SyntaxNode[];
}

/** Declares under a name's node, which may be a quoted string. */
export function declareNamed(
  reader: Reader,
  kind: DeclKind,
  name: SyntaxNode | string | undefined,
  node: SyntaxNode,
  options: DeclOptions,
): Decl {
  if (typeof name !== 'object' || name.type !== 'string') return reader.declare(kind, name, node, options);
  return Object.assign(reader.declare(kind, propertyName(name), node, options), { line: name.line, at: name.start });
}

const constructorNames = new WeakMap<Reader, Set<string>>();

function isConstructorFunction(reader: Reader, name: string): boolean {
  if (!isUntyped(reader)) return false;
  let names = constructorNames.get(reader);
  if (!names) {
    const uses = reader.source.matchAll(/(?<![\w$])([\w$]{1,80})\.prototype\b|\binherits\(\s*([\w$]+)/g);
    constructorNames.set(reader, (names = new Set(Array.from(uses, (use) => use[1] ?? use[2]))));
  }
  return names.has(name);
}

export function readFunction(
  reader: Reader,
  kind: DeclKind,
  name: SyntaxNode | string | undefined,
  node: SyntaxNode,
  options: FunctionOptions = {},
): Decl {
  const body = node.child('body');
  const extent = options.extent ?? node;
  const ownThis = kind === 'function' && node.type !== 'arrow_function' ? OwnThis : 0;
  const flags = (options.flags ?? 0) | modifierFlags(node) | ownThis | (body ? 0 : Flag.Abstract);
  if (kind === 'function' && typeof name === 'object' && ownThis && isConstructorFunction(reader, name.text)) {
    const made = reader.declare('class', name, extent, { ...options, body });
    reader.within(made, () => readFunction(reader, 'constructor', 'constructor', node, { extent, flags: Flag.Hidden }));
    return made;
  }
  const previous = (options.memberOf ?? reader.owner).children.at(-1);
  const decl = declareNamed(reader, kind, name, extent, { ...options, flags, body });
  const isOverload = previous && previous.name === decl.name && decl.name !== '' && isCallable(previous.kind);
  if (isOverload && has(previous, Flag.Abstract) && !has(decl, Flag.Getter | Flag.Setter)) {
    previous.flags |= Flag.Partial;
    decl.flags |= Flag.Partial;
  }
  reader.within(decl, () => {
    decl.decorators = readDecorators(reader, options.decorators);
    const declaredAs = reader.readType(options.declaredAs);
    if (declaredAs) decl.bases = [declaredAs];
    const doc = isUntyped(reader) ? docOf(reader, extent) : undefined;
    doc?.declareTemplates();
    reader.visit(node.child('type_parameters'));
    readParameters(reader, decl, node, doc);
    decl.type = reader.readType(node.child('return_type') ?? node.child('type')) ?? doc?.typeOf('returns');
    bindOwnName(reader, decl, node);
    if (body?.type === 'statement_block') reader.visitChildren(body);
    else if (body) reader.returns(reader.readValue(body));
  });
  return decl;
}

export const readDecorators = (reader: Reader, nodes: readonly SyntaxNode[] | undefined): readonly Expr[] =>
  nodes && nodes.length > 0 ? nodes.map((node) => reader.read(node.first)) : none;

/** A function expression's own name is visible only inside it. */
function bindOwnName(reader: Reader, decl: Decl, node: SyntaxNode): void {
  const name =
    node.type === 'function_expression' || node.type === 'generator_function' ? node.child('name') : undefined;
  if (!name || (name.text === decl.name && decl.kind === 'function') || reader.scope.own(name.text)) return;
  const alias = reader.declare('variable', name, name);
  if (decl.name !== '') alias.values = [reader.declExpr(name, decl)];
}

function readParameters(reader: Reader, owner: Decl, node: SyntaxNode, doc: Doc | undefined): void {
  const single = node.child('parameter');
  for (const parameter of single ? [single] : (node.child('parameters')?.children ?? none)) {
    const hasDefault = parameter.type === 'assignment_pattern';
    const value = parameter.child(hasDefault ? 'right' : 'value');
    let pattern = parameter.child(hasDefault ? 'left' : 'pattern') ?? parameter;
    let flags = value || parameter.type === 'optional_parameter' ? Flag.Optional : 0;
    // It is never among the arguments, not even of a call on the class.
    if (pattern.type === 'this') flags |= Flag.Receiver | Flag.Static;
    if (pattern.type === 'rest_pattern') [flags, pattern] = [flags | Flag.Rest, pattern.first ?? pattern];
    const isPlain = pattern.type === 'identifier' || pattern.type === 'this';
    const decl = reader.declare('parameter', isPlain ? pattern : undefined, parameter, { flags });
    const written = reader.readType(parameter.child('type'));
    const type =
      written && has(decl, Flag.Rest) ? reader.expr('special', parameter, written, none, 'element') : written;
    decl.type =
      type ?? doc?.typeOfParameter(decl.name, owner.children.filter(({ kind }) => kind === 'parameter').length - 1);
    if (value) decl.values = [reader.readValue(value)];
    decl.decorators = readDecorators(reader, parameter.childrenIn('decorator'));
    if (!isPlain) bindPattern(reader, pattern, reader.declExpr(parameter, decl), 'variable');
    const isProperty =
      parameter.ofType('accessibility_modifier') ||
      parameter.ofType('override_modifier') ||
      parameter.hasToken('readonly');
    if (isProperty && owner.kind === 'constructor' && owner.parent) {
      const field = reader.declare('field', pattern, parameter, {
        memberOf: owner.parent,
        flags: modifierFlags(parameter),
      });
      Object.assign(field, { type: decl.type, values: decl.values, decorators: decl.decorators });
    }
  }
}

export const functionRules: Rules = {
  ...each('function_declaration generator_function_declaration function_signature', (node, reader) => {
    readFunction(reader, 'function', node.child('name'), node, {
      extent: wholeStatement(node),
      flags: exportFlag(node),
    });
  }),
  ...each('arrow_function function_expression generator_function function_type', (node, reader) =>
    reader.declExpr(node, readFunction(reader, 'function', undefined, node)),
  ),
  constructor_type: (node, reader) => reader.declExpr(node, readFunction(reader, 'constructor', undefined, node)),
  type_parameter: (node, reader) => {
    const decl = reader.declare('typeParameter', node.child('name'), node);
    decl.type = reader.readType(node.child('constraint')?.first);
    const fallback = reader.readType(node.child('value')?.first);
    if (fallback) decl.values = [fallback];
  },
};
