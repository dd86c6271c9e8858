import type { Decl, Expr } from '../../../facts/facts';
import { groupBy } from '../../../protocol/group-by';
import { functionAround, methodOf, variableOf } from '../syntax';
import type { SchemaWriter } from '../writer';
import type { Source } from './names';
import type { SqlReader, SqlText } from './reader';
import { hole, simplify, startsStatement } from './statements';

// SQL in the strings of any language.

const maxPieces = 500;
/** How far a word of a string may lie behind the one before it, across indentation and interpolated code. */
const maxGap = 2000;

/** A quick test of a string's start, which rules out nearly all. */
const mayOpen =
  /^\s*(--|\/\*|\(?(select|insert|replace|merge|update|delete|with|truncate|create|alter|drop|rename|from|begin|do|pragma|set)\b)/i;
/** Prose capitalises a first word and SQL does not. */
const isProse = /^[A-Z][a-z]+ [a-z]/;
const startsBlock =
  /^(begin\b|do\s+\$|create\s+(or\s+replace\s+)?(function|procedure|trigger|type|extension)\s|(drop|alter) (index|type|trigger)\s|pragma\s|set\s)/i;
const startsClause = /^\s*(and|or|where|order\s+by|group\s+by|having|from|((left|right|inner)\s+)?(outer\s+)?join)\s/i;
const hasPlaceholder =
  /^[\s,(]*[\w."]+\s*([<>!]?=|<>|[<>]|\s(not\s+)?(in|i?like)\s)\s*(any\s*)?\(?(\?|\$[\d%Ω]|:\w|@\w|%s)/i;

const joinsText = ({ kind, name, args }: Expr): boolean =>
  kind === 'template' || (kind === 'operator' && (name === '+' || name === '..' || name === '<>') && args.length === 2);

/** The strings that make up a text, with what lies between them. Constants of the same file are written out. */
function piecesOf(whole: Expr): Expr[] {
  const pieces: Expr[] = [];
  const pending = [whole];
  for (let steps = 0, expr; (expr = pending.pop()) && steps < maxPieces; steps++) {
    const variable = variableOf(expr);
    const value = variable?.values.length === 1 ? variable.values[0] : undefined;
    const isText = value && (value.kind === 'string' || joinsText(value)) && value.at < whole.at;
    if (joinsText(expr)) pending.push(...expr.args.slice(0, maxPieces).reverse());
    // What `+=` appends is read by itself.
    else if (expr.use === 'write') continue;
    else if (isText) pending.push(value);
    else pieces.push(expr);
  }
  return pieces;
}

/** A string's value differs from its source by escapes and indentation, so its words are found there one by one. */
function placesOf(pieces: Expr[], values: string[], text: string): Map<number, number> {
  const places = new Map<number, number>();
  // Some languages give all the parts of a template the template's own offset.
  const cursors = new Map<Expr, number>();
  let offset = 0;
  pieces.forEach((piece, i) => {
    const whole = piece.parent?.kind === 'template' ? piece.parent : piece;
    let cursor = Math.max(piece.at, cursors.get(whole) ?? 0);
    if (piece.kind !== 'string') cursor += piece.name.length;
    else
      for (const { 0: word, index } of values[i].matchAll(/[\p{L}\d_]+/gu)) {
        const found = text.slice(cursor, cursor + maxGap).indexOf(word);
        places.set(offset + index, cursor + Math.max(0, found));
        if (found >= 0) cursor += found + word.length;
      }
    cursors.set(whole, cursor);
    offset += values[i].length;
  });
  return places;
}

export function textOf(whole: Expr, { text }: SchemaWriter, pieces = piecesOf(whole)): SqlText {
  const values = pieces.map(({ kind, name }) => (kind === 'string' ? name : hole));
  let places: Map<number, number> | undefined;
  const place = (offset: number): number => (places ??= placesOf(pieces, values, text)).get(offset) ?? whole.at;
  return { sql: values.join(''), owner: whole.owner, place };
}

/** The lines of an annotation's array are one statement. */
const isAnnotationList = ({ kind, args, parent }: Expr): boolean =>
  kind === 'literal' &&
  args.length > 1 &&
  args[0].kind === 'string' &&
  parent?.holder?.decorators.includes(parent) === true;

const isWholeText = (expr: Expr): boolean =>
  isAnnotationList(expr) ||
  ((expr.kind === 'string' || joinsText(expr)) &&
    !(expr.parent && (joinsText(expr.parent) || isAnnotationList(expr.parent))));

function listTextOf(list: Expr, writer: SchemaWriter): SqlText {
  const space = { ...list, kind: 'string', name: ' ', parent: undefined } as const;
  return textOf(
    list,
    writer,
    list.args.flatMap((line) => [...piecesOf(line), space]),
  );
}

interface Query {
  /** The function around it. */
  holder: Decl | undefined;
  at: number;
  sources: Source[];
}

/** The text that a string starts with. A constant's is not known without more work, so it passes for a comment. */
function firstPieceOf(expr: Expr): string {
  while (expr.kind === 'literal' || joinsText(expr))
    expr = expr.args.find(({ kind, name }) => kind !== 'string' || /\S/.test(name)) ?? { ...expr, kind: 'unknown' };
  return expr.kind === 'string' ? expr.name : expr.kind === 'name' && variableOf(expr) ? '--' : '';
}

export interface StringContext {
  isUndo(expr: Expr): boolean;
  /** Whether a query builder reads this string itself. */
  isArgument(expr: Expr): boolean;
}

export function readStrings(writer: SchemaWriter, reader: SqlReader, { isUndo, isArgument }: StringContext): void {
  const queries: Query[] = [];
  const others: Expr[] = [];
  for (const expr of writer.facts.exprs.filter(isWholeText)) {
    if (expr.kind === 'string' && (expr.name.length < 4 || !/[\s=.]/.test(expr.name))) continue;
    if (!mayOpen.test(firstPieceOf(expr))) {
      others.push(expr);
      continue;
    }
    const text = expr.kind === 'literal' ? listTextOf(expr, writer) : textOf(expr, writer);
    const head = /^\s*(--|\/\*)/.test(text.sql) ? simplify(text.sql).trimStart() : text.sql.trimStart();
    const holder = functionAround(expr.owner);
    if (isProse.test(head) || (/^select\b/i.test(head) && !/\bfrom\b/i.test(head))) continue;
    if (startsStatement.test(head) || (startsBlock.test(head) && /[;$]/.test(head)))
      queries.push({ holder, at: expr.at, sources: reader.statements({ ...text, isUndo: isUndo(expr) }) });
    else if (/^from\s+[A-Z]/i.test(head) && isEntityQuery(expr)) reader.fragment(text, { sources: [] });
    else others.push(expr);
  }
  if (queries.some(({ sources }) => sources.length > 0))
    readFragments(
      others.filter((expr) => !isArgument(expr)),
      queries,
      writer,
      reader,
    );
}

/** HQL may leave out the select list. */
function isEntityQuery({ parent }: Expr): boolean {
  const call = parent?.kind === 'keyword' ? parent.parent : parent;
  return call !== undefined && /^(create\w*|Named)?Query$/.test(methodOf(call));
}

/**
 * Conditions that code adds to a query at run time. A qualified column is looked for through the aliases of the file's
 * queries, and a bare one in the query before it in its function.
 */
function readFragments(strings: Expr[], queries: Query[], writer: SchemaWriter, reader: SqlReader): void {
  const byAlias = groupBy(
    queries.flatMap(({ sources }) => sources),
    ({ names }) => names[0],
  );
  const agreed = [...byAlias.values()].flatMap(([first, ...rest]) =>
    rest.every(({ tables }) => tables[0] === first.tables[0]) ? first : [],
  );
  const byHolder = groupBy(queries, ({ holder }) => holder);
  for (const expr of strings) {
    const text = textOf(expr, writer);
    const bare = text.sql.replace(/[`"]/g, '');
    const qualifier = /^[\s,(]*(?:\w+\()?(\w+)\.\w+(?:$|[\s=<>!,)])/.exec(bare)?.[1].toLowerCase() ?? '';
    // `users.name` alone is as likely the key of a message, but `u.name` is not.
    const isQualified = byAlias.get(qualifier)?.some(({ names }) => names.length > 1 || /[\s`"]/.test(text.sql));
    if (!isQualified && !startsClause.test(text.sql) && !hasPlaceholder.test(bare)) continue;
    const holder = functionAround(expr.owner);
    const own = (holder && byHolder.get(holder)) ?? [];
    const near = (own.findLast(({ at }) => at < expr.at) ?? own.at(0))?.sources ?? [];
    const opaque = { names: [], tables: [], isOpaque: true };
    reader.fragment(text, { sources: [...near, opaque], outer: { sources: agreed } });
  }
}
