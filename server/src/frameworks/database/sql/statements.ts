// Cuts SQL into statements that the parser can be given. Every step keeps the offsets of the text.

/** Stands for text that is known only at run time. It is a letter, so it parses wherever a name would. */
export const hole = 'Ω';

/** A longer statement is read up to here. */
const maxStatementLength = 32_000;

const name = String.raw`[^\s(;]{1,200}`;
const opening = [
  String.raw`select[\s(*]`,
  String.raw`(?:insert|replace|merge)\s+(?:\w{1,20}\s+){0,2}into\s`,
  String.raw`update\s+(?:${name}\s+){1,3}?(?:set|join|inner|left|${hole})(?:\s|$)`,
  String.raw`delete\s+(?:\w{1,60}\s+)?from\s`,
  String.raw`with\s+(?:recursive\s+)?${name}\s*(?:\(|as\s)`,
  String.raw`truncate\s`,
  String.raw`create\s+(?:\w{1,20}\s+){0,3}?(?:table|view|index)\s`,
  String.raw`(?:alter|drop|rename)\s+(?:materialized\s+)?(?:table|view)\s`,
].join('|');

export const startsStatement = new RegExp(String.raw`^\(?(?:${opening})`, 'i');
/** In a routine's body, a statement follows one of these words. */
const firstStatement = new RegExp(
  String.raw`(?:^|\b(?:begin|then|else|loop|query|row|in|for|atomic|explain|analyze)\s)\s{0,200}(?=\(?(?:${opening}))`,
  'i',
);

const lexeme = new RegExp(
  [
    /(?<comment>--[^\n]*|\/\*[^]*?(?:\*\/|$)|(?<=^|\n)(?:#(?!\{)|\\)[^\n]*)/,
    // A backslash escapes a quote in MySQL only, so one that a word follows is taken to.
    /(?<string>'(?:[^'\\]+|''|\\'(?=\w)|\\\\?)*'?)/,
    /"[^"\n]{0,200}"|`[^`\n]{0,200}`/,
    /(?<tag>\$\w{0,30}\$)(?<body>[^]*?)(?:\k<tag>|$)/,
    /(?<value>[?$]\d+|\?|(?<![:\w]):[\w#]+|(?<!\w)@\w+|%\(\w{1,100}\)s|#\{[^{}\n]{0,200}\})/,
    /(?<unknown>%(?:\[\d+\]|\d+\$)?[sdvq]\b|\$?\{\{?[^{}\n]{0,200}\}\}?)/,
    /(?<separator>(?<=\n)GO(?=\s))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Blanks comments and strings, and replaces each kind of placeholder by something that every dialect reads. */
export function simplify(sql: string): string {
  return sql.replace(lexeme, (written: string, ...rest: unknown[]) => {
    const {
      comment,
      string,
      tag,
      body = '',
      value,
      unknown,
      separator,
    } = rest.at(-1) as Partial<Record<string, string>>;
    const offset = rest.at(-3) as number;
    const isCode = tag && /\b(do|as|plpgsql)\s*$/i.test(sql.slice(Math.max(0, offset - 20), offset));
    if (isCode) return `${';'.padEnd(tag.length)}${simplify(body)};`.padEnd(written.length).slice(0, written.length);
    if (string ?? tag) return (written.length > 1 ? "''" : '').padEnd(written.length);
    const simple = comment ? '' : value ? '0' : unknown ? hole : separator ? ';' : written;
    return simple.padEnd(written.length);
  });
}

export const onOneLine = (sql: string): string => sql.replace(/[\s\ud800-\udfff]/g, ' ');

export interface Statement {
  sql: string;
  offset: number;
}

/** The statements that may name a table. */
export function* statementsIn(text: string): Iterable<Statement> {
  for (const { 0: part, index } of onOneLine(simplify(text)).matchAll(/[^; ][^;]*/g)) {
    const found = firstStatement.exec(part);
    if (!found) continue;
    const start = found.index + found[0].length;
    const sql = part.slice(start, start + maxStatementLength).trimEnd();
    // The rows of a dump name nothing.
    const rows = /^insert\b/i.test(sql) && sql.length > 2000 ? /\bvalues *\((?=[ \d'])/i.exec(sql) : undefined;
    yield { sql: rows ? `${sql.slice(0, rows.index)}values (0)` : sql, offset: index + start };
  }
}
