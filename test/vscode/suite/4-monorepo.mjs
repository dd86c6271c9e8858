import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';
import { root } from '../support/editor.mjs';
import { node, press, search, shows } from '../support/graph.mjs';
import { writeHarbour } from '../support/harbour.mjs';

const { page, run, exec, open, cursor, tool, explorer, replace, base, env } = globalThis.editor;
const { palette, pick, notification, choosePath, addFolder } = globalThis.editor;

const longName = 'reserve_a_berth_for_the_arriving_boat_and_its_crew';
const texts = (frame, selector) => frame.locator(selector).allTextContents();
const lists = (frame, selector, expected) =>
  eventually(async () => assert.deepEqual(await texts(frame, selector), expected));

async function inSidebar(view) {
  await exec('clew.explorer.focus');
  const frame = await explorer();
  await frame.getByRole('tab', { name: view }).click();
  return frame;
}

async function callsOf(name) {
  const frame = await inSidebar('Calls');
  await search(frame, 'Search symbols', name);
  await node(frame, name).and(frame.locator('.root')).waitFor();
  return frame;
}

async function wholeMap() {
  await exec('clew.showContractMap');
  const frame = await explorer('editor');
  await node(frame, 'Service quay').waitFor();
  return frame;
}

/** The nodes and labels that reach past the sides of the picture, or with `whole` past any of its borders. */
const clipped = (frame, whole) =>
  frame.locator('.canvas').evaluate((canvas, whole) => {
    const room = canvas.getBoundingClientRect();
    const isOut = ({ left, right, top, bottom }) =>
      left < room.left || right > room.right || (whole && (top < room.top || bottom > room.bottom));
    return [...canvas.querySelectorAll('.node, .tag')]
      .filter((one) => isOut(one.getBoundingClientRect()))
      .map((one) => one.textContent);
  }, whole);

