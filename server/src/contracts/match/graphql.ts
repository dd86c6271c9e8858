import type { GraphQLError } from 'graphql/error';
import { Kind, parse } from 'graphql/language';
import type { DocumentNode, FieldNode, FragmentDefinitionNode, SelectionSetNode, TypeNode } from 'graphql/language';
import { camelCase } from '../../frameworks/kit/spelling';
import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { contractLabel } from '../../protocol/messages-explorer';
import { ofType, type Detection, type GraphqlDocument, type Located, type Named } from '../detections';
import { graphqlId, siteAt, type Contract, type Site } from '../model';
import { partlyRead } from '../specs/spec';
import { mayServe, originOf, type Ledger } from './ledger';
import { NearestNames } from './nearest';

const maxTokens = 1_000_000;
const maxDepth = 30;
const parsed = new WeakMap<GraphqlDocument, DocumentNode | Error>();

function parseOnce(document: GraphqlDocument): DocumentNode | Error {
  try {
    if (!parsed.has(document)) parsed.set(document, parse(document.text, { maxTokens }));
  } catch (error) {
    parsed.set(document, error as Error);
  }
  return parsed.get(document) as DocumentNode | Error;
}

function definitionsIn(document: GraphqlDocument): DocumentNode['definitions'] {
  const result = parseOnce(document);
  return result instanceof Error ? [] : result.definitions;
}

/** A string in code may only look like GraphQL, but a file of it must be. */
function reportUnread(ledger: Ledger, document: GraphqlDocument): void {
  const result = parseOnce(document);
  const isFile = /\.(graphqls?|gql)$/.test(document.site.key) && /^[ \t]*[^#\s]/m.test(document.text);
  if (!(result instanceof Error) || !isFile || originOf(document) === 'test') return;
  const line = (result as GraphQLError).locations?.[0].line;
  ledger.problems.push(
    partlyRead(document.site.key, line ? `line ${line}: a syntax error` : 'it is nested too deeply'),
  );
}

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);
const typeNamed = (type: TypeNode): string => (type.kind === Kind.NAMED_TYPE ? type.name.value : typeNamed(type.type));
const lineIn = (document: GraphqlDocument, node: { loc?: { startToken: { line: number } } }): Site =>
  siteAt(document.site.key, document.site.line + (node.loc?.startToken.line ?? 1) - 1);

/** The fields of every type of every schema, with the root types under their usual names. */
class Schema {
  readonly types = new Map<string, Map<string, { type: string; site: Site }>>();
  readonly declared: Contract[] = [];

  constructor(ledger: Ledger, documents: readonly GraphqlDocument[]) {
    const definitions = documents.flatMap((document) => definitionsIn(document).map((node) => ({ document, node })));
    const roots = new Map<string, string>();
    for (const { node } of definitions) {
      if (node.kind === Kind.SCHEMA_DEFINITION)
        for (const { operation, type } of node.operationTypes) roots.set(type.name.value, capitalised(operation));
    }
    for (const { document, node } of definitions) {
      if (
        node.kind !== Kind.OBJECT_TYPE_DEFINITION &&
        node.kind !== Kind.OBJECT_TYPE_EXTENSION &&
        node.kind !== Kind.INTERFACE_TYPE_DEFINITION
      )
        continue;
      const name = roots.get(node.name.value) ?? node.name.value;
      const fields = this.types.get(name) ?? new Map<string, { type: string; site: Site }>();
      if (originOf(document) !== 'test') this.types.set(name, fields);
      for (const field of originOf(document) === 'test' ? [] : (node.fields ?? [])) {
        const site = lineIn(document, field.name);
        fields.set(field.name.value, { type: typeNamed(field.type), site });
        if (/^(Query|Mutation|Subscription)$/.test(name))
          this.declared.push(ledger.add(graphqlId(name, field.name.value), 'provider', { site, origin: 'spec' }));
      }
    }
  }
}

interface Use {
  root: string;
  field: FieldNode;
  document: GraphqlDocument;
}

