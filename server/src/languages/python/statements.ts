import { none, type Expr } from '../../facts/facts';
import { assume, tested, type TestRule } from '../kit/conditions';
import type { Reader, Rule, Rules } from '../kit/reader';
import { returns, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { assignTo } from './assignments';

const jumps = new Set(['return_statement', 'raise_statement', 'continue_statement', 'break_statement']);

function leaves(block: SyntaxNode | undefined): boolean {
  const last = block?.last;
  if (last?.type !== 'if_statement') return last !== undefined && jumps.has(last.type);
  return (
    last.last?.type === 'else_clause' &&
    [last, ...last.childrenIn('alternative')].every((clause) => leaves(clause.ofType('block')))
  );
}

function readBlock(reader: Reader, block: SyntaxNode | undefined): boolean {
  reader.visitChildren(block);
  return leaves(block);
}

const anyOf = (reader: Reader, node: SyntaxNode, types: Expr): Expr =>
  types.kind === 'tuple' ? reader.expr('union', node, undefined, types.args) : types;

export const typeTest: TestRule = (reader, node, test, holds) => {
  if (test.kind !== 'call' || test.args.length === 0) return;
  const [subject, types] = test.args;
  if (test.target?.name === 'isinstance' && types)
    tested(reader, node, 'narrow', subject, anyOf(reader, node, types), holds);
  else if (test.args.length === 1 && /^_?is/.test(test.target?.name ?? ''))
    tested(reader, node, 'guard', subject, test, holds);
};

/** Longer chains of `elif` are read in turn, which keeps the recursion shallow. */
const maxClauses = 40;

function readClauses(reader: Reader, [clause, ...rest]: SyntaxNode[], depth = 0): boolean {
  if (!clause) return false;
  if (clause.type === 'else_clause') return readBlock(reader, clause.ofType('block'));
  if (depth > maxClauses) {
    for (const other of [clause, ...rest]) reader.flows.apart(() => reader.visitChildren(other));
    return false;
  }
  const condition = reader.read(clause.child('condition'));
  let [leavesIf, leavesElse] = [false, false];
  const side = (holds: boolean) => (): boolean => {
    assume(reader, clause, condition, holds, typeTest);
    return holds
      ? (leavesIf = readBlock(reader, clause.ofType('block')))
      : (leavesElse = readClauses(reader, rest, depth + 1));
  };
  reader.branch(clause, side(true), side(false));
  return leavesIf && leavesElse;
}

const readLoop: Rule = (node, reader) => {
  const source = reader.read(node.child('right') ?? node.child('condition'));
  const body = (): void => {
    if (node.type === 'for_statement') assignTo(reader, node.child('left'), reader.expr('element', node, source));
    else assume(reader, node, source, true, typeTest);
    reader.visitChildren(node.child('body'));
  };
  reader.branch(node, body, () => false);
  reader.branch(
    node,
    () => void reader.visit(node.child('alternative')),
    () => false,
  );
};

const readTry: Rule = (node, reader) => {
  const attempt = (): boolean =>
    [node.child('body'), node.ofType('else_clause')?.first].map((block) => readBlock(reader, block)).includes(true);
  const handler = (clause: SyntaxNode) => (): boolean => {
    for (const caught of clause.childrenIn('value')) {
      const isNamed = caught.type === 'as_pattern';
      const types = anyOf(reader, caught, reader.read(isNamed ? caught.first : caught));
      assignTo(reader, isNamed ? caught.child('alias') : clause.child('alias'), reader.expr('instance', caught, types));
    }
    return readBlock(reader, clause.ofType('block'));
  };
  reader.branch(node, attempt, ...node.allOfType('except_clause').map(handler));
  reader.visit(node.ofType('finally_clause'));
};

function readDotted(reader: Reader, { children }: SyntaxNode): Expr {
  return children.slice(1).reduce((target, part) => reader.member(target, part), reader.name(children[0]));
}

/** A `case` pattern. `subject` is the expression that it is matched against, where that is known. */
function readPattern(reader: Reader, node: SyntaxNode, subject: Expr): Expr {
  const { type, first } = node;
  if (type === 'dotted_name' && node.children.length > 1) return readDotted(reader, node);
  if ((type === 'dotted_name' || type === 'splat_pattern') && first) assignTo(reader, first, subject);
  else if (type === 'class_pattern' && first) {
    const types = readDotted(reader, first);
    const matched = reader.expr('instance', node, types);
    tested(reader, node, 'narrow', subject, types, true);
    for (const part of node.children.slice(1)) {
      const keyword = part.first?.type === 'keyword_pattern' ? part.first : undefined;
      if (keyword?.first && keyword.last !== keyword.first)
        readPattern(reader, keyword.last ?? part, reader.member(matched, keyword.first));
      else readPattern(reader, part, reader.expr('unknown', part));
    }
    return matched;
  } else if (type === 'as_pattern' && first) assignTo(reader, node.last, readPattern(reader, first, subject));
  else if (type === 'case_pattern' && first) return readPattern(reader, first, subject);
  else for (const part of node.children) readPattern(reader, part, reader.expr('unknown', part));
  return subject;
}

const readMatch: Rule = (node, reader) => {
  const subjects = reader.readAll(node.childrenIn('subject'));
  const readCase = (clause: SyntaxNode) => (): boolean => {
    clause
      .allOfType('case_pattern')
      .forEach((pattern, i, all) =>
        readPattern(reader, pattern, all.length === subjects.length ? subjects[i] : reader.expr('unknown', pattern)),
      );
    reader.visit(clause.child('guard'));
    return readBlock(reader, clause.child('consequence'));
  };
  reader.branch(node, ...(node.child('body')?.children ?? none).map(readCase), () => false);
};

const specifierOf = (node: SyntaxNode): string => node.text.replace(/[\s\\]/g, '');

const readImport: Rule = (node, reader) => {
  const source = node.child('module_name');
  const from = source && reader.module(source, specifierOf(source));
  if (from && node.ofType('wildcard_import')) reader.import('*', node, from);
  for (const item of node.childrenIn('name')) {
    const [path, alias] = [item.child('name') ?? item, item.child('alias')];
    if (!path.first) continue;
    let value = from ? reader.member(from, path.first) : reader.module(path, specifierOf(path));
    // `import a.b` binds `a`.
    if (!from && !alias && path.children.length > 1)
      value = reader.mark(reader.module(path.first, path.first.text), 'none');
    reader.import(alias ?? path.first, item, value);
  }
};

export const statementRules: Rules = {
  if_statement: (node, reader) => void readClauses(reader, [node, ...node.childrenIn('alternative')]),
  for_statement: readLoop,
  while_statement: readLoop,
  try_statement: readTry,
  match_statement: readMatch,
  return_statement: returns,
  assert_statement: (node, reader) => {
    const [condition] = reader.readAll(node.children);
    if (condition) assume(reader, node, condition, true, typeTest);
  },
  with_item: (node, reader) => {
    const item = node.first?.type === 'parenthesized_expression' ? node.first.first : node.first;
    if (item?.type !== 'as_pattern') return void reader.visit(item);
    const method = node.parent?.parent?.hasToken('async') ? '__aenter__' : '__enter__';
    assignTo(reader, item.child('alias'), reader.expr('special', item, reader.read(item.first), none, method));
  },
  import_statement: readImport,
  import_from_statement: readImport,
  future_import_statement: skip,
};
