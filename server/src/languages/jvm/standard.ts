// Names in the prelude, shared by the languages of the Java family.

/** Primitives are classes of the prelude `primitive`, since a stub cannot be called `int`. */
export const primitive = (keyword: string): string => `primitive.${keyword[0].toUpperCase()}${keyword.slice(1)}`;

export const Standard = {
  array: 'primitive.Array',
  object: 'java.lang.Object',
  string: 'java.lang.String',
  class: 'java.lang.Class',
  enum: 'java.lang.Enum',
  record: 'java.lang.Record',
  iterable: 'java.lang.Iterable',
} as const;
