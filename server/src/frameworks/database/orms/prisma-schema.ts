import { addDecl } from '../../../facts/create';
import { Flag, type Decl } from '../../../facts/facts';
import { declareModel, type FieldNaming } from '../orm';
import { nameOfDecl, type Word } from '../syntax';
import type { SchemaWriter } from '../writer';

const scalars = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

interface Block {
  decl: Decl;
  isStored: boolean;
  given?: Word;
  /** The fields that its indexes and relations list, each with its model's name. */
  listed: [model: string, field: Word][];
  fields: { decl: Decl; type: string; isList: boolean; given?: Word; isRelation: boolean }[];
}

/** Declares the models and fields of a `.prisma` file as symbols. Each of them has a line to itself. */
function blocksOf(writer: SchemaWriter): Block[] {
  const { facts, text } = writer;
  const blocks: Block[] = [];
  let open: Block | undefined;
  let docStart: number | undefined;
  for (const { 0: whole, index } of text.matchAll(/\S[^\r\n]*/g)) {
    if (whole.startsWith('//')) {
      docStart ??= index;
      continue;
    }
    const [line] = /^(?:[^"/]+|"[^"]*"?|\/(?!\/))*/.exec(whole) ?? [''];
    const declare = (kind: Decl['kind'], name: string, offset: number, parent: Decl): Decl => {
      const { at, line: number } = writer.word(name, index + offset);
      const end = index + line.trimEnd().length;
      const places = { at, line: number, start: index, docStart: docStart ?? index, bodyStart: end, end };
      return Object.assign(addDecl(facts, kind, name, Flag.Exported, parent), places, {
        startLine: number,
        endLine: number,
      });
    };
    const mapped = /@map\(\s*(?:name:\s*)?"([^"]+)"/d.exec(line);
    const given = mapped?.indices?.[1] ? writer.word(mapped[1], index + mapped.indices[1][0]) : undefined;
    const head = /^(model|view|type|enum)\s+(\w+)\s*\{/d.exec(line);
    const field = /^(\w+)(?:\s+(\w+)(\[\])?)?/.exec(line);
    for (const list of open && /@(relation|@index|@unique|@id|@fulltext)\(/.test(line)
      ? line.matchAll(/(references: *)?\[([^[\]]+)\]/g)
      : []) {
      const start = index + list.index + list[0].indexOf('[') + 1;
      for (const { 0: name, index: offset } of list[2].matchAll(/\w+/g))
        open?.listed.push([(list[1] && field?.[2]) || open.decl.name, writer.word(name, start + offset, open.decl)]);
    }
    if (head?.indices?.[2]) {
      const decl = declare(head[1] === 'enum' ? 'enum' : 'class', head[2], head.indices[2][0], facts.decls[0]);
      blocks.push((open = { decl, isStored: /^(model|view)$/.test(head[1]), listed: [], fields: [] }));
    } else if (open && line.startsWith('}')) {
      Object.assign(open.decl, { end: index + 1, endLine: writer.lineAt(index) });
      open = undefined;
    } else if (open && line.startsWith('@@')) open.given ??= given;
    else if (open && field) {
      const decl = declare(open.decl.kind === 'enum' ? 'constant' : 'field', field[1], 0, open.decl);
      open.fields.push({
        decl,
        type: field[2],
        isList: field[3] !== undefined,
        given,
        isRelation: line.includes('@relation'),
      });
    }
    docStart = undefined;
  }
  return blocks;
}

export function declarePrismaSchema(writer: SchemaWriter): void {
  if (writer.facts.dialect !== 'prisma') return;
  const blocks = blocksOf(writer);
  const kinds = new Map(blocks.map(({ decl }) => [decl.name, decl.kind]));
  const stored = new Map(blocks.map((block) => [block.decl.name, block]));
  for (const [model, word] of blocks.flatMap(({ listed }) => listed)) {
    const block = stored.get(model);
    const field = block?.fields.find(({ decl }) => decl.name === word.name);
    if (field) writer.use(word, { scopes: [[block?.given?.name ?? model]], column: field.given?.name ?? word.name });
  }
  for (const { decl, given, fields } of blocks.filter(({ isStored }) => isStored)) {
    const namings = fields.map((field): [Word, FieldNaming] => {
      // A type from another file is a model if the field is a list or says so, and else more likely an enum.
      const kind = scalars.test(field.type) ? 'enum' : kinds.get(field.type);
      const isRelation = kind ? kind === 'class' : field.isList || field.isRelation;
      const related = kind === 'enum' ? undefined : field.type;
      return [
        nameOfDecl(field.decl),
        isRelation ? { related, isList: field.isList } : { given: field.given, derived: [field.decl.name], related },
      ];
    });
    declareModel(writer, 'prisma', nameOfDecl(decl), { given, derived: [decl.name] }, namings);
  }
}
