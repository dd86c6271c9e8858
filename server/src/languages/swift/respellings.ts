import type { LexicalSyntax } from '../kit/masked-code';
import { asName, type Respelling } from '../kit/respelling';
import { atErrors, bracketed, everywhere, respellingOf, type Rewrite } from '../kit/rewrites';

const syntax: LexicalSyntax = {
  opening: /\/\/.*|\/\*|#{0,9}"(?:"")?|\/(?<=(?:[=(,:] ?|#|return )\/)(?![ )])(?:\\.|[^/\\\n]){1,400}\//g,
  inside(opening) {
    if (opening[0] === '/') return undefined;
    const hashes = opening.replaceAll('"', '');
    const close = opening.endsWith('"""') ? `"""${hashes}` : `"${hashes}|\n`;
    return String.raw`(?<hole>\\${hashes}\()|\\${hashes}[^]|(?<close>${close})`;
  },
  nestedComments: true,
};

/** Words and attributes about ownership, isolation and errors. None of them changes what a name means. */
const modifiers = [
  /\bnonisolated\((?:unsafe|nonsending)\)/g,
  /\b(?:sending|isolated)(?<=(?:: |-> |inout )\w+)(?= (?:[A-Z([@]|any |some ))/g,
  /\bisolated(?= deinit\b)/g,
  /@(?:unchecked|retroactive|preconcurrency|Sendable)\b/g,
  /@(?:isolated|storageRestrictions)\([^()]{0,400}\)/g,
  /\bthrows(?<=\bdo throws)(?:\([^()]{0,200}\))?/g,
  /\((?<=\bthrows\()(?<!\bdo throws\()[^()]{1,200}\)/g,
];

/** In a raw identifier any character may stand. */
const rawIdentifiers: Rewrite = (source) => {
  for (const { 0: written, index } of source.text.matchAll(/`[^`\n]+`/g)) {
    if (source.code[index] !== '`' || /^`[a-z_]\w*`$/i.test(written)) continue;
    source.write(index + 1, index + written.length - 1, '_'.repeat(written.length - 2));
  }
};

/** The grammar fails on `#"..."#`, and on spaces between a backslash and the end of a line. */
const strings: Rewrite = (source) => {
  everywhere(/#{1,9}(?=")|#(?<="#{1,9})/g)(source);
  everywhere(/\\#{1,9}\(/g, (hole) => '\\('.padStart(hole.length))(source);
  for (const { start, end, opening } of source.pieces) {
    const unreadable = opening[0] === '#' ? /["\\]/g : /(?<!\\)\\(?= +\r?\n)/g;
    source.write(start, end, source.text.slice(start, end).replace(unreadable, '_'));
  }
};

/** `catch A, B {` and `case a where b, c:` become a clause for each pattern. */
const patternLists: Rewrite = (source) => {
  for (const { 0: clause, index } of source.code.matchAll(
    /\bcatch [^{}]{1,400}\{|\bcase (?:(?!\bcase\b)[^{}]){1,400}? where [^{}\n]{1,400}:/g,
  )) {
    const isCatch = clause.startsWith('catch');
    if (!source.hasError(index, index + clause.length)) continue;
    for (const comma of source.commasIn(index, index + clause.length))
      source.write(comma, comma + 1, isCatch ? ' {} catch' : ': break\ncase');
  }
};

/** These are common, and the grammar takes very long to recover from errors, so they do not wait for one. */
const beforeParsing: Respelling = {
  ...respellingOf(syntax, [
    ...modifiers.map((pattern) => everywhere(pattern)),
    // A macro is read as a call of an unknown function.
    everywhere(/#(?<![\w#"\\]#)(?=(?:expect|require|Preview|Predicate|_sourceLocation)\b)/g, '_'),
  ]),
  when: 'always',
};

const afterErrors = respellingOf(
  syntax,
  [
    everywhere(/^[ \t]*#(?:!|(?:if|elseif|else|endif|warning|error)\b).*/gm),
    everywhere(/#(?<![\w#"\\]#)(?=(?!(?:if|elseif|else|endif|warning|error|(?:un)?available)\b)[a-zA-Z_]\w)/g, '_'),
    bracketed(/#(?:un)?available\(/g, (source, start, _, close) => source.write(start, close + 1, 'true')),
    // In a condition, the grammar takes the block after `try await f()` for a trailing closure.
    everywhere(/(?<![.\w])(?:try[?!]?|await|unsafe|consume|discard)(?= +(?!in\b|is\b|as\b|else\b)[\w$#(])/g),
    // The empty tuple, and other types in parentheses as values.
    everywhere(/\(\)(?<=(?:[\w>]\(|: |, )\(\))(?=[,)])|\(\)(?<=(?:return|=) \(\))(?= *(?:\}|\r?\n))/g, '[]'),
    everywhere(/\(\)(?<=: \(\))(?= =)/g, 'Any'),
    everywhere(/\(\)(?<=(?:\bdefault|\bcase [^\n]{1,200}):\s{1,200}\(\))(?= *(?:\}|\r?\n))/g, '[]'),
    bracketed(/\((?<=[:=(,] ?\()(?= *[@(A-Z])/g, (source, start, _, close) => {
      if (source.matchAt(/\.self\b/y, close + 1)) source.write(start, close + 1, '[]');
    }),
    // Integers as generic arguments: `<let n: Int>`, `InlineArray<3, Int>` and `[3 of Int]`.
    everywhere(/\blet(?<=[<,] ?let)(?= \w+: Int[,>])(?<=<[\w:, ]{0,200})/g),
    atErrors(/\b\d+\b(?<=\w<(?:[\w.]{1,80}, )?\d+)(?=[,>])/g, '_'),
    everywhere(/\b\w+ of (?<=\[\w+ of )(?=[\w[(])/g),
    // A module selector, `Module::name`.
    everywhere(/::(?<=\w::)(?=[a-zA-Z_])/g, ' .'),
    // Accessors that the grammar lacks.
    everywhere(/\b_read(?= \{)/g, 'get'),
    everywhere(/\binit(?<![.\w]init)(?= \{)/g, 'set'),
    // Modifiers that are used as names.
    everywhere(
      /(?<![.\w@])(?:prefix|postfix|infix|open|optional|required|dynamic|override|final|lazy|package|indirect)(?=\.|\((?!set\))| [-+]?= )/g,
      asName,
    ),
    // A regular expression.
    everywhere(/#?\/§+\/#?/g, '[]'),
    strings,
    rawIdentifiers,
  ],
  [
    patternLists,
    atErrors(/@\w+(?= (?:func|var|let) )/g),
    // A composition of protocols that goes on in the next line, and a member of a type in brackets.
    atErrors(/&(?<=\n[ \t]{1,80}&) [A-Z][\w.]*/g),
    atErrors(/\.(?<=: \[[^\n=]{1,200}\]\.)[A-Z]\w*/g),
    // Each `_` in a pattern doubles the readings that the parser keeps, until it drops the right one.
    atErrors(/\b_(?<=[(,] ?_)(?=[,)])(?<=\.\w+\([^()]{0,200})/g, '0'),
  ],
);

export const respellings = [beforeParsing, afterErrors];
