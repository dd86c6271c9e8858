import { decoratorNamed, Flag, has, lastName, type Decl, type Expr } from '../../../facts/facts';
import type { Evaluation } from '../../../languages/kit/evaluation';
import type { ProvidedEdge } from '../../kit/framework';
import { snakeCase } from '../../kit/spelling';
import { Models, repositoryRowOf, type Model } from '../models';
import type { Orm } from '../orm';
import { byEachName, lowerFirst, nameOfDecl, optionOf, typeArgumentsOf } from '../syntax';
import { wordOf, type Word } from '../syntax';
import { Targets } from '../targets';

const nameIn = (annotation: Expr | undefined): Word | undefined =>
  annotation && (wordOf(optionOf(annotation.args, 'name', 'value')) ?? wordOf(annotation.args[0]));
/** Spring Boot's strategy, then Hibernate's own. */
const derivedFrom = (name: string): string[] => [snakeCase(name), name];

const derivedQuery = /^(find|read|get|query|search|stream|count|exists|delete|remove)\w*?By(?=[A-Z])/;
const separator = /(?:And|Or|OrderBy|Asc|Desc)(?=[A-Z])/;

/** The fields along the property path that starts a part of a method's name, the longest name first. */
function* fieldsIn(part: string, at: Word, model: Model | undefined, ev: Evaluation): Iterable<ProvidedEdge> {
  const [field] = [...(model?.fields.values() ?? [])]
    .filter(({ name }) => lowerFirst(part).startsWith(name) && !/^[a-z]/.test(part.slice(name.length)))
    .sort((a, b) => b.name.length - a.name.length);
  if (!field?.symbol) return;
  yield { kind: 'references', site: { ...at, name: part.slice(0, field.name.length) }, to: field.symbol };
  const rest = part.slice(field.name.length).replace(/^_/, '');
  yield* fieldsIn(rest, { ...at, at: at.at + part.length - rest.length }, models.related(field, ev), ev);
}

/** Spring Data makes a query of a repository method's name. */
function* derivedQueries(repository: Decl, ev: Evaluation): Iterable<ProvidedEdge> {
  const row = repositoryRowOf(repository, ev);
  const model = row && models.inType(row, ev)?.model;
  for (const method of model ? repository.children : []) {
    const prefix = has(method, Flag.Abstract) && !decoratorNamed(method, /Query$/) && derivedQuery.exec(method.name);
    if (!prefix) continue;
    const site = nameOfDecl(method);
    yield* new Targets(repository.file.path, ev).edgeTo(model?.table, site, /^(delete|remove)$/.test(prefix[1]));
    let offset = prefix[0].length;
    for (const part of method.name.slice(offset).split(new RegExp(`(${separator.source})`))) {
      yield* fieldsIn(part, { ...site, at: site.at + offset }, model, ev);
      offset += part.length;
    }
  }
}

export const jpa: Orm = {
  name: 'jpa',
  languages: ['java'],
  mark: /@(Entity|Table)\b/,
  queriesEntities: true,
  classes: {
    table(decl) {
      const [entity, table] = [decoratorNamed(decl, /^Entity$/), decoratorNamed(decl, /^Table$/)];
      // Room names the table in `@Entity`.
      const given = nameIn(table) ?? wordOf(optionOf(entity?.args ?? [], 'tableName'));
      return (entity ?? table) && { given, derived: derivedFrom(nameIn(entity)?.name ?? decl.name) };
    },
    field(member) {
      const { kind, name, type } = member;
      if (kind !== 'field' || has(member, Flag.Static) || decoratorNamed(member, /^(Transient|Formula|Ignore)$/))
        return undefined;
      const relation = decoratorNamed(member, /^((One|Many)To(One|Many)|ElementCollection|Embedded(Id)?)$/);
      if (!relation) return { given: nameIn(decoratorNamed(member, /^Column(Info)?$/)), derived: derivedFrom(name) };
      const related = lastName((type && typeArgumentsOf(type).at(-1)) ?? type);
      const hasKey = lastName(relation).endsWith('ToOne') && !optionOf(relation.args, 'mappedBy');
      return hasKey
        ? { given: nameIn(decoratorNamed(member, /^JoinColumn$/)), derived: derivedFrom(`${name}_id`), related }
        : { related };
    },
  },
  queries: {
    methods: byEachName({
      'persist merge remove find getReference': ['source'],
      [`save saveAll saveAndFlush findById findAll findAllById findOne getById getReferenceById existsById count delete
        deleteById deleteAll deleteAllById`]: [],
    }),
  },
  *edges({ decls }, ev) {
    for (const decl of decls) if (decl.kind === 'interface' && decl.bases.length > 0) yield* derivedQueries(decl, ev);
  },
};

const models = new Models(jpa);
