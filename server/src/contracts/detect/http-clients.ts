import { dottedName, enclosing, lastName, parametersOf, type Expr } from '../../facts/facts';
import { holeOf, isOutside, spell, textOf, type Text } from '../../resolve/values/model';
import { asTexts } from '../../resolve/values/strings';
import { calleeOf } from '../../resolve/values/usage';
import { methodNamedBy, underBase } from '../addresses';
import type { Detection } from '../detections';
import { Call, callsAlong } from './call';
import { assignedBase, baseOf, interceptedBase } from './http-bases';
import { doubtfulRequest } from './http-doubtful';
import { formRequests } from './http-forms';
import { clientName, requestsOf, type Requested } from './requests';
import type { Detector, Scan } from './scan';

const clients = new RegExp(
  [
    /^(axios|redaxios|superagent[\w-]*|ky|ky-universal|got|needle|request|request-promise[\w-]*|node-fetch|cross-fetch|isomorphic-\w*fetch|undici|ofetch|wretch|umi-request|openapi-fetch|k6\/http|@nestjs\/axios|apollo-datasource-rest|@apollo\/datasource-rest|(node:)?https?)(#|$)/,
    /^#((window|globalThis|self)\.)?(\$?fetch|useFetch|axios|(\$|jQuery)\.(ajax|get|post|getJSON)|XMLHttpRequest|EventSource|Request|navigator\.sendBeacon)\b|@angular\/(common\/)?http#Http(Client)?\b|@nestjs\/common#HttpService/,
    /^@vueuse\/core#use(Fetch|EventSource)|^@microsoft\/fetch-event-source|#fetchUtils\.fetchJson/,
    /[.#]\$?(axios|\$http)\b|^jquery#(default\.)?(ajax|get|post|getJSON)$/,
    /^(requests|httpx|aiohttp#Client|aiohttp#request|urllib3|urllib[#.]request|locust)/,
    /^net\/http#(Get|Post|Head|NewRequest|Client|DefaultClient)|go-resty\/resty|retryablehttp|otelhttp#(Get|Post)/,
    /RestTemplate|RestOperations|WebClient|RestClient|RequestEntity|HttpClient|HttpRequest\b|HttpRequestMessage|RestRequest|okhttp3|Unirest|ws\.rs\.client|apache\.(http|hc)\b/,
    /^(reqwest|ureq|awc)\b|io\.ktor\.client|GuzzleHttp|Facades\W+Http\b|#curl_(init|setopt)|Faraday|HTTParty|Net\W+HTTP|HTTPoison|\bcpr\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** Members of those libraries that are maps, not clients. */
const notClient =
  /\b(headers?|params|cookies|data|json\(\)|defaults|interceptors|callback\d|\w*Headers|Content|Query|environment|body)\b|\b(get|post|put|delete|send|request)\w*\(\)\.(?!uri|url)/i;
/** Globals, containers and hooks, whose paths do not say what they give. */
const mayHandOutClient = /^#\w|inject|use[A-Z]/;
/** Vert.x declares a route by a call with a verb's name and only a path, and its context is a map. */
const serverSide = /^#io\.vertx\b.*\.(Router|RoutingContext)\b/;

const verbCall =
  /^(get|post|put|patch|delete|del|head|options)(For(Object|Entity|Location)|(FromJson|AsJson|String|Stream|ByteArray)?Async|_?Form|_?JSON|_response|Abs)?$/i;
const requestCall =
  /^(\$?fetch|useFetch|ofetch|axios|ky|got|needle|superagent|wretch|request|Request|requestAsync|ajax|\$http|urlopen|stream|open|NewRequest(WithContext)?|exchange|execute|HttpRequestMessage|RestRequest|Http(Get|Post|Put|Patch|Delete|Head)|(use)?EventSource|fetchEventSource|fetchJson|sendBeacon|curl_init|curl_setopt|uri|url|newBuilder|)$/;
const urlOptions = ['url', 'uri', 'URL', 'requestUri'];

export const httpClients: Detector = {
  kind: 'http',
  libraries: clients,
  prefilter:
    /\$http\b|\baxios\b|(\$|jQuery)\.(ajax|get|post)|XMLHttpRequest|\bfetch\(|[cC]lient\s*(\.|->)\s*(get|post|put|patch|delete)\w{0,40}[(<]|(\.|->)(get|post|put|patch|delete)\w{0,40}(<.{0,200}>)?\(\s*[$f]?["'`](\/|http|\$?\{)|\burl: *["'`]\/|HttpClient|BaseAddress|curl_init|\.clone\(\{|\bendpoints:|localVarPath|<form\b|\.action\s*=|(api|http|requests?|service)\w{0,20}\s*(\.|->)\s*\$?(get|post|put|patch|delete)\w{0,10}[(<]|["'`}]\/(api|v\d)\b|(get|post|put|patch|delete|request|fetch|swr|api)\w{0,20}(<.{0,200}>)?\(\s*(\S{3,20},\s*)?[$f]?["'`](\/|\w{2,30}\/)/i,
  calls: /./,
  isTypical: (url) => /^(\/|http)/.test(url),
  inCall(call) {
    const written = lastName(call.expr);
    if (written === 'clone') return interceptedBase(call);
    if (written === 'query' || written === 'mutation') return queryEndpoint(call);
    if (verbCall.test(written) && serverSide.test(call.scan.libraryCalledBy(call.expr) ?? '')) return [];
    const request = certainRequest(call, written);
    if (request) return requestsOf(call, request, baseOf(call));
    const doubtful = doubtfulRequest(call);
    return doubtful ? requestsOf(call, doubtful, '') : [];
  },
  inFile: (scan) => [
    ...scan.facts.exprs.flatMap((expr) => (expr.kind === 'assign' ? assignedBase(scan, expr) : [])),
    ...generatedRequests(scan),
    ...formRequests(scan),
    ...scan.facts.exprs.flatMap((expr) =>
      expr.kind === 'member' && expr.use === 'read' ? verbAsValue(scan, expr) : [],
    ),
  ],
};

/** Most calls of `get` with a plain word do, and evaluating their receivers would cost much. */
function looksUpKey({ expr, scan }: Call): boolean {
  const [[first], receiver] = [expr.args, calleeOf(expr)?.target];
  if (first?.kind !== 'string' || !/^\w*$/.test(first.name) || !receiver || clientName.test(lastName(receiver)))
    return false;
  const type = scan.values.evaluation.typeOf(receiver);
  return type.is !== 'external' || !clients.test(type.path);
}

function certainRequest(call: Call, written: string): Requested | undefined {
  const isBare = call.expr.target?.kind !== 'member';
  const isTelling = verbCall.test(written) || requestCall.test(written);
  if (!isTelling && !isBare && !clientName.test(written)) return undefined;
  const called = call.scan.libraryCalledBy(call.expr);
  if (called === undefined && verbCall.test(written) && looksUpKey(call)) return undefined;
  if (called !== undefined && !clients.test(called) && !(isTelling && mayHandOutClient.test(called))) return undefined;
  if (!clients.test(call.path)) return byShape(call);
  if (call.path.includes('ws.rs.client')) return targetRequest(call);
  if (call.path.includes('io.vertx.')) return vertxRequest(call);
  return notClient.test(call.path.replace(/^[^#]*#/, '')) ? undefined : requestIn(call);
}

/** `attempt(axios.post, url)`: the request is made where the function calls what it was given. */
function verbAsValue(scan: Scan, verb: Expr): Detection[] {
  const { parent } = verb;
  if (!verbCall.test(verb.name) || parent?.kind !== 'call' || parent.target === verb) return [];
  if (!scan.values.of(verb).some((value) => isOutside(value) && clients.test(value.path))) return [];
  const taker = scan.functionIn(scan.values.of(parent.target));
  const parameter = taker && parametersOf(taker).at(parent.args.indexOf(verb));
  const calls = parameter?.file.exprs.filter(({ kind, target }) => kind === 'call' && target?.decl === parameter) ?? [];
  return calls.flatMap((call) =>
    scan.acrossCallers(call, () => httpClients.inCall?.(new Call(scan, call)) ?? [], true),
  );
}

function requestIn(call: Call): Requested | undefined {
  const { name, positional, path } = call;
  if (verbCall.test(name)) {
    // In a builder, the verb takes the body and another step takes the address.
    const builder = [...call.earlier, ...call.later].some((step) => /^(uri|url|newBuilder|Builder)$/.test(step.name));
    const target = call.earlier
      .filter((step) => /^(target|path|wretch)$/.test(step.name))
      .map((step) => step.texts(0).map(spell)[0]);
    const methods = [methodNamedBy(name) as string];
    if (target.length > 0) return { methods, urls: [{ is: 'text', parts: [{ text: target.join('/') }] }] };
    // Spring's client may ask for its base address itself.
    if (!builder && call.later.at(0)?.name === 'retrieve') return { methods, urls: [textOf('')] };
    const position = path.includes('otelhttp') ? 1 : 0;
    return builder ? undefined : withUrls(methods, nodeUrls(call) ?? call.texts(position, ...urlOptions));
  }
  if (!requestCall.test(name) && !/(create|extend|defaults)\(\)$|#(default)?$|^[^#]*$/.test(path)) return undefined;
  if (/^(uri|url|newBuilder)$/.test(name)) {
    const steps = [...call.earlier, ...call.later];
    const methods = steps.flatMap((step) =>
      step.name === 'method'
        ? step.methodsIn(step.valuesAt(0))
        : /^[a-z]+$/i.test(step.name) && verbCall.test(step.name)
          ? (methodNamedBy(step.name) ?? [])
          : [],
    );
    return withUrls(methods.length > 0 ? methods.slice(0, 1) : ['GET'], builtUris(call) ?? call.texts(0));
  }
  if (name.startsWith('curl_')) return curlRequest(call);
  const first = name.endsWith('WithContext') ? 1 : 0;
  // The request was seen where it was made.
  if (call.valuesAt(first).some((value) => value.is === 'outside' && value.call && clients.test(value.path)))
    return undefined;
  if (name === 'open' && !path.includes('XMLHttpRequest')) return undefined;
  const startsWithMethod =
    positional.length > first + 1 &&
    (/^(NewRequest|HttpRequestMessage|open|stream)/.test(name) ||
      /^(requests|httpx|aiohttp|urllib3|locust|reqwest)|Guzzle|Symfony|@angular/.test(path) ||
      call.methodsIn(call.valuesAt(first)).length > 0);
  const urls = nodeUrls(call) ?? call.texts(startsWithMethod ? first + 1 : 0, ...urlOptions);
  const given = startsWithMethod
    ? call.valuesAt(first)
    : /^(exchange|execute|RestRequest)$/.test(name)
      ? call.valuesAt(1)
      : [...call.optionAt(0, 'method', 'type'), ...call.optionAt(1, 'method', 'type')];
  const methods = call.methodsIn(given);
  if (methods.length > 0) return withUrls(methods, urls);
  const hasUnknownOptions = /fetch|axios|ky/i.test(name) && call.valuesAt(1).some((value) => value.is === 'outside');
  const sends = name === 'sendBeacon' || (path.startsWith('urllib') && call.option('data').length > 0);
  return withUrls(
    [methodNamedBy(name) ?? (sends ? 'POST' : given.length > 0 || hasUnknownOptions ? 'ANY' : 'GET')],
    urls,
  );
}

const targetCall = /^(get|post|put|delete|head|options)$/;

/** JAX-RS's `target(base).path("boats").request().get()`. What `request` is given is a media type. */
function targetRequest(call: Call): Requested | undefined {
  const { name, earlier } = call;
  if (!targetCall.test(name)) return undefined;
  const request = earlier.findIndex((step) => step.name === 'request');
  // A later `get` reads the response, or waits for it.
  if (request <= 0 || earlier.some((step) => targetCall.test(step.name))) return undefined;
  const pieces = earlier.slice(0, request).filter((step) => /^(target|path)$/.test(step.name));
  const start = pieces[0]?.name === 'target' ? [] : [holeOf('target')];
  const texts = [...start, ...pieces.map((step) => step.texts(0).at(0) ?? holeOf(''))];
  const parts = texts.flatMap((text, i) => (i === 0 ? text.parts : [{ text: '/' }, ...text.parts]));
  return { methods: [name.toUpperCase()], urls: [{ is: 'text', parts }] };
}

/** Vert.x's `get(port, host, path)`, in which the port and the host may be left out, and `getAbs(url)`. */
function vertxRequest(call: Call): Requested | undefined {
  const { name, positional, path } = call;
  if (!/Client(\.\w*(create|wrap)\w*\(\))?\.\w+$/.test(path)) return undefined;
  const verb = name.replace(/Abs$/, '');
  const methods = verb === 'request' ? call.methodsIn(call.valuesAt(0)) : [methodNamedBy(verb) ?? []].flat();
  const count = positional.length - (verb === 'request' ? 1 : 0);
  if (methods.length === 0 || count === 0) return undefined;
  if (count === 1 || verb !== name) return withUrls(methods, call.texts(-1));
  const [host = holeOf('host')] = call.texts(-2);
  const port = count > 2 ? [{ text: ':' }, ...(call.texts(-3).at(0) ?? holeOf('port')).parts] : [];
  const urls = call
    .texts(-1)
    .map(({ parts }): Text => ({ is: 'text', parts: [{ text: 'http://' }, ...host.parts, ...port, ...parts] }));
  return withUrls(methods, urls);
}

const withUrls = (methods: string[], urls: Text[]): Requested | undefined =>
  urls.length > 0 ? { methods, urls } : undefined;

/** Node's `{ host, path }`. */
function nodeUrls(call: Call): Text[] | undefined {
  const paths = /^(node:)?https?#/.test(call.path) ? call.optionAt(0, 'path') : [];
  if (paths.length === 0) return undefined;
  const [host] = asTexts(call.optionAt(0, 'host', 'hostname'), 'host');
  return asTexts(paths, 'path').map((path) => ({
    is: 'text',
    parts: [{ text: 'http://' }, ...host.parts, ...path.parts],
  }));
}

/** Spring's `uri(builder -> builder.path("/boats").build())`. */
function builtUris(call: Call): Text[] | undefined {
  const lambda = call.positional[0]?.decl;
  if (call.positional[0]?.kind !== 'decl') return undefined;
  const step = call.scan.facts.exprs.find(
    (expr) => expr.kind === 'call' && expr.owner === lambda && lastName(expr) === 'path',
  );
  return step ? new Call(call.scan, step).texts(0) : [textOf('')];
}

/** The options are separate calls on the handle, in the same function. */
function curlRequest(call: Call): Requested | undefined {
  const isUrlOption = call.name === 'curl_setopt' && lastName(call.positional[1]) === 'CURLOPT_URL';
  if (call.name !== 'curl_init' && !isUrlOption) return undefined;
  const nearby = call.scan.facts.exprs.filter((expr) => expr.owner === call.expr.owner);
  const custom = nearby.find((expr) => expr.name === 'CURLOPT_CUSTOMREQUEST')?.parent;
  const methods = call.methodsIn(call.scan.values.of(custom?.kind === 'call' ? custom.args[2] : custom));
  const posts = nearby.some((expr) => /^CURLOPT_POST(FIELDS)?$/.test(expr.name));
  return withUrls(
    methods.length > 0 ? methods : [custom ? 'ANY' : posts ? 'POST' : 'GET'],
    call.texts(isUrlOption ? 2 : 0),
  );
}

const looksLikeUrl = (text: Text): boolean => /^(https?:\/\/|(\{\w*\})?\/|\.?\/?api\/)\S*$/.test(spell(text));

/** A client that cannot be traced to its library, such as an injected or a generated one. */
function byShape(call: Call): Requested | undefined {
  const name = lastName(call.expr);
  if (call.decorated || (call.callee && !call.isUntraced && !mayHandOutClient.test(call.path))) return undefined;
  const isAngularJs =
    /(^|\s)\$http\b/.test(`${name} ${call.receiverNames}`) ||
    /^((window|globalThis)\.)?(fetch|axios|(\$|jQuery|axios)\.(ajax|get|post|put|patch|delete|getJSON))$/.test(
      dottedName(call.expr.target),
    );
  if (isAngularJs && call.callee) return requestIn(call);
  const verb = verbCall.test(name) ? methodNamedBy(name) : undefined;
  const described = call.expr.args.some((arg) => arg.kind === 'decl' && arg.decl?.kind === 'object')
    ? call.texts(undefined, 'url').filter(looksLikeUrl)
    : [];
  if (
    described.length > 0 &&
    call.option('handler', 'response').length === 0 &&
    (verb || /request|query/i.test(name))
  ) {
    const methods = verb ? [verb] : call.methodsIn(call.option('method'));
    return methods.length > 0 ? { methods, urls: described } : undefined;
  }
  if (!verb || !call.callee || !clientName.test(call.receiverNames) || call.takesFunction) return undefined;
  const isCertain = name !== 'Get' && /Async$|For[A-Z]/.test(name) && /http|rest/i.test(call.receiverNames);
  return withUrls(
    [verb],
    call.texts(0, 'url').filter((text) => isCertain || looksLikeUrl(text)),
  );
}

/** Redux Toolkit's `build.query({ query: () => … })`, whose base is in the `baseQuery` of the API. */
function queryEndpoint(call: Call): Detection[] {
  const { scan } = call;
  const api = enclosing(call.expr.owner, ({ name }) => name === 'endpoints')?.parent?.expr?.parent;
  const query = api?.kind === 'call' ? scan.functionIn(call.option('query')) : undefined;
  if (!api || !query) return [];
  const makers = [new Call(scan, api), ...new Call(scan, api).earlier]
    .flatMap((step) => step.option('baseQuery'))
    .filter(isOutside)
    .flatMap((value) => callsAlong(scan, value));
  const base = makers.flatMap((maker) => maker.texts(undefined, 'baseUrl')).map(spell)[0] ?? '{baseUrl}';
  return query.values
    .flatMap((result) => scan.values.of(result))
    .flatMap((value) => {
      const [method = 'GET'] = call.methodsIn(scan.values.property(value, 'method'));
      const urls = asTexts(value.is === 'decl' ? scan.values.property(value, 'url') : [value], 'url');
      return urls.map((url): Detection => ({
        type: 'request',
        method,
        url: underBase(base, spell(url)),
        ...scan.at(call.expr),
      }));
    });
}

/** OpenAPI Generator's clients put a request together in one function and send it from another. */
function generatedRequests(scan: Scan): Detection[] {
  return scan.facts.decls
    .filter(({ name }) => name === 'localVarPath')
    .flatMap(({ parent, values: [path] }) => {
      const fields = (parent?.children ?? []).flatMap((decl) => decl.children).filter(({ name }) => name === 'method');
      const [method] = fields.flatMap((field) => scan.values.strings(field.values[0]));
      const urls = method && path ? scan.values.texts(path).map(spell) : [];
      return urls.map((url): Detection => ({
        type: 'request',
        method,
        url: `{basePath}${url}`,
        origin: 'generated',
        ...scan.at(path),
      }));
    });
}
