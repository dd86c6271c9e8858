import type { Expr } from '../../facts/facts';
import { appendToPath } from '../kit/appending';
import type { Reader, Rule, Rules } from '../kit/reader';
import { block, each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { valuesFor } from './expressions';

/** Gives the names on the left their values. `:=` declares those that are new in this scope. */
function bind(node: SyntaxNode, values: readonly Expr[], reader: Reader): void {
  const declares = node.hasToken(':=');
  node.child('left')?.children.forEach((left, i) => {
    const value = values.at(i);
    if (left.text === '_' || !value) return;
    if (declares && !reader.scope.own(left.text)) {
      reader.variable('variable', left, node, () => ({ value }));
      return;
    }
    const local = left.type === 'identifier' ? reader.scope.visible(left.text) : undefined;
    if (local?.kind === 'variable' && local.type) reader.addValue(local, value);
    reader.assign(node, reader.read(left), value);
  });
}

const binding: Rule = (node, reader) => {
  const right = node.child('right');
  const nodes = right?.type === 'expression_list' ? right.children : right && [right];
  const operator = node.child('operator')?.text ?? '=';
  const values = valuesFor(node.child('left')?.children.length ?? 0, nodes, reader);
  if (operator === '=') return bind(node, values, reader);
  const left = reader.read(node.child('left')?.first);
  if (values.length === 1 && appendToPath(reader, node, left, values[0])) return;
  reader.assign(node, left, reader.expr('operator', node, undefined, [left, ...values], operator.slice(0, -1)));
};

const range: Rule = (node, reader) => {
  const subject = reader.read(node.child('right'));
  bind(
    node,
    [reader.expr('special', node, subject, undefined, 'rangeKey'), reader.expr('element', node, subject)],
    reader,
  );
};

/** In a case of one type, the switch's variable has that type. */
const typeSwitch: Rule = (node, reader) =>
  reader.block(() => {
    reader.visit(node.child('initializer'));
    const value = reader.read(node.child('value'));
    const alias = node.child('alias')?.first;
    for (const clause of node.children.filter((child) => child.type.endsWith('_case'))) {
      reader.block(() => {
        const types = reader.readTypes(clause.childrenIn('type'));
        const type = types.length === 1 && types[0].name !== 'nil' ? types[0] : undefined;
        if (alias) reader.variable('variable', alias, alias, () => (type ? { type } : { value }));
        reader.visit(clause.ofType('statement_list'));
      });
    }
  });

export const statementRules: Rules = {
  ...each('block if_statement for_statement expression_switch_statement', block),
  ...each('expression_case default_case communication_case', block),
  ...each('short_var_declaration assignment_statement receive_statement', binding),
  ...each('inc_statement dec_statement', (node, reader) => void reader.mark(reader.read(node.first), 'write')),
  range_clause: range,
  type_switch_statement: typeSwitch,
  return_statement: (node, reader) => {
    const values = reader.readAll(node.first?.children);
    if (values.length > 0)
      reader.returns(values.length === 1 ? values[0] : reader.expr('tuple', node, undefined, values));
  },
};
