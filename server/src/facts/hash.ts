/** FNV-1a over UTF-16 units. Pass the hash of a prefix as `hash` to get the hash of the concatenation. */
export function hashText(text: string, hash = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** Folds a number into a hash; the order of the numbers matters. Signed, since V8 boxes larger numbers. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return (((mixed << 15) | (mixed >>> 17)) + 0x7f4a7c15) | 0;
}

/** The copy of a text that V8 compares by identity, as it does all property keys. */
export const interned = (text: string): string => Object.keys({ [text]: 0 })[0];
