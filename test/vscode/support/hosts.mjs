// The two editors that the suite runs in. Each installs the extensions, opens the workspace and gives its window's page.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliArgsFromVSCodeExecutablePath } from '@vscode/test-electron';
import { _electron, chromium } from 'playwright-core';

/** The suite uses some of the workbench's internal commands and class names. */
const desktopVersion = '1.114.0';
const codeServerHome = process.env.CLEW_CODE_SERVER ?? path.join(os.homedir(), '.cache', 'clew-test', 'code-server');
const codeServerEntry = path.join(codeServerHome, 'share', 'code-server', 'out', 'node', 'entry.js');
const chromiumFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const foldersIn = (base) => [
  '--user-data-dir',
  path.join(base, 'user'),
  '--extensions-dir',
  path.join(base, 'extensions'),
];
const installing = (packages) => packages.flatMap((file) => ['--install-extension', file]);

async function startDesktop(executablePath, { base, packages, workspace, env, flags, viewport }) {
  const [cli, ...cliArgs] = resolveCliArgsFromVSCodeExecutablePath(executablePath, { reuseMachineInstall: true });
  const shell = process.platform === 'win32';
  const quoted = (word) => (shell ? `"${word}"` : word);
  execFileSync(quoted(cli), [...cliArgs, ...foldersIn(base), ...installing(packages)].map(quoted), { env, shell });
  const quiet = [
    '--no-sandbox',
    '--disable-gpu-sandbox',
    '--disable-updates',
    '--skip-welcome',
    '--skip-release-notes',
  ];
  const app = await _electron.launch({
    executablePath,
    env,
    args: [...foldersIn(base), ...quiet, ...flags, workspace],
  });
  const page = await app.firstWindow();
  await page.setViewportSize(viewport);
  return { page, close: () => app.close() };
}

async function startCodeServer({ base, packages, workspace, env: given, flags, viewport, scale }) {
  execFileSync('bash', [path.join(import.meta.dirname, '..', 'install-code-server.sh'), codeServerHome], {
    stdio: 'inherit',
  });
  const config = path.join(base, 'config.yaml');
  fs.writeFileSync(config, 'auth: none\n');
  const env = { ...given, XDG_DATA_HOME: base, XDG_CONFIG_HOME: base, EXTENSIONS_GALLERY: '{}' };
  const node = path.join(codeServerHome, 'bin', 'node');
  const common = [codeServerEntry, '--config', config, ...foldersIn(base)];
  execFileSync(node, [...common, ...installing(packages)], { env });

  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  const server = spawn(node, [...common, '--bind-addr', '127.0.0.1:0', ...quiet, ...flags], { env, detached: true });
  const kill = () => server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', kill);
  const origin = await new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (chunk) => {
        const [, address] = /listening on (http:\/\/[\d.:]+)\//.exec((output += chunk)) ?? [];
        if (address) resolve(address);
      });
    server.on('exit', () => reject(new Error(`code-server ended:\n${output}`)));
  });

  const found = execFileSync('sh', ['-c', 'command -v "${CLEW_CHROMIUM:-chromium}"'], { encoding: 'utf8' });
  const browser = await chromium.launch({ executablePath: found.trim(), args: chromiumFlags });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport, deviceScaleFactor: scale, permissions });
  await page.goto(`${origin}/?${new URLSearchParams({ workspace })}`, { timeout: 120_000 });
  return {
    page,
    async close() {
      await browser.close();
      process.off('exit', kill);
      kill();
    },
  };
}

/** Desktop VS Code where it can be shown and downloaded, unless code-server is there already. */
export async function startHost(options) {
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasDisplay && !process.env.CLEW_CODE_SERVER && !fs.existsSync(codeServerEntry)) {
    const executable = await downloadAndUnzipVSCode(desktopVersion).catch((error) => {
      console.error(`Desktop VS Code is not available (${error.message}); using code-server.`);
    });
    if (executable) return startDesktop(executable, options);
  }
  return startCodeServer(options);
}
