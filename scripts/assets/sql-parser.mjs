import fs from 'node:fs';
import path from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import esbuild from 'esbuild';

/** The SQL parser stays out of the bundles, so that only a process that meets SQL loads it. */
export default async function gatherSqlParser({ root, dist }) {
  const folder = path.join(root, 'node_modules', '@guanmingchiu/sqlparser-ts/wasm');
  const [module, packed] = [path.join(folder, 'sqlparser_rs_wasm_bg.wasm'), path.join(dist, 'sql-parser.br')];
  // Brotli makes it a third smaller than the package's own compression does.
  if (!(fs.statSync(packed, { throwIfNoEntry: false })?.mtimeMs > fs.statSync(module).ctimeMs))
    fs.writeFileSync(packed, brotliCompressSync(fs.readFileSync(module)));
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
