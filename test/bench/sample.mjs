// Prints a seeded sample of a repository's call edges and of its calls, to be checked against the source.
// Usage: node test/bench/sample.mjs FOLDER LANGUAGE [COUNT] [SEED]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const [root, language, count = '30', seed = '1'] = process.argv.slice(2);
if (!language) {
  console.error('Usage: node test/bench/sample.mjs FOLDER LANGUAGE [COUNT] [SEED]');
  process.exit(2);
}
const clew = path.join(import.meta.dirname, '../../dist/clew.js');
const records = execFileSync(process.execPath, [clew, 'export', '--root', root], {
  encoding: 'utf8',
  maxBuffer: 2 ** 29,
})
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const files = records.filter((record) => record.type === 'file' && record.language === language);
const lines = new Map(
  files.map((file) => [file.path, fs.readFileSync(path.join(root, file.path), 'utf8').split('\n')]),
);
const isCall = ({ type, kind, via, site }) =>
  type === 'edge' && /calls|instantiates/.test(kind) && via !== 'dispatch' && lines.has(site.path);
const edges = records.filter((record) => isCall(record) && record.target && record.confidence !== 'possible');
const withSite = (edge) => [`${edge.site.path}:${edge.site.line} ${edge.name}`, edge];
// Only the language's own edges are sampled, but a call has its edge even if a framework supplied it.
const bySite = new Map(edges.filter(({ via }) => !via).map(withSite));
const byFramework = new Map(edges.filter(({ via }) => via).map(withSite));
const declared = records.filter(
  ({ type, kind }) => type === 'symbol' && /function|method|class|struct|macro/.test(kind),
);
const declarations = new Set(declared.map((symbol) => `${symbol.path}:${symbol.line} ${symbol.name}`));
const names = new Set(declared.map(({ name }) => name));

// A call is found in the text, without Clew: the name of something declared, then a bracket or, in a shell, a command.
const callPattern = language === 'bash' ? /(?:^\s*|\$\()([\w:]+)(?= |\)|$)/g : /([\w?!]+)\(/g;
const calls = [...lines].flatMap(([file, texts]) =>
  texts.flatMap((text, i) => {
    const found = /^\s*(\/\/|#|--|\*|@|iex>)/.test(text)
      ? []
      : [...text.matchAll(callPattern)].map((match) => match[1].replace(/^!/, ''));
    return found.filter((name) => names.has(name)).map((name) => `${file}:${i + 1} ${name}`);
  }),
);

function show(title, sites) {
  const rank = (site) =>
    createHash('sha1')
      .update(seed + site)
      .digest('hex');
  console.log(`${title} (${sites.length} in all)`);
  for (const [, site] of sites
    .map((item) => [rank(title + item), item])
    .sort()
    .slice(0, Number(count))) {
    const [, file, line, name] = /^(.*):(\d+) (.*)$/.exec(site);
    const edge = bySite.get(site) ?? byFramework.get(site);
    const target = edge ? `${edge.to.split('/').at(-1)}${edge.confidence === 'exact' ? '' : ' (inferred)'}` : 'no edge';
    console.log(
      `${path.basename(file)}:${line} ${name} | ${lines.get(file)[line - 1].trim().slice(0, 90)} | ${target}`,
    );
  }
}

console.log(
  `${files.length} files, ${files.filter(({ status }) => status !== 'indexed').length} read in part or skipped`,
);
show('Edges', [...bySite.keys()]);
show(
  'Calls',
  [...new Set(calls)].filter((site) => !declarations.has(site)),
);
