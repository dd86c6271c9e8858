import {
  decoratorNamed,
  Flag,
  has,
  lastName,
  parametersOf,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../../facts/facts';
import type { Evaluation } from '../../../languages/kit/evaluation';
import type { Type } from '../../../languages/kit/types';
import { methodCalls } from '../../kit/calls';
import type { ProvidedEdge } from '../../kit/framework';
import { snakeCase } from '../../kit/spelling';
import { declareModel, type Orm } from '../orm';
import { byEachName, chainOf, methodOf, receiverOf, sourceCallOf } from '../syntax';
import { typeArgumentsOf, wordAt, wordOf } from '../syntax';
import type { SchemaWriter } from '../writer';

const name = 'entity-framework';

/** The class that a call of the fluent API configures. */
function entityOf(call: Expr): Expr | undefined {
  const chain = chainOf(call);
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
  const selector = chainOf(call).find((one) => methodOf(one) === 'Property')?.args[0]?.decl;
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

/** The entity that a navigation leads to, whether to one or to many. */
const entityIn = (navigation: Type, ev: Evaluation): Type =>
  ev.argumentsAs(navigation, 'IEnumerable')?.at(0) ?? navigation;

/** `ThenInclude` goes on from the navigation that the call before it has selected. */
function includedBy({ kind, parent }: Decl, ev: Evaluation): Type | undefined {
  const call = kind === 'parameter' ? parent?.expr?.parent : undefined;
  const earlier = call && methodOf(call) === 'ThenInclude' ? receiverOf(call) : undefined;
  const selected = earlier && /^(Then)?Include$/.test(methodOf(earlier)) && earlier.args.at(0)?.decl?.values.at(0);
  return selected ? entityIn(ev.typeOf(selected), ev) : undefined;
}

/** `Include("Items.Product")` */
function* includedPaths(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge> {
  for (const [{ args }, query] of methodCalls(facts, /^Include$/)) {
    let entity = args[0].kind === 'string' ? ev.argumentsAs(ev.typeOf(query), 'IEnumerable')?.at(0) : undefined;
    let at = args[0].at + 1;
    for (const step of args[0].name.split('.')) {
      const found = entity && ev.memberOf(entity, step, 'value');
      if (!found?.members.length) break;
      yield { kind: 'references', site: { ...wordAt(args[0], step), at }, to: found.members[0].decl };
      entity = entityIn(ev.typeOfResolution(found), ev);
      at += step.length + 1;
    }
  }
}

/** `context.Set<Boat>()` */
function setOf(call: Expr, ev: Evaluation): Type | undefined {
  const given = methodOf(call) === 'Set' && call.args.length === 0 ? typeArgumentsOf(call).at(0) : undefined;
  return given && ev.standard(ev.languageOf(call.owner.file), 'DbSet', [ev.typeNamedBy(given)]);
}

export const entityFramework: Orm = {
  name,
  languages: ['csharp'],
  mark: /\[Table\(|\bDbSet<|\bEntityTypeBuilder<|\.Entity</,
  declare,
  edges: includedPaths,
  hooks: { typeOfDecl: includedBy, typeOf: setOf },
  classes: {
    table(decl) {
      const given = wordOf(decoratorNamed(decl, /^Table$/)?.args[0]);
      return given && { given };
    },
    field(member) {
      const isStored = member.kind === 'field' && !has(member, Flag.Static | Flag.Private) && !isCollection(member);
      if (!isStored || decoratorNamed(member, /^NotMapped$/)) return undefined;
      return {
        given: wordOf(decoratorNamed(member, /^Column$/)?.args[0]),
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
