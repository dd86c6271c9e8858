// Breaks real applications on purpose, and counts what `contracts check --base` catches. docs/payloads.md gives the method.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { seeded } from './seeded.mjs';
import { checkOut } from './timing/check-out.mjs';
import { git, scratchFolder } from './timing/sources.mjs';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    routes: { type: 'string', default: '10' },
    fields: { type: 'string', default: '100' },
    clew: { type: 'string', default: path.join(import.meta.dirname, '../../dist/clew.js') },
  },
});
const setNamed = (name) =>
  JSON.parse(fs.readFileSync(path.join(import.meta.dirname, `contracts/${name}.json`), 'utf8'));
const scratch = scratchFolder();
const env = { ...process.env, CLEW_HOME: path.join(scratch, 'home') };

const plain = (route) => route.replace(/\{[^}]*\}|:\w+/g, '{}').replace(/\/$/, '');
const folded = (name) => name.toLowerCase().replaceAll('_', '');
const declaration = /(\bfunction |\w+\.)(get|post|put|patch|delete)(\(\s*(?:["']([^"']*))?)/gi;

/** The routes that the labels say are served and requested, each with the files on both sides. */
function usedRoutes(files, folders) {
  const claims = Object.entries(files).flatMap(([file, all]) =>
    all.flatMap((claim) => {
      const [, role, verb, route] = /^(\w+) http::(\w+)::(.*)$/.exec(claim) ?? [];
      const key = file.replace(':', '/');
      return role && folders.includes(file.split(':')[0]) ? { key, role, verb, route: plain(route) } : [];
    }),
  );
  const [served, requested] = ['provider', 'consumer'].map((role) => claims.filter((one) => one.role === role));
  return served.flatMap(({ key, verb, route }) => {
    const clients = requested.filter((one) => one.verb === verb && one.route === route).map((one) => one.key);
    const free = ['PATCH', 'PUT', 'DELETE'].find(
      (other) => !served.some((one) => one.route === route && one.verb === other),
    );
    return clients.length > 0 && free ? { key, verb, route, clients, free } : [];
  });
}

/** The one call or function in the file whose verb and path fit best. A route without one is not drawn. */
function declarationOf({ key, verb, route }) {
  const text = fs.readFileSync(path.join(scratch, key), 'utf8');
  const fitting = [...text.matchAll(declaration)].filter(
    ([, head, own, , written]) =>
      own.toUpperCase() === verb &&
      (head === 'function ' || (/^(\/|$)/.test(written ?? '?') && route.endsWith(plain(written)))),
  );
  const lengthOf = (match) => plain(match[4] ?? '').length;
  const best = fitting.filter((match) => fitting.every((other) => lengthOf(other) <= lengthOf(match)));
  return best.length === 1 ? { text, match: best[0] } : undefined;
}

/** Every other one is removed, and the rest get another verb. */
function routeBreaks(routes) {
  const drawn = seeded(options.seed).shuffled(routes).filter(declarationOf).slice(0, Number(options.routes));
  return drawn.map((one, i) => {
    const { text, match } = declarationOf(one);
    const [whole, head, own, tail] = match;
    const verb = own === one.verb ? one.free : one.free.toLowerCase();
    const written = i % 2 === 0 ? `${head === 'function ' ? head : ''}unused${tail}` : head + verb + tail;
    return {
      kind: 'routes',
      title: `${i % 2 === 0 ? 'remove' : 'change the verb of'} ${one.verb} ${one.route}`,
      key: one.key,
      text: text.slice(0, match.index) + written + text.slice(match.index + whole.length),
      isAbout: ({ repo, path: file, field }) => field === undefined && one.clients.includes(`${repo}/${file}`),
    };
  });
}

function fieldBreak(folder, { file, lines, name }) {
  const key = `${folder}/${file}`;
  const rows = fs.readFileSync(path.join(scratch, key), 'utf8').split('\n');
  for (const line of lines) {
    const row = rows[line - 1];
    rows[line - 1] = row.includes('json:"')
      ? row.replace(`json:"${name}`, `json:"${name}_v2`)
      : row.replace(new RegExp(`\\b${name}\\b(:?)`), (_, colon) => `${name}_v2:${colon ? '' : ` ${name}`}`);
    if (rows[line - 1] === row) throw new Error(`${key}:${line} has no field ${name}.`);
  }
  const isAbout = ({ field }) =>
    field !== undefined && `.${folded(field)}`.replace(/v2$/, '').endsWith(`.${folded(name)}`);
  return { kind: 'fields', title: `rename ${name} at ${file}:${lines[0]}`, key, text: rows.join('\n'), isAbout };
}

async function score({ name, labels, repos, fields }) {
  const system = setNamed(labels).systems.find((one) => one.name === name);
  const chosen = repos?.map((source) => system.repos.find((one) => one.source === source)) ?? system.repos;
  const roots = chosen.map((repo) => checkOut(repo, scratch));
  for (const root of roots) {
    git(root, 'add', '-A');
    git(root, 'commit', '-qm', 'As published');
  }
  const folders = roots.map((root) => path.basename(root));
  const breaks = [
    ...routeBreaks(usedRoutes(system.files, folders)),
    ...fields.slice(0, Number(options.fields)).map((field) => fieldBreak(folders[0], field)),
  ];
  const flags = [...roots.flatMap((root) => ['--root', root]), '--json'];
  // Each check finds this engine on its socket, and so does not index again.
  const server = spawn(process.execPath, [options.clew, 'serve', ...flags], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(server.stdout, 'data');
  try {
    return breaks.map(({ kind, title, key, text, isAbout }) => {
      const file = path.join(scratch, key);
      const original = fs.readFileSync(file);
      fs.writeFileSync(file, text);
      const args = [options.clew, 'contracts', 'check', '--base', 'HEAD', ...flags];
      const { stdout } = spawnSync(process.execPath, args, { env, maxBuffer: 2 ** 30 });
      fs.writeFileSync(file, original);
      const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'error');
      const isCaught = errors.some(isAbout);
      const others = errors.filter((one) => !isAbout(one)).length;
      console.error(
        `${isCaught ? 'caught' : 'MISSED'} ${name}: ${title}${others > 0 ? ` (and ${others} other errors)` : ''}`,
      );
      return { name, kind, isCaught };
    });
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

const results = [];
for (const system of setNamed('fields').systems)
  if (names.length === 0 || names.includes(system.name)) results.push(...(await score(system)));
for (const name of [...new Set(results.map((one) => one.name)), 'all']) {
  const shares = ['routes', 'fields'].map((kind) => {
    const all = results.filter((one) => one.kind === kind && (name === 'all' || one.name === name));
    const caught = all.filter((one) => one.isCaught).length;
    return `${kind} ${caught} of ${all.length}${all.length > 0 ? ` (${Math.round((100 * caught) / all.length)}%)` : ''}`;
  });
  console.log(`${name}: ${shares.join(', ')}`);
}
