import { lastName, type Expr } from '../../facts/facts';
import { languageNamed } from '../../languages';
import { spell, type Text, type Value } from '../../resolve/values/model';
import { asTexts, nameOf } from '../../resolve/values/strings';
import { calleeOf } from '../../resolve/values/usage';
import { methodNamedBy } from '../addresses';
import type { Detection, RouteUse } from '../detections';
import { Call } from './call';
import type { Detector } from './scan';

// The clients with which tests send requests to their own application.

interface TestClient {
  languages: RegExp;
  /** Its calls that are not named after a method. They take the method and the path, in either order or as options. */
  calls?: RegExp;
  /** The path of a call that is traced to it. */
  library?: RegExp;
  /** What the receiver is called or declared as. `this` is the test itself. */
  receiver?: RegExp;
  /** What the file must say for a call without a receiver to be the client's. */
  bare?: RegExp;
  /** It may as well be pointed at a server of another repository. */
  isRemote?: boolean;
}

const testClients: TestClient[] = [
  {
    languages: /typescript/,
    calls: /^(inject|request)$/,
    library: /supertest|^chai(-http)?#.*request|(fastify|hono|hapi|\b(app|server)\b).*\.(inject|request)$/,
  },
  {
    languages: /typescript/,
    calls: /^(fetch|request)$/,
    library: /playwright.*\.(request|newContext\(\))\.\w+$|APIRequestContext|\bcy\.request$/,
    isRemote: true,
  },
  {
    languages: /python/,
    calls: /^(request|generic|open|stream|websocket_connect)$/,
    library: /TestClient|test_client|APIClient|^django#.*Client/,
    receiver: /client\b/,
  },
  {
    languages: /java|kotlin/,
    calls: /^(request|multipart|uri|exchange)$/,
    library: /MockMvc|WebTestClient|TestRestTemplate/,
    receiver: /[mM]ockMvc|[wW]ebTestClient|[tT]estRestTemplate/,
    bare: /MockMvcRequestBuilders|RestDocumentationRequestBuilders/,
  },
  {
    languages: /java|kotlin/,
    calls: /^request$/,
    library: /RestAssured|\b(given|when)\(\)/,
    bare: /\bRestAssured\.(\*|get|post|put|patch|delete)/,
    isRemote: true,
  },
  { languages: /csharp/, calls: /^HttpRequestMessage$/, receiver: /[cC]lient\b/, bare: /HttpRequestMessage/ },
  { languages: /php/, calls: /^(json|call|request|jsonRequest)$/, receiver: /^this\b|^\$?client\b/, bare: /Pest\\/ },
  { languages: /ruby/, bare: /^/ },
  { languages: /elixir/, calls: /^live$/, bare: /ConnCase|ConnTest/ },
  { languages: /^go$/, calls: /^NewRequest(WithContext)?$/, library: /^net\/http(\/httptest)?#NewRequest/ },
];

const verbCall =
  /^(get|post|put|patch|delete|del|head|options)(Json|For(Object|Entity|Location)|(FromJson|AsJson|String|Stream|ByteArray)?Async)?$/i;
/** The functions that give the path of a route by its name. Rails and Phoenix have one for each route. */
const pathByName = /^(reverse(_lazy)?|url_for|url_path_for|route)$/;
const pathHelper = /^(\w+)_(path|url)$/;
const maxSteps = 4;

export const httpTestClients: Detector = {
  kind: 'http',
  isForTests: true,
  prefilter:
    /supertest|\.(inject|request)\(|\b(get|post|put|patch|delete|live)\w{0,12}(<.{0,200}>)?[( ]\s*([$f]?["'`](\/|api|\$?\{)|\w{1,80}_(path|url)\b|conn\b|~p|route\()|client\s*(\.|->)|\$this->(get|post|put|patch|delete|json|call)|NewRequest|MockMvc|RestAssured|TestRestTemplate/i,
  calls: new RegExp(
    [verbCall, ...testClients.flatMap(({ calls }) => calls ?? [])].map(({ source }) => source).join('|'),
    'i',
  ),
  inCall(call) {
    const name = lastName(call.expr);
    const { name: language } = languageNamed(call.scan.facts.dialect);
    // Phoenix's calls take the connection first, and some of Go's a context.
    const first = language === 'elixir' || name.endsWith('WithContext') ? 1 : 0;
    const written = call.expr.args.at(first);
    const isKey = written?.kind === 'string' && verbCall.test(name) && !/\/|Async$/.test(written.name + name);
    if (!written || isKey || call.decorated) return [];
    const client = testClients.find(
      (one) => one.languages.test(language) && (verbCall.test(name) || one.calls?.test(name)) && isOn(one, call),
    );
    if (!client) return [];
    const { methods, address } = partsOf(call, name, first);
    return methods.flatMap((method) => requestsTo(call, address, method, client));
  },
};

function isOn({ library, receiver, bare }: TestClient, call: Call): boolean {
  const callee = calleeOf(call.expr);
  if (call.scan.callsOwnCode(call.expr)) return false;
  if (callee?.kind !== 'member') return bare?.test(call.scan.textOf()) === true;
  if (library?.test(call.path)) return true;
  // These go over the network, unless they are made with the application.
  if (/^(requests|httpx|aiohttp)#/.test(call.path))
    return call.earlier.some((step) => step.option('app', 'transport').length > 0);
  let root = callee;
  while (root.target) root = root.target;
  // `$this->actingAs($user)->get(…)` is still the test's own client, and `$this->cache->get(…)` is not.
  const isOnTest = root.kind === 'this' && callee.target?.kind !== 'member';
  return receiver?.test(isOnTest ? 'this' : call.receiverNames) === true;
}

interface Parts {
  methods: string[];
  address: { values: Value[]; expr: Expr | undefined };
}

function partsOf(call: Call, name: string, first: number): Parts {
  const at = (position: number): Parts['address'] => {
    const named = call.optionAt(position, 'url', 'path');
    return { values: named.length > 0 ? named : call.valuesAt(position), expr: call.positional.at(position) };
  };
  if (verbCall.test(name)) return { methods: [methodNamedBy(name) as string], address: at(first) };
  if (name === 'uri') {
    const verbs = call.earlier.flatMap((step) =>
      step.name === 'method'
        ? step.methodsIn(step.valuesAt(0))
        : verbCall.test(step.name)
          ? step.name.toUpperCase()
          : [],
    );
    return { methods: verbs.slice(-1), address: at(0) };
  }
  const leading = call.methodsIn(call.valuesAt(first));
  const startsWithMethod = leading.length > 0 || /^(NewRequest|HttpRequestMessage|json|call|generic)/.test(name);
  if (startsWithMethod) return { methods: leading.length > 0 ? leading : ['ANY'], address: at(first + 1) };
  const given = name === 'exchange' ? call.valuesAt(1) : [...call.optionAt(0, 'method'), ...call.optionAt(1, 'method')];
  const methods = call.methodsIn(given);
  const usual = name === 'multipart' ? 'POST' : given.length > 0 ? 'ANY' : 'GET';
  return { methods: methods.length > 0 ? methods : [usual], address: at(first) };
}

function requestsTo(call: Call, address: Parts['address'], method: string, client: TestClient): Detection[] {
  const { scan } = call;
  const texts = asTexts(
    address.values.flatMap((value) => withoutOrigin(call, value)),
    nameOf(address.expr),
  );
  const isUnknown = texts.every((text) => /^\{\w*\}(\?|$)/.test(spell(text)));
  const named = isUnknown ? routesNamedIn(call, address.values, address.expr) : [];
  if (named.length > 0) return named.map((route) => ({ type: 'routeUse', method, ...route }));
  return texts.flatMap((text): Detection[] => {
    const url = pathIn(text, call, client);
    const testClient = client.isRemote ? 'remote' : 'local';
    return url === undefined ? [] : [{ type: 'request', method, url, testClient, ...scan.supplierOf(text, call.expr) }];
  });
}

/** Laravel's `url('/boats')` only adds the application's own origin. */
const withoutOrigin = ({ scan }: Call, value: Value): Value[] =>
  value.is === 'outside' && value.name === 'url' && value.call
    ? scan.values.of(value.call.args[0], value.frame)
    : [value];

function pathIn(text: Text, call: Call, { isRemote }: TestClient): string | undefined {
  const url = spell(text).replace(/^https?:\/\/(test(server)?|localhost|example\.com)(?=\/)/, '');
  if (/^\w+:\/\//.test(url)) return isRemote ? url : undefined;
  // Every route of Rails also takes a format.
  if (call.scan.facts.dialect === 'ruby' && url.startsWith('/'))
    return url.replace(/\.(json|html|xml|rss|atom|csv|js|txt)(?=\?|$)/, '');
  // What starts with the address of a server goes over the network.
  if (call.scan.facts.dialect === 'go' && /^\{\w*\}./.test(url)) return undefined;
  return /^[/{]/.test(url) ? url : /^[\w-]+\//.test(url) || call.name.endsWith('Async') ? `/${url}` : undefined;
}

type NamedRoute = Omit<RouteUse, 'type' | 'method'>;

/** The routes whose paths an address is, perhaps with a query after them. */
function routesNamedIn(call: Call, values: readonly Value[], written: Expr | undefined): NamedRoute[] {
  const { scan } = call;
  let makers = values.flatMap((value) =>
    value.is === 'outside' && value.call ? new Call(scan, value.call, value.frame) : [],
  );
  for (let [expr, steps] = [written, 0]; expr && steps < maxSteps && !makers.some(namesRoute); steps++) {
    makers = expr.kind === 'call' ? [new Call(scan, expr)] : [];
    expr =
      expr.kind === 'name' ? (expr.flow ?? expr.decl?.values.at(0)) : expr.args.find(({ kind }) => kind !== 'string');
  }
  const suppliers = values.flatMap(({ from }) => from ?? []);
  const located = scan.at(suppliers.at(0) ?? call.expr);
  return makers.filter(namesRoute).flatMap((maker): NamedRoute[] => {
    const helper = pathByName.test(lastName(maker.expr)) ? undefined : pathHelper.exec(lastName(maker.expr))?.[1];
    if (helper && scan.facts.dialect === 'elixir')
      return maker.strings(1).map((action) => ({ name: `${helper}#${action}`, ...located }));
    if (helper) return [{ name: helper, ...located }];
    return maker.strings(0, 'viewname').map((name) => ({ name, action: actionNamedAt(maker), ...located }));
  });
}

const namesRoute = ({ expr, scan }: Call): boolean =>
  pathByName.test(lastName(expr)) || (/^(ruby|elixir)$/.test(scan.facts.dialect) && pathHelper.test(lastName(expr)));

/** The graph knows which action the name of a route stands for. */
function actionNamedAt({ scan, expr }: Call): number | undefined {
  const { graph } = scan.workspace.codebase;
  const file = scan.facts.dialect === 'php' ? graph.file(expr.owner.file.path) : undefined;
  scan.values.reads.files.add(expr.owner.file.path);
  return file && graph.edgesIn(file).find(({ at, to }) => at === expr.args[0].at && to >= 0)?.to;
}
