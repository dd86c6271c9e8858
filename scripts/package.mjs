// Writes the extension's package into the project's root.
import fs from 'node:fs';
import path from 'node:path';
import { ensureInstalled, readJson, root } from './set-up.mjs';

const maxMegabytes = 15;

ensureInstalled();
const { createVSIX } = await import('@vscode/vsce');
const { name, version } = readJson('package.json');
const packagePath = path.join(root, `${name}-${version}.vsix`);
// vsce builds first, through the vscode:prepublish script.
await createVSIX({
  cwd: root,
  packagePath,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});

const megabytes = fs.statSync(packagePath).size / 1e6;
if (megabytes > maxMegabytes) {
  fs.rmSync(packagePath);
  console.error(`The package would be ${megabytes.toFixed(1)} MB, and the limit is ${maxMegabytes} MB.`);
  process.exit(1);
}
console.log(`Install it with: code --install-extension ${path.basename(packagePath)}`);