describe('Graph explorer in a monorepo', () => {
  before(async () => {
    writeHarbour(base);
    const pack = path.join(base, 'customs.clewpack');
    execFileSync(
      process.execPath,
      [path.join(root, 'dist', 'clew.js'), 'pack', '--root', path.join(base, 'customs'), '--out', pack],
      { env },
    );
    await addFolder(path.join(base, 'harbour'));
    await run(({ vscode, exec }, pack) => exec('clew.trackRepository', vscode.Uri.file(pack)), pack);
    await eventually(async () =>
      assert.match(await tool('search_symbols', { query: 'grant_clearance' }), /tower\/app.py/),
    );
  });

  after(async () => {
    await palette('Clew: Stop Tracking a Repository');
    await pick('customs.clewpack');
    await notification('No longer tracking');
    await run(({ vscode }) => vscode.workspace.updateWorkspaceFolders(2, 1));
    await eventually(async () =>
      assert.doesNotMatch(await tool('search_symbols', { query: 'grant_clearance' }), /tower\/app.py/),
    );
    await exec('workbench.action.closeSidebar');
  });

  it('tells namesakes apart in search, and puts generated code last', async () => {
    const frame = await inSidebar('Calls');
    await frame.getByRole('combobox', { name: 'Search symbols' }).fill('handler');
    await frame.locator('.result').nth(3).waitFor();
    assert.deepEqual((await texts(frame, '.result .dim')).slice(0, 3).sort(), [
      'arrivals/…/this-week/index.ts:2',
      'departures/…/this-week/index.ts:1',
      'harbour/services/gate/pages/tides.ts:1',
    ]);
    assert.deepEqual((await texts(frame, '.result .marks')).filter(Boolean), ['generated']);
    assert.equal(await frame.locator('.result .marks').first().textContent(), '');
    await page.keyboard.press('Escape');
  });

  it('fits a path into the sidebar with its services and contracts, and saves it for any SVG reader', async () => {
    const frame = await callsOf('askForClearance');
    await press(frame, 'Find a Path to Another Symbol');
    await search(frame, 'Path to', 'Quay.Moor');
    await lists(frame, '.group text', ['gate', 'tower', 'quay']);
    assert.deepEqual((await texts(frame, '.tag')).sort(), ['POST /clearances', 'gRPC Dock.Moor']);
    assert.deepEqual(await clipped(frame, false), []);
    const [canvas, zoom] = await Promise.all(['.canvas', '.zoom'].map((part) => frame.locator(part).boundingBox()));
    assert.ok(zoom.y >= canvas.y + canvas.height);
    assert.ok(!(await texts(frame, '.node .label')).includes(longName));

    const file = path.join(base, 'path.svg');
    await press(frame, 'Save as SVG');
    await choosePath(file, 'OK');
    await eventually(() => assert.match(fs.readFileSync(file, 'utf8'), /<\/svg>/));
    const saved = fs.readFileSync(file, 'utf8');
    for (const text of [longName, 'gRPC Dock.Moor', 'Call', 'Contract'])
      assert.ok(saved.includes(`>${text}</text>`), text);
    assert.doesNotMatch(saved, /color\(|var\(|…/);
    // CI has librsvg; a developer's machine may not.
    if (spawnSync('rsvg-convert', ['--version']).error) return;
    const drawn = (svg) => execFileSync('rsvg-convert', { input: svg });
    const lines = saved.match(/<path [^>]*marker-end[^>]*>/g);
    // Three edges, and two lines in the legend. Each must leave a trace, whatever its arrowhead does.
    assert.equal(lines.length, 5);
    for (const line of lines)
      assert.ok(
        !drawn(saved).equals(drawn(saved.replace(line, line.replace(/ stroke="[^"]*"/, ' stroke="none"')))),
        line,
      );
  });

  it('hides generated code, with a switch that does not look disabled', async () => {
    const frame = await callsOf('askForClearance');
    await frame.getByLabel('Depth').selectOption('1');
    await node(frame, 'listBerths').waitFor();
    const look = () =>
      frame
        .getByLabel('Show Generated Code')
        .first()
        .evaluate((chip) => {
          const { color, opacity, textDecorationLine } = chip.ownerDocument.defaultView.getComputedStyle(chip);
          return [color, opacity, textDecorationLine];
        });
    const on = await look();
    await press(frame, 'Show Generated Code');
    await frame.getByText('1 symbol in generated code hidden.').first().waitFor();
    assert.equal(await node(frame, 'listBerths').count(), 0);
    assert.deepEqual(await look(), on);
    await press(frame, 'Show Generated Code');
  });

  it('keeps its centre through a rename', async () => {
    const frame = await callsOf('tow');
    await replace('harbour/services/tug/app.py', 'tow()', 'haul()');
    await lists(frame, '.node.root .label', ['haul']);
  });

  it('shows one service with its neighbours in the sidebar, and leads to the whole map', async () => {
    const frame = await inSidebar('Contracts');
    await frame.getByLabel('Service', { exact: true }).selectOption('tower');
    await shows(frame, ['gate', 'tug', 'tower', 'customs', 'quay']);
    assert.deepEqual(await clipped(frame, false), []);
    assert.equal(await node(frame, 'tower → quay').locator('.detail').textContent(), 'gRPC · Moor');
    await node(frame, 'gate → tower').locator('.handle').dispatchEvent('click');
    await shows(frame, ['gate', 'quay', 'tower']);
    await press(frame, 'Open the Whole Map in a Tab');
    await node(await explorer('editor'), 'Service tug').waitFor();
  });

  it('opens the map fitted in a tab, with no label over another line', async () => {
    await open('web/src/cart.ts');
    const frame = await wholeMap();
    await eventually(async () => assert.deepEqual(await clipped(frame, true), []));
    assert.deepEqual(await texts(frame, '.edge.grpc .tag'), ['Moor', 'Moor']);
    assert.deepEqual(await texts(frame, '.legend li'), ['HTTP', 'gRPC', 'Broken']);
    const crossed = await frame.locator('.edge').evaluateAll((edges) =>
      edges.flatMap((edge) => {
        const box = edge.querySelector('.tag').getBoundingClientRect();
        const crosses = (line) =>
          Array.from({ length: line.getTotalLength() / 3 }, (_, i) =>
            line.getPointAtLength(3 * i).matrixTransform(line.getScreenCTM()),
          ).some(({ x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom);
        return edges.some((other) => other !== edge && crosses(other.querySelector('.line'))) ? edge.textContent : [];
      }),
    );
    assert.deepEqual(crossed, []);
  });

  it("reaches an edge by keyboard, starts with the edge's own callers, and hides tests and generated code", async () => {
    const frame = await wholeMap();
    await node(frame, 'Service tower').click();
    await frame.getByRole('heading', { name: 'tower', exact: true }).waitFor();
    await page.keyboard.press('ArrowRight');
    await frame.locator('.edge[aria-label^="tower →"]:focus').waitFor({ state: 'attached' });
    await page.keyboard.press('Enter');
    await frame.getByRole('heading', { name: /^tower →/ }).waitFor();

    await frame.locator('.edge[aria-label^="tug → quay"] .tag').dispatchEvent('click');
    const rows = ['Used by tug', 'Provided by quay', 'Declared in', 'Used by tower'];
    await lists(frame, '.details .name', [...rows, 'Test']);
    await press(frame, 'Show Tests');
    await lists(frame, '.details .name', rows);
    const generated = frame.locator('.edge[aria-label^="gate → quay"]');
    assert.equal(await generated.count(), 1);
    await press(frame, 'Show Generated Code');
    await generated.waitFor({ state: 'detached' });
    await frame.locator('.details .row').first().click();
    await eventually(async () => assert.equal(await cursor(), 'harbour/services/tug/app.py:9'));
  });

  it('marks what comes from a pack as remote', async () => {
    await lists(await wholeMap(), '.node.remote .detail', ['remote · provides 1']);
    await lists(await callsOf('grant_clearance'), '.node.remote .label', ['declare_cargo']);
  });
});
