import { expect, test } from 'vitest';
import { satisfies } from '../../server/src/languages/jvm/artifacts';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const pom = (artifact, inside = '') =>
  `<project><groupId>com.fernway</groupId><artifactId>${artifact}</artifactId><version>2.0</version>${inside}</project>`;
const needs = (artifact, version = '2.0') =>
  `<dependencies><dependency><groupId>com.fernway</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency></dependencies>`;
const library = (name) => ({
  [`${name}/pom.xml`]: pom(name),
  [`${name}/src/${name}/Money.java`]: 'package kit;\npublic class Money { public static void zero() {} }',
});
const user = (target) => ({
  'app/src/App.java': `import kit.Money;\nclass App { void run() { Money.zero(); } } // -> ${target}`,
});
const libraries = { ...library('coins'), ...library('notes') };

test.each([
  ['a POM', { 'app/pom.xml': pom('app', needs('notes')) }],
  [
    'a parent POM',
    {
      'app/pom.xml': pom('app', '<parent><groupId>com.fernway</groupId><artifactId>base</artifactId></parent>'),
      'base/pom.xml': pom('base', needs('notes')),
    },
  ],
  ['a module in between', { 'app/pom.xml': pom('app', needs('bank')), 'bank/pom.xml': pom('bank', needs('notes')) }],
  ['a Gradle script', { 'app/build.gradle': "dependencies { implementation 'com.fernway:notes:2.0' }" }],
  [
    'a version catalog',
    {
      'app/build.gradle.kts': 'dependencies { implementation(libs.bank.notes) }',
      'app/gradle/libs.versions.toml':
        '[libraries]\nbank-notes = { module = "com.fernway:notes" }\ncoins = "com.fernway:coins:2.0"',
    },
  ],
  ['an sbt build', { 'app/build.sbt': 'libraryDependencies += "com.fernway" % "notes" % "2.0"' }],
])('%s says which of two classes of one name is meant', (_, build) =>
  expectEdges({ ...libraries, ...build, ...user('notes/Money.java#Money.zero') }),
);

test.each([
  ['names other coordinates', pom('app', needs('other'))],
  ['is broken', '<project><dependencies'],
])('a namesake in another repository stays unproved when the build %s', (_, text) =>
  expectEdges({ ...library('coins'), 'app/pom.xml': text, ...user('?zero') }),
);

test('follows a change of the build, and notes a version that the checkout does not satisfy', async () => {
  const workspace = await openWorkspace({ ...libraries, 'app/pom.xml': pom('app', needs('notes')), ...user('') });
  const state = () => {
    const { graph } = workspace.engine;
    const file = graph.file('app/src/App.java');
    const call = graph.edgesIn(file).find(({ kind }) => kind === 'calls');
    return [graph.fileOf(call.to).key, ...file.notes.map(({ text }) => text)];
  };
  try {
    expect(state()).toEqual(['notes/src/notes/Money.java']);
    await workspace.write({
      'app/pom.xml': pom('app', `<properties><old>1.4</old></properties>${needs('coins', '${old}')}`),
    });
    expect(state()).toEqual([
      'coins/src/coins/Money.java',
      'app/pom.xml asks for com.fernway:coins 1.4, but the checkout in coins is 2.0.',
    ]);
  } finally {
    await workspace.close();
  }
});

test.each([
  ['2.0.0', '2.0', true],
  ['2.0-SNAPSHOT', '2.0', false],
  ['1.10', '[1.9,2.0)', true],
  ['2.0', '[1.9,2.0)', false],
  ['3.1', '(,1.0],[3,)', true],
  ['1.4', '1.+', true],
  ['2.4', '1.+', false],
])('whether %s satisfies %s', (version, wanted, expected) => expect(satisfies(version, wanted)).toBe(expected));
