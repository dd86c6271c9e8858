import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { attempt } from '../../workspace/errors';
import { checkoutAround, realPath } from '../../workspace/repositories';

export interface WorkspaceOptions {
  root?: string[];
  json?: boolean;
}

/** Which repositories a process asks about. */
export interface Workspace {
  roots: string[];
  /** Whether the repositories tracked with the roots count too. */
  tracked: boolean;
}

export const collect = (value: string, previous: string[] = []): string[] => [...previous, value];

export function withRoots(command: Command): Command {
  return command.option(
    '--root <dir>',
    'a repository; repeatable (default: this checkout and those tracked with it)',
    collect,
  );
}

export function workspaceOf({ root }: WorkspaceOptions): Workspace {
  if (root) {
    const missing = root.find((folder) => !attempt(() => fs.statSync(folder).isDirectory()));
    if (missing !== undefined) throw new InputError(`--root ${missing} is not a folder.`);
    return { roots: [...new Set(root.map(realPath))], tracked: false };
  }
  const folder = checkoutAround('.') ?? realPath('.');
  if (path.dirname(folder) === folder || folder === realPath(os.homedir()))
    throw new InputError(`${folder} holds far more than a repository. Run clew inside one, or name one with --root.`);
  return { roots: [folder], tracked: true };
}
