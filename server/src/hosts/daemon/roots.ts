import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../protocol/input-error';
import { attempt } from '../../workspace/errors';
import { checkoutAround, realPath } from '../../workspace/repositories';

export const isFolder = (folder: string): boolean => attempt(() => fs.statSync(folder).isDirectory()) ?? false;

/** A process is often started in one of these folders, and nobody means them to be indexed. */
export const isTooWide = (folder: string): boolean =>
  path.dirname(folder) === folder || folder === realPath(os.homedir());

/** The checkout around the current folder, or else that folder. */
export function defaultRoot(): string {
  const root = [checkoutAround('.'), realPath('.')].find((folder) => folder !== undefined && !isTooWide(folder));
  if (root !== undefined) return root;
  throw new InputError(
    `${realPath('.')} holds far more than a repository. Run clew inside one, or name one with --root.`,
  );
}
