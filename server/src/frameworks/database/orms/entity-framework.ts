import { Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../../facts/facts';
import { snakeCase } from '../../kit/spelling';
import { declareModel, type Orm } from '../orm';
import { byEachName, callsIn, decoratorOf, methodOf, receiverOf, sourceCallOf } from '../syntax';
import { typeArgumentsOf, wordAt, wordOf } from '../syntax';
import type { SchemaWriter } from '../writer';

const name = 'entity-framework';

/** The class that a call of the fluent API configures. */
function entityOf(call: Expr): Expr | undefined {
  const chain = callsIn(call);
  // An owned type has a builder of its own.
  if (chain.some((one) => methodOf(one).startsWith('Owns'))) return undefined;
  const builder = receiverOf(chain[chain.length - 1]);
  const start = [...chain, sourceCallOf(builder)].find((one) => one && methodOf(one) === 'Entity');
  const type = builder?.decl?.type;
  const [entity] = start
    ? typeArgumentsOf(start)
    : type && lastName(type) === 'EntityTypeBuilder'
      ? typeArgumentsOf(type)
      : [];
  return entity;
}

function propertyOf(call: Expr): Expr | undefined {
  const selector = callsIn(call).find((one) => methodOf(one) === 'Property')?.args[0]?.decl;
  return selector && parametersOf(selector).length === 1 ? selector.values.at(0) : undefined;
}

function declare(writer: SchemaWriter): void {
  const model = (entity: Expr) => wordAt(entity, lastName(entity));
  const named = new Set<string>();
  for (const call of writer.facts.exprs.filter((one) => /^(ToTable|ToView|HasColumnName)$/.test(methodOf(one)))) {
    const [entity, given, property] = [entityOf(call), wordOf(call.args[0]), propertyOf(call)];
    if (!entity || !given) continue;
    if (property) declareModel(writer, name, model(entity), {}, [[wordAt(given, property.name), { given }]], entity);
    else if (methodOf(call) !== 'HasColumnName') {
      declareModel(writer, name, model(entity), { given }, [], entity);
      named.add(lastName(entity));
    }
  }
  for (const set of writer.facts.decls.filter(({ kind, type }) => kind === 'field' && lastName(type) === 'DbSet')) {
    const [entity] = set.type ? typeArgumentsOf(set.type) : [];
    const derived = [set.name, snakeCase(set.name)];
    if (entity && !named.has(lastName(entity))) declareModel(writer, name, model(entity), { derived }, [], entity);
  }
}

const isCollection = ({ type }: Decl): boolean => /(List|Collection|Enumerable|Set)$/.test(lastName(type));

export const entityFramework: Orm = {
  name,
  languages: ['csharp'],
  mark: /\[Table\(|\bDbSet<|\bEntityTypeBuilder<|\.Entity</,
  declare,
  classes: {
    table(decl) {
      const given = wordOf(decoratorOf(decl, /^Table$/)?.args[0]);
      return given && { given };
    },
    field(member) {
      const isStored = member.kind === 'field' && !has(member, Flag.Static | Flag.Private) && !isCollection(member);
      if (!isStored || decoratorOf(member, /^NotMapped$/)) return undefined;
      return {
        given: wordOf(decoratorOf(member, /^Column$/)?.args[0]),
        derived: [member.name, snakeCase(member.name)],
      };
    },
  },
  queries: {
    methods: byEachName({
      'Set Add AddAsync AddRange Update Remove RemoveRange': ['source'],
      [`Where Select OrderBy OrderByDescending Include AsNoTracking Find FindAsync First FirstAsync FirstOrDefault
        FirstOrDefaultAsync Single SingleAsync SingleOrDefault SingleOrDefaultAsync Any AnyAsync Count CountAsync ToList
        ToListAsync ExecuteUpdateAsync ExecuteDeleteAsync`]: [],
    }),
  },
};
