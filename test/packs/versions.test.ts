import { expect, test } from 'vitest';
import { npm, organisation } from './support';

type Files = Record<string, string>;
interface Ecosystem {
  library(version: string): Files;
  app: Files;
}

const node: Ecosystem = {
  library: (version) => ({ 'lib/package.json': npm('lib', {}, version), 'lib/index.ts': 'export function run() {}\n' }),
  app: {
    'app/package.json': npm('app', { lib: '^1.0.0' }),
    'app/main.ts': "import { run } from 'lib';\nexport const start = () => run();\n",
  },
};
const cargo: Ecosystem = {
  library: (version) => ({
    'lib/Cargo.toml': `[package]\nname = "lib"\nversion = "${version}"\n`,
    'lib/src/lib.rs': 'pub fn run() {}\n',
  }),
  app: {
    'app/Cargo.toml': '[package]\nname = "app"\n[dependencies]\nlib = "1"\n',
    'app/src/lib.rs': 'fn start() { lib::run(); }\n',
  },
};
const python: Ecosystem = {
  library: (version) => ({
    'lib/pyproject.toml': `[project]\nname = "lib"\nversion = "${version}"\n`,
    'lib/lib/__init__.py': 'def run():\n    pass\n',
  }),
  app: {
    'app/pyproject.toml': '[project]\nname = "app"\ndependencies = ["lib>=1,<2"]\n',
    'app/main.py': 'from lib import run\ndef start():\n    run()\n',
  },
};
const pom = (name: string, version: string) =>
  `<groupId>acme</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
const maven = (wanted: string): Ecosystem => ({
  library: (version) => ({
    'lib/pom.xml': `<project>${pom('lib', version)}</project>`,
    'lib/src/main/java/acme/lib/Lib.java': 'package acme.lib;\npublic class Lib { public static void run() {} }\n',
  }),
  app: {
    'app/pom.xml': `<project>${pom('app', '1')}<dependencies><dependency>${pom('lib', wanted)}</dependency></dependencies></project>`,
    'app/src/main/java/acme/app/App.java':
      'package acme.app;\nimport acme.lib.Lib;\nclass App { void start() { Lib.run(); } }\n',
  },
});
const go: Ecosystem = {
  library: (version) => ({
    'lib/go.mod': 'module example.com/lib\n',
    'lib/lib.go': `package lib\nfunc Run() {} // ${version}\n`,
  }),
  app: {
    'app/go.mod': 'module example.com/app\nrequire example.com/lib v1.2.0\n',
    'app/main.go': 'package main\nimport "example.com/lib"\nfunc start() { lib.Run() }\n',
  },
};
const tomlLock = '[[package]]\nname = "lib"\nversion = "1.2.0"\n';
const pnpmLock =
  "lockfileVersion: '9.0'\nimporters:\n\n  .:\n    dependencies:\n      lib:\n        specifier: ^1.0.0\n        version: 1.2.0(peer@1.0.0)\n";

test.each<[string, Ecosystem, [Files, string][]]>([
  [
    'npm',
    node,
    [
      [{}, '1.10.0'],
      [
        { 'app/yarn.lock': 'lib@^0.1.0:\n  version "0.1.0"\n\n"lib@^1.0.0", lib@^1.1.0:\n  version "1.2.0"\n' },
        '1.2.0',
      ],
      [{ 'app/pnpm-lock.yaml': pnpmLock.replace('1.2.0', '1.1.0') }, '1.1.0'],
      [{ 'app/package-lock.json': '{"packages":{"node_modules/lib":{"version":"1.2.0"}}}' }, '1.2.0'],
      [{ 'app/package-lock.json': '{' }, '1.10.0'],
    ],
  ],
  [
    'Cargo',
    cargo,
    [
      [{}, '1.10.0'],
      [{ 'app/Cargo.lock': tomlLock }, '1.2.0'],
    ],
  ],
  [
    'Python',
    python,
    [
      [{}, '1.10.0'],
      [{ 'app/uv.lock': tomlLock }, '1.2.0'],
    ],
  ],
  [
    'Maven',
    maven('[1.0,2.0)'),
    [
      [{}, '1.10.0'],
      [maven('1.2.0').app, '1.2.0'],
    ],
  ],
  ['Go', go, [[{}, '1.2.0']]],
])('%s: a consumer gets the version that it pins, or else the highest that fits', async (_, ecosystem, steps) => {
  const { library, app } = ecosystem;
  const org = organisation({ ...library('0.0.1'), ...app });
  for (const version of ['1.1.0', '1.2.0', '1.10.0', '2.0.0']) {
    org.write(library(version));
    org.commit('lib');
    await org.pack('lib', ecosystem === go ? { release: `v${version}` } : {}, `${org.packs}/${version}.clewpack`);
  }
  const { ask } = await org.open(['app']);
  await ask('track_repository', { path: org.packs });
  for (const [files, version] of steps) {
    org.write(files);
    const { packs } = (await ask('get_call_chain', { symbol: 'start' })).data;
    expect(packs.map(({ repo }) => repo.replace('@v', '@'))).toEqual([`lib@${version}`]);
  }
});
