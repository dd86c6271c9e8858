import { Flag, type Expr } from '../../facts/facts';
import type { Reader, Rules } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { readClass } from './classes';
import { exportFlag, isFunctionNode, isUntyped, wholeStatement } from './flags';
import { readFunction } from './functions';
import { docOf } from './jsdoc';
import { bindPattern } from './patterns';
import { readWrappedFunction } from './wrapped-functions';

/** `require('x')` or a member of it. */
function isRequire(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'member_expression') return isRequire(node.child('object'));
  return (
    node?.type === 'call_expression' &&
    node.first?.text === 'require' &&
    node.child('arguments')?.first?.type === 'string'
  );
}

function readDeclarator(node: SyntaxNode, reader: Reader): void {
  const [name, type, value] = [node.child('name'), node.child('type'), node.child('value')];
  const keyword = node.parent?.child('kind')?.type ?? 'var';
  const options = { flags: exportFlag(node), functionScoped: keyword === 'var' };
  const kind = keyword === 'const' ? 'constant' : 'variable';
  const extent = wholeStatement(node);
  if (isRequire(value) && !type) return bindPattern(reader, name, reader.read(value), 'import', options);
  if (name?.type !== 'identifier') {
    const whole = reader.read(value);
    const declared = reader.readType(type);
    return bindPattern(reader, name, declared ? reader.expr('cast', node, whole, [declared]) : whole, kind, options);
  }
  if (isFunctionNode(value))
    return void readFunction(reader, 'function', name, value, { ...options, extent, declaredAs: type });
  if (readWrappedFunction(reader, name, value, { ...options, extent, declaredAs: type })) return;
  if (value?.type === 'class') return void readClass(reader, name, value, extent, options);
  const read = (): { type?: Expr; value?: Expr } => ({
    type: reader.readType(type) ?? (isUntyped(reader) ? docOf(reader, extent)?.typeOf('type') : undefined),
    value: value && reader.read(value),
  });
  const decl = reader.variable(kind, name, extent, read, { ...options, body: value });
  // `var app = module.exports = {}`
  const [assigned] = decl.values;
  if (assigned?.kind === 'assign' && assigned.holder === undefined && !(decl.flags & Flag.Local)) {
    const exported = reader.facts.decls[0].children.findLast(
      (other) => other.kind === 'export' && other.at >= node.start,
    );
    if (exported) exported.values = [reader.declExpr(name, decl)];
  }
}

export const variableRules: Rules = { variable_declarator: readDeclarator };
