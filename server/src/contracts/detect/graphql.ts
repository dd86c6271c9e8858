import {
  decoratorNamed,
  Flag,
  has,
  isCallable,
  isClassLike,
  lastName,
  parametersOf,
  type Decl,
  type Expr,
} from '../../facts/facts';
import type { Value } from '../../resolve/values/model';
import { callsIn } from '../../resolve/values/usage';
import type { Detection } from '../detections';
import { graphqlId } from '../model';
import { Call } from './call';
import { type Detector, type Scan } from './scan';

const rootType = /^(Query|Mutation|Subscription)$/;
const document =
  /^\s*(#.*\s+)*((query|mutation|subscription)\b[^{}]{0,600}\{|(extend\s+)?(type|input|enum|interface|schema)\b[\w\s&@]*\{|scalar \w|directive @|"""|fragment \w+ on )/;

export const graphql: Detector = {
  kind: 'graphql',
  prefilter:
    /\bgql\b|graphql|GraphQL|graphene|strawberry|ariadne|["']nexus["']|\[((Query|Mutation|Subscription)|ExtendObject)Type\b|\b(Query|Mutation|Subscription)\s*[:=]\s*\{|["'`]\s*(query|mutation|subscription)\b[^{}\n]{0,200}\{|(query|mutation|subscription)Resolver\b/,
  inFile(scan) {
    const { decls, exprs } = scan.facts;
    // A browser's cache has local resolvers and policies of the same shape.
    const isClient = exprs.some(
      (expr) => expr.kind === 'module' && /^(@apollo\/client|apollo-(client|boost|cache)|@urql)/.test(expr.name),
    );
    return [
      ...exprs.flatMap((expr) => documentIn(scan, expr)),
      ...exprs.flatMap((expr) => verbatimFields(scan, expr)),
      ...(isClient ? [] : decls.flatMap((decl) => [...resolverMap(scan, decl), ...codeFirst(scan, decl)])),
      ...exprs.flatMap((expr) => (expr.kind === 'call' || expr.kind === 'new' ? builtField(new Call(scan, expr)) : [])),
    ];
  },
};

const verbatimFields = (scan: Scan, expr: Expr): Detection[] =>
  /^auto_camel_?case$/.test(expr.name) && expr.kind === 'keyword' && scan.textOf().startsWith('False', expr.target?.at)
    ? [{ type: 'graphql-verbatim', ...scan.at(expr) }]
    : [];

function documentIn(scan: Scan, expr: Expr): Detection[] {
  if (expr.kind !== 'template' && (expr.kind !== 'string' || expr.parent?.kind === 'template')) return [];
  const parts = expr.kind === 'template' ? expr.args : [expr];
  let text = '';
  for (const part of parts) {
    // Between definitions a substitution is a fragment; inside one it is a value or more fields.
    const isInside = text.split('{').length > text.split('}').length;
    text += part.kind === 'string' ? part.name : isInside && !text.endsWith('"') ? '__spliced' : '';
  }
  const isTagged = expr.parent?.kind === 'call' && /^(gql|graphql)$/.test(lastName(expr.parent));
  const isShorthand = expr.holder?.name === 'query' && /^\s*\{\s*\w+\s*[({}]/.test(text);
  if (!isTagged && !isShorthand && !document.test(text)) return [];
  return [{ type: 'graphql', text, ...scan.at(expr), symbol: scan.symbolAround(expr.owner) }];
}

const resolver = (scan: Scan, root: string, field: string, decl: Decl): Detection => {
  const handler = isCallable(decl.kind) ? undefined : scan.handlerIn(decl.values[0]);
  return {
    type: 'named',
    id: graphqlId(root, field),
    role: 'provider',
    ...scan.atDecl(decl),
    ...(handler === undefined ? {} : { handler }),
  };
};

function fieldsOf(scan: Scan, values: readonly Value[], depth = 0): Decl[] {
  return values.flatMap((value) => {
    if (value.is !== 'decl' || depth > 3) return [];
    const { decl } = value;
    if (isCallable(decl.kind))
      return fieldsOf(
        scan,
        decl.values.flatMap((result) => scan.values.of(result)),
        depth + 1,
      );
    if (decl.kind === 'module')
      return decl.children.filter((child) => child.kind === 'export' || has(child, Flag.Exported));
    const spread = fieldsOf(
      scan,
      decl.bases.flatMap((base) => scan.values.of(base)),
      depth + 1,
    );
    return decl.kind === 'object' ? [...decl.children.filter(({ name }) => name !== ''), ...spread] : [];
  });
}

/** `Query: { boats() {} }`, and the `rootValue` that serves a schema built from text. */
function resolverMap(scan: Scan, decl: Decl): Detection[] {
  const holdsValue = decl.kind === 'field' || decl.kind === 'variable' || decl.kind === 'constant';
  const root = decl.name === 'rootValue' ? 'Root' : rootType.exec(decl.name)?.[0];
  if (!holdsValue || !root) return [];
  const fields = fieldsOf(
    scan,
    decl.values.flatMap((value) => scan.values.of(value)),
  );
  const resolves = (field: Decl): boolean =>
    isCallable(field.kind) || scan.values.of(field.values[0]).some((value) => value.is !== 'text');
  return fields
    .filter((field) => !/^(fields|default|__\w+)$/.test(field.name) && resolves(field))
    .map((field) => resolver(scan, root, field.name, field));
}

const camelCase = (name: string): string =>
  name
    .replace(/_([a-z\d])/g, (_, letter: string) => letter.toUpperCase())
    .replace(/^[A-Z]/, (letter) => letter.toLowerCase());

/** Schemas whose fields are methods: by annotation, or by the name of the type that has them. */
function codeFirst(scan: Scan, decl: Decl): Detection[] {
  const { dialect } = scan.facts;
  const annotation = decoratorNamed(
    decl,
    /^(Dgs)?(Query|Mutation|Subscription)(Mapping)?$|^(SchemaMapping|DgsData|field)$/,
  );
  if (annotation && isCallable(decl.kind)) {
    const call = new Call(scan, annotation);
    const name = lastName(annotation);
    const [given] = [...call.strings(undefined, 'name', 'field', 'value'), ...call.strings(0)];
    const owner = name === 'field' ? call.path : (call.strings(undefined, 'typeName', 'parentType')[0] ?? name);
    const root = /Query|Mutation|Subscription/.exec(owner)?.[0];
    // Spring Data has a `@Query` too.
    const isOurs = /Mapping|Dgs/.test(name) || /graphql|ariadne/i.test(call.path);
    if (root && isOurs) return [resolver(scan, root, given ?? decl.name, decl)];
  }
  const type = decl.parent;
  if (!type || (!isClassLike(type.kind) && type.kind !== 'extension')) return [];
  const marker =
    dialect === 'csharp' ? decoratorNamed(type, /^(Query|Mutation|Subscription|ExtendObject)Type$/) : undefined;
  if (marker) return markedField(scan, marker, decl);
  const names = [type.name, ...type.bases.map(lastName)].join(' ');
  const word =
    /(query|mutation|subscription)Resolver\b/i.exec(names)?.[1] ??
    /(Query|Mutation|Subscription)\b/.exec(type.name)?.[1];
  const root = word && word[0].toUpperCase() + word.slice(1);
  if (
    !root ||
    has(decl, Flag.Abstract) ||
    has(decl, Flag.Private) ||
    decl.kind === 'constructor' ||
    decl.name.startsWith('_')
  )
    return [];
  if (dialect === 'python') {
    const isField =
      decl.kind === 'field'
        ? decl.values[0]?.kind === 'call'
        : decl.decorators.some((one) => /^(field|mutation|subscription)$/.test(lastName(one)));
    const method = type.children.find((member) => member.name === `resolve_${decl.name}`);
    return isField && /graphene|strawberry/.test(scan.textOf())
      ? [resolver(scan, root, decl.name, method ?? decl)]
      : [];
  }
  const isResolverType = /Resolver\b/.test(names) && (dialect !== 'go' || /^[a-z]/.test(type.name));
  if (!isCallable(decl.kind) || !(isResolverType || decoratorNamed(type, /^Object$/))) return [];
  return [
    resolver(scan, root, camelCase(dialect === 'csharp' ? decl.name.replace(/^Get|Async$/g, '') : decl.name), decl),
  ];
}

/** Hot Chocolate's `[QueryType]` and `[ExtendObjectType("Query")]` make a field of each public method. */
function markedField(scan: Scan, marker: Expr, decl: Decl): Detection[] {
  const namesIn = (expr: Expr | undefined): string[] =>
    expr ? [expr.name, ...[expr.target, expr.args.at(0)].flatMap(namesIn)] : [];
  // The facts do not keep the operand of `typeof`.
  const operand = /^typeof\((\w+)\)/.exec(scan.textOf().slice(marker.args.at(0)?.at ?? marker.at))?.[1] ?? '';
  const root = [lastName(marker).replace(/Type$/, ''), operand, ...namesIn(marker)].find((name) => rootType.test(name));
  if (!root || decl.kind !== 'method' || !has(decl, Flag.Exported) || decoratorNamed(decl, /^GraphQLIgnore$/))
    return [];
  // `[Subscribe(With = …)]` names the method that opens a field's stream.
  const streams = (decl.parent?.children ?? []).flatMap((other) => decoratorNamed(other, /^Subscribe$/) ?? []);
  if (streams.some((one) => new Call(scan, one).strings(undefined, 'With').includes(decl.name))) return [];
  const renamed = decoratorNamed(decl, /^GraphQLName$/);
  const [given] = renamed ? new Call(scan, renamed).strings(0) : [camelCase(decl.name.replace(/^Get|Async$/g, ''))];
  return given ? [resolver(scan, root, given, decl)] : [];
}

/** Nexus's `extendType({ type: 'Query', definition(t) { t.field('boats', …) } })` and `queryType({ definition })`. */
function definedFields(call: Call, root: string): Detection[] {
  const { scan } = call;
  const definition = scan.functionIn(call.option('definition'));
  const builder = definition && parametersOf(definition).at(0);
  if (!builder || !rootType.test(root) || !call.path.startsWith('nexus#')) return [];
  const isBuilder = (expr: Expr | undefined): boolean =>
    expr?.kind === 'member' ? isBuilder(expr.target) : expr?.decl === builder;
  return callsIn(definition)
    .filter((expr) => isBuilder(expr.target) && !/^(implements|modify)$/.test(lastName(expr)))
    .flatMap((expr) =>
      new Call(scan, expr)
        .strings(0, 'name')
        .map((field): Detection => ({ type: 'named', id: graphqlId(root, field), role: 'provider', ...scan.at(expr) })),
    );
}

/** `new GraphQLObjectType({ name: 'Query', fields })` and `queryField('boats', …)`. */
function builtField(call: Call): Detection[] {
  const { scan } = call;
  const name = lastName(call.expr);
  if (name === 'GraphQLObjectType') {
    const root = /Query|Mutation|Subscription/.exec(call.strings(undefined, 'name')[0] ?? '')?.[0];
    return root ? fieldsOf(scan, call.option('fields')).map((field) => resolver(scan, root, field.name, field)) : [];
  }
  if (/^(extend|object)Type$/.test(name)) return definedFields(call, call.strings(undefined, 'type', 'name')[0] ?? '');
  const word = /^(query|mutation|subscription)(Field|Type)$/.exec(name)?.[1];
  const root = word && word[0].toUpperCase() + word.slice(1);
  if (root && name.endsWith('Type')) return definedFields(call, root);
  return root
    ? call
        .strings(0)
        .map((field) => ({ type: 'named', id: graphqlId(root, field), role: 'provider', ...scan.at(call.expr) }))
    : [];
}
