import { blank } from '../kit/blank';
import { asName, bracketPairs, insertion, replacing, type Respelling, type TextEdit } from '../kit/respelling';

const stringsAndComments =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\br'(?!'')[^'\n]*'?|\br"(?!"")[^"\n]*"?|("""|''')[^]*?(?:\1|$)|(["'])(?:\\.|\$\{[^{}\n]*\}|(?!\2)[^\\\n])*\2?/g;
/** A string is filled with digits, so that it still looks like a value. */
const codeOf = (text: string): string =>
  text.replace(stringsAndComments, (written) => (written[0] === '/' ? blank(written) : '0'.repeat(written.length)));

/** Dart 3.10's `.name` gets a name in front, which stands for the type that its place expects. */
const dotShorthands = (text: string): TextEdit[] =>
  Array.from(
    codeOf(text).matchAll(/(?:[(,[{:=|&]|=>|\s\?+\s|\b(?:return|case|const|yield|else)\s)\s*(?=\.[A-Za-z_$])/g),
    (match) => insertion(match.index + match[0].length, 'X'),
  );

const header =
  /\b(class|enum) +(const +)?[\w$]+(?:<[^(){};]{1,300}>)?(?=(\.[\w$]+)?\s*\(|(?:\s+(?:extends|with|implements)\s[^(){};=]{1,300})?;)/dg;

/**
 * Dart 3.13's `class A(parameters) extends B {…}` becomes `class A { A(parameters); }`, followed by a class without a
 * name that has the rest. A `;` in place of a body becomes braces.
 */
function primaryConstructors(text: string): TextEdit[] {
  const code = codeOf(text);
  const pairs = bracketPairs(code);
  const edits: TextEdit[] = [];
  const [opening, rest] = [/(?:\.[\w$]+)?\s*\(/y, /[^(){};]*;/y];
  for (const { 0: written, 1: keyword, index, indices } of code.matchAll(header)) {
    let end = (opening.lastIndex = index + written.length);
    const close = opening.test(code) ? pairs.get(opening.lastIndex - 1) : undefined;
    if (close !== undefined) {
      const constant = indices?.[2];
      if (constant) edits.push({ start: constant[0], end: constant[1], text: ' ' });
      edits.push(insertion(end, keyword === 'enum' ? '{x;X' : '{X'), insertion((end = close + 1), `;}${keyword} X `));
    }
    rest.lastIndex = end;
    if (rest.test(code)) edits.push({ start: rest.lastIndex - 1, end: rest.lastIndex, text: '{}' });
  }
  return edits;
}

export const respellings: Respelling[] = [
  { when: 'inFile', edits: dotShorthands },
  { when: 'inFile', edits: primaryConstructors },
  // `Provider.of<Cart>(context)` would pass for two comparisons, which `Cart?` cannot be part of. `void?` is no type.
  replacing(
    'always',
    /(?:\.\w{1,80}|\bon|\b(?<!class )[A-Z]\w{0,80})<(?<edit>\w{1,80})>\((?!\))/dg,
    (type) => `${type === 'void' ? 'Void' : type}?`,
  ),
  // Dart 3.13: `var int x` as a parameter, `this {…}` as a primary constructor's body, and `new name()`.
  replacing(
    'nearby',
    /(?:[(,{[]|\brequired|\bcovariant)\s*(?<edit>var )(?=[\w$.]+(?:<[^(){};=]{1,200}>)?\?? +(?!in\b|when\b|as\b)[\w$]+\s*[,)}\]=])/dg,
    'final ',
  ),
  replacing('nearby', /[{};]\s*(?<edit>this)(?=\s*[:{;])/dg, 'This()'),
  replacing('nearby', /(?:[{};]|\bconst)\s*(?<edit>new)(?= *\()/dg, 'New'),
  replacing('nearby', /(?:[{};]|\bconst)\s*(?<edit>new )(?=_?[a-z][\w$]*\()/dg, 'New.'),
  replacing('nearby', /\bfactory(?<edit>) *\(/dg, ' X'),
  // After white space, parentheses are a record's type and not an annotation's arguments.
  replacing('nearby', /@[\w$.]+(?<edit>)\s+\(/dg, '()'),
  // Variables that are declared without being defined.
  replacing('nearby', /\b(?:external|abstract) (?=[^(){};=]{1,200};)/g, blank),
  // `!` in the target of a cascade's assignment.
  replacing('nearby', /[\w$\])](?<edit>!)(?=[.[])/dg, blank),
  replacing('inFile', /^library(?<edit>);/dgm, ' x'),
  // Dart 3.8: a null-aware element.
  replacing('nearby', /(?:[[{,:]|\)\s|\belse\s)\s*(?<edit>\?)(?=[\w$('"])/dg, blank),
  // A label, a symbol with dots, an empty record's type, and a raw string that ends in a backslash.
  replacing('nearby', /[{};]\s*(?<edit>(?!default\b)[\w$]+:)(?=\s*(?:for|while|do|switch)\b)/dg, blank),
  replacing('nearby', /#[\w$]+(?:\.[\w$]+)+/g, asName),
  replacing('nearby', /(?:[<,]|\bfinal) *(?<edit>\(\))(?=[>,]| [\w$]+ =)/dg, asName),
  replacing('nearby', /\br(['"])[^'"\n]*(?<edit>\\)\1/dg, blank),
];
