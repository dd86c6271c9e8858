import { Kind, parse } from 'graphql/language';
import type {
  DefinitionNode,
  FieldDefinitionNode,
  InputValueDefinitionNode,
  NameNode,
  SelectionSetNode,
  TypeNode,
} from 'graphql/language';
import { childrenNamed, type Expr } from '../../facts/facts';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { attempt } from '../../workspace/errors';
import type { GraphqlDocument } from '../detections';
import type { Contract } from '../model';
import { refValue } from './carriers';
import { givenParameters, type Code } from './code';
import type { DeclaredShapes } from './declared';
import { Flow } from './flow';
import { inside, wholeBody } from './held';
import { anyObject, listOf, maxDepth, merged, objectOf, scalar, unionOf, unknownShape } from './shape';
import type { Field, FieldSource, ObjectShape, Payloads, Shape } from './shape';
import { nameOfCall } from './syntax';

interface Definition {
  document: GraphqlDocument;
  node: DefinitionNode;
}

/** The calls that run an operation, and the places where their results have its data. */
const runners: [RegExp, string[][]][] = [
  [
    /^use(Suspense)?(Query|Subscription)$/,
    [
      ['data', refValue],
      ['0', 'data'],
      ['result', refValue],
    ],
  ],
  [/^use(LazyQuery|Mutation)$/, [['1', 'data']]],
  [/^(query|mutate|mutation)$/, [['data']]],
  [/^watchQuery$/, [['valueChanges', 'data']]],
  [/^request$/, [[]]],
];
const scalars: Record<string, Shape | undefined> = {
  ...{ String: scalar('string'), ID: scalar('string'), Boolean: scalar('boolean') },
  ...{ Int: scalar('number'), Float: scalar('number') },
};

/** The shapes of a schema's root fields, and of what operations select. */
export class GraphqlShapes {
  private readonly definitions: Definition[];
  private readonly named: Map<string, Definition[]>;
  private readonly known = new Map<string, Shape>();

  constructor(documents: readonly GraphqlDocument[]) {
    this.definitions = documents.flatMap((document) =>
      (attempt(() => parse(document.text, { maxTokens: 1_000_000 }))?.definitions ?? []).map((node) => ({
        document,
        node,
      })),
    );
    this.named = groupBy(this.definitions, ({ node }) =>
      'name' in node ? `${node.kind === Kind.FRAGMENT_DEFINITION ? '...' : ''}${node.name?.value}` : '',
    );
  }

  ofRootField(id: string): Payloads {
    const [, root, name] = id.split('::');
    const found = this.fieldsOf(root).find(({ node }) => node.name.value === name);
    if (!found) return {};
    const given = 'arguments' in found.node ? (found.node.arguments ?? []) : [];
    const request = objectOf(
      given.map((node) => this.field(found.document, node, 0)),
      false,
    );
    return { request: given.length > 0 ? request : undefined, response: this.ofType(found.node.type, 0) };
  }

  /** The one operation of the document that a consumer is in, with the shape of its data. */
  operationAt({ site }: Contract): { document: GraphqlDocument; shape: Shape } | undefined {
    const before = this.definitions.filter(
      ({ document }) => document.site.key === site.key && document.site.line <= site.line,
    );
    const document = before.sort((a, b) => a.document.site.line - b.document.site.line).at(-1)?.document;
    const [only, other] = before.flatMap((one) =>
      one.document === document && one.node.kind === Kind.OPERATION_DEFINITION ? one.node : [],
    );
    return document && before.length > 0 && only && !other
      ? { document, shape: this.selected(document, only.selectionSet, 0) }
      : undefined;
  }

  private fieldsOf(
    type: string,
  ): { document: GraphqlDocument; node: FieldDefinitionNode | InputValueDefinitionNode }[] {
    return (this.named.get(type) ?? []).flatMap(({ document, node }) =>
      'fields' in node ? (node.fields ?? []).map((field) => ({ document, node: field })) : [],
    );
  }

