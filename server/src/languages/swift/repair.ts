import { blank } from '../kit/blank';

const directives = /^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*/gm;
const newKeywords =
  /\bnonisolated\(unsafe\)|(?<=: |-> )(?:sending|isolated)(?= [\w([@])|@(?:unchecked|retroactive|preconcurrency)\b|(?<=throws)\(\w+\)/g;

/** Rewrites the directives, macros and newer keywords that the grammar cannot read, keeping every offset. */
export const repair = (text: string): string =>
  text
    .replace(directives, blank)
    .replace(newKeywords, blank)
    .replace(/#(?:un)?available\([^()\n]*\)/g, (check) => 'true'.padEnd(check.length))
    .replace(/(?<=[\s(])#(?=[a-z]\w+)/g, '_')
    .replace(/(?<=[\w>]\(|: |, )\(\)(?=[,)])/g, '[]');
