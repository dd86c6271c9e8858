import { cached } from '../../protocol/cached';
import type { Contract } from '../model';
import { BuiltShapes } from './built';
import { consumptionOf } from './clients';
import type { Code, Sign } from './code';
import { compareReads, compareRequest, type FieldUse } from './compare';
import { DeclaredShapes } from './declared';
import { handlerOf, Handlers } from './handlers';
import { messageReadBy, messageSentBy } from './messages';
import type { Direction } from './serializers';
import { hasFields, unionOf, unknownShape, type Payloads, type Shape } from './shape';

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
    words: ['json', 'body'],
    pattern: /\b(res|response)\.json\s*=[^=]|\.\.\.ctx\.body\b|\b(req|request)\.body(\.\w+)?\s*=[^=]/,
  },
];

/** Works out the payloads of contracts, and compares those of linked ones. Valid until the graph changes. */
export class PayloadReader {
  private readonly declared = new Map<string, DeclaredShapes>();
  private readonly provided = new Map<Contract, Payloads>();

  constructor(readonly code: Code) {}

  /** What a route, an RPC or a sender takes and sends. */
  payloadsOf(provider: Contract): Payloads {
    return cached(this.provided, provider, () => {
      const { code } = this;
      const call = code.enter(provider);
      if (provider.kind === 'topic' || provider.kind === 'ws')
        return { message: call && messageSentBy(provider, call, this.builder(provider)) };
      const handler = provider.kind === 'http' ? handlerOf(code, provider.handler, call) : undefined;
      const handlers = new Handlers(code, this.builder(provider), this.shapes(provider, 'taken'));
      return handler ? handlers.payloadsOf(handler, call, provider.id.split('::')[1]) : {};
    });
  }

  /** How a consumer's use of fields meets its providers, any of which may answer it. */
  compare(consumer: Contract, providers: readonly Contract[]): FieldUse[] {
    const { code } = this;
    const all = providers.map((provider) => this.payloadsOf(provider));
    const joined = (part: keyof Payloads): Shape => unionOf(all.map((one) => one[part] ?? unknownShape));
    const [request, shape] = [joined('request'), joined(consumer.kind === 'http' ? 'response' : 'message')];
    if (!hasFields(request) && !hasFields(shape)) return [];
    const [provider] = providers;
    const isPlain = providers.every(({ site }) =>
      serverRewriters.every((sign) => !code.find(sign, site.key).some((one) => one.isInService)),
    );
    const call = code.enter(consumer);
    const taken = this.shapes(consumer, 'taken');
    if (consumer.kind !== 'http') {
      const flow = messageReadBy(code, consumer, call, handlerOf(code, consumer.handler, call), taken);
      return compareReads(code, { consumer, provider, shape, isExact: true }, flow);
    }
    if (!call) return [];
    const { sent, flow, isExact, isSentExactly } = consumptionOf(code, consumer, call, this.builder(consumer), taken);
    const failure = unionOf(all.flatMap((one) => one.failure ?? []));
    return [
      ...(sent ? compareRequest({ consumer, provider, shape: request, isExact: isSentExactly && isPlain }, sent) : []),
      ...compareReads(code, { consumer, provider, shape, failure, isExact: isExact && isPlain }, flow),
    ];
  }

  private shapes({ service, site }: Contract, direction: Direction): DeclaredShapes {
    const language = site.path.slice(site.path.lastIndexOf('.'));
    return cached(
      this.declared,
      `${service} ${language} ${direction}`,
      () => new DeclaredShapes(this.code, direction, site.key),
    );
  }

  private builder(contract: Contract): BuiltShapes {
    return new BuiltShapes(this.code, this.shapes(contract, 'sent'));
  }
}
