/** Blanks the compiler directives and newer keywords that the grammar cannot read, keeping every offset. */
export const repair = (text: string): string =>
  text.replace(
    /^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*|\bnonisolated\(unsafe\)|(?<=: |-> )(?:sending|isolated)(?= [\w([])|@(?:unchecked|retroactive|preconcurrency)\b|(?<=throws)\(\w+\)/gm,
    (found) => ' '.repeat(found.length),
  );
