/** The same array if it holds `length` items, or else a larger copy. */
export function grown<Items extends Int32Array | Uint16Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(
    Math.max(length, Math.ceil(items.length * 1.5)),
  );
  larger.set(items);
  return larger;
}

/** The same array if it is in shared memory, or else a copy there. */
export function shared<Items extends Int32Array | Uint16Array>(items: Items): Items {
  if (items.buffer instanceof SharedArrayBuffer) return items;
  const copy = new (items.constructor as new (buffer: SharedArrayBuffer) => Items)(
    new SharedArrayBuffer(items.byteLength),
  );
  copy.set(items);
  return copy;
}
