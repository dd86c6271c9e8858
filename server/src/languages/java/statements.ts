import type { Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { block, each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { primitive } from '../jvm/standard';
import { readDeclaredType, typeChildOf, withDimensions } from './syntax';

const forEach: Rule = (node, reader) =>
  reader.block(() => {
    reader.variable('variable', node.child('name'), node, () => ({
      type: withDimensions(readDeclaredType(node.child('type'), reader), node, reader),
      value: reader.expr('element', node, reader.read(node.child('value'))),
    }));
    reader.visit(node.child('body'));
  });

const resource: Rule = (node, reader) => {
  if (!node.child('name')) return reader.visitChildren(node);
  reader.variable('variable', node.child('name'), node, () => ({
    type: readDeclaredType(node.child('type'), reader),
    value: reader.read(node.child('value')),
  }));
};

const catchParameter: Rule = (node, reader) => {
  const types = reader.readTypes(node.ofType('catch_type')?.children);
  const type = types.length === 1 ? types[0] : reader.expr('union', node, undefined, types);
  reader.variable('variable', node.child('name'), node, () => ({ type }));
};

/** Declares the variables of a pattern that `matched` is tested against. */
function readPattern(node: SyntaxNode, matched: Expr, reader: Reader): void {
  if (node.type === 'pattern') return node.first && readPattern(node.first, matched, reader);
  const type = readDeclaredType(typeChildOf(node), reader);
  if (node.type !== 'record_pattern') {
    reader.variable('variable', node.ofType('identifier'), node, () => ({ type, value: matched }));
    return;
  }
  node.ofType('record_pattern_body')?.children.forEach((component, i) => {
    if (component.first?.type === 'underscore_pattern') return;
    readPattern(component, reader.expr('special', component, type, undefined, `component ${i}`), reader);
  });
}

const instanceOf: Rule = (node, reader) => {
  const value = reader.read(node.child('left'));
  const type = reader.readType(node.child('right'));
  const pattern = node.child('pattern');
  if (pattern) readPattern(pattern, value, reader);
  else if (node.child('name')) reader.variable('variable', node.child('name'), node, () => ({ type, value }));
  return reader.literal(node, primitive('boolean'));
};

/** Whether the condition's pattern variables are bound when it is false, and so in the code after the `if`. */
function bindsWhenFalse(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'parenthesized_expression') return bindsWhenFalse(node.first);
  const operator = node?.child('operator')?.text;
  return operator === '!' || (operator === '||' && node !== undefined && node.children.some(bindsWhenFalse));
}

const conditional: Rule = (node, reader) => {
  if (bindsWhenFalse(node.child('condition'))) return reader.visitChildren(node);
  reader.block(() => {
    reader.visit(node.child('condition'));
    reader.visit(node.child('consequence') ?? node.child('body'));
  });
  reader.visit(node.child('alternative'));
};

function readLabel(label: SyntaxNode, subject: Expr, reader: Reader): void {
  for (const choice of label.children) {
    if (choice.type === 'pattern') readPattern(choice, subject, reader);
    else {
      // A bare name may be a constant of the subject's enum, which no scope holds.
      const context = reader.expr('special', choice, subject, undefined, 'case');
      const value = reader.read(choice);
      if (value.kind === 'name') value.flow = context;
      else if (value.kind === 'string') reader.expr('operator', choice, undefined, [subject, value], '==');
    }
  }
}

const switchExpression: Rule = (node, reader) => {
  const subject = reader.read(node.child('condition'));
  const results: Expr[] = [];
  const readStatement = (statement: SyntaxNode): void => {
    const isResult =
      statement.type === 'yield_statement' ||
      (statement.type === 'expression_statement' && statement.parent?.type === 'switch_rule');
    if (statement.type === 'switch_label') readLabel(statement, subject, reader);
    else if (isResult) results.push(reader.read(statement.first));
    else if (statement.type === 'block') reader.block(() => statement.children.forEach(readStatement));
    else reader.visit(statement);
  };
  reader.block(() => {
    for (const arm of node.child('body')?.children ?? []) {
      if (arm.type === 'switch_rule') reader.block(() => arm.children.forEach(readStatement));
      else arm.children.forEach(readStatement);
    }
  });
  return reader.expr('union', node, undefined, results);
};

export const statementRules: Rules = {
  ...each('block for_statement catch_clause try_with_resources_statement', block),
  ...each('if_statement while_statement', conditional),
  ...each('break_statement continue_statement', skip),
  labeled_statement: (node, reader) => void reader.visit(node.last === node.first ? undefined : node.last),
  enhanced_for_statement: forEach,
  resource,
  catch_formal_parameter: catchParameter,
  instanceof_expression: instanceOf,
  switch_expression: switchExpression,
  return_statement: (node, reader) => node.first && reader.returns(reader.read(node.first)),
};
