// Writes the extension's package into the project's root.
import fs from 'node:fs';
import path from 'node:path';
import { ensureInstalled, readJson, root } from './set-up.mjs';

const maxMegabytes = 15;

/** An extension's page follows only web addresses, and vsce can make those only from `repository` in package.json. */
const withoutLinks = (markdown) =>
  markdown.replaceAll(/^!\[.*\)\r?\n\r?\n/gm, '').replaceAll(/\[([^\]]+)\]\([^)]+\)/g, '$1');

ensureInstalled();
const { createVSIX } = await import('@vscode/vsce');
const { name, version, repository } = readJson('package.json');
const packagePath = path.join(root, `${name}-${version}.vsix`);
const readmePath = '.cache/extension-page.md';
const page = fs.readFileSync(path.join(root, 'EXTENSION.md'), 'utf8');
fs.mkdirSync(path.join(root, '.cache'), { recursive: true });
fs.writeFileSync(path.join(root, readmePath), repository ? page : withoutLinks(page));
// vsce builds first, through the vscode:prepublish script.
await createVSIX({
  cwd: root,
  packagePath,
  dependencies: false,
  allowMissingRepository: true,
  readmePath,
  gitHubIssueLinking: false,
  gitLabIssueLinking: false,
});

const megabytes = fs.statSync(packagePath).size / 1e6;
if (megabytes > maxMegabytes) {
  fs.rmSync(packagePath);
  console.error(`The package would be ${megabytes.toFixed(1)} MB, and the limit is ${maxMegabytes} MB.`);
  process.exit(1);
}
console.log(`Install it with: code --install-extension ${path.basename(packagePath)}`);
