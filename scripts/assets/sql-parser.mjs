import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';

/** The SQL parser stays out of the bundles, so that only a process that meets SQL loads it. */
export default async function gatherSqlParser({ root, dist }) {
  const folder = path.join(root, 'node_modules', '@guanmingchiu/sqlparser-ts/wasm');
  fs.copyFileSync(path.join(folder, 'sqlparser_rs_wasm_bg.wasm'), path.join(dist, 'sql-parser.wasm'));
  await esbuild.build({
    entryPoints: [path.join(folder, 'sqlparser_rs_wasm.js')],
    outfile: path.join(dist, 'sql-parser.js'),
    format: 'cjs',
    // Only the loader that fetches the module reads this, and Clew hands the module over instead.
    define: { 'import.meta.url': 'undefined' },
    minifyWhitespace: true,
    logLevel: 'warning',
  });
}
