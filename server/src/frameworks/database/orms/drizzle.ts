import { snakeCase } from '../../kit/spelling';
import { declareModel, type FieldNaming, type Orm } from '../orm';
import { byEachName, chainOf, methodOf, nameOfDecl, propertiesOf, receiverOf } from '../syntax';
import { valueOf, wordOf, type Word } from '../syntax';

export const drizzle: Orm = {
  name: 'drizzle',
  languages: ['typescript'],
  mark: /drizzle-orm/,
  hasAttributes: true,
  declare(writer) {
    for (const decl of [...writer.facts.decls[0].children]) {
      const call = chainOf(decl.values.at(0)).findLast((one) => /(Table|^table)$/.test(methodOf(one)));
      const given = decl.kind === 'export' ? undefined : wordOf(call?.args[0]);
      if (!call || !given || call.args.length < 2) continue;
      const [, definition] = call.args;
      const columns = valueOf(
        definition.decl?.kind === 'function' ? (definition.decl.values.at(0) ?? definition) : definition,
      );
      const spread = columns.decl?.bases.flatMap(({ target }) => propertiesOf(target)) ?? [];
      const fields = [...spread, ...propertiesOf(columns)].map(({ value, ...key }): [Word, FieldNaming] => [
        key,
        { given: wordOf(chainOf(value).at(-1)?.args[0]), derived: [key.name, snakeCase(key.name)] },
      ]);
      declareModel(writer, 'drizzle', nameOfDecl(decl), { given }, fields);
    }
  },
  queries: {
    delegate: (call) => (receiverOf(call)?.target?.name === 'query' ? receiverOf(call)?.name : undefined),
    options: byEachName({ columns: 'read', set: 'write' }),
    methods: byEachName({
      'from insert update delete': ['source'],
      'leftJoin innerJoin rightJoin fullJoin': ['join'],
      'values set': ['write'],
      'findMany findFirst onConflictDoUpdate': ['options'],
      'where orderBy groupBy limit offset returning': [],
    }),
  },
};
