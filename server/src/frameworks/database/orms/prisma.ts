import { lastName, parametersOf, type Expr } from '../../../facts/facts';
import type { Evaluation } from '../../../languages/kit/evaluation';
import { languageNamed } from '../../../languages';
import { instance, resolvedToDecls } from '../../../languages/kit/types';
import { externalPathOf } from '../../kit/libraries';
import { ArgumentReader } from '../arguments';
import { Models } from '../models';
import type { Orm, Queries } from '../orm';
import { QueryReader } from '../queries';
import { isPresent } from '../replay';
import { byEachName, methodOf, receiverOf, sourceCallOf } from '../syntax';
import { Targets } from '../targets';
import { declarePrismaSchema } from './prisma-schema';

const givesRow = /^(find(Unique|First)(OrThrow)?|create|update|upsert|delete)$/;
const givesRows = /^(findMany|(create|update)ManyAndReturn)$/;
const ownMethod = /^(find(Many|Unique|First)|(create|update|delete)Many)/;

/** `berth` in `client.berth.create()`. Methods that many libraries have count only on something like a client. */
function delegate(call: Expr, ev: Evaluation): string | undefined {
  const model = receiverOf(call);
  if (model?.kind !== 'member' || !/^[a-z]/.test(model.name)) return undefined;
  const isClient =
    ownMethod.test(methodOf(call)) ||
    /prisma|^(_?db|tx|trx|transaction|database)$/i.test(lastName(model.target)) ||
    lastName(sourceCallOf(model.target)) === '$transaction' ||
    /prisma/i.test(`${externalPathOf(model, ev)} ${lastName(model.target?.target)}`);
  return isClient && !ev.resolve(model)?.members.some(({ decl }) => decl.file.origin === 'workspace')
    ? model.name
    : undefined;
}

const queries: Queries = {
  delegate,
  options: byEachName({
    [`where select omit include orderBy cursor distinct by having AND OR NOT some every none is isNot connect disconnect
      connectOrCreate upsert createMany updateMany deleteMany _count _sum _avg _min _max`]: 'read',
    'data create update': 'write',
  }),
  methods: byEachName({
    [`findMany findUnique findUniqueOrThrow findFirst findFirstOrThrow count aggregate groupBy create createMany
      createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany`]: ['options'],
  }),
};

/** The generated types of arguments, such as `Prisma.BerthWhereInput`. */
const argumentType =
  /^(\w+?)(?:(WhereInput|WhereUniqueInput|Select|Include|OrderByWithRelationInput)|((?:Unchecked)?(?:Create|Update)(?:Many)?Input)|(?:Find\w+|Count|Create|Update|Delete|Default)Args)$/;

/** The objects that a call passes to a function of the workspace, with their parameters' types. */
function typedArguments(call: Expr, ev: Evaluation): [type: Expr | undefined, value: Expr][] {
  const passesObject = call.kind === 'call' && call.args.some(({ decl }) => decl?.kind === 'object');
  const callee = passesObject ? ev.signatureOf(call)?.decl : undefined;
  const parameters = callee?.file.origin === 'workspace' ? parametersOf(callee) : [];
  return call.args.slice(0, parameters.length).map((arg, i) => [parameters[i].type, arg]);
}

export const prisma: Orm = {
  name: 'prisma',
  languages: ['typescript', 'schemas'],
  mark: /^[ \t]*(model|view)\s/m,
  declare: declarePrismaSchema,
  queries,
  *edges({ decls, exprs, path }, ev) {
    const reader = new QueryReader(models, queries, new Targets(path, ev));
    const typed = [
      ...decls.map(({ type, values }) => [type, values.at(0)]),
      ...exprs.filter(({ kind }) => kind === 'cast').map(({ args, target }) => [args.at(0), target]),
      ...exprs.flatMap((call) => typedArguments(call, ev)),
    ];
    for (const [type, value] of typed) {
      const parts = value && type?.target?.name === 'Prisma' ? argumentType.exec(type.name) : undefined;
      const model = parts && models.named(parts[1], path, ev);
      if (!parts || !model || !value) continue;
      const query = { main: { model, table: model.table }, joined: [], aliases: new Map(), named: new Map() };
      const { columns } = new ArgumentReader(queries).read(value, parts[2] ? 'read' : parts[3] ? 'write' : 'options');
      for (const column of columns) yield* reader.columnEdges(column, query);
    }
    for (const call of exprs) {
      const [name, site] = queries.methods.has(methodOf(call)) ? [delegate(call, ev), receiverOf(call)] : [];
      const to = name ? models.named(name, path, ev)?.decl : undefined;
      if (to && site) yield { kind: 'references', site, to };
    }
  },
  hooks: {
    // The generated client is rarely checked in, and its types are the schema's models.
    resolve({ kind, name, target, owner }, ev) {
      const isImport = kind === 'member' && target?.kind === 'module' && /prisma/i.test(target.name);
      const model = isImport && isPresent(ev, 'prisma') ? models.named(name, owner.file.path, ev) : undefined;
      return model?.decl.name === name ? resolvedToDecls([model.decl]) : undefined;
    },
    typeOf(call, ev) {
      const [method, { file }] = [methodOf(call), call.owner];
      const name = (givesRow.test(method) || givesRows.test(method)) && isPresent(ev, 'prisma') && delegate(call, ev);
      const model = name ? models.named(name, file.path, ev) : undefined;
      if (!model) return undefined;
      const [language, row] = [ev.languageOf(file), instance(model.decl)];
      return ev.standard(language, 'Promise', [givesRow.test(method) ? row : ev.standard(language, 'Array', [row])]);
    },
    typeOfDecl({ file, parent, name }, ev) {
      const field = file.dialect === 'prisma' && parent ? models.of(parent, ev)?.fields.get(name) : undefined;
      const related = field && models.related(field, ev);
      if (!related) return undefined;
      const row = instance(related.decl);
      return field.isList ? ev.standard(languageNamed('typescript'), 'Array', [row]) : row;
    },
  },
};

const models = new Models(prisma);
