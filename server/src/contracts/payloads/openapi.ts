import { cached } from '../../protocol/cached';
import type { Site } from '../model';
import { at, fieldsAt, itemsAt, parseJson, parseYaml, textAt, type Tree } from '../specs/tree';
import type { Code } from './code';
import type { Direction } from './serializers';
import {
  anyObject,
  listOf,
  maxDepth,
  merged,
  objectOf,
  scalar,
  unionOf,
  unknownShape,
  type Payloads,
  type Shape,
} from './shape';

/** The shapes that OpenAPI files give their operations. A file is parsed when it is first asked about. */
export class OpenApiShapes {
  private readonly documents = new Map<string, Tree | undefined>();
  private readonly known = new Map<Tree, Map<string, Shape>>();

  constructor(private readonly code: Code) {}

  ofOperation({ key, line }: Site, method: string): Payloads {
    const document = cached(this.documents, key, () =>
      (key.endsWith('.json') ? parseJson : parseYaml)(this.code.textOf(key)).trees.at(0),
    );
    const operations = fieldsAt(document, 'paths').flatMap(([, item]) => at(item, method.toLowerCase()) ?? []);
    const [operation, other] = operations.filter((one) => one.line === line) as (Tree | undefined)[];
    if (!document || !operation || other) return {};
    const bodyOf = (holder: Tree | undefined, direction: Direction): Shape | undefined => {
      const own = resolved(document, holder);
      const content = fieldsAt(own, 'content').find(([type]) => /json|\*\/\*/.test(type))?.[1];
      const schema = at(content ?? own, 'schema');
      return schema && this.of(schema, { key, document, direction }, 0);
    };
    const body =
      at(operation, 'requestBody') ?? itemsAt(operation, 'parameters').find((one) => textAt(one, 'in') === 'body');
    const answers = fieldsAt(operation, 'responses');
    const successes = answers.filter(
      ([status]) => status.startsWith('2') || (status === 'default' && answers.length === 1),
    );
    const responses = successes.flatMap(([, one]) => bodyOf(one, 'sent') ?? []);
    return { request: bodyOf(body, 'taken'), response: responses.length > 0 ? unionOf(responses) : undefined };
  }

  private of(written: Tree | undefined, context: Context, depth: number): Shape {
    const schema = resolved(context.document, written);
    if (!schema || depth > maxDepth) return unknownShape;
    const name = textAt(written, '$ref')?.split('/').at(-1);
    const shapes = cached(this.known, schema, () => new Map<string, Shape>());
    return cached(shapes, `${context.direction} ${depth}`, () => this.ofSchema(schema, name, context, depth));
  }

  private ofSchema(schema: Tree, name: string | undefined, context: Context, depth: number): Shape {
    const partsAt = (...keywords: string[]): Shape[] =>
      keywords.flatMap((keyword) => itemsAt(schema, keyword)).map((part) => this.of(part, context, depth + 0.5));
    const [all, either] = [partsAt('allOf'), partsAt('oneOf', 'anyOf')];
    const type = textAt(schema, 'type');
    if (type === 'array') return listOf(this.of(at(schema, 'items'), context, depth + 0.5));
    if (type === 'string' || type === 'boolean') return scalar(type);
    if (type === 'integer' || type === 'number') return scalar('number');
    if (!at(schema, 'properties')) {
      if (all.length + either.length === 0) return type === 'object' ? anyObject : unknownShape;
      if (all.length === 0 || (all.length === 1 && either.length === 0)) return unionOf([...all, ...either]);
    }
    const required = itemsAt(schema, 'required').map(({ text }) => text);
    const fields = fieldsAt(schema, 'properties')
      .filter(([, one]) => textAt(one, context.direction === 'sent' ? 'writeOnly' : 'readOnly') !== 'true')
      .map(([own, one]) => ({
        name: own,
        shape: this.of(one, context, Math.floor(depth) + 1),
        isOptional: !required.includes(own) || at(one, 'default') !== undefined,
        source: { key: context.key, line: one.line, name: own },
      }));
    const isOpen = ['additionalProperties', 'discriminator'].some(
      (keyword) => at(schema, keyword) && textAt(schema, keyword) !== 'false',
    );
    return merged([...all, ...(either.length > 0 ? [unionOf(either)] : []), objectOf(fields, isOpen)], name);
  }
}

interface Context {
  key: string;
  document: Tree;
  direction: Direction;
}

/** What a reference within the document points to; undefined for one that leaves it. */
function resolved(document: Tree, tree: Tree | undefined): Tree | undefined {
  const reference = textAt(tree, '$ref');
  if (reference === undefined) return tree;
  return reference.startsWith('#/') ? at(document, ...reference.slice(2).split('/')) : undefined;
}
