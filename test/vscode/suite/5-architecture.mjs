import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';
import { root } from '../support/editor.mjs';
import { node, press, shows } from '../support/graph.mjs';
import { hostileFile } from '../support/shop.mjs';

const { page, run, exec, cursor, explorer, replace, palette, pick, notification, base, env, shop } = globalThis.editor;

const isAt = (frame, trail) =>
  eventually(async () => assert.equal((await frame.locator('.breadcrumb button').allTextContents()).join(' '), trail));
const row = (frame, name) => frame.locator(`.parts .row[aria-label^=${JSON.stringify(`${name}:`)}]`);
const detail = (frame, text) => frame.locator('.details .row', { hasText: text }).first();

async function zoomed(...names) {
  await exec('clew.showArchitecture');
  const frame = await explorer('editor');
  for (const name of names) await node(frame, `${name}:`).dblclick();
  await isAt(frame, ['Workspace', ...names].join(' '));
  return frame;
}

describe('Architecture', () => {
  before(() => exec('workbench.action.closeSidebar'));

  it('zooms from repositories to members, opens their code, and finds its way back', async () => {
    const frame = await zoomed('web', 'src', 'cart.ts', 'Cart');
    await shows(frame, ['subtotal', 'total']);
    await node(frame, 'total:').click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/cart.ts:6'));
    await frame.locator('.breadcrumb').getByText('web', { exact: true }).click();
    await isAt(frame, 'Workspace web');
    await press(frame, 'Back');
    await isAt(frame, 'Workspace web src cart.ts Cart');
  });

  it('leads by keyboard from a part to the site of a request, and in and out', async () => {
    const frame = await zoomed();
    await shows(frame, ['web', 'api']);
    await node(frame, 'web:').click();
    await detail(frame, '1 request').press('Enter');
    await detail(frame, 'POST /api/orders').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:2'));
    await page.keyboard.press('Escape');
    await page.keyboard.press('Shift+Enter');
    await isAt(frame, 'Workspace web');
    await page.keyboard.press('Backspace');
    await isAt(frame, 'Workspace');
  });

  it('marks a cycle and a forbidden import, and shows a topic', async () => {
    await replace('web/src/money.ts', 'export function', "import { Cart } from './cart';\nexport function");
    await replace('web/src/client.ts', 'export function', "import { checkout } from './checkout';\nexport function");
    await replace('web/AGENTS.md', 'forbidCalls: [fetch]', 'layers: [src/cart.ts, src/money.ts]');
    const sending = 'from kafka import KafkaProducer\nKafkaProducer().send("ordered", b"")\n';
    await replace('api/store.py', 'def save_order', `${sending}def save_order`);
    const frame = await zoomed();
    await node(frame, 'ordered: topic').waitFor();
    for (const name of ['web', 'src']) await node(frame, `${name}:`).dblclick();
    await frame.locator('.edge.cycle[aria-label^="client.ts → checkout.ts"]').waitFor({ state: 'attached' });
    await frame.locator('.edge.forbidden[aria-label^="money.ts → cart.ts"]').waitFor({ state: 'attached' });
    await node(frame, 'money.ts:').click();
    await detail(frame, 'money.ts → cart.ts → money.ts').waitFor();
    await detail(frame, 'src/money.ts depends on src/cart.ts').click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/money.ts:1'));
  });

  it('folds a large level into the view, says so, and filters it', async () => {
    const frame = await zoomed('web', 'busy', 'area0', 'part0.ts');
    await frame.locator('.notes', { hasText: '21 parts are folded into 1 group.' }).waitFor();
    const [canvas, picture] = await Promise.all(
      ['.canvas', '.canvas > svg > g'].map((one) => frame.locator(one).boundingBox()),
    );
    assert.ok(picture.x >= canvas.x && picture.width <= canvas.width && picture.height <= canvas.height);
    await node(frame, 'Others:').dblclick();
    await eventually(async () => assert.equal(await frame.locator('.node').count(), 21));
    await frame.getByLabel('Filter this level').fill('x49');
    await shows(frame, ['step0x49']);
  });

  it('is a list in the sidebar, keeps names as text, and shows a pack as remote', async () => {
    const pack = path.join(base, 'nightly.clewpack');
    const program = path.join(root, 'dist', 'clew.js');
    execFileSync(process.execPath, [program, 'pack', '--root', path.join(shop, 'jobs'), '--out', pack], { env });
    await run(({ vscode, exec }, pack) => exec('clew.trackRepository', vscode.Uri.file(pack)), pack);
    await exec('clew.explorer.focus');
    const frame = await explorer();
    await frame.getByRole('tab', { name: 'Architecture' }).click();
    await frame.getByRole('heading', { name: 'Remote packs (1)' }).waitFor();
    await press(frame, 'Zoom into jobs');
    await row(frame, 'nightly.py').press('ArrowRight');
    await row(frame, 'rotate_ledgers').press('Enter');
    await eventually(async () => assert.match(await cursor(), /nightly.py:1$/));
    await frame.locator('.breadcrumb').getByText('Workspace').click();
    for (const name of ['web', 'odd']) await press(frame, `Zoom into ${name}`);
    await row(frame, hostileFile).waitFor();
    assert.equal(await frame.locator('img, b').count(), 0);
    await row(frame, hostileFile).press('ArrowLeft');
    await isAt(frame, 'Workspace web');

    await frame.getByRole('tab', { name: 'Calls' }).click();
    await palette('Clew: Stop Tracking a Repository');
    await pick('nightly.clewpack');
    await notification('No longer tracking');
  });
});
