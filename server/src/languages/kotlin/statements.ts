import { enclosing, isCallable, type Expr } from '../../facts/facts';
import { primitive } from '../jvm/standard';
import type { Reader, Rule, Rules } from '../kit/reader';
import { block, each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { isType, named, nameOf } from './syntax';

/** `(val price, val name = title)` goes by name. The tree has only the new names, so the text tells. */
function partOf(value: Expr, part: SyntaxNode, position: number, reader: Reader): Expr {
  const { original } = reader;
  const list = part.parent ?? part;
  const isByName =
    original[list.end - 1] === ')' && /\bva[lr] $/.test(original.slice(Math.max(0, part.start - 5), part.start));
  if (!isByName) return reader.expr('part', part, value, undefined, String(position));
  const renamed = /^ *= *(\w+)/.exec(original.slice(part.end, part.end + maxRenameLength))?.[1];
  return reader.member(value, part, renamed ?? nameOf(part.first));
}

const maxRenameLength = 200;

/** Declares one local, or those that a value is taken apart into. */
export function declareVariables(node: SyntaxNode, value: Expr | undefined, reader: Reader, whole = node): void {
  if (node.type === 'multi_variable_declaration') {
    node.children.forEach((part, i) => declareVariables(part, value && partOf(value, part, i, reader), reader, whole));
    return;
  }
  const name = node.ofType('identifier');
  named(
    reader.variable('variable', nameOf(name), whole, () => ({
      type: reader.readType(node.children.find(isType)),
      value,
    })),
    name,
  );
}

/** Reads statements, and gives the value of the last. */
export function readStatements(nodes: readonly SyntaxNode[], reader: Reader): Expr | undefined {
  let last: Expr | undefined;
  for (const node of nodes) last = reader.visit(node);
  return last;
}

/** The type tests that have been read, by their nodes: the subject and the type. */
const typeTests = new WeakMap<SyntaxNode, [Expr, Expr]>();

/** Applies the smart casts that follow from a condition's outcome. */
export function assume(condition: SyntaxNode | undefined, outcome: boolean, reader: Reader): void {
  if (!condition) return;
  const operator = condition.child('operator')?.text;
  const test = typeTests.get(condition);
  if (test) {
    if (condition.hasToken('!is') !== outcome) reader.narrow(condition, ...test);
  } else if (condition.type === 'parenthesized_expression') assume(condition.first, outcome, reader);
  else if (operator === '!') assume(condition.child('argument'), !outcome, reader);
  else if (operator === (outcome ? '&&' : '||')) for (const side of condition.children) assume(side, outcome, reader);
}

const leaves = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'block'
    ? leaves(node.last)
    : /^(return|throw|break|continue|error\()/.test(node?.text.slice(0, 8) ?? '');

const isExpression: Rule = (node, reader) => {
  const subject = reader.read(node.child('left'));
  const type = reader.readType(node.child('right'));
  if (type) typeTests.set(node, [subject, type]);
  return reader.literal(node, primitive('boolean'));
};

/** Reads a branch, and adds its value to `results` unless it leaves. */
function readBranch(node: SyntaxNode | undefined, results: Expr[], reader: Reader): boolean {
  const value = reader.visit(node);
  if (value && !leaves(node)) results.push(value);
  return leaves(node);
}

const ifExpression: Rule = (node, reader) => {
  const condition = node.child('condition');
  const [consequence, alternative] = node.children.filter((child) => child !== condition) as (SyntaxNode | undefined)[];
  const results: Expr[] = [];
  reader.visit(condition);
  const branch = (outcome: boolean, body: SyntaxNode | undefined) => () => {
    assume(condition, outcome, reader);
    return readBranch(body, results, reader);
  };
  reader.branch(node, branch(true, consequence), branch(false, alternative));
  return reader.expr('union', node, undefined, results);
};

function readSubject(node: SyntaxNode | undefined, reader: Reader): Expr | undefined {
  const value = node && reader.read(node.last);
  const variable = node?.ofType('variable_declaration');
  if (!variable?.first) return value;
  declareVariables(variable, value, reader);
  return reader.name(variable.first);
}

const whenExpression: Rule = (node, reader) =>
  reader.block(() => {
    const subject = readSubject(node.ofType('when_subject'), reader);
    const results: Expr[] = [];
    for (const entry of node.allOfType('when_entry')) {
      reader.flows.apart(() => {
        const conditions = entry.childrenIn('condition');
        // A guard's `if` is respelt as a comma.
        const [test, last] = conditions.length > 1 ? conditions.slice(-2) : [];
        const guard = test && /^\s*if\b/.test(reader.original.slice(test.end, last.start)) ? last : undefined;
        const alternatives = conditions.length - (guard ? 1 : 0);
        for (const condition of conditions) {
          const type = condition.type === 'type_test' ? reader.readType(condition.first) : undefined;
          const value = type ?? reader.visit(condition);
          if (subject && value?.kind === 'string')
            reader.expr('operator', condition, undefined, [subject, value], '==');
          if (alternatives > 1) continue;
          if (subject && type && condition.hasToken('is')) reader.narrow(condition, subject, type);
          else if (!subject || condition === guard) assume(condition, true, reader);
        }
        if (entry.last?.field === '') readBranch(entry.last, results, reader);
      });
    }
    return reader.expr('union', node, undefined, results);
  });

const forStatement: Rule = (node, reader) =>
  reader.block(() => {
    const [variable, subject, body] = node.children.filter(
      (child) => child.type !== 'label' && child.type !== 'annotation',
    ) as (SyntaxNode | undefined)[];
    if (variable) declareVariables(variable, reader.expr('element', node, reader.read(subject)), reader);
    reader.visit(body);
  });

const tryExpression: Rule = (node, reader) => {
  const results: Expr[] = [];
  readBranch(node.first, results, reader);
  for (const handler of node.allOfType('catch_block')) {
    reader.block(() => {
      declareVariables(handler, undefined, reader);
      readBranch(handler.ofType('block'), results, reader);
    });
  }
  reader.visit(node.ofType('finally_block'));
  return reader.expr('union', node, undefined, results);
};

/** Without a label, `return` leaves the named function, also from inside a lambda. */
const returnExpression: Rule = (node, reader) => {
  const value = node.children.find((child) => child.field !== 'label');
  const result = value && reader.read(value);
  const callable = enclosing(
    reader.owner,
    (decl) => isCallable(decl.kind) && (decl.name !== '' || node.child('label') !== undefined),
  );
  if (result && callable) reader.addValue(callable, result);
  return reader.expr('null', node);
};

export const statementRules: Rules = {
  block: (node, reader) => reader.block(() => readStatements(node.children, reader)),
  ...each('while_statement do_while_statement', block),
  is_expression: isExpression,
  if_expression: ifExpression,
  when_expression: whenExpression,
  for_statement: forStatement,
  try_expression: tryExpression,
  return_expression: returnExpression,
  throw_expression: (node, reader) => {
    reader.visitChildren(node);
    return reader.expr('null', node);
  },
};
