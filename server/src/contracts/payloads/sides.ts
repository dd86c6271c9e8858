import type { Expr } from '../../facts/facts';
import { cached } from '../../protocol/cached';
import { declId } from '../detect/scan';
import { ofType, type Detection } from '../detections';
import type { Contract } from '../model';
import { BuiltShapes } from './built';
import { consumptionOf } from './clients';
import type { Code, Sign } from './code';
import { compareReads, compareRequest, type FieldUse, type Sides } from './compare';
import { DeclaredShapes } from './declared';
import { GraphqlShapes, operationReadBy } from './graphql';
import { handlerOf } from './handlers';
import type { LinkedShapes } from './lookalikes';
import { messageReadBy, messageSentBy, polledBy } from './messages';
import { OpenApiShapes } from './openapi';
import { ProtoShapes, rpcReadBy } from './protos';
import { requestTakenBy } from './requests';
import { responsesOf } from './responses';
import type { Direction } from './serializers';
import { hasFields, lookUp, unionOf, unknownShape, type Payloads, type Shape } from './shape';

/** Code that wraps or renames what all of a server's handlers take or send. */
const serverRewriters: Sign[] = [
  { words: ['NestInterceptor'], pattern: /NestInterceptor[^]*\bmap\(/ },
  {
    words: ['ResponseBodyAdvice', 'RequestBodyAdvice', 'IResultFilter', 'IAsyncResultFilter', 'ResultFilterAttribute'],
  },
  {
    words: [
      'djangorestframework_camel_case',
      'camelcaseKeys',
      'snakecaseKeys',
      'camelizeKeys',
      'decamelizeKeys',
      'preSerialization',
    ],
  },
  {
    words: ['body'],
    pattern: /\b(res|response)\.json\s*=[^=]|\.\.\.ctx\.body\b|\b(req|request)\.body(\.\w+)?\s*=[^=]/,
  },
];

/** Works out the payloads of contracts, and compares those of linked ones. Valid until the graph changes. */
export class PayloadReader {
  readonly protos: ProtoShapes;
  private readonly openApi: OpenApiShapes;
  /** The shapes behind each request that has been compared. */
  readonly linked: LinkedShapes[] = [];
  private graphqlShapes: GraphqlShapes | undefined;
  private readonly declared = new Map<string, DeclaredShapes>();
  private readonly provided = new Map<Contract, Payloads>();

  constructor(
    readonly code: Code,
    private readonly detections: readonly Detection[],
  ) {
    this.protos = new ProtoShapes(code);
    this.openApi = new OpenApiShapes(code);
  }

  private get graphql(): GraphqlShapes {
    return (this.graphqlShapes ??= new GraphqlShapes(ofType(this.detections, 'graphql')));
  }

  /** What a route, an RPC, a root field or a sender takes and sends. */
  payloadsOf(provider: Contract): Payloads {
    return cached(this.provided, provider, () => {
      const { id, kind, site } = provider;
      if (kind === 'grpc') return this.protos.ofRpc(id, site.key);
      if (kind === 'graphql') return this.graphql.ofRootField(id);
      const call = this.code.enter(provider);
      if (kind === 'http') return this.ofRoute(provider, call);
      return { message: call && messageSentBy(provider, call, this.builder(provider)) };
    });
  }

  private ofRoute(provider: Contract, call: Expr | undefined): Payloads {
    const { code } = this;
    const { id, site } = provider;
    const method = id.split('::')[1];
    if (site.path.endsWith('.proto')) {
      const route = ofType(this.detections, 'route').find(
        (one) => one.site.key === site.key && one.site.line === site.line,
      );
      // The request is spread over the path, the query and the body.
      return { response: route?.rpc ? this.protos.ofRpc(route.rpc, site.key).response : undefined };
    }
    if (provider.origin === 'spec')
      return /\.(json|ya?ml)$/.test(site.path) ? this.openApi.ofOperation(site, method) : {};
    const handler = handlerOf(code, provider.handler, call);
    if (!handler) return {};
    const request = /^(GET|HEAD)$/.test(method)
      ? undefined
      : requestTakenBy(code, this.shapes(provider, 'taken'), handler, call, method);
    return { request, ...responsesOf(code, this.builder(provider), handler, method) };
  }

  /** Names the call, the function or the client object that gets a consumer's payload. */
  receiverOf(consumer: Contract): string {
    const { code } = this;
    const call = consumer.kind === 'topic' || consumer.kind === 'ws' ? code.enter(consumer) : null;
    const receiver = call === null ? undefined : (handlerOf(code, consumer.handler, call) ?? polledBy(code, call));
    return receiver ? declId(receiver) : JSON.stringify([consumer.site, consumer.trace]);
  }

  /** How a consumer's use of fields meets its providers, any of which may answer it. */
  compare(consumer: Contract, providers: readonly Contract[]): FieldUse[] {
    const { code } = this;
    const [provider] = providers;
    if (consumer.kind === 'graphql') return this.compareOperation(consumer, provider);
    const all = providers.map((one) => this.payloadsOf(one));
    const joined = (part: keyof Payloads): Shape => unionOf(all.map((one) => one[part] ?? unknownShape));
    const isMessage = consumer.kind === 'topic' || consumer.kind === 'ws';
    const [request, shape] = [joined('request'), joined(isMessage ? 'message' : 'response')];
    if (!hasFields(request) && !hasFields(shape)) return [];
    const call = code.enter(consumer);
    const taken = this.shapes(consumer, 'taken');
    const sides: Sides = { consumer, provider, shape, isExact: true };
    if (isMessage)
      return compareReads(
        code,
        sides,
        messageReadBy(code, consumer, call, handlerOf(code, consumer.handler, call), taken),
      );
    if (!call) return [];
    if (consumer.kind === 'grpc') return this.compareRpc(sides, call, taken);
    this.linked.push({ consumer, provider, request, response: shape });
    const isPlain = providers.every(({ site }) =>
      serverRewriters.every((sign) => !code.find(sign, site.key).some((one) => one.isInService)),
    );
    const { sent, flow, isExact, isSentExactly } = consumptionOf(code, consumer, call, this.builder(consumer), taken);
    const failure = unionOf(all.flatMap((one) => one.failure ?? []));
    return [
      ...(sent ? compareRequest({ ...sides, shape: request, isExact: isSentExactly && isPlain }, sent) : []),
      ...compareReads(code, { ...sides, failure, isExact: isExact && isPlain }, flow),
    ];
  }

  /** Generated code wraps a response in many ways, so a read is surely of a field only if the client's own copy has that. */
  private compareRpc(sides: Sides, call: Expr, taken: DeclaredShapes): FieldUse[] {
    const { consumer } = sides;
    const own = this.protos.ofRpc(consumer.id, consumer.site.key).response ?? unknownShape;
    const uses = compareReads(this.code, sides, rpcReadBy(this.code, call, taken, consumer.site.repo));
    // Without generated code the response is a plain object, as one read that fits shows.
    const isPlain = /\.[cm]?js$/.test(consumer.site.path) && uses.some(({ found }) => found);
    for (const { fault, path } of uses)
      if (fault) fault.isSure &&= (isPlain && path.length === 1) || lookUp(own, path).is === 'found';
    return uses;
  }

  /** The schema is compared with the selection elsewhere; here the selection is compared with what the code reads. */
  private compareOperation(consumer: Contract, provider: Contract): FieldUse[] {
    const operation = this.graphql.operationAt(consumer);
    if (!operation) return [];
    this.code.enter(consumer);
    const flow = operationReadBy(this.code, operation.document, this.shapes(consumer, 'taken'));
    return compareReads(this.code, { consumer, provider, shape: operation.shape, isExact: true }, flow);
  }

  private shapes({ service, site }: Contract, direction: Direction): DeclaredShapes {
    const extension = site.path.slice(site.path.lastIndexOf('.'));
    return cached(
      this.declared,
      `${service} ${extension} ${direction}`,
      () => new DeclaredShapes(this.code, direction, site.key),
    );
  }

  private builder(contract: Contract): BuiltShapes {
    return new BuiltShapes(this.code, this.shapes(contract, 'sent'), contract.role === 'consumer');
  }
}
