import path from 'node:path';
import type { SymbolRef } from '../graph/model';
import { possibleKeys } from '../lookup/paths';
import { InputError } from '../protocol/input-error';
import type { Codebase } from '../resolve/codebase';

export function destinationOf(codebase: Codebase, symbol: SymbolRef, to: string): string {
  const { repo, key: origin } = codebase.graph.fileOf(symbol);
  const [first, ...others] = possibleKeys(codebase, to);
  if (first === undefined || /(?:^|\/)\.git(?:\/|$)|\0/i.test(first))
    throw new InputError(`${to} is outside the open repositories.`);
  const { tree } = codebase.program;
  const written = path.posix.normalize(to.replaceAll('\\', '/')).replace(/\/$/, '');
  // A Python package often bears its repository's name, so `shop/a.py` may be `shop/shop/a.py`.
  const keys = path.isAbsolute(to) ? [first] : [`${repo}/${written}`, ...(first === written ? [first] : [])];
  const exists = (key: string): boolean => codebase.files.has(key) || tree.hasFolder(key);
  const key =
    [...keys, first, ...others].find(exists) ??
    keys.find((one) => tree.hasFolder(path.posix.dirname(one))) ??
    keys[keys.length - 1];
  const isFolder = tree.hasFolder(key) || path.posix.extname(key) === '';
  if (!isFolder) return key;
  if (origin.endsWith('.go')) return `${key}/${path.posix.basename(origin)}`;
  if (origin.endsWith('.py') && codebase.files.has(`${key}/__init__.py`)) return `${key}/__init__.py`;
  throw new InputError(`${to} is not a file's path. Give one such as ${written}/${path.posix.basename(origin)}.`);
}
