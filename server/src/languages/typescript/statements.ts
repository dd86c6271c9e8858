import { dottedName, lastName, none, type Expr } from '../../facts/facts';
import { assume, tested, type TestRule } from '../kit/conditions';
import { conditionally } from '../kit/dynamic';
import type { Reader, Rule, Rules } from '../kit/reader';
import { block, each, returns } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readComponent } from './components';
import { isUntyped } from './flags';
import { declareTypedefs } from './jsdoc';
import { bindPattern } from './patterns';

/** The namespace of a file that is no module, whose declarations are global. */
export const scriptNamespace = 'script';
const jumps = new Set(['return_statement', 'throw_statement', 'continue_statement', 'break_statement']);

function leaves(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'statement_block' || node?.type === 'else_clause') return leaves(node.last);
  if (node?.type === 'if_statement') return leaves(node.child('consequence')) && leaves(node.child('alternative'));
  return node !== undefined && jumps.has(node.type);
}

/** `subject.tag` is or is not this value, which chooses among a union's types. */
function discriminate(reader: Reader, node: SyntaxNode, tag: Expr, value: Expr, holds: boolean): void {
  if (
    tag.kind !== 'member' ||
    !tag.target ||
    !dottedName(tag.target) ||
    !['string', 'member', 'literal'].includes(value.kind)
  )
    return;
  reader.flows.narrow(
    tag.target,
    reader.expr('narrow', node, tag.target, [reader.expr('special', node, tag, [value], 'tagged')], holds ? '' : '!'),
  );
}

const standardOfTypeof: Partial<Record<string, string>> = { string: 'String', number: 'Number', boolean: 'Boolean' };

export const typeTest: TestRule = (reader, node, test, holds) => {
  const [left, right] = test.args;
  if (test.kind === 'call') return tested(reader, node, 'guard', left ?? test.target?.target, test, holds);
  if (test.kind !== 'operator') return;
  if (test.name === 'instanceof') return tested(reader, node, 'narrow', left, right, holds);
  if (!/^[=!]==?$/.test(test.name)) return;
  const isEqual = test.name.startsWith('=') === holds;
  const standard =
    left.kind === 'operator' && left.name === 'typeof' && right.kind === 'string'
      ? standardOfTypeof[right.name]
      : undefined;
  if (standard) tested(reader, node, 'narrow', left.args[0], reader.builtin(node, standard), isEqual);
  else discriminate(reader, node, left, right, isEqual);
};

const readIf: Rule = (node, reader) => {
  const condition = reader.read(node.child('condition'));
  const side = (body: SyntaxNode | undefined, holds: boolean) => (): boolean => {
    assume(reader, node, condition, holds, typeTest);
    reader.visit(body);
    return leaves(body);
  };
  reader.branch(node, side(node.child('consequence'), true), side(node.child('alternative'), false));
};

const readForIn: Rule = (node, reader) =>
  reader.block(() => {
    const [left, keyword] = [node.child('left'), node.child('kind')?.type];
    const source = reader.read(node.child('right'));
    const element =
      node.child('operator')?.type === 'of' ? reader.expr('element', node, source) : reader.literal(node, 'String');
    const item = node.hasToken('await') ? reader.expr('await', node, element) : element;
    if (keyword) bindPattern(reader, left, item, 'variable', { functionScoped: keyword === 'var' });
    else reader.assign(node, reader.read(left), item, true);
    conditionally(reader, node, () => reader.visit(node.child('body')));
  });

const readSwitch: Rule = (node, reader) => {
  const subject = reader.read(node.child('value'));
  const cases = node.child('body')?.children ?? none;
  const readCase = (item: SyntaxNode, i: number) => (): boolean => {
    const value = item.child('value') && reader.read(item.child('value'));
    const fallsInto = i > 0 && !leaves(cases[i - 1].last);
    if (value?.kind === 'string') reader.expr('operator', item, undefined, [subject, value], '===');
    if (value && !fallsInto) discriminate(reader, item, subject, value, true);
    for (const statement of item.childrenIn('body')) reader.visit(statement);
    return item.last?.type === 'return_statement' || item.last?.type === 'throw_statement';
  };
  reader.block(() => reader.branch(node, ...cases.map(readCase), () => false));
};

export const statementRules: Rules = {
  program: (node, reader) => {
    if (reader.facts.dialect === 'vue' || reader.facts.dialect === 'svelte') return readComponent(reader, node);
    if (isUntyped(reader)) declareTypedefs(reader);
    reader.visitChildren(node);
    const { decls, exprs } = reader.facts;
    const isModule =
      node.ofType('export_statement') ||
      decls[0].children.some(({ kind }) => kind === 'export') ||
      exprs.some(({ kind }) => kind === 'module');
    if (!isModule) reader.facts.namespace = scriptNamespace;
  },
  expression_statement: (node, reader) => {
    const expr = reader.visit(node.first);
    if (expr?.kind !== 'call' || expr.args.length === 0) return;
    const name = lastName(expr.target);
    if (name === 'assert' || name === 'invariant' || name === 'ok') assume(reader, node, expr.args[0], true, typeTest);
    else if (name.startsWith('assert')) tested(reader, node, 'guard', expr.args[0], expr, true);
  },
  statement_block: block,
  return_statement: returns,
  if_statement: readIf,
  switch_statement: readSwitch,
  for_in_statement: readForIn,
  ...each('for_statement while_statement', (node, reader) =>
    reader.block(() => {
      reader.visit(node.child('initializer'));
      const condition = reader.visit(node.child('condition'));
      conditionally(reader, node, () => {
        if (condition) assume(reader, node, condition, true, typeTest);
        reader.visit(node.child('body'));
        reader.visit(node.child('increment'));
      });
    }),
  ),
  catch_clause: (node, reader) =>
    reader.block(() => {
      bindPattern(reader, node.child('parameter'), reader.expr('unknown', node), 'variable');
      reader.branch(
        node,
        () => (reader.visit(node.child('body')), leaves(node.child('body'))),
        () => false,
      );
    }),
};
