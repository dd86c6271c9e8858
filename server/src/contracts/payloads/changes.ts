import type { Expr } from '../../facts/facts';
import { oneOf } from '../../frameworks/kit/spelling';
import type { Code } from './code';
import { alternativesOf, anyObject, isObject, listOf, lookUp, merged, objectOf, unionOf, unknownShape } from './shape';
import type { ObjectShape, Shape } from './shape';
import { assignedAt, callOf, nameOfCall, parentsOf } from './syntax';

// What code does to a value after it has made it.

/** Methods that add to their receiver, and functions that add to their first argument. */
const addingMethods = oneOf('update setdefault put putAll merge! store Add TryAdd insert push append unshift');
const addingFunctions = oneOf('assign merge extend defaults set Copy setattr');
/** Levels of a changed value that are kept. */
const keptDepth = 2;

/** The shape of a variable's value with the fields that are assigned at these uses of it. */
export function withChanges(code: Code, shape: Shape, uses: readonly Expr[], shapeOf: (value: Expr) => Shape): Shape {
  const added: Shape[] = [];
  for (const use of uses) {
    for (const parent of parentsOf(use)) {
      const { kind, target, args, line, at } = parent;
      if (kind === 'call' && args[0] === use && addingFunctions.test(nameOfCall(parent))) added.push(anyObject);
      if (target !== use || (kind !== 'member' && kind !== 'index')) continue;
      const name = kind === 'member' ? parent.name : args[0]?.kind === 'string' ? args[0].name : '';
      const value = assignedAt(parent).at(0);
      if (callOf(parent) && addingMethods.test(name)) added.push(anyObject);
      if (kind === 'member' && code.isNominal(use.owner)) continue;
      if (!value && isWrittenThrough(parent)) return opened(shape);
      if (!value) continue;
      const known = lookUp(shape, [name]);
      const source = { key: use.owner.file.path, line, at, name };
      const field = { name, shape: unionOf([shapeOf(value), ...(known.is === 'found' ? [known.shape] : [])]), source };
      added.push(name ? objectOf([{ ...field, isOptional: known.is !== 'found' }], false) : anyObject);
    }
  }
  if (added.length === 0) return shape;
  return unionOf(
    alternativesOf(shape).map((one) =>
      isObject(one) ? { ...one, ...merged([one, ...added], one.name) } : opened(one),
    ),
  );
}

/** Whether a part of this member is assigned, as `a.b` has in `a.b.c = 1`. */
function isWrittenThrough(expr: Expr): boolean {
  const { parent } = expr;
  if (parent?.target !== expr) return false;
  return (
    parent.kind === 'assign' || ((parent.kind === 'member' || parent.kind === 'index') && isWrittenThrough(parent))
  );
}

function withFlags(shape: Shape, flags: Partial<ObjectShape>, depth = keptDepth): Shape {
  if (shape.is === 'union') return unionOf(shape.of.map((one) => withFlags(one, flags, depth)));
  if (shape.is === 'list') return listOf(withFlags(shape.item, flags, depth));
  if (!isObject(shape)) return shape;
  const fields = shape.fields.map((field) => ({
    ...field,
    shape: depth > 0 ? withFlags(field.shape, flags, depth - 1) : unknownShape,
  }));
  return { ...shape, ...flags, fields };
}

export const opened = (shape: Shape): Shape => withFlags(shape, { isOpen: true });
/** A model that is dumped by hand has its aliases or not, as the arguments say. */
export const loosened = (shape: Shape): Shape => withFlags(shape, { ignores: 'spelling' });
