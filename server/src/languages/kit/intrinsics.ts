import { cached } from '../../protocol/cached';

/** What a library's function, method or type does to constant values, as far as an address or a key is concerned. */
export type Intrinsic =
  | 'identity' // Gives its first argument, or its receiver.
  | 'stringify' // The same, for a method whose result is named after its receiver.
  | 'orElse' // Gives its receiver or its argument.
  | 'format'
  | 'concat'
  | 'upperCase'
  | 'lowerCase'
  | 'replace'
  | 'slice' // Drops the start of its receiver.
  | 'join' // Joins a list with a separator.
  | 'joinPath'
  | 'resolve' // Takes a base URL and then a reference.
  | 'resolveAgainst' // Takes the reference first.
  | 'option' // An enum whose members are passed in a reference's place.
  | 'list' // Makes a list of its arguments.
  | 'record' // Makes a record of its named arguments.
  | 'each' // Calls a lambda with each item.
  | 'entries' // Gives the keys of a table with their values.
  | 'keys'
  | 'values'
  | 'key' // The construct that is the key of a loop's item.
  | 'merge' // Copies the properties of its other arguments into the first, and gives that.
  | 'fold' // Changes its last argument step by step.
  | 'bind' // Gives the function that is its receiver.
  | 'empty' // The empty string.
  | 'content' // The property that holds the text of an enum member or a box.
  | 'wrapper'; // A type that stands for its first type argument.

/** Names as code writes them, between spaces. `.name` is any value's member, and `qualifier` may precede a name. */
export type Intrinsics = Partial<Record<Intrinsic, string>> & { qualifier?: RegExp };

const tables = new Map<Intrinsics, Map<string, Intrinsic>>();

export function intrinsicIn(intrinsics: Intrinsics | undefined, name: string): Intrinsic | undefined {
  if (!intrinsics) return undefined;
  const entries = ([intrinsic, names]: [string, string | RegExp]): [string, Intrinsic][] =>
    typeof names === 'string' ? names.split(/\s+/).map((one) => [one, intrinsic as Intrinsic]) : [];
  const table = cached(tables, intrinsics, () => new Map(Object.entries(intrinsics).flatMap(entries)));
  return table.get(intrinsics.qualifier ? name.replace(intrinsics.qualifier, '') : name);
}
