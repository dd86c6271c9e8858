// Runs the editor suite against the packaged extension. An argument limits it to the tests whose titles match.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ensureInstalled } from '../../scripts/set-up.mjs';
import { actionsFor } from './support/actions.mjs';
import { writeShop } from './support/shop.mjs';

ensureInstalled();
const { default: Mocha } = await import('mocha');
const { openEditor, root, temporaryFolder } = await import('./support/editor.mjs');

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const base = temporaryFolder();
const shop = path.join(base, 'shop');
writeShop(shop);
const grep = new RegExp(process.argv[2] ?? '');
// The first test starts in Restricted Mode, and grants the trust that the others need.
const trusted = !grep.test('Restricted Mode');
const editor = await openEditor({ base, folders: ['web', 'api'].map((repo) => path.join(shop, repo)), trusted });
globalThis.editor = { ...editor, ...actionsFor(editor), shop };

const failures = path.join(root, '.cache', 'editor-failures');
const mocha = new Mocha({ timeout: 120_000, slow: 10_000, forbidPending: true, grep });
mocha.rootHooks({
  async afterEach() {
    const { state, title } = this.currentTest;
    if (state === 'failed')
      await editor.page.screenshot({ path: path.join(failures, `${title.replace(/\W+/g, '-')}.png`) });
    await globalThis.editor.tidy();
  },
});
const suite = path.join(import.meta.dirname, 'suite');
for (const file of fs.readdirSync(suite).sort()) mocha.addFile(path.join(suite, file));
await mocha.loadFilesAsync();
const runner = mocha.run();
await once(runner, 'end');
const { passes, failures: failed } = runner.stats;

await editor.close();
if (failed > 0)
  console.error(`Screenshots are in ${failures}, and the editor's logs in ${path.join(base, 'user', 'logs')}.`);
else fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 });
console.log(`${passes} passed, ${failed} failed`);
process.exit(failed > 0 || passes === 0 ? 1 : 0);
