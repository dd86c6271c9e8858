import fs from 'node:fs';
import path from 'node:path';
import { isUrl } from '../../protocol/catalogue-url';
import { attempt } from '../../workspace/errors';
import { pathWithin, realPath } from '../../workspace/repositories';
import { workspaceOf, type WorkspaceOptions } from './workspace-options';

// Tools read a path from a repository's top, but a person types it from the current folder.

const startsHere = /^\.\.?(?:[\\/]|$)/;

const isInWorkspace = (file: string, options: WorkspaceOptions): boolean =>
  workspaceOf(options).roots.some((root) => pathWithin(root, realPath(file)) !== undefined);

/** Absolute if it starts with `./` or `../`, or exists from the current folder inside a root; otherwise as typed. */
export function typedPath(typed: string, options: WorkspaceOptions): string {
  const isLocal =
    startsHere.test(typed) || path.isAbsolute(typed) || (fs.existsSync(typed) && isInWorkspace(typed, options));
  return isLocal ? realPath(typed) : typed;
}

/** The same for a file that may not exist yet. */
export const typedNewFile = (typed: string, options: WorkspaceOptions): string =>
  path.join(typedPath(path.dirname(typed), options), path.basename(typed));

/** The same for the file in `path`, `path:line`, `path:from-to` or `path#name`. */
export function typedSymbol(typed: string, options: WorkspaceOptions): string {
  const [, file = '', rest = ''] = /^(.+?\.\w+)(:[\d:-]+|#.+)?$/.exec(typed) ?? [];
  return attempt(() => fs.statSync(file).isFile()) ? typedPath(file, options) + rest : typed;
}

/** A repository's folder, which may lie anywhere, or else its name or a catalogue's URL. */
export const typedFolder = (typed: string): string =>
  !isUrl(typed) && (/[\\/]/.test(typed) || fs.existsSync(typed)) ? realPath(typed) : typed;
