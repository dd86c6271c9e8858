import type { Expr } from '../../facts/facts';
import type { Reader, Rule } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

const sequenceOf = (node: SyntaxNode, item: Expr, reader: Reader): Expr => reader.literal(node, 'IEnumerable', [item]);

/** A LINQ query: each clause binds range variables, and the last gives the items. */
export const query: Rule = (node, reader) =>
  reader.block(() => {
    let item: Expr | undefined;
    for (const clause of node.children) {
      const [name, source, ...rest] = clause.children.filter((child) => child.field !== 'type');
      const bind = (nameNode: SyntaxNode, value: Expr | undefined): void => {
        reader.variable('variable', nameNode, nameNode, () => ({ value }));
      };
      if (clause.type === 'identifier') bind(clause, item);
      else if (clause.type === 'let_clause' && name) bind(name, reader.read(source));
      else if ((clause.type === 'from_clause' || clause.type === 'join_clause') && name) {
        const type = reader.readType(clause.child('type'));
        const element = reader.expr('element', clause, reader.read(source));
        bind(name, type ? reader.expr('instance', clause, type) : element);
        for (const part of rest) {
          if (part.type === 'join_into_clause' && part.first) bind(part.first, sequenceOf(part, element, reader));
          else reader.visit(part);
        }
      } else if (clause.type === 'select_clause') item = reader.read(name);
      else if (clause.type === 'group_clause') {
        const [element, key] = reader.readAll(clause.children);
        item = key && reader.literal(clause, 'IGrouping', [key, element]);
      } else reader.visit(clause);
    }
    return item && sequenceOf(node, item, reader);
  });