export function matchGraphql(ledger: Ledger, named: readonly Named[], detections: readonly Detection[]): void {
  const documents = ofType(detections, 'graphql');
  const verbatim = ofType(detections, 'graphql-verbatim').filter((one) => originOf(one) !== 'test');
  const keepsNames = new Set(verbatim.map(({ site }) => ledger.services.of(site.key)));
  const spelled = (one: Named): Named =>
    one.site.key.endsWith('.py') && !keepsNames.has(ledger.services.of(one.site.key))
      ? { ...one, id: one.id.replace(/\w+$/, camelCase) }
      : one;
  for (const document of documents) reportUnread(ledger, document);
  const schema = new Schema(ledger, documents);
  const resolvers = groupBy(
    named.flatMap((one) => resolverOf(ledger, schema, spelled(one)) ?? []),
    ({ id }) => id,
  );
  const declared = groupBy(schema.declared, ({ id }) => id);
  const uses = usesIn(documents).map((use) => {
    const located: Located = { ...use.document, site: lineIn(use.document, use.field.name) };
    return { ...use, consumer: ledger.add(graphqlId(use.root, use.field.name.value), 'consumer', located) };
  });
  const isKnown = ({ id }: Contract): boolean => resolvers.has(id) || declared.has(id);
  const clients = new Set(uses.filter(({ consumer }) => isKnown(consumer)).map(({ consumer }) => consumer.service));
  for (const { root, field, document, consumer } of uses) {
    const all = (resolvers.get(consumer.id) ?? []).filter((provider) => mayServe(provider, consumer));
    const near = all.filter(({ service }) => inOneRepo(service, consumer.service));
    const chosen = near.length > 0 ? near : all;
    const isOneService = new Set(chosen.map(({ service }) => service)).size === 1;
    for (const provider of chosen) ledger.link(consumer, provider, isOneService ? 'exact' : 'possible');
    if (chosen.length === 0)
      for (const provider of declared.get(consumer.id)?.slice(0, 1) ?? []) ledger.link(consumer, provider, 'inferred');

    const siblings = [...declared.values(), ...resolvers.values()]
      .flat()
      .filter(({ id }) => id.startsWith(graphqlId(root, '')));
    if (
      declared.has(consumer.id) ||
      (chosen.length > 0 && !chosen.some(({ service }) => schema.declared.some((one) => one.service === service)))
    ) {
      checkFields(
        ledger,
        schema,
        document,
        consumer.id,
        schema.types.get(root)?.get(field.name.value)?.type,
        field.selectionSet,
      );
      continue;
    }
    const nearest = new NearestNames(siblings, ({ id }) => id.split('::')[2]).find(field.name.value, 0.5);
    const related = nearest ? [{ site: nearest.site, message: `${contractLabel(nearest.id)} is here` }] : [];
    const hint = nearest && nearest.id !== consumer.id ? ` The nearest is ${nearest.id.split('::')[2]}.` : '';
    const severity = clients.has(consumer.service) || nearest ? 'error' : siblings.length > 0 ? 'warning' : 'info';
    if (schema.types.has(root))
      ledger.report(
        'mismatch',
        severity,
        consumer,
        `The schema's ${root} has no field ${field.name.value}.${hint}`,
        related,
      );
    else
      ledger.report(
        'orphan-consumer',
        severity,
        consumer,
        `Nothing in this workspace resolves ${root}.${field.name.value}.${hint}`,
        related,
      );
  }
  for (const document of documents) {
    if (!parseOnce(document) && /^\s*(query|mutation|subscription)\b/.test(document.text))
      ledger.report(
        'unresolved',
        'info',
        { ...document, id: 'graphql::?' },
        'This GraphQL operation cannot be parsed, or is put together at run time.',
      );
  }
}

/** The schema says how a method's name is spelled as a field, and which root type a `rootValue` serves. */
function resolverOf(ledger: Ledger, schema: Schema, named: Named): Contract | undefined {
  const [, written, name] = named.id.split('::');
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');
  for (const root of written === 'Root' ? ['Query', 'Mutation', 'Subscription'] : [written]) {
    const fields = [...(schema.types.get(root)?.keys() ?? [])];
    const field =
      fields.find((one) => one === name) ??
      fields.find((one) => [plain(one), `get${plain(one)}`].includes(plain(name)));
    if (field) return ledger.add(graphqlId(root, field), 'provider', named);
  }
  return written === 'Root' ? undefined : ledger.add(named.id, 'provider', named);
}

const isServed = (field: FieldNode): boolean =>
  !field.name.value.startsWith('__') && !field.directives?.some(({ name }) => /^(client|rest)$/.test(name.value));

function usesIn(documents: readonly GraphqlDocument[]): Use[] {
  const definitions = documents.flatMap((document) => definitionsIn(document).map((node) => ({ document, node })));
  const fragments = new Map<string, { document: GraphqlDocument; node: FragmentDefinitionNode }>();
  for (const { document, node } of definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, { document, node });
  const rootFields = (
    root: string,
    document: GraphqlDocument,
    { selections }: SelectionSetNode,
    seen: Set<string>,
  ): Use[] =>
    selections.flatMap((selection) => {
      if (selection.kind === Kind.FIELD) return isServed(selection) ? { root, field: selection, document } : [];
      if (selection.kind === Kind.INLINE_FRAGMENT) return rootFields(root, document, selection.selectionSet, seen);
      const fragment = seen.has(selection.name.value) ? undefined : fragments.get(selection.name.value);
      return fragment
        ? rootFields(root, fragment.document, fragment.node.selectionSet, seen.add(selection.name.value))
        : [];
    });
  return definitions.flatMap(({ document, node }) =>
    node.kind === Kind.OPERATION_DEFINITION
      ? rootFields(capitalised(node.operation), document, node.selectionSet, new Set())
      : [],
  );
}

function checkFields(
  ledger: Ledger,
  schema: Schema,
  document: GraphqlDocument,
  id: string,
  type: string | undefined,
  set: SelectionSetNode | undefined,
  depth = 0,
): void {
  const fields = schema.types.get(type ?? '');
  for (const selection of depth < maxDepth ? (set?.selections ?? []) : []) {
    if (selection.kind === Kind.INLINE_FRAGMENT)
      checkFields(
        ledger,
        schema,
        document,
        id,
        selection.typeCondition?.name.value ?? type,
        selection.selectionSet,
        depth + 1,
      );
    if (selection.kind !== Kind.FIELD || !fields || !isServed(selection)) continue;
    const name = selection.name.value;
    const field = fields.get(name);
    if (field) checkFields(ledger, schema, document, id, field.type, selection.selectionSet, depth + 1);
    else {
      const nearest = new NearestNames(fields, ([other]) => other).find(name, 0.5);
      const related = [nearest ?? [...fields][0]]
        .filter(Boolean)
        .map(([other, { site }]) => ({ site, message: `${type}.${other} is declared here` }));
      const message = `The schema's ${type} has no field ${name}.${nearest ? ` The nearest is ${nearest[0]}.` : ''}`;
      ledger.report('mismatch', 'error', { id, site: lineIn(document, selection.name) }, message, related);
    }
  }
}
