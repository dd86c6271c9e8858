/** A name of one word, such as `total` or `Cart`, is also written for many other reasons. */
export const isCommonWord = (name: string): boolean =>
  !/[\p{L}\d]\p{Lu}\p{Ll}|\p{Ll}\p{Lu}|[\p{L}\d]_+[\p{L}\d]/u.test(name);
