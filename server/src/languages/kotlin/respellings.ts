import { blank } from '../kit/blank';
import type { LexicalSyntax } from '../kit/masked-code';
import { asName } from '../kit/respelling';
import { atErrors, bracketed, everywhere, respellingOf, type Rewrite } from '../kit/rewrites';

const dollarsOf = (opening: string): number => Math.max(1, opening.indexOf('"'));

const syntax: LexicalSyntax = {
  opening: /\/\/.*|\/\*|'(?:\\.[^'\n]{0,4}|[^'\\\n])'|`[^`\n]{1,400}`|\${0,9}"(?:"")?/g,
  inside(opening) {
    if (!opening.endsWith('"')) return undefined;
    const hole = `(?<hole>[$]{${dollarsOf(opening)}}[{])`;
    return opening.endsWith('"""') ? `${hole}|(?<close>"{3,})` : String.raw`\\.|${hole}|(?<close>"|\n)`;
  },
  nestedComments: true,
};

/** `$$"$text $${code}"` becomes an ordinary string. The reader counts the dollar signs. */
const multiDollarStrings: Rewrite = (source) => {
  everywhere(/\$(?=\${0,8}")/g)(source);
  everywhere(/\$(?=\${1,8}\{)/g, '_')(source);
  for (const { start, end, opening } of source.pieces) {
    if (dollarsOf(opening) > 1) source.write(start, end, source.text.slice(start, end).replaceAll('$', '_'));
  }
};

/** A raw string may end in quotes of its own, which the grammar takes for the closing ones. */
const rawStringEnds: Rewrite = (source) => {
  for (const { end } of source.pieces) {
    const quotes = source.matchAt(/"+(?=""")/y, end)?.[0];
    if (quotes) source.write(end, end + quotes.length, asName(quotes));
  }
};

/** The longest guard that is looked for, not counting what is in brackets. */
const maxGuardLength = 400;
const endsGuard = /->|[;{})\]]|\b(?:if|else)\b|\n(?<!(?:&&|\|\|) *\r?\n)(?!\s{0,200}(?:&&|\|\||\??\.|->))/y;

/** `is Circle if big -> ...` becomes two conditions, and `else if big -> ...` one. */
const whenGuards: Rewrite = (source) => {
  const { code } = source;
  for (const { 0: keywords, index } of code.matchAll(/\b(?:else +)?if\b/g)) {
    let at = index + keywords.length;
    for (let left = maxGuardLength; left > 0 && at < code.length; left--, at++) {
      // A lambda may be a guard's last argument, but the block of `if (a) { ... }` is not followed by an arrow.
      if ('([{'.includes(code[at])) at = Math.max(at, source.partnerOf(at));
      else if (source.matchAt(endsGuard, at)) break;
    }
    if (code.startsWith('->', at) && code.slice(index + keywords.length, at).trim() !== '')
      source.write(index, index + keywords.length, keywords === 'if' ? ', ' : undefined);
  }
};

/** `val [a, b] = pair` means what `val (a, b) = pair` does. The reader tells the forms that go by name. */
const destructuring: Rewrite[] = [
  bracketed(/(?:\bva[lr] |\bfor ?\(|\{\s{0,200}(?=\[[\w:, ]{1,400}\] ->))\[/g, (source, _, open, close) => {
    source.write(open, open + 1, '(');
    source.write(close, close + 1, ')');
  }),
  bracketed(/[([](?=va[lr] )(?<=(?:^[ \t]{0,200}|\bfor ?\(|[{;] ).)/gm, (source, _, open, close) => {
    const follows = source.matchAt(/ *(=|in\b|->)/y, close + 1)?.[1];
    if (!follows) return;
    const names = source.code.slice(open + 1, close).replace(/\bva[lr] |= *\w+/g, blank);
    if (follows === '=') source.insert(open, 'val ');
    source.write(open, close + 1, `(${names})`);
  }),
];

const modifiers =
  'private|public|internal|protected|open|final|data|inner|value|expect|actual|operator|external|sealed|override|' +
  'const|inline|annotation|enum|abstract|infix|lateinit|vararg|tailrec|dynamic|companion|crossinline|noinline';

/** Soft keywords that are used as names. */
const keywordsAsNames = [
  new RegExp(String.raw`(?<![\w.@])(?:${modifiers})\b(?= *[^\s\w@\x60]|\s{0,200}[})]| +(?:as|is|in|to)\b)`, 'g'),
  /(?<![\w.@])(?:suspend|constructor|init)(?= [-+=!]?= |[.[,)]|!!|\?[.:]| &&| \|\|)/g,
  /\b[gs]et(?<=(?:^|[{;]) {0,200}[gs]et)(?=\((?:[^()\n]{1,200},|["\d]))/gm,
  /\bsuspend(?= \{)/g,
];

export const respellings = [
  respellingOf(
    syntax,
    [
      multiDollarStrings,
      rawStringEnds,
      whenGuards,
      ...destructuring,
      ...keywordsAsNames.map((pattern) => everywhere(pattern, asName)),
      // An explicit backing field's value becomes the property's.
      everywhere(/\bfield(?<=\bval \w+: [^=\n{}]{1,200}\s{1,200}field)(?: ?:[^=\n]{1,200})?(?= *=|(?<!field)$)/gm),
      // A function type's context.
      bracketed(/\bcontext\((?<=[:(<=] ?(?:suspend )?context\()/g, (source, start, _, close) => {
        if (source.matchAt(/ (?:\(|[\w.<>]+\.\()/y, close + 1)) source.write(start, close + 1);
      }),
      // Annotations of a type in parentheses, of an accessor and of a loop.
      everywhere(/@\w+\b(?<=: @\w+)(?= \()/g),
      everywhere(
        /@[\w.]+(?:\([^()]{0,200}\))?(?=(?:\s{1,80}@\w+){0,4}\s{1,80}(?:private |internal )?(?:get\(\)|set\b))/g,
      ),
      everywhere(/@\w+(?:\([^()]{0,200}\))?(?=\s{1,200}(?:for|while) ?\()/g),
      // A primary constructor that a comment kept `prepare` from joining to its class.
      everywhere(
        /\s(?<=\bclass \w+(?:<[^\n(]{0,200}>)?\s)(?:\s{0,200}(?:@\w+(?:\([^()]{0,200}\))?|private|internal|protected)){0,5}\s{0,200}(?<=\n *)constructor(?=\()/g,
        ' ',
      ),
      // The use-site target `all`.
      everywhere(/@all:/g, '    @'),
      everywhere(/\[\](?<=[=(,] ?\[\])/g, '[0]'),
      everywhere(/\bsuspend(?= fun ?\()/g),
      everywhere(/,(?=\s{0,200}>)/g),
      // A reference at the start of a line does not continue the line before.
      everywhere(/::(?<=[\w)\]"]\r?\n\s{0,200}::)/g, ';::'),
    ],
    // The grammar wants a member to end before its class does.
    [atErrors(/ (?=\})(?<=[^\s{;] )/g, ';')],
  ),
];
