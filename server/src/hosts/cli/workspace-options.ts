import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { realPath } from '../../workspace/repositories';
import type { Workspace } from '../daemon/address';
import { defaultRoot, isFolder } from '../daemon/roots';

export interface WorkspaceOptions {
  root?: string[];
  tracked?: boolean;
  json?: boolean;
  standalone?: boolean;
}

export const collect = (value: string, previous: string[] = []): string[] => [...previous, value];

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

export const withRoots = (command: Command): Command =>
  command
    .option('--root <dir>', 'a repository; repeatable (default: this checkout and those tracked with it)', collect)
    .option('--tracked', 'with --root, add the repositories tracked with those');

export const withQueryOptions = (command: Command): Command =>
  withRoots(command)
    .option('--json', 'print the structured result')
    .option('--standalone', "use no running engine, and so no editor's unsaved text");

export function workspaceOf({ root, tracked = false }: WorkspaceOptions): Workspace {
  if (!root) return { roots: [defaultRoot()], tracked: true };
  const missing = root.find((folder) => !isFolder(folder));
  if (missing !== undefined) throw new InputError(`--root ${JSON.stringify(missing)} is not a folder.`);
  return { roots: [...new Set(root.map(realPath))], tracked };
}