  private field(document: GraphqlDocument, node: FieldDefinitionNode | InputValueDefinitionNode, depth: number): Field {
    const isOptional =
      node.type.kind !== Kind.NON_NULL_TYPE || ('defaultValue' in node && node.defaultValue !== undefined);
    return {
      name: node.name.value,
      shape: this.ofType(node.type, depth),
      isOptional,
      source: sourceOf(document, node.name),
    };
  }

  private ofType(type: TypeNode, depth: number): Shape {
    if (type.kind === Kind.NON_NULL_TYPE) return this.ofType(type.type, depth);
    if (type.kind === Kind.LIST_TYPE) return listOf(this.ofType(type.type, depth));
    const name = type.name.value;
    if (Object.hasOwn(scalars, name)) return scalars[name] as Shape;
    return cached(this.known, `${name} ${depth}`, () => {
      const fields =
        depth > maxDepth ? [] : this.fieldsOf(name).map(({ document, node }) => this.field(document, node, depth + 1));
      return fields.length > 0 ? objectOf(fields, false, name) : unknownShape;
    });
  }

  private selected(document: GraphqlDocument, { selections }: SelectionSetNode, depth: number): ObjectShape {
    if (depth > maxDepth) return anyObject;
    const parts = selections.map((node): ObjectShape => {
      if (node.kind === Kind.INLINE_FRAGMENT) return this.selected(document, node.selectionSet, depth + 1);
      if (node.kind === Kind.FRAGMENT_SPREAD) {
        const [one, other] = (this.named.get(`...${node.name.value}`) ?? []) as (Definition | undefined)[];
        return one?.node.kind === Kind.FRAGMENT_DEFINITION && !other
          ? this.selected(one.document, one.node.selectionSet, depth + 1)
          : anyObject;
      }
      const name = node.alias ?? node.name;
      if (name.value === '__spliced') return anyObject;
      // A selection does not say whether its field is a list.
      const inner = node.selectionSet && this.selected(document, node.selectionSet, depth + 1);
      const shape = inner ? unionOf([inner, listOf(inner)]) : unknownShape;
      return objectOf([{ name: name.value, shape, isOptional: false, source: sourceOf(document, name) }], false);
    });
    // A field that is selected twice has what both select.
    const byName = groupBy(
      parts.flatMap(({ fields }) => fields),
      ({ name }) => name,
    );
    const fields = [...byName.values()].map((all) => ({ ...all[0], shape: unionOf(all.map(({ shape }) => shape)) }));
    return merged([
      objectOf(
        fields,
        parts.some(({ isOpen }) => isOpen),
      ),
    ]);
  }
}

const sourceOf = ({ site }: GraphqlDocument, name: NameNode): FieldSource => ({
  key: site.key,
  line: site.line + (name.loc?.startToken.line ?? 1) - 1,
  name: name.value,
});

/** Follows the data of an operation from each call that runs its document. */
export function operationReadBy(code: Code, { site }: GraphqlDocument, taken: DeclaredShapes): Flow {
  const flow = new Flow(code, taken, site.repo);
  const text = code.ev.project
    .facts(site.key)
    ?.exprs.findLast(({ kind, at }) => at === site.at && /^(string|template)$/.test(kind));
  const tagged = text?.parent && /^(gql|graphql)$/.test(nameOfCall(text.parent)) ? text.parent : text;
  const constant = tagged?.holder?.parent?.kind === 'object' ? undefined : tagged?.holder;
  const uses: readonly Expr[] = constant ? code.usesOf(constant) : tagged ? [tagged] : [];
  for (const use of uses) {
    const call = use.holder?.parent?.kind === 'object' ? use.holder.parent.expr?.parent : use.parent;
    const places = call?.kind === 'call' ? runners.find(([pattern]) => pattern.test(nameOfCall(call)))?.[1] : undefined;
    for (const around of places ?? []) flow.add(call, inside(wholeBody, ...around));
    const options = places && call?.args.at(-1)?.decl;
    const completed = options && childrenNamed(options, 'onCompleted').at(0);
    if (completed) flow.reach(givenParameters(completed).at(0), wholeBody);
  }
  return flow.run();
}
