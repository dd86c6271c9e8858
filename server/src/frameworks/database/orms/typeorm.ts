import { decoratorNamed, childrenNamed, lastName, type Expr } from '../../../facts/facts';
import { snakeCase } from '../../kit/spelling';
import { each, type Orm } from '../orm';
import { byEachName, optionOf, wordOf, type Word } from '../syntax';

const nameIn = ({ args }: Expr): Word | undefined => wordOf(optionOf(args, 'name'));
/** The model in `() => Model`, or in a string. */
export const modelNameIn = (expr: Expr | undefined): string => wordOf(expr)?.name ?? lastName(expr?.decl?.values[0]);

export const typeorm: Orm = {
  name: 'typeorm',
  languages: ['typescript'],
  mark: /@(View)?Entity\(/,
  classes: {
    table(decl) {
      const entity = decoratorNamed(decl, /^(View)?Entity$/);
      const source = entity && childrenNamed(decl.file.decls[0], lastName(entity)).at(0)?.values[0]?.target?.name;
      if (!entity || source?.includes('mikro-orm')) return undefined;
      return { given: wordOf(entity.args[0]) ?? nameIn(entity), derived: [snakeCase(decl.name)] };
    },
    field(member) {
      const { name } = member;
      const [relation, join] = [
        decoratorNamed(member, /^(One|Many)To(One|Many)$/),
        decoratorNamed(member, /^JoinColumn$/),
      ];
      const column = decoratorNamed(member, /^(?!Join|Virtual)\w*Column$/);
      if (!relation) return column && { given: nameIn(column), derived: [name, snakeCase(name)] };
      const derived = join || lastName(relation) === 'ManyToOne' ? [`${name}Id`, `${snakeCase(name)}_id`] : [];
      return { given: join && nameIn(join), derived, related: modelNameIn(relation.args[0]) };
    },
  },
  queries: {
    takesModel: true,
    options: byEachName({ 'where select order relations': 'read' }),
    methods: byEachName({
      'find findOne findOneOrFail findAndCount count exists': ['options'],
      'findBy findOneBy findOneByOrFail findAndCountBy countBy existsBy delete softDelete restore': ['read'],
      'create save insert upsert set values': ['write'],
      'update increment decrement': ['read', 'write'],
      'getRepository createQueryBuilder from into': ['source', 'alias'],
      'leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect': ['join', 'alias', 'sql'],
      'where andWhere orWhere having orderBy addOrderBy groupBy addGroupBy': ['sql'],
      'select addSelect': each('sql'),
      'remove softRemove take skip limit offset setParameter setParameters getOne getOneOrFail getMany execute': [],
    }),
  },
};
