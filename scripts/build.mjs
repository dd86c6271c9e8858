// Bundles the programs and gathers their assets into dist. Names given as arguments limit it to those bundles.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import esbuild from 'esbuild';

const root = path.resolve(import.meta.dirname, '..');
const dist = path.join(root, 'dist');
const node = {
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // web-tree-sitter reads import.meta.url, which a CommonJS bundle lacks.
  define: { 'import.meta.url': '__metaUrl' },
  banner: { js: "const __metaUrl = require('node:url').pathToFileURL(__filename).href;" },
};
/** web-tree-sitter imports `module` beside its own `var require`, which would hide the `require` that the import becomes. */
const moduleByImport = {
  name: 'module-by-import',
  setup(build) {
    build.onResolve({ filter: /^module$/ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, namespace: 'bound' } : undefined,
    );
    build.onLoad({ filter: /^module$/, namespace: 'bound' }, () => ({
      contents: "export { createRequire } from 'node:module';",
    }));
  },
};
/** Clew's messages are in English, and zod's other languages would add 300 KB to each bundle that uses it. */
const englishOnly = {
  name: 'english-only',
  setup(build) {
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};
const bundles = {
  clew: {
    ...node,
    entry: 'server/src/hosts/cli/launch.ts',
    loads: { program: 'server/src/hosts/cli/main.ts' },
    // The launcher runs the program as a plain script, which cannot import.
    supported: { 'dynamic-import': false },
    plugins: [moduleByImport],
  },
  'parser-worker': { ...node, entry: 'server/src/extract/worker.ts' },
  'replica-worker': { ...node, entry: 'server/src/engine/replica-worker.ts' },
  extension: { ...node, entry: 'client/src/extension.ts', external: ['vscode'] },
  explorer: { platform: 'browser', target: 'es2022', entry: 'webview/src/main.ts', loader: { '.ttf': 'file' } },
};

async function bundle(name) {
  const { entry, loads, plugins = [], ...options } = bundles[name];
  const { metafile } = await esbuild.build({
    ...options,
    plugins: [...plugins, englishOnly],
    absWorkingDir: root,
    entryPoints: { [name]: entry, ...loads },
    outdir: dist,
    bundle: true,
    // Less text starts faster. The program's names stay, for the stack traces in its log.
    minifyWhitespace: true,
    minifyIdentifiers: !loads,
    minifySyntax: true,
    lineLimit: 200,
    sourcemap: true,
    metafile: true,
    logLevel: 'warning',
  });
  // esbuild escapes all but the regular expressions. Pure ASCII loads several times faster.
  for (const program of Object.keys(loads ?? {}).map((loaded) => path.join(dist, `${loaded}.js`))) {
    const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    fs.writeFileSync(program, fs.readFileSync(program, 'utf8').replace(/[\x80-\uffff]/g, escape));
  }
  // The licence notices are made from these lists of inputs.
  fs.writeFileSync(path.join(root, '.cache', `${name}.meta.json`), JSON.stringify(metafile));
}

fs.mkdirSync(dist, { recursive: true });
fs.mkdirSync(path.join(root, '.cache'), { recursive: true });
const assetSteps = path.join(import.meta.dirname, 'assets');
for (const step of fs.readdirSync(assetSteps).sort()) {
  const { default: gather } = await import(pathToFileURL(path.join(assetSteps, step)).href);
  await gather({ root, dist });
}
const wanted = process.argv.slice(2);
await Promise.all((wanted.length > 0 ? wanted : Object.keys(bundles)).map(bundle));

// The cache is kept apart for any two builds that might extract or resolve differently.
const identity = createHash('sha256');
const deciding = /^(program\.js|sql-parser\.\w+|(parser|replica)-worker\.js|(grammars|preludes)[\\/].*\.\w+)$/;
for (const name of fs.readdirSync(dist, { recursive: true }).sort())
  if (deciding.test(name)) identity.update(fs.readFileSync(path.join(dist, name)));
fs.writeFileSync(path.join(dist, 'build-id'), identity.digest('hex').slice(0, 16));
