import type { Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { alternativesOf, instance, unknown, type Type } from '../languages/kit/types';
import { asyncQueries } from './kit/async-queries';
import { variableBehind } from './kit/constants';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, derivesFrom } from './kit/libraries';

// The types of the rows that Sequelize and TypeORM give.

function modelOf(receiver: Type, side: 'static' | 'instance', base: RegExp, ev: Evaluation): Type | undefined {
  const [type] = alternativesOf(receiver);
  return type.is === side && derivesFrom(type.decl, base, ev) ? instance(type.decl) : undefined;
}

const sequelizeModel = /^sequelize(-typescript)?#(Sequelize\.)?Model$|^@sequelize\/core#Model$/;

const sequelizeStatics = asyncQueries({
  rowOf(receiver, call, ev) {
    // A model that `define` makes has no class, so its variable stands for one.
    const isDefined = receiver.is === 'external' && /^sequelize#.*\.define\(\)$/.test(receiver.path);
    const variable = isDefined ? variableBehind(calleeOf(call)?.target, ev) : undefined;
    return variable ? instance(variable) : modelOf(receiver, 'static', sequelizeModel, ev);
  },
  methods: {
    same: 'scope unscoped schema withScope withoutScope',
    row: 'build',
    one: 'findByPk findOne create',
    many: 'findAll bulkCreate',
    oneAndMore: 'findOrCreate findOrBuild findCreateFind upsert',
    query: 'findAndCountAll',
  },
});

const sequelizeInstances = asyncQueries({
  rowOf: (receiver, _, ev) => modelOf(receiver, 'instance', sequelizeModel, ev),
  methods: { row: 'set', one: 'save update reload increment decrement' },
});

const sequelizeMembers: Provider = {
  typeOf(expr, ev) {
    const language = ev.languageOf(expr.owner.file);
    const counted = expr.kind === 'member' && expr.name === 'rows' && expr.target ? ev.typeOf(expr.target) : unknown;
    if (counted.is === 'external' && counted.element && counted.path.endsWith('findAndCountAll()'))
      return ev.standard(language, 'Array', [counted.element]);
    // `$get('team')` loads the association of that name.
    const owner = expr.kind === 'call' && expr.target?.name === '$get' && expr.args.length > 0 && expr.target.target;
    const field = owner && ev.memberOf(ev.typeOf(owner), expr.args[0].name, 'value');
    return field ? ev.standard(language, 'Promise', [ev.typeOfResolution(field)]) : undefined;
  },
};

export const sequelizeRows: Framework = {
  name: 'sequelize',
  languages: ['typescript'],
  providers: [sequelizeStatics, sequelizeInstances, sequelizeMembers],
};

const ofTypeOrm = (type: Type): boolean => type.is === 'external' && type.path.startsWith('typeorm#');

/** A repository's or a builder's entity, an active record's, or the one that a manager is given. */
function entityOf(receiver: Type, call: Expr, ev: Evaluation): Type | undefined {
  const callee = calleeOf(call);
  const base = receiver.is === 'instance' ? ev.ancestry(receiver).find(ofTypeOrm) : receiver;
  if (base?.is === 'static') return modelOf(base, 'static', /^typeorm#BaseEntity$/, ev);
  const holder = callee?.kind === 'name' ? ev.typeOf(callee) : base;
  if (holder?.is !== 'external' || !(ofTypeOrm(holder) || holder.element)) return undefined;
  const given = call.args.length > 0 ? ev.typeOf(call.args[0]) : unknown;
  const declared = /(Repository|QueryBuilder)$/.test(holder.path) ? holder.args?.at(0) : undefined;
  return holder.element ?? declared ?? (given.is === 'static' ? ev.asInstance(given) : undefined);
}

const typeOrmQueries = asyncQueries({
  rowOf: entityOf,
  methods: {
    row: 'create merge',
    one: 'findOne findOneBy findOneOrFail findOneByOrFail preload getOne getOneOrFail',
    many: 'find findBy findByIds getMany',
    manyAndMore: 'findAndCount findAndCountBy getManyAndCount',
    query: `getRepository getTreeRepository createQueryBuilder select addSelect where andWhere orWhere whereInIds orderBy
      addOrderBy groupBy having skip take limit offset leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect setParameter
      setParameters setLock withDeleted cache`,
  },
});

/** `save` gives back what it is given, which may be a list. */
const typeOrmSaves: Provider = {
  typeOf(call, ev) {
    const saved = call.kind === 'call' && call.target?.name === 'save' ? call.args.at(-1) : undefined;
    const row = saved && call.target?.target && entityOf(ev.bound(ev.typeOf(call.target.target)), call, ev);
    if (!saved || !row) return undefined;
    const language = ev.languageOf(call.owner.file);
    const isList = ev.argumentsAs(ev.typeOf(saved), 'Array') !== undefined;
    return ev.standard(language, 'Promise', [isList ? ev.standard(language, 'Array', [row]) : row]);
  },
};

export const typeOrmRows: Framework = {
  name: 'typeorm',
  languages: ['typescript'],
  providers: [typeOrmQueries, typeOrmSaves],
};
