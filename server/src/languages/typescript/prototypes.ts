import { childrenNamed, enclosing, Flag, has, isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { Expanded, isFunctionNode, isUntyped, OwnThis, wholeStatement } from './flags';
import { readFunction } from './functions';
import { docOf } from './jsdoc';

// Members that JavaScript declares by assignment: `Cart.prototype.total = …`, `app.use = …` and `this.items = …`.

/** The declaration so far that an identifier names in this file. */
function declaredAs(reader: Reader, node: SyntaxNode | undefined): Decl | undefined {
  if (node?.type !== 'identifier') return undefined;
  const decl =
    reader.scope.visible(node.text) ??
    childrenNamed(reader.facts.decls[0], node.text).find(({ kind }) => kind !== 'export');
  return decl?.kind === 'import' || decl?.kind === 'parameter' ? undefined : decl;
}

function classOfPrototype(reader: Reader, node: SyntaxNode | undefined): Decl | undefined {
  const decl = node?.child('property')?.text === 'prototype' ? declaredAs(reader, node.child('object')) : undefined;
  return decl?.kind === 'class' ? decl : undefined;
}

/** `schema.methods.total = function () {}` and the same with `statics` make a method of the top-level `schema`. */
function readTableMethod(reader: Reader, node: SyntaxNode, left: SyntaxNode, right: SyntaxNode): Expr | undefined {
  const table = left.child('object')?.child('property')?.text;
  const memberOf = table === 'methods' || table === 'statics' ? declaredAs(reader, left.first?.first) : undefined;
  if (!memberOf || reader.owner.parent || memberOf.values.at(0)?.kind !== 'new') return undefined;
  const options = { memberOf, extent: wholeStatement(node), flags: table === 'statics' ? Flag.Static : 0 };
  return reader.declExpr(right, readFunction(reader, 'method', left.child('property'), right, options));
}

/** Reads `left = right` if that declares a method or a prototype. */
export function readMemberDefinition(
  reader: Reader,
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
): Expr | undefined {
  const replaced = classOfPrototype(reader, left);
  if (replaced) return inheritFrom(reader, replaced, right);
  if (!isFunctionNode(right)) return undefined;
  const object = left.child('object');
  const inTable = readTableMethod(reader, node, left, right);
  if (inTable) return inTable;
  const prototypeOf = classOfPrototype(reader, object);
  const holder = prototypeOf ?? declaredAs(reader, object);
  if (!holder || (!prototypeOf && has(holder, Flag.Local | Flag.Hidden))) return undefined;
  if (!prototypeOf && (reader.owner.parent || (!isUntyped(reader) && !isCallable(holder.kind)))) return undefined;
  if (holder.kind !== 'class') holder.flags |= Expanded;
  const flags = holder.kind === 'class' && !prototypeOf ? Flag.Static : 0;
  return reader.declExpr(
    right,
    readFunction(reader, 'method', left.child('property'), right, {
      memberOf: holder,
      extent: wholeStatement(node),
      flags,
    }),
  );
}

function inheritFrom(reader: Reader, made: Decl, prototype: SyntaxNode): Expr {
  const value = reader.read(prototype);
  made.bases = [...made.bases, reader.expr('typeof', prototype, value)];
  return value;
}

/** Notes `util.inherits(A, B)`, `Object.setPrototypeOf(A.prototype, x)` and `Object.assign(A.prototype, x)`. */
export function noteInheritance(reader: Reader, list: SyntaxNode, name: string, args: readonly Expr[]): void {
  if (args.length !== 2 || (name !== 'inherits' && name !== 'assign' && name !== 'setPrototypeOf')) return;
  const made = name === 'inherits' ? declaredAs(reader, list.first) : classOfPrototype(reader, list.first);
  if (made?.kind !== 'class') return;
  made.bases = [
    ...made.bases,
    name === 'inherits' ? reader.mark(args[1], 'extends') : reader.expr('typeof', list, args[1]),
  ];
}

/** `this.name = value` gives an undeclared or untyped field its value. */
export function noteFieldAssignment(reader: Reader, node: SyntaxNode, name: SyntaxNode, value: Expr): void {
  const method = enclosing(
    reader.owner,
    (decl) => has(decl, OwnThis) || decl.parent?.kind === 'class' || decl.parent?.kind === 'object',
  );
  const holder = method?.parent;
  if (!method || holder?.kind !== 'class' || has(method, OwnThis)) return;
  const type = isUntyped(reader) ? docOf(reader, node)?.typeOf('type') : undefined;
  reader.afterFile(() => {
    const flags = method.flags & Flag.Static;
    let [field] = childrenNamed(holder, name.text) as (Decl | undefined)[];
    if (!field && isUntyped(reader) && (method.kind === 'constructor' || holder.bases.length === 0)) {
      field = reader.declare('field', name, node, { memberOf: holder, flags });
    }
    if (field?.kind !== 'field' || field.type) return;
    field.type = type;
    if (isUntyped(reader) || field.values.length === 0) reader.addValue(field, value);
  });
}
