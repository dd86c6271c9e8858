import { classAround, lastName, type Decl, type Expr } from '../../facts/facts';
import { alternativesOf as typesIn, instance, substitute } from '../../languages/kit/types';
import { calleeOf } from '../../resolve/values/usage';
import type { Contract } from '../model';
import type { BuiltShapes } from './built';
import type { Code, Sign } from './code';
import type { DeclaredShapes } from './declared';
import { Flow } from './flow';
import { decode } from './flow-calls';
import { wholeBody, type Held } from './held';
import { alternativesOf, hasFields, lookUp, type Shape } from './shape';
import { callOf, nameOfCall, optionOf, positionalOf, typeArgumentsOf } from './syntax';

// What a request sends, and where its response is read.

/** Where the result of a client's call has the decoded body: in a member, in itself, or after a decoder. */
const bodies: [library: RegExp, held: Partial<Held>][] = [
  [/axios|\$http\b|@nestjs\/common#HttpService/, { raw: 'data' }],
  [/^superagent/, { raw: 'body' }],
  [/@angular\/|^ofetch|\$fetch|getJSON|datasource-rest/, {}],
  [/useFetch/, { around: ['data', 'value?'] }],
  [
    /fetch|^(ky|got|undici|requests|httpx|aiohttp|net\/http|reqwest|okhttp3)|Http(Client|Request)|Rest(Template|Client)|WebClient|ktor|Guzzle|Facades|Faraday|HTTParty/,
    { raw: '' },
  ],
];

/** Code that changes the bodies of all of a client's requests or responses, so that what is written is not what is sent. */
const rewriters: Sign[] = [
  {
    words: [
      'camelcaseKeys',
      'snakecaseKeys',
      'camelizeKeys',
      'decamelizeKeys',
      'humps',
      'applyCaseMiddleware',
      'transformResponse',
      'transformRequest',
    ],
  },
  { words: ['HttpInterceptor', 'HttpInterceptorFn'], pattern: /\.clone\(\{\s*body\b/ },
  { words: ['interceptors'], pattern: /interceptors\s*\.request\b[^]{0,1500}?\.data(\.\w+)?\s*=[^=]/ },
];
/** An interceptor of axios whose first function does more than give the response back. */
const responseInterceptor: Sign = {
  words: ['interceptors'],
  pattern:
    /interceptors\s*\.response\s*\.use\((?!\s*(?:null|undefined|\(?(\w+)(?:: [\w<>]+)?\)?\s*=>\s*(?:\1\s*,|\{\s*return \1;?\s*\})|function ?\((\w+)\)\s*\{\s*return \2;?\s*\}))/,
};

const bodyOptions = ['json', 'body', 'data'];

export interface Consumption {
  /** Undefined if no body is found. */
  sent?: Shape;
  flow: Flow;
  /** Whether the paths of what is sent and read are those on the wire. */
  isExact: boolean;
  isSentExactly: boolean;
}

export function consumptionOf(
  code: Code,
  contract: Contract,
  call: Expr,
  built: BuiltShapes,
  taken: DeclaredShapes,
): Consumption {
  const library = code.libraryOf(call);
  const isRewritten = (signs: Sign[]): boolean => signs.some((sign) => code.find(sign, contract.site.key).length > 0);
  const known = bodies.find(([pattern]) => pattern.test(library))?.[1];
  const isSentExactly = known !== undefined && !isRewritten(rewriters);
  const isExact =
    isSentExactly &&
    !(known.raw === 'data' && isRewritten([responseInterceptor])) &&
    !optionOf(call, ['observe', 'responseType', 'transform', 'pick']);
  const calls = [call, ...code.wrappers.values()];
  const subclass = subclassAt(code, contract, calls);
  const flow = new Flow(code, taken, contract.site.repo, (by, callee) => {
    const [base, receiver] = [classAround(callee), calleeOf(by)?.target];
    if (
      !subclass ||
      !base ||
      !receiver ||
      !code.ev.ancestry(instance(subclass)).some((one) => 'decl' in one && one.decl === base)
    )
      return true;
    return typesIn(code.ev.typeOf(receiver)).some((type) => 'decl' in type && type.decl === subclass);
  });
  const start: Held = {
    ...wholeBody,
    ...(isExact ? known : code.isNominal(call.owner) ? { raw: '' } : { mayBeRaw: true }),
  };
  if (!decode(flow, call, start)) flow.add(call, start);
  flow.run();
  for (const one of calls.filter(({ owner }) => !code.isNominal(owner))) {
    const type = code.ev.typeNamedBy(typeArgumentsOf(one).at(0));
    const bases = subclass ? code.ev.ancestry(instance(subclass)) : [];
    const bound = bases.reduce((all, base) => ('env' in base ? substitute(all, base.env) : all), type);
    flow.declare(taken.of(bound), wholeBody, one === call);
  }
  const body = /^http::(GET|HEAD)::/.test(contract.id) ? undefined : bodyOf(code, call, library, built);
  if (isExact && flow.reads.length === 0 && calls.length > 1) {
    // The wrapper hands the response on in a way that was not followed.
    flow.add(calls.at(-1), { ...wholeBody, mayBeRaw: true });
    flow.run();
    return { sent: body, flow, isExact: false, isSentExactly };
  }
  return { sent: body, flow, isExact, isSentExactly };
}

/** The class that gives its path to a request that an inherited method makes. */
function subclassAt(code: Code, { symbol }: Contract, calls: readonly Expr[]): Decl | undefined {
  const own = classAround(code.declOfSymbol(symbol));
  return calls.some(({ owner }) => classAround(owner) === own) ? undefined : own;
}

function bodyOf(code: Code, call: Expr, library: string, built: BuiltShapes): Shape | undefined {
  const name = nameOfCall(call);
  const args = positionalOf(call);
  // A builder takes the body in a step of its own.
  for (let step: Expr | undefined = call; step; step = step.parent?.kind === 'member' ? callOf(step.parent) : undefined)
    if (step !== call && /^(send|json|bodyValue|body)$/.test(nameOfCall(step)) && step.args.length === 1)
      return known(built.of(step.args[0]));
  if (/^(requests|httpx|aiohttp)/.test(library)) {
    const text = optionOf(call, ['data', 'content']);
    return known(built.of(optionOf(call, ['json']) ?? (lastName(text) === 'dumps' ? text : undefined)));
  }
  if (code.isNominal(call.owner))
    return args
      .slice(1)
      .map((arg) => built.of(arg))
      .find((shape, i) => args[i + 1].kind !== 'instance' && hasFields(shape));
  const takesOptions = !/^(post|put|patch)$/i.test(name) || /^(ky|got)|Guzzle/.test(library);
  if (!takesOptions) return args.length > 1 ? known(built.of(args[1])) : undefined;
  const options = built.of(args.at(-1));
  const found = bodyOptions.map((option) => lookUp(options, [option])).find(({ is }) => is === 'found');
  return found?.is === 'found' ? known(found.shape) : undefined;
}

const known = (shape: Shape): Shape | undefined =>
  alternativesOf(shape).some(({ is }) => is === 'object' || is === 'list') ? shape : undefined;
