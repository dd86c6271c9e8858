import { enclosing, isCallable, none, type Expr } from '../../facts/facts';
import { unwrap } from '../c/declarators';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as common from '../kit/rules';
import { each, leaf, literal } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { declareBindings, declareParameters, declareTemplateParameters } from './declarations';
import { readQualified } from './names';

const casts = /^(static|dynamic|const|reinterpret)_cast$/;
const special = (name: string, node: SyntaxNode, operand: Expr, reader: Reader): Expr =>
  reader.expr('special', node, operand, none, name);

const isQtMethod = ({ kind, target }: Expr): boolean =>
  kind === 'call' && (target?.name === 'SIGNAL' || target?.name === 'SLOT');

/** Qt's `SLOT(close())` calls nothing. It names a method of the argument before it, or else of `this`. */
function readQtMethod(argument: Expr, before: Expr | undefined): void {
  const method = isQtMethod(argument) ? argument.args.at(0)?.target : undefined;
  if (method?.kind !== 'name') return;
  method.use = 'read';
  if (before && !isQtMethod(before)) Object.assign(method, { kind: 'member', target: before });
}

const call: Rule = (node, reader) => {
  const callee = node.child('function');
  const values = (): readonly Expr[] => reader.readAll(node.child('arguments')?.children);
  if (callee?.type === 'template_function' && casts.test(callee.child('name')?.text ?? '')) {
    return reader.expr(
      'cast',
      node,
      values().at(0) ?? reader.expr('unknown', node),
      reader.readTypes(callee.child('arguments')?.children),
    );
  }
  const [named, args] = [reader.read(callee), values()];
  args.forEach((argument, i) => readQtMethod(argument, args[i - 1]));
  return reader.call(node, named, args);
};

const lambda: Rule = (node, reader) => {
  const body = node.child('body');
  const decl = reader.declare('function', undefined, node, { body });
  reader.within(decl, () => {
    for (const capture of node.child('captures')?.allOfType('lambda_capture_initializer') ?? none) {
      reader.variable('variable', capture.child('left'), capture, () => ({
        value: reader.read(capture.child('right')),
      }));
    }
    declareTemplateParameters(node.childrenIn('template_parameters'), reader);
    declareParameters(node.child('declarator')?.child('parameters'), reader);
    decl.type = reader.readType(node.child('declarator')?.ofType('trailing_return_type')?.first);
    reader.visit(body);
  });
  return reader.declExpr(node, decl);
};

const rangeLoop: Rule = (node, reader) =>
  reader.block(() => {
    reader.visit(node.child('initializer'));
    const value = reader.expr('element', node, reader.read(node.child('right')));
    const typeNode = node.child('type');
    const type = typeNode?.type === 'placeholder_type_specifier' ? undefined : reader.readType(typeNode);
    const { name } = unwrap(node.child('declarator'));
    if (name?.type === 'structured_binding_declarator') declareBindings(name, value, reader);
    else if (name) reader.variable('variable', name, name, () => ({ type, value }));
    reader.visit(node.child('body'));
  });

export const expressionRules: Rules = {
  call_expression: call,
  field_expression: (node, reader) => {
    const object = reader.read(node.child('argument'));
    const field = node.child('field');
    const isArrow = node.child('operator')?.type === '->' && object.kind !== 'this';
    return field && readQualified(field, isArrow ? special('->', node, object, reader) : object, reader);
  },
  pointer_expression: (node, reader) => {
    const operand = reader.read(node.child('argument'));
    return special(node.child('operator')?.type ?? '*', node, operand, reader);
  },
  subscript_expression: (node, reader) =>
    reader.expr('index', node, reader.read(node.child('argument')), reader.readAll(node.child('indices')?.children)),
  binary_expression: common.binary,
  assignment_expression: (node, reader) => {
    const target = reader.read(node.child('left'));
    if (target.use !== 'none') reader.mark(target, 'write');
    reader.expr('assign', node, target, [reader.read(node.child('right'))]);
    return target;
  },
  new_expression: (node, reader) => {
    reader.visit(node.child('placement'));
    reader.visit(node.child('declarator'));
    const type = reader.readType(node.child('type'));
    return (
      type &&
      special('&', node, reader.construct(node, type, reader.readAll(node.child('arguments')?.children)), reader)
    );
  },
  compound_literal_expression: (node, reader) => {
    const type = reader.readType(node.child('type'));
    return type && reader.construct(node, type, reader.readAll(node.child('value')?.children));
  },
  lambda_expression: lambda,
  for_range_loop: rangeLoop,
  ...each('if_statement while_statement switch_statement', common.block),
  catch_clause: (node, reader) =>
    reader.block(() => {
      const caught = node.child('parameters')?.first;
      const { name } = unwrap(caught?.child('declarator'));
      const type = reader.readType(caught?.child('type'));
      if (name) reader.variable('variable', name, name, () => ({ type }));
      reader.visit(node.child('body'));
    }),
  return_statement: (node, reader) => {
    const value = reader.visit(node.first);
    if (value && !enclosing(reader.owner, (decl) => isCallable(decl.kind))?.type) reader.returns(value);
  },
  parameter_pack_expansion: (node, reader) => reader.expr('spread', node, reader.read(node.child('pattern'))),
  this: leaf('this'),
  null: leaf('null'),
  raw_string_literal: (node, reader) => reader.string(node, node.ofType('raw_string_content')?.text ?? ''),
  number_literal: (node, reader) => reader.literal(node, /^[\d']*(\.|e)/i.test(node.text) ? 'double' : 'int'),
  char_literal: literal('char'),
  ...each('true false', literal('bool')),
  ...each('sizeof_expression unary_expression', (node, reader) => {
    reader.visitChildren(node);
    return reader.literal(node, node.child('operator')?.type === '!' ? 'bool' : 'int');
  }),
};
