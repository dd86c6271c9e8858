import { Parser } from 'htmlparser2';
import type { Decl } from '../../../facts/facts';
import type { SchemaWriter } from '../writer';
import type { SqlReader } from './reader';

/** How goose, sql-migrate, dbmate, MyBatis Migrations and Play's evolutions start a section. */
const section = /^(?:--|#)[ \t]*(?:\+goose |\+migrate |migrate:|\/\/ ?@|(?:-+ )?!)(up|down|undo)s?\b/gim;

export function readSqlFile({ facts, text }: SchemaWriter, reader: SqlReader): void {
  const starts = [{ index: 0, isUndo: false }];
  for (const { 1: direction, index } of text.matchAll(section)) starts.push({ index, isUndo: !/up/i.test(direction) });
  starts.forEach(({ index, isUndo }, i) => {
    const sql = text.slice(index, starts.at(i + 1)?.index);
    reader.statements({ sql, isUndo, owner: facts.decls[0], place: (offset) => index + offset });
  });
}

interface Piece {
  sql: string;
  at: number;
}

/** What MyBatis writes in place of its dynamic elements. */
function keywordOf(element: string, { prefix, open }: Partial<Record<string, string>>): string {
  return ` ${element === 'where' || element === 'set' ? element : (prefix ?? open ?? '')} `;
}

/** The statements of a MyBatis mapper, with all their branches and with the fragments that they include. */
export function readMapper({ facts, text }: SchemaWriter, reader: SqlReader): void {
  const bodies: { element: string; id: string; at: number; pieces: (Piece | string)[] }[] = [];
  const closers: string[] = [];
  let skipsFrom = Infinity;
  const write = (piece: Piece | string): void => {
    if (closers.length > 1 && closers.length < skipsFrom) bodies.at(-1)?.pieces.push(piece);
  };
  const parser: Parser = new Parser(
    {
      onopentag(element, attributes) {
        const at = parser.startIndex;
        if (closers.length === 1) bodies.push({ element, id: attributes.id, at, pieces: [] });
        else write(element === 'include' ? attributes.refid : { sql: keywordOf(element, attributes), at });
        closers.push(` ${attributes.suffix ?? attributes.close ?? ''} `);
        if (element === 'selectKey') skipsFrom = closers.length;
      },
      ontext(sql) {
        const at = parser.startIndex;
        write({ sql, at: text.startsWith('<![CDATA[', at) ? at + '<![CDATA['.length : at });
      },
      onclosetag() {
        const sql = closers.pop() ?? '';
        if (closers.length < skipsFrom) skipsFrom = Infinity;
        write({ sql, at: parser.startIndex });
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  const fragments = new Map(bodies.filter(({ element }) => element === 'sql').map(({ id, pieces }) => [id, pieces]));
  const included = (piece: Piece | string): Piece[] =>
    typeof piece === 'object'
      ? [piece]
      : (fragments.get(piece?.split('.').at(-1) ?? '')?.filter((one) => typeof one === 'object') ?? []);
  for (const { element, at, pieces } of bodies) {
    if (!/^(select|insert|update|delete)$/.test(element)) continue;
    const parts = pieces.flatMap(included);
    const places = parts.flatMap((part) => Array.from({ length: part.sql.length }, (_, i) => part.at + i));
    const sql = parts.map((part) => part.sql).join('');
    reader.statements({ sql, owner: ownerAt(facts.decls, at), place: (offset) => places[offset] ?? at });
  }
}

const ownerAt = (decls: Decl[], at: number): Decl =>
  decls.findLast(({ start, end, kind }) => start <= at && at < end && kind !== 'table' && kind !== 'column') ??
  decls[0];
