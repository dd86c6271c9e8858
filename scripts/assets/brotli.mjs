import fs from 'node:fs';
import path from 'node:path';

/** The compressor stays out of the bundles, so that only a process that writes a pack loads it. */
export default function gatherBrotli({ root, dist }) {
  for (const name of ['brotli_wasm.js', 'brotli_wasm_bg.wasm'])
    fs.copyFileSync(path.join(root, 'node_modules', 'brotli-wasm', 'pkg.node', name), path.join(dist, name));
}
