import type { LexicalSyntax } from '../kit/masked-code';
import { asName } from '../kit/respelling';
import { atErrors, bracketed, everywhere, respellingOf, type MaskedSource, type Rewrite } from '../kit/rewrites';

const syntax: LexicalSyntax = {
  opening: /\/\/.*|\/\*|'(?:\\.[^'\n]{0,4}|[^'\\\n])'|`[^`\n]{1,400}`|\w?"(?:"")?/g,
  inside(opening) {
    if (!opening.endsWith('"')) return undefined;
    const holes = opening[0] === '"' ? '' : String.raw`\$[$"]|(?<hole>\$\{)|`;
    return holes + (opening.endsWith('"""') ? '(?<close>"{3,})' : String.raw`\\.|(?<close>"|\n)`);
  },
  nestedComments: true,
};

/** `given name: [A: Ord] => (x: X) => T` becomes the older `given name [A: Ord] (x: X): T`. */
const conditionalGivens: Rewrite = (source) => {
  for (const { 0: head, index } of source.code.matchAll(/\bgiven +(?:\w+ ?: *)?/g)) {
    const colon = head.indexOf(':');
    const arrows: number[] = [];
    let needsColon = colon >= 0;
    for (let at = index + head.length, condition; (condition = source.matchAt(/[\w.]*[[(]?/y, at)?.[0]);) {
      const last = at + condition.length - 1;
      const end = (/[[(]$/.test(condition) ? source.partnerOf(last) : last) + 1;
      const follows = end > at ? source.matchAt(/ *=>\s*/y, end)?.[0] : undefined;
      if (!follows) break;
      // A condition without a name binds nothing.
      if (source.matchAt(/\[|\(\s*(?:using )?\w+:/y, at)) needsColon = true;
      else source.write(at, end);
      arrows.push(end + follows.indexOf('='));
      at = end + follows.length;
    }
    if (arrows.length > 0 && colon >= 0) source.write(index + colon, index + colon + 1);
    for (const arrow of arrows) source.write(arrow, arrow + 2, needsColon && arrow === arrows.at(-1) ? ':' : '  ');
  }
};

/** The most tokens outside brackets that an indented block is followed for, since blocks nest. */
const maxBlockTokens = 500;

/** Where the block after an arrow ends: with its indentation, at a closing bracket, or at a comma that ends a line. */
function blockEnd(source: MaskedSource, from: number): number | undefined {
  const indent = source.matchAt(/\s*\n([ \t]*)/y, from)?.[1].length ?? Infinity;
  let end = from;
  for (let left = maxBlockTokens; left > 0; left--) {
    const [passed = '', space = '', token] = source.matchAt(/(\s*)(\w+|§[§\s]*|,(?= *\r?\n)|[^\s,]|, *)/y, end) ?? [];
    // The lines of a string are one token, as their indentation is text.
    const isOutdented =
      space.includes('\n') && !token?.startsWith('§') && space.length - space.lastIndexOf('\n') - 1 < indent;
    if (!token || isOutdented || ',)]}'.includes(token)) return end;
    end += passed.length;
    if ('([{'.includes(token)) end = Math.max(end, source.partnerOf(end - 1) + 1);
  }
  return undefined;
}

/** The grammar loses track of indentation in an argument list, so a block that a comma ends gets braces. */
const blocksInArguments: Rewrite = (source) => {
  const opensBlock = /(?:=>(?<=[(,]\s{0,200}(?:\w+ = )?(?:\w+|\([\w, ]{0,80}\)) =>)|\bmatch(?<= match))(?= *\r?\n)/g;
  for (const { 0: opener, index } of source.code.matchAll(opensBlock)) {
    const end = blockEnd(source, index + opener.length);
    if (end === undefined || source.code[end] !== ',') continue;
    source.insert(index + opener.length, ' {');
    source.insert(end, '}');
  }
};

/** `items.map: (_, item) => ...` becomes `items.map { (_, item) => ... }`, where any parameters are understood. */
const lambdasAfterColons: Rewrite = (source) => {
  for (const { index } of source.code.matchAll(/:(?<=[\w)\]]:) (?=[(a-z_])/g)) {
    const open = index + 2;
    const isList = source.code[open] === '(';
    const afterParameters = isList
      ? source.partnerOf(open) + 1
      : open + (source.matchAt(/\w+/y, open)?.[0].length ?? 0);
    const arrow = afterParameters > open ? source.matchAt(/ =>( *\r?\n)?/y, afterParameters) : null;
    // On one line it could be a parameter's type.
    if (!arrow || (!arrow[1] && (isList || !source.matchAt(/(?<=\.\w+):/y, index)))) continue;
    const end = blockEnd(source, afterParameters + 3);
    if (end === undefined || !source.hasError(index, end)) continue;
    source.write(index, index + 1, ' {');
    source.insert(end, '}');
  }
};

export const respellings = [
  respellingOf(
    syntax,
    [
      conditionalGivens,
      // `value.match` becomes a method that is given the cases.
      everywhere(/\bmatch(?<=\.match)(?=[ \t]*\r?\n)/g, 'xxxxx:'),
      everywhere(/\bmatch(?<=\.match)(?= *\{)/g, asName),
      // Spaces in its place would count as indentation.
      everywhere(
        /\b(?:(?:private|protected)(?:\[\w+\])? enum|into (?:sealed |abstract |opaque )?(?:class|trait|enum|type))\b/g,
        (words) => words.slice(words.indexOf(' ') + 1),
      ),
      everywhere(/\b(?:tracked(?= va[lr] )|erased(?= \w+:))/g),
      everywhere(/\b_(?<=[\w)\]]: \((?:\w+, ){0,9}_)(?=(?:, \w+){0,9}\) =>\r?\n)/g, asName),
      blocksInArguments,
      // A class's context parameters without names.
      bracketed(/\((?=using [A-Z][\w.]*\[|using [A-Z][\w.]*, )/g, (source, _, open, close) => {
        if (!source.hasError(open, close)) return;
        for (const at of [open + 'using'.length, ...source.commasIn(open + 1, close)]) source.insert(at + 1, ' x:');
      }),
      // A condition that only starts with parentheses.
      bracketed(/\bif \(/g, (source, _, open, close) => {
        if (source.matchAt(/\s{1,200}(?:&&|\|\|) /y, close + 1)) source.insert(open, '!');
      }),
    ],
    [
      lambdasAfterColons,
      atErrors(/(?:&&|\|\|) *\r?\n\s{1,200}\S/g, (written) => written.replace(/\s+/, ' ')),
      // An operator that starts a line.
      atErrors(/\s(?<=\S\s)\s{0,400}(?<=\n {0,200})[-+*|&<>:]{2,3} /g, (written) => ` ${written.trim()} `),
      // A capture set, as in `File^{io}`.
      atErrors(/\^(?<=[\w\]]\^)(?:\{[\w, .]{0,200}\}|(?=[,)\]]| =))/g),
      // The grammar knows one type for a given.
      atErrors(/ with (?<=\bgiven [^\n=]{1,200})[A-Z][^\n=]{0,200}(?= with\r?\n|:\r?\n)/g),
    ],
  ),
];
