import fs from 'node:fs';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const settings = Object.assign({}, ...contributes.configuration.map(({ properties }) => properties));

test('the settings page lists exactly the settings of the manifest, with their defaults', () => {
  const rows = fs.readFileSync('docs/settings.md', 'utf8').matchAll(/^\| `(clew\.[\w.]+)` +\| `(.*?)`/gm);
  expect(Object.fromEntries([...rows].map(([, name, value]) => [name, JSON.parse(value)]))).toEqual(
    Object.fromEntries(Object.entries<any>(settings).map(([name, setting]) => [name, setting.default])),
  );
});

test('the editor page names every command', () => {
  const page = fs.readFileSync('docs/editor.md', 'utf8');
  expect(contributes.commands.filter(({ title }) => !page.includes(title))).toEqual([]);
});

test('a workspace cannot set where code is sent', () => {
  const scopes = ['provider', 'url', 'model'].map((name) => settings[`clew.embeddings.${name}`].scope);
  expect(scopes).toEqual(['machine', 'machine', 'machine']);
});
