import { expect, test } from 'vitest';
import { alarmsOf, linksOf, reportOf } from './support';

/** Two services with the same route, on line 2. */
const twins = `
--- port/boats/package.json
{}
--- port/boats/app.js
const app = require('express')();
app.get('/list/:id', () => {});
--- port/nets/package.json
{}
--- port/nets/app.js
const app = require('express')();
app.get('/list/:id', () => {});
--- port/web/package.json
{}
`;
const page = (url: string) => `--- port/web/page.js\nfetch(${url});\n`;
const toNets = (confidence = 'exact') => [`port/web/page.js:1 -> port/nets/app.js:2 ${confidence}`];
const httpLinks = async (fixture: string, options?) =>
  linksOf({ links: (await reportOf(fixture, options)).links.filter(({ id }) => id.startsWith('http')) });

test.each([
  [
    'nginx with an upstream',
    'nginx.conf',
    'upstream back { server nets:80; }\nserver { location ~ ^/edge/ { rewrite ^/edge/(.*)$ /$1 break; proxy_pass http://back; } }',
  ],
  ['Caddy', 'Caddyfile', ':80 {\n handle_path /edge/* {\n reverse_proxy nets:80\n }\n}'],
  [
    'Spring Cloud Gateway',
    'edge/application.yml',
    'spring.cloud.gateway:\n  routes:\n  - uri: lb://nets\n    predicates: ["Path=/edge/**"]\n    filters: ["RewritePath=/edge/(?<rest>.*), /${rest}"]',
  ],
  ['Zuul', 'edge/application.properties', 'zuul.routes.one.path=/edge/**\nzuul.routes.one.serviceId=nets'],
  [
    'Ocelot',
    'edge/ocelot.json',
    '{"Routes":[{"UpstreamPathTemplate":"/edge/{all}","DownstreamPathTemplate":"/{all}","ServiceName":"nets"}]}',
  ],
  [
    'YARP',
    'edge/appsettings.json',
    '{"ReverseProxy":{"Routes":{"a":{"ClusterId":"c","Match":{"Path":"/edge/{**rest}"},"Transforms":[{"PathRemovePrefix":"/edge"}]}},"Clusters":{"c":{"Destinations":{"d":{"Address":"http://nets"}}}}}}',
  ],
  ['Kong', 'kong.yml', 'services:\n- url: http://nets\n  routes:\n  - paths: [/edge]'],
  [
    'Envoy',
    'envoy.yaml',
    'virtual_hosts:\n- routes:\n  - match: { prefix: /edge/ }\n    route: { cluster: nets, prefix_rewrite: / }',
  ],
  [
    'Traefik',
    'compose.yml',
    'services:\n  two:\n    build: nets\n    labels:\n    - traefik.http.routers.a.rule=PathPrefix(`/edge`)\n    - traefik.http.middlewares.a.stripprefix.prefixes=/edge',
  ],
  [
    'an ingress',
    'ingress.yaml',
    'apiVersion: v1\nkind: Ingress\nmetadata: { annotations: { nginx.ingress.kubernetes.io/rewrite-target: /$2 } }\nspec: { rules: [{ http: { paths: [{ path: /edge(/|$)(.*), backend: { service: { name: nets } } }] } }] }',
  ],
  [
    'Istio',
    'mesh.yaml',
    'apiVersion: v1\nkind: VirtualService\nspec: { http: [{ match: [{ uri: { prefix: /edge/ } }], rewrite: { uri: / }, route: [{ destination: { host: nets } }] }] }',
  ],
  [
    'Vite',
    'web/vite.config.js',
    "export default { server: { proxy: { '/edge': { target: 'http://nets', rewrite: (path) => path.replace(/^\\/edge/, '') } } } };",
  ],
  [
    'Next.js',
    'web/next.config.js',
    "module.exports = { rewrites: () => [{ source: '/edge/:rest*', destination: 'http://nets/:rest*' }] };",
  ],
  ['Angular', 'web/proxy.conf.json', '{ "/edge": { "target": "http://nets", "pathRewrite": { "^/edge": "" } } }'],
  [
    'http-proxy-middleware',
    'web/setupProxy.js',
    "const { createProxyMiddleware: proxy } = require('http-proxy-middleware');\nmodule.exports = (app) => app.use('/edge', proxy({ target: 'http://nets', pathRewrite: { '^/edge': '' } }));",
  ],
])('%s rewrites the path and chooses the service', async (_, name, text) => {
  expect(await httpLinks(`${twins}${page("'/edge/list/7'")}--- port/${name}\n${text}\n`)).toEqual(toNets());
});

