import { Parser } from 'htmlparser2';
import type { SqlReader } from './sql/reader';
import type { Word } from './syntax';
import { TableWriter, type SchemaWriter } from './writer';

/** A Liquibase change log in XML. */
export function readChangeLog(writer: SchemaWriter, reader: SqlReader): void {
  const { text, facts } = writer;
  const open: { element: string; table?: TableWriter }[] = [];
  let rollbacks = 0;
  const parser: Parser = new Parser(
    {
      onopentag(element, attributes) {
        const tag = text.slice(parser.startIndex, parser.endIndex);
        const word = (key: string): Word | undefined => {
          const name = attributes[key] as string | undefined;
          const offset = name ? tag.indexOf(name, tag.indexOf(key) + key.length) : -1;
          return name && offset >= 0 ? writer.word(name, parser.startIndex + offset) : undefined;
        };
        if (element === 'rollback') rollbacks++;
        const outer = open.at(-1);
        const name = word('tableName') ?? word('oldTableName');
        const table = name && new TableWriter(writer, name, rollbacks > 0);
        open.push({ element, table });
        if (element === 'createTable') table?.create();
        else table?.use();
        if (element === 'dropTable') table?.dropTable();
        table?.renameTable(word('newTableName'));
        table?.rename(word('oldColumnName'), word('newColumnName'));
        const [change, column] = element === 'column' ? [outer, word('name')] : [open.at(-1), word('columnName')];
        if (!column || !change?.table) return;
        if (change.element === 'dropColumn') change.table.drop(column);
        else if (/^(createTable|addColumn)$/.test(change.element)) change.table.add(column);
        else change.table.use(column);
      },
      ontext(sql) {
        if (open.at(-1)?.element !== 'sql') return;
        const at = parser.startIndex + (text.startsWith('<![CDATA[', parser.startIndex) ? '<![CDATA['.length : 0);
        reader.statements({ sql, owner: facts.decls[0], isUndo: rollbacks > 0, place: (offset) => at + offset });
      },
      onclosetag() {
        if (open.pop()?.element === 'rollback') rollbacks--;
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
}
