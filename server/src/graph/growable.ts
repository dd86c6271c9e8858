/** The same array if it holds `length` items, or else a larger copy. */
export function grown<Items extends Int32Array | Uint16Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(
    Math.max(length, Math.ceil(items.length * 1.5)),
  );
  larger.set(items);
  return larger;
}
