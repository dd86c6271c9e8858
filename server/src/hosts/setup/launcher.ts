import fs from 'node:fs';
import path from 'node:path';
import { folderVariables, shellWord, type ServerCommand } from '../../protocol/agent-setup';
import { assetPath } from '../../workspace/assets';
import { homesOf } from '../../workspace/homes';
import { realPath } from '../../workspace/repositories';
import { ownFile, type Part } from './parts';

export const writtenBy = 'Written by clew setup';

/** This Node by its link on the PATH, which outlasts an upgrade: its real path often has the version in it. */
function runtimePath(): string {
  const links = (process.env.PATH ?? '')
    .split(path.delimiter)
    // fnm makes a folder of links for each shell, and deletes it afterwards.
    .filter((folder) => path.isAbsolute(folder) && !folder.includes('fnm_multishells'))
    .map((folder) => path.join(folder, path.basename(process.execPath)));
  return links.find((file) => fs.existsSync(file) && realPath(file) === realPath(process.execPath)) ?? process.execPath;
}

/** How this very Clew is started. The extension, whose folder moves with each update, names a file that stays put. */
export const directCommand = (): ServerCommand => ({
  command: runtimePath(),
  args: [process.env.CLEW_LAUNCHER ?? assetPath('clew.js')],
  env: { ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }), ...folderVariables() },
});

/**
 * A script at a fixed place that starts Clew, and the command that runs it. When Node or Clew has moved, as with an
 * upgrade, it takes the one on the PATH.
 */
export function launcherFor(agent: string, isWindows = process.platform === 'win32'): ServerCommand & { part: Part } {
  const direct = directCommand();
  const file = path.join(homesOf().data, 'agents', agent, isWindows ? 'run-clew.cmd' : 'run-clew');
  const part = { ...ownFile(file, writtenBy, (isWindows ? batchScript : shellScript)(direct)), mode: 0o755 };
  const variables = folderVariables();
  const env = Object.keys(variables).length > 0 ? variables : undefined;
  // Without `call`, cmd drops the first and the last quote of the line.
  return isWindows
    ? { command: 'cmd', args: ['/d', '/c', 'call', file], env, part }
    : { command: file, args: [], env, part };
}

function shellScript({ command, args: [program], env = {} }: ServerCommand): string {
  const quote = (word: string): string => shellWord(word, false);
  return [
    '#!/bin/sh',
    `# ${writtenBy}, format 1.`,
    ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
    `runtime=${quote(command)}`,
    `program=${quote(program)}`,
    '[ -f "$program" ] || exec clew "$@"',
    '[ -x "$runtime" ] || runtime=node',
    'exec "$runtime" "$program" "$@"',
    '',
  ].join('\n');
}

function batchScript({ command, args: [program], env = {} }: ServerCommand): string {
  const variables = { ...env, CLEW_RUNTIME: command, CLEW_PROGRAM: program };
  return [
    '@echo off',
    `rem ${writtenBy}, format 1.`,
    'setlocal',
    // The working folder is a repository, whose programs must not be run.
    'set NoDefaultCurrentDirectoryInExePath=1',
    // The paths below are in UTF-8.
    'chcp.com 65001 >nul <nul',
    ...Object.entries(variables).map(([name, value]) => `set "${name}=${value.replaceAll('%', '%%')}"`),
    'if not exist "%CLEW_RUNTIME%" set "CLEW_RUNTIME=node"',
    'if not exist "%CLEW_PROGRAM%" clew.cmd %*',
    '"%CLEW_RUNTIME%" "%CLEW_PROGRAM%" %*',
    '',
  ].join('\r\n');
}
