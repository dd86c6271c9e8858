// The form of a request, a response or a message on the wire, as plain data.

/** Where a field is declared, and what the code calls it there. */
export interface FieldSource {
  key: string;
  line: number;
  at?: number;
  name: string;
}

export interface Field {
  /** As it is written on the wire. */
  name: string;
  shape: Shape;
  /** In what is sent, it may be left out. In what is taken, the receiver does without it. */
  isOptional: boolean;
  /** Other names that the receiver accepts. */
  aliases?: string[];
  source?: FieldSource;
}

export interface ObjectShape {
  is: 'object';
  /** Of the declared type. */
  name?: string;
  fields: Field[];
  /** It may have fields besides these. */
  isOpen: boolean;
  /** What does not count when names are compared. `spelling` is case and separators. */
  ignores?: 'case' | 'spelling';
  /** The receiver's own code runs before required fields are checked, and may add them. */
  mayBeFilled?: boolean;
  /** It is from a type that nothing enforces at run time, as TypeScript's are. */
  isUnchecked?: boolean;
}

export interface ScalarShape {
  is: 'scalar';
  /** Absent for an enumeration, a date and the like, whose form depends on settings. */
  type?: 'string' | 'number' | 'boolean';
  /** The receiver converts other scalars to this type. */
  coerces?: boolean;
  /** A string that is known to spell neither a number nor a truth value. */
  isWord?: boolean;
}

export type Shape =
  { is: 'unknown' } | ScalarShape | { is: 'list'; item: Shape } | ObjectShape | { is: 'union'; of: Shape[] };

/** What one side of a contract declares. */
export interface Payloads {
  request?: Shape;
  response?: Shape;
  /** What is sent with an error status. */
  failure?: Shape;
  message?: Shape;
}

/** The step of a path that goes into a list. */
export const item = '[]';
/** Levels of objects that are worked out, which ends recursive types. */
export const maxDepth = 6;
const maxAlternatives = 8;

export const unknownShape: Shape = { is: 'unknown' };
/** Null, which adds nothing to a union. */
export const nothing: Shape = { is: 'union', of: [] };
export const scalar = (type?: ScalarShape['type']): ScalarShape => ({ is: 'scalar', type });
export const listOf = (shape: Shape): Shape => ({ is: 'list', item: shape });
export const anyObject: ObjectShape = { is: 'object', fields: [], isOpen: true };

export const alternativesOf = (shape: Shape): Shape[] => (shape.is === 'union' ? shape.of : [shape]);
export const isObject = (shape: Shape): shape is ObjectShape => shape.is === 'object';

export const isUnchecked = (shape: Shape): boolean =>
  alternativesOf(shape).some((one) => (one.is === 'list' ? isUnchecked(one.item) : isObject(one) && one.isUnchecked));

/** Whether a shape says anything about fields. */
export const hasFields = (shape: Shape): boolean =>
  alternativesOf(shape).some((one) =>
    one.is === 'list' ? hasFields(one.item) : isObject(one) && one.fields.length > 0,
  );

/** Whether a declared type might say more. */
export const isVague = (shape: Shape): boolean =>
  !hasFields(shape) || alternativesOf(shape).some(({ is }) => is === 'unknown');

export function unionOf(shapes: readonly Shape[]): Shape {
  const identity = (shape: Shape): unknown => (shape.is === 'scalar' ? `${shape.type} ${shape.isWord}` : shape);
  const all = [...new Map(shapes.flatMap(alternativesOf).map((shape) => [identity(shape), shape])).values()];
  const of = all.length > maxAlternatives ? [...all.slice(0, maxAlternatives), unknownShape] : all;
  return of.length === 1 ? of[0] : { is: 'union', of };
}

/** An object of these fields, in which a later one replaces an earlier one of its name. */
export const objectOf = (fields: readonly Field[], isOpen: boolean, name?: string): ObjectShape => ({
  is: 'object',
  name,
  fields: [...new Map(fields.map((field) => [field.name, field])).values()],
  isOpen,
});

/** All the fields of several shapes, as spreads and intersections have them. */
export function merged(parts: readonly Shape[], name?: string): ObjectShape {
  const fields = parts.flatMap((part) =>
    alternativesOf(part)
      .filter(isObject)
      .flatMap(({ fields }) => (part.is === 'union' ? fields.map((one) => ({ ...one, isOptional: true })) : fields)),
  );
  const isOpen = parts.flatMap(alternativesOf).some((one) => !isObject(one) || one.isOpen);
  const shape = objectOf(fields, isOpen, name);
  return parts.flatMap(alternativesOf).some((one) => isObject(one) && one.isUnchecked)
    ? { ...shape, isUnchecked: true }
    : shape;
}

export const folded = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

export function fieldNamed(object: ObjectShape, name: string, ignores = object.ignores): Field | undefined {
  const exact = object.fields.find((field) => field.name === name || field.aliases?.includes(name));
  if (exact || !ignores) return exact;
  const fold = ignores === 'case' && object.ignores !== 'spelling' ? (text: string) => text.toLowerCase() : folded;
  return object.fields.find((field) => fold(field.name) === fold(name));
}

export type Lookup =
  | { is: 'found'; shape: Shape; field?: Field; path: string[] }
  /** `step` is the position in the path at which it ends, and `holder` what should have had that name. */
  | { is: 'missing' | 'open'; step: number; holder: Shape };

/** Follows a path. A field is missing only if no alternative has it, and none could. */
export function lookUp(shape: Shape, path: readonly string[], ignores?: ObjectShape['ignores']): Lookup {
  let [holder, field]: [Shape, Field | undefined] = [shape, undefined];
  const names: string[] = [];
  for (const [step, name] of path.entries()) {
    const all = alternativesOf(holder);
    const fields = all.flatMap((one) => (isObject(one) && fieldNamed(one, name, ignores ?? one.ignores)) || []);
    const found =
      name === item ? all.flatMap((one) => (one.is === 'list' ? one.item : [])) : fields.map((f) => f.shape);
    const mayHave = (one: Shape): boolean =>
      one.is === 'unknown' ||
      (isObject(one) ? one.isOpen && !fieldNamed(one, name) : name === 'length' || (one.is === 'scalar' && !one.type));
    const isOpen = all.length === 0 || all.some(mayHave);
    if (found.length === 0) return { is: isOpen || name === item ? 'open' : 'missing', step, holder };
    holder = unionOf(isOpen ? [...found, unknownShape] : found);
    field = fields.at(0) ?? field;
    names.push(fields.at(0)?.name ?? name);
  }
  return { is: 'found', shape: holder, field, path: names };
}

export const spellPath = (path: readonly string[]): string => path.join('.').replaceAll(`.${item}`, item);

/** The new names that stand where a lost one stood, after the same field, as a renamed one does. */
export function successorsOf(lost: string, before: readonly string[], now: readonly string[]): string[] {
  const keptBefore = (names: readonly string[], name: string): string | undefined =>
    names.slice(0, names.indexOf(name)).findLast((one) => before.includes(one) && now.includes(one));
  return now.filter((name) => !before.includes(name) && keptBefore(now, name) === keptBefore(before, lost));
}
