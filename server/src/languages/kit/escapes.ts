const letters: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '' };

/** The text of a string literal's inside, in a language with C's backslash escapes. */
export function unescape(written: string): string {
  if (!written.includes('\\')) return written;
  return written.replace(
    /\\(?:u([\da-f]{4})|x([\da-f]{2})|([^]))/gi,
    (_, unit?: string, byte?: string, letter = '') => {
      const code = unit ?? byte;
      return code ? String.fromCharCode(parseInt(code, 16)) : (letters[letter as string] ?? (letter as string));
    },
  );
}