test('a host, a port, a variable or a setting chooses the service; without one both are possible', async () => {
  const compose =
    '--- port/compose.yml\nservices:\n  two: { build: nets, ports: ["81:80"] }\n  web: { build: web, environment: ["TARGET_URL=http://two"] }\n';
  const cluster = `--- port/all.yaml
apiVersion: v1
kind: Service
metadata: { name: mesh }
spec: { selector: { app: a } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: a }
spec: { template: { metadata: { labels: { app: a } }, spec: { containers: [{ image: port/nets:1 }] } } }
`;
  expect(await httpLinks(twins + compose + page("'http://localhost:81/list/7'"))).toEqual(toNets());
  expect(await httpLinks(twins + compose + page("process.env.TARGET_URL + '/list/7'"))).toEqual(toNets());
  expect(await httpLinks(twins + cluster + page("'http://mesh.default.svc.cluster.local/list/7'"))).toEqual(toNets());
  expect(await httpLinks(twins + page("process.env.NETS_URL + '/list/7'"))).toEqual(toNets('inferred'));
  const remote = twins + page("'https://gear.example.com/list/7'");
  expect(await httpLinks(remote)).toEqual([]);
  expect(await httpLinks(remote, { settings: { contracts: { hosts: { 'gear.example.com': 'nets' } } } })).toEqual(
    toNets(),
  );
  expect(await httpLinks(twins + page("'/list/7'"))).toEqual([
    'port/web/page.js:1 -> port/boats/app.js:2 possible',
    ...toNets('possible'),
  ]);
});

const broken = `${twins}--- port/web/page.js
fetch('http://nets/lists/7');
fetch('http://nets/list/7', { method: 'POST' });
fetch('https://api.example.com/anything');
fetch(window.target);
--- port/web/page.test.js
fetch('http://nets/gone');
`;

test('what is broken is an error; third parties and tests are not; the unknown is listed', async () => {
  const report = await reportOf(broken);
  expect(alarmsOf(report)).toEqual([
    'error orphan-consumer port/web/page.js:1 GET /lists/7',
    'error mismatch port/web/page.js:2 POST /list/{id}',
  ]);
  expect(report.findings[0].related[0].site).toMatchObject({ key: 'port/nets/app.js', line: 2 });
  const notes = report.findings
    .filter(({ severity }) => severity === 'info')
    .map(({ type, site }) => `${type} ${site.key}:${site.line}`);
  expect(notes).toEqual([
    'orphan-provider port/boats/app.js:2',
    'orphan-provider port/nets/app.js:2',
    'unresolved port/web/page.js:4',
  ]);
});

test("a repository's settings silence findings, and a bad setting is named", async () => {
  const settings =
    '--- port/.vscode/settings.json\n{ // by id\n"clew.contracts.ignore": ["http::*::/lists/*"], "clew.contracts.hosts": [] }\n';
  const report = await reportOf(broken + settings);
  expect(alarmsOf(report)).toEqual(['error mismatch port/web/page.js:2 POST /list/{id}']);
  expect(report.problems).toEqual([expect.stringContaining('contracts.hosts')]);
});

test("a public host whose routes the workspace serves is the workspace's own", async () => {
  const each = (line: (name: string) => string) => ['boats', 'nets', 'crew', 'tides'].map(line).join('\n');
  const report = await reportOf(`--- api/app.js
const app = require('express')();
${each((name) => `app.get('/v1/${name}', () => {});`)}
--- web/page.js
${each((name) => `fetch('https://port.example.com/v1/${name}');`)}
fetch('https://port.example.com/v1/gone');
`);
  expect(report.links.map(({ confidence }) => confidence)).toEqual(Array(4).fill('inferred'));
  expect(alarmsOf(report)).toEqual(['error orphan-consumer web/page.js:5 GET /v1/gone']);
});

