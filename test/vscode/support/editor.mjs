import { execSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { createVSIX } from '@vscode/vsce';
import { readJson, root } from '../../../scripts/set-up.mjs';
import { startHost } from './hosts.mjs';

export { root };

const startMs = 180_000;

const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.refactoring.autoSave': false,
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'editor.minimap.enabled': false,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'security.workspace.trust.startupPrompt': 'never',
};

export const temporaryFolder = () => fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-editor-')));

function packageClew() {
  if (process.env.CLEW_VSIX) return path.resolve(process.env.CLEW_VSIX);
  execSync('npm run package', { cwd: root, stdio: 'inherit' });
  const { name, version } = readJson('package.json');
  return path.join(root, `${name}-${version}.vsix`);
}

async function packageDriver(base) {
  const packagePath = path.join(base, 'driver.vsix');
  const cwd = path.join(import.meta.dirname, '..', 'driver');
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

/** Sends functions to the driver extension, which connects anew whenever the extension host starts. */
function listenForDriver(address) {
  const waiting = new Map();
  let socket;
  let lastId = 0;
  const server = net.createServer((connected) => {
    socket = connected;
    const lines = readline.createInterface({ input: connected });
    lines.on('error', () => connected.destroy());
    lines.on('line', (line) => {
      const { id, result, error } = JSON.parse(line);
      if (error === undefined) waiting.get(id).resolve(result);
      else waiting.get(id).reject(new Error(error));
    });
  });
  server.listen(address).unref();
  return {
    nextConnection: () =>
      new Promise((resolve, reject) => {
        server.once('connection', resolve);
        setTimeout(() => reject(new Error('The extension host did not start.')), startMs).unref();
      }),
    run: (task, ...args) =>
      new Promise((resolve, reject) => {
        waiting.set(++lastId, { resolve, reject });
        socket.write(`${JSON.stringify({ id: lastId, source: String(task), args })}\n`);
      }),
  };
}

/**
 * Opens folders in a real editor with the packaged extension, keeping all that it writes in `base`. `run` evaluates a
 * function in the extension host, where it sees only its arguments.
 */
export async function openEditor({ base, folders, trusted = true, settings, viewport, scale }) {
  const packages = [packageClew(), await packageDriver(base)];
  const workspace = path.join(base, 'Shop.code-workspace');
  fs.writeFileSync(workspace, JSON.stringify({ folders: folders.map((folder) => ({ path: folder })) }));
  fs.mkdirSync(path.join(base, 'user', 'User'), { recursive: true });
  fs.writeFileSync(path.join(base, 'user', 'User', 'settings.json'), JSON.stringify({ ...quietSettings, ...settings }));

  const address = path.join(process.platform === 'win32' ? '\\\\.\\pipe' : '', base, 'driver');
  const driver = listenForDriver(address);
  const env = { ...process.env, CLEW_HOME: path.join(base, 'home'), CLEW_TEST_DRIVER: address };
  // The agent that the suite sets up keeps its files here.
  env.CODEX_HOME = path.join(base, 'codex');
  delete env.ELECTRON_RUN_AS_NODE;
  const flags = trusted ? ['--disable-workspace-trust'] : [];
  const starting = startHost({
    base,
    packages,
    workspace,
    env,
    flags,
    scale,
    viewport: viewport ?? { width: 1400, height: 900 },
  });
  const [host] = await Promise.all([starting, driver.nextConnection()]);
  host.page.setDefaultTimeout(30_000);
  return { ...host, ...driver, base, env };
}
