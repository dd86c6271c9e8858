import { alternativesOf, isObject, unionOf, unknownShape, type Shape } from './shape';

/** In TypeScript's notation, with `…` for further fields. A named type is written out once. */
export function printShape(shape: Shape, printed = new Set<string>()): string {
  switch (shape.is) {
    case 'unknown':
      return 'unknown';
    case 'scalar':
      return shape.type ?? 'scalar';
    case 'list': {
      const inner = printShape(shape.item, printed);
      return alternativesOf(shape.item).length > 1 ? `(${inner})[]` : `${inner}[]`;
    }
    case 'union':
      return [...new Set(shape.of.map((one) => printShape(one, printed)))].join(' | ') || 'null';
    case 'object': {
      const { name, isOpen } = shape;
      if (name && shape.fields.length === 0 && isOpen) return name;
      const identity = `${name} ${shape.fields.map((field) => field.name).join()}`;
      if (name && printed.size === printed.add(identity).size) return name;
      const fields = shape.fields.map(
        (field) => `${field.name}${field.isOptional ? '?' : ''}: ${printShape(field.shape, printed)}`,
      );
      return `${name ? `${name} ` : ''}{${[...fields, ...(isOpen ? ['…'] : [])].join(', ')}}`;
    }
  }
}

/** The shape with as many whole levels as have at most this many fields, and at least one. */
export function trimmed(shape: Shape, maxFields: number): Shape {
  const objectsIn = (one: Shape): Shape[] =>
    alternativesOf(one).flatMap((part) => (part.is === 'list' ? objectsIn(part.item) : part));
  let [levels, count] = [0, 0];
  for (let level = [shape]; level.length > 0; levels++) {
    level = level.flatMap(objectsIn).flatMap((one) => (isObject(one) ? one.fields.map((field) => field.shape) : []));
    if ((count += level.length) > maxFields && levels > 0) break;
  }
  return cut(shape, levels);
}

function cut(shape: Shape, levels: number): Shape {
  if (shape.is === 'list') return { is: 'list', item: cut(shape.item, levels) };
  if (shape.is === 'union') return unionOf(shape.of.map((one) => cut(one, levels)));
  if (!isObject(shape)) return shape.is === 'unknown' ? unknownShape : shape;
  if (levels === 0) return { ...shape, fields: [], isOpen: true };
  return { ...shape, fields: shape.fields.map((field) => ({ ...field, shape: cut(field.shape, levels - 1) })) };
}

/** A few words for what kind of value a shape is. */
export function kindOf(shape: Shape): string {
  const words = alternativesOf(shape).map((one) =>
    one.is === 'object' ? 'an object' : `a ${one.is === 'scalar' ? (one.type ?? 'scalar') : one.is}`,
  );
  return [...new Set(words)].join(' or ');
}