test('an OpenAPI file provides what no code does', async () => {
  const spec = '--- api/openapi.yaml\nopenapi: 3.0.0\nservers: [{ url: /v1 }]\npaths:\n  /tides/{day}:\n    get: {}\n';
  expect(await httpLinks(spec + page("'/v1/tides/3'"))).toEqual(['port/web/page.js:1 -> api/openapi.yaml:5 inferred']);
});

test('variables link to where they are set for that service, and a misspelt one is reported', async () => {
  const report = await reportOf(`${twins}--- port/nets/Dockerfile
ENV MESH=3 \\
    DEPTH="4 m"
--- port/boats/.env
KEEL=1
--- port/nets/read.js
const need = (name) => process.env[name];
need('DEPTH');
const mesh = process.env.MESHH;
const keel = process.env.KEEL ?? 0;
`);
  expect(linksOf(report)).toEqual(['port/nets/read.js:2 -> port/nets/Dockerfile:2 exact']);
  expect(alarmsOf(report)).toEqual(['warning orphan-consumer port/nets/read.js:3 env::MESHH']);
});

test('damaged files of every kind are read as far as they go', async () => {
  const names = [
    'a.proto',
    'a.graphql',
    'compose.yml',
    'openapi.json',
    'nginx.conf',
    'application.yml',
    '.env',
    'Dockerfile',
  ];
  const texts = [
    'services:\n  a: &a [*a, *b\n{"openapi": proxy_pass location {{{ rpc } } = "',
    '{"openapi":1,"a":' + '['.repeat(50_000),
  ];
  const files = texts.flatMap((text, i) => names.map((name) => `--- port/bad${i}/${name}\n${text}\n`)).join('');
  expect(await httpLinks(twins + files + page("'http://nets/list/7'"))).toEqual(toNets());
});

test("a ConfigMap's value holds only in the workloads that take it in", async () => {
  const service = (name: string) => `--- port/${name}/package.json
{}
--- port/${name}/app.js
const app = require('express')();
app.get((process.env.BASE_PATH ?? '') + '/${name}', () => {});
`;
  const { contracts } = await reportOf(`${service('boats')}${service('nets')}--- port/k8s/boats.yaml
apiVersion: v1
kind: ConfigMap
metadata: { name: boats-settings }
data: { BASE_PATH: /fleet }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: boats }
spec: { template: { spec: { containers: [{ image: boats, envFrom: [{ configMapRef: { name: boats-settings } }] }] } } }
--- port/k8s/nets.yaml
apiVersion: apps/v1
kind: Deployment
metadata: { name: nets }
spec: { template: { spec: { containers: [{ image: nets }] } } }
`);
  expect(contracts.flatMap(({ id, kind }) => (kind === 'http' ? id : [])).sort()).toEqual([
    'http::GET::/fleet/boats',
    'http::GET::/nets',
  ]);
});

test("a request through Dapr's sidecar goes to the application that it names", async () => {
  expect(await httpLinks(twins + page("'http://localhost:3500/v1.0/invoke/nets/method/list/7'"))).toEqual(toNets());
});

test('a path of only unknown parts goes where its neighbours go, and raises no alarm without them', async () => {
  const server = (name: string) => `--- port/${name}/package.json
{}
--- port/${name}/app.js
const app = require('express')();
app.get('/:id', () => {});
app.post('/${name}', () => {});
`;
  const report = await reportOf(`${server('boats')}${server('nets')}--- port/web/package.json
{}
--- port/web/ask.js
export const add = () => fetch('http://localhost:3000/nets', { method: 'POST' });
export const one = (id) => fetch('http://localhost:3000/' + id);
export const other = (id) => fetch('http://localhost:4000/' + id);
`);
  expect(linksOf(report)).toEqual([
    'port/web/ask.js:1 -> port/nets/app.js:3 inferred',
    'port/web/ask.js:2 -> port/nets/app.js:2 inferred',
  ]);
  expect(report.findings.filter(({ site }) => site.path.endsWith('ask.js'))).toMatchObject([
    { type: 'unresolved', severity: 'info', site: { line: 3 } },
  ]);
});
