import { childrenNamed, Flag, type Decl, type Expr } from '../../facts/facts';
import type { Reader } from './reader';
import type { SyntaxNode } from './syntax-node';

// For languages whose variables and fields come into being when they are first assigned.

/** Assigns to a variable of the enclosing function or file, declaring it if it is new. */
export function assignVariable(reader: Reader, name: SyntaxNode, value: Expr, type?: Expr): Decl {
  const { text } = name;
  const known = reader.scope.visible(text) ?? childrenNamed(reader.owner, text).find(({ kind }) => kind === 'variable');
  const decl = known ?? reader.declare('variable', name, name, { flags: Flag.Hidden, functionScoped: true });
  if (decl.kind === 'variable') decl.type ??= type;
  reader.addValue(decl, value);
  reader.flows.assign(text, type ? reader.expr('instance', name, type) : value);
  return decl;
}

/** Gives a field a value, and declares the field if the whole type turns out to lack it. */
export function assignField(
  reader: Reader,
  holder: Decl | undefined,
  name: SyntaxNode,
  value: Expr,
  declares = true,
): void {
  if (!holder) return;
  reader.afterFile(() => {
    const known = childrenNamed(holder, name.text).find(({ kind }) => kind === 'field');
    const field = known ?? (declares ? reader.declare('field', name, name, { memberOf: holder }) : undefined);
    if (field && !field.type) reader.addValue(field, value);
  });
}

/** Reads code that may not run, so that what it assigns is not taken for certain afterwards. */
export function conditionally<Result>(reader: Reader, node: SyntaxNode, read: () => Result): Result {
  let result: Result | undefined;
  reader.branch(
    node,
    () => void (result = read()),
    () => false,
  );
  return result as Result;
}

/** The parts of an interpolated string as one expression. */
export function joinText(reader: Reader, node: SyntaxNode, parts: readonly Expr[]): Expr {
  const isPlain = parts.every(({ kind }) => kind === 'string');
  return isPlain
    ? reader.string(node, parts.map(({ name }) => name).join(''))
    : reader.expr('template', node, undefined, parts);
}
