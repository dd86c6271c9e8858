import fs from 'node:fs';
import path from 'node:path';

function copyIfChanged(from, to) {
  if (fs.statSync(to, { throwIfNoEntry: false })?.size === fs.statSync(from).size) return;
  fs.mkdirSync(path.dirname(to), { recursive: true });
  fs.copyFileSync(from, to);
}

/** Copies the WebAssembly runtimes, and each language's grammars as its grammar.json names them. */
export default function gatherGrammars({ root, dist }) {
  const installed = (file) => path.join(root, 'node_modules', file);
  copyIfChanged(installed('web-tree-sitter/web-tree-sitter.wasm'), path.join(dist, 'web-tree-sitter.wasm'));
  copyIfChanged(installed('sql.js/dist/sql-wasm.wasm'), path.join(dist, 'sql-wasm.wasm'));
  for (const language of fs.readdirSync(path.join(root, 'grammars'))) {
    const folder = path.join(root, 'grammars', language);
    const grammars = JSON.parse(fs.readFileSync(path.join(folder, 'grammar.json'), 'utf8'));
    for (const [name, source] of Object.entries(grammars)) {
      copyIfChanged(installed(`${source.package}/${source.file}`), path.join(dist, 'grammars', `${name}.wasm`));
    }
  }
}
