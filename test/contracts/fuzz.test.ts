import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repetitive, runCapped } from '../support/capped';

const target = path.join(import.meta.dirname, 'fuzz-target.ts');
const seed = Number(process.env.FUZZ_SEED ?? 1);
const numRuns = Number(process.env.FUZZ_RUNS ?? 150);

const samples: Record<string, string> = {
  'a.proto':
    'package a;\nservice D { rpc M(A) returns (A) { option (h) = { get: "/v1/{a}" }; } }\nmessage A { int32 a = 1; }',
  'a.graphql':
    'type Query { a(b: Int): [A!] }\ntype A { b: A }\nquery Q { a { ...F } }\nfragment F on A { b { ...F } }',
  '.env': 'export A_URL="http://u:p@a:1/b" # c\nKEY="a\nb"\nB=${A_URL}\n',
  Dockerfile: 'FROM a\nENV A=1 \\\n  B="c d"\nENV C d\n',
  Makefile: 'export A_B ?= 1\nC := 2\nrun:\n\tD_E="f" g -e H',
  'values.yaml': 'env:\n  A_B: c\n  d: [{name: E_F}]',
  'package.json': '{"name": "a", "scripts": {"b": "C_D=1 e"}}',
  Caddyfile: 'a {\n handle_path /api/* {\n  reverse_proxy api:80\n }\n}',
  'nginx.conf':
    'upstream u { server a:1; }\nserver { set $a b; location ~ ^/a/(.*) { rewrite ^/a /b break; proxy_pass http://u/$1; } }',
  'a.html': '<form action="/a/{{ b.c }}" method="post"><button hx-put="/b/<%= c %>" formaction="@{/c(d)}"></form>',
  'openapi.yaml': 'openapi: 3.0.0\nservers: [{url: /v1}]\nx: &a {get: {}}\npaths:\n  /a/{b}: *a\n  /c: {<<: *a}',
  'openapi.json': '{"swagger": "2", "basePath": "/v1", "paths": {"/a": {"get": {}}}}',
  'compose.yml':
    'services:\n  a:\n    build: ./a\n    ports: ["1:2"]\n    environment: [A=b]\n    labels: ["traefik.a.rule=PathPrefix(`/a`)"]',
  'k8s.yaml':
    'apiVersion: v1\nkind: Ingress\nspec: {rules: [{http: {paths: [{path: /a, backend: {serviceName: b}}]}}]}\n---\napiVersion: v1\nkind: ConfigMap\ndata: {A: b}',
  'application.yml':
    'spring:\n  cloud.gateway.routes:\n  - uri: lb://a\n    predicates: [Path=/a/**]\n    filters: [StripPrefix=1]\na.url: ${A:b}',
  'application.properties': 'zuul.routes.a.path=/a/**\nserver.port = 80\na.url=${A}\n',
  'vercel.json': '{"rewrites": [{"source": "/a/:b", "destination": "http://c/:b"}], "/d": {"target": "http://e"}}',
  'a_grpc.pb.go': 'const A = "/a.b.D/M"',
};
const units = [
  ' ',
  '\n',
  '\t\n',
  'a',
  '1',
  '{',
  '{{',
  '{%',
  '<%',
  '<?',
  '${',
  '(',
  '[',
  '"',
  "'",
  '/',
  '*',
  '\\',
  'a.',
  'a:',
  '{a',
  '<a',
  '(?<a>',
  '/:a',
  '$a',
  'a=',
  '- ',
  '&a *a ',
  '@',
  '#',
  '/*',
  '{a:',
];
const length = 60_000;

test('damaged specifications are read without a crash', async () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.oneof(fc.constantFrom(...units, '}', ']', ';', '\0', '\ud800'), fc.string()),
  );
  const inputs = Object.entries(samples).flatMap(([name, sample]) =>
    fc.sample(fc.array(edit, { maxLength: 4 }), { seed, numRuns }).map((edits) => [
      name,
      edits.reduce((text, [place, cut, added]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + added + text.slice(at + cut);
      }, sample),
    ]),
  );
  const counts = await runCapped<number>(target, 'readSpec', inputs);
  expect(counts.filter((count) => count > 0).length).toBeGreaterThan(inputs.length / 4);
});

test.each(Object.entries(samples))(
  'long repetitive text in %s takes no more than linear time',
  async (name, sample) => {
    const places = fc.sample(fc.nat(sample.length), { seed, numRuns: Math.ceil(numRuns / 150) });
    const frames = [0, ...places].map((at) => `${sample.slice(0, at)}…${sample.slice(at)}`);
    const texts = [...repetitive(frames, units, length), `${sample}\n`.repeat(length / sample.length)];
    const inputs = texts.map((text) => [name, text]);
    expect(await runCapped(target, 'readSpec', inputs, { cpuSeconds: 2 })).toHaveLength(inputs.length);
  },
);

test('so do addresses', async () => {
  const inputs = repetitive(['…', '/a…', 'http://…', '/{…', '/(…'], units, length);
  expect(await runCapped(target, 'readAddress', inputs, { cpuSeconds: 1 })).toHaveLength(inputs.length);
});

test('so does choosing the detectors for a source file', async () => {
  const words = ['.get<', 'socket', 'Register', 'Subscri', '"query ', 'get "/', 'redis', 'Client.get', '.use("/'];
  const inputs = repetitive(['…', 'socket…', '"…', 'Query…'], [...units, ...words], 200_000);
  expect(await runCapped(target, 'prefilter', inputs, { cpuSeconds: 1 })).toHaveLength(inputs.length);
});
