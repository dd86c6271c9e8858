import { parseSql, type Node, type Parsed, type SqlDialect } from './parser';
import { hole, startsStatement } from './statements';

// The parser gives up at the first error. SQL that is built at run time, or uses syntax that the parser lacks, is
// edited around that error and parsed again. Edits blank text or append it, so offsets stay true.

const maxRepairs = 40;
const maxTokenLength = 400;
/** Characters parsed for one file, retries included: about two seconds' worth. */
const maxParsedLength = 6_000_000;
/** What one call of the parser costs, in characters. */
const callCost = 100;
/** The parser backtracks at each of these when it meets an error, so the time doubles with their depth. */
const maxNesting = 12;

const clause = /^(select|from|where|group|order|having|limit|union|join|left|inner|on|and|or|set|returning)$/i;
const tokens = /[\p{L}\d_]+|"[^"]*"|`[^`]*`|''|\S/gu;
const blank = (sql: string, start: number, end: number): string =>
  sql.slice(0, start) + ' '.repeat(end - start) + sql.slice(end);

/** Closes the open parentheses, after cutting off what nests too deeply or closes too many. */
function balanced(sql: string): string {
  let [depth, cases] = [0, 0];
  for (const { 0: token, index } of sql.matchAll(/[()]|\b(?:case|end)\b/gi)) {
    const opens = token === '(' || token.length === 4;
    if (token === ')' ? depth === 0 : opens && depth + cases >= maxNesting) {
      sql = sql.slice(0, index);
      break;
    }
    if (token.length === 1) depth += opens ? 1 : -1;
    else cases = Math.max(0, cases + (opens ? 1 : -1));
  }
  return sql + ')'.repeat(depth);
}

/** Where the item of a list, or the clause, that goes on at an offset ends. */
function endOfItem(sql: string, start: number, isDefinition: boolean): number {
  let depth = 0;
  for (const { 0: token, index } of sql.slice(start).matchAll(tokens)) {
    if (depth === 0 && (token === ',' || token === ')' || (!isDefinition && index > 0 && clause.test(token))))
      return start + index;
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  }
  return sql.length;
}

/** Words after which an operand must follow. */
const leadsToOperand =
  /^(select|distinct|from|join|into|update|table|exists|where|having|on|and|or|not|by|set|in|is|i?like|between|as|case|when|then|else|limit|offset|values|returning|column|to|interval|zone)$/i;

/** Blanks what a query builder would leave out: a hole that stands for a whole clause, and connectives with nothing to connect. */
function tidied(sql: string): string {
  let previous = '';
  const withoutClauses = sql.replace(tokens, (token) => {
    const followsOperand = /[\p{L}\d_)'"`]$/u.test(previous) && !leadsToOperand.test(previous);
    if (followsOperand && /^Ω+$/.test(token)) return ' '.repeat(token.length);
    return (previous = token);
  });
  return withoutClauses.replace(
    /(?<=\bwhere {1,200})(and|or)\b|(?<=\bjoin {1,200})fetch\b|,(?= {0,200}(\)|where\b|from\b|$))/gi,
    (word) => ' '.repeat(word.length),
  );
}

/** The edits worth trying for an error, the least lossy first. */
function repairsOf(sql: string, errorAt: number): string[] {
  const start = Math.max(0, errorAt - maxTokenLength);
  const previous = [...sql.slice(start, errorAt).matchAll(tokens)].at(-1);
  const [token = ''] = sql.slice(errorAt, errorAt + maxTokenLength).match(tokens) ?? [];
  const without = (word: string, at: number): string => (/[()]/.test(word) ? sql : blank(sql, at, at + word.length));
  const withoutPrevious = previous && without(previous[0], start + previous.index);
  // Dropping a single word of a definition could turn a type into a column's name.
  const isDefinition = /^(create|alter)\s+(\w+\s+){0,3}table/i.test(sql) && !/\bselect\b/i.test(sql.slice(0, errorAt));
  const withoutItem = blank(sql, errorAt, endOfItem(sql, errorAt, isDefinition));
  const edits = isDefinition
    ? [withoutItem, previous?.[0] === ',' && withoutPrevious]
    : [
        previous?.[0] === hole && withoutPrevious,
        /^[ )]*$/.test(sql.slice(errorAt)) && balanced(`${sql.slice(0, errorAt)} ${hole}`),
        !clause.test(token) && without(token, errorAt),
        withoutPrevious,
        withoutItem,
      ];
  return edits.filter((edited): edited is string => typeof edited === 'string' && edited !== sql);
}

const reach = ({ errorAt }: Parsed): number => errorAt ?? Infinity;

/** Parses the statements of one file as far as they go. */
export class TolerantParser {
  private budget = maxParsedLength;

  get isExhausted(): boolean {
    return this.budget < 0;
  }

  /** More than one tree if statements follow each other without a semicolon. */
  parse(statement: string): Node[] {
    const trees: Node[] = [];
    let sql = balanced(tidied(statement));
    let { dialect, parsed } = this.inBestDialect(sql);
    for (let round = 0; parsed.errorAt !== undefined && round < maxRepairs && !this.isExhausted; round++) {
      const { errorAt } = parsed;
      const head = startsStatement.test(sql.slice(errorAt)) ? this.attempt(sql.slice(0, errorAt), dialect) : undefined;
      if (head?.tree) {
        trees.push(head.tree);
        sql = blank(sql, 0, errorAt);
        ({ dialect, parsed } = this.inBestDialect(sql));
      } else [sql, parsed] = this.repair(sql, errorAt, dialect);
    }
    return parsed.tree ? [...trees, parsed.tree] : trees;
  }

  private inBestDialect(sql: string): { dialect: SqlDialect; parsed: Parsed } {
    const dialects: SqlDialect[] = sql.includes('`') ? ['mysql', 'sqlite'] : ['postgresql', 'mysql', 'sqlite'];
    if (/[ (.]\[[a-z]/i.test(sql)) dialects.unshift('mssql');
    let best = { dialect: dialects[0], parsed: this.attempt(sql, dialects[0]) };
    for (const dialect of dialects.slice(1)) {
      const parsed = best.parsed.tree ? best.parsed : this.attempt(sql, dialect);
      if (reach(parsed) > reach(best.parsed)) best = { dialect, parsed };
    }
    return best;
  }

  /** The first edit that gets further, or else the statement without the error's token and all after it. */
  private repair(sql: string, errorAt: number, dialect: SqlDialect): [string, Parsed] {
    for (const edited of repairsOf(sql, errorAt)) {
      const parsed = this.attempt(edited, dialect);
      // After text is appended, an error only moves along with the end.
      if (edited.length > sql.length ? parsed.tree : reach(parsed) > errorAt) return [edited, parsed];
    }
    const head = sql.slice(0, errorAt).trimEnd();
    const closed = balanced(head);
    const isSame = closed.length >= sql.trimEnd().length || /^[ )]*$/.test(sql.slice(errorAt));
    const cut = isSame ? balanced(head.slice(0, Math.max(0, head.lastIndexOf(' ')))) : closed;
    return [cut, this.attempt(cut, dialect)];
  }

  private attempt(sql: string, dialect: SqlDialect): Parsed {
    this.budget -= sql.length + callCost;
    return this.isExhausted ? { errorAt: 0 } : parseSql(sql, dialect);
  }
}
