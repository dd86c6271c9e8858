/** Writes a plan: all of its files, or none. */
import fs from 'node:fs';
import path from 'node:path';
import type { Codebase } from '../resolve/codebase';
import { writeAtomically } from '../workspace/atomic-write';
import { canEncode, decode, encode } from '../workspace/decode';
import { attempt, messageOf } from '../workspace/errors';
import { realPath } from '../workspace/repositories';
import { Refusal, type FileChange, type Plan } from './plan';

interface Write {
  key: string;
  file: string;
  /** Undefined for a new file. */
  old: Buffer | undefined;
  bytes: Buffer;
  /** The file's new path. */
  target?: string;
}

function prepared(codebase: Codebase, { key, before, after, renamedTo }: FileChange): Write {
  const file = codebase.absolutePath(key);
  const refuse = (reason: string): never => {
    throw new Refusal(key, 1, reason);
  };
  const stats = attempt(() => fs.lstatSync(file));
  let existing = path.dirname(file);
  while (!fs.existsSync(existing)) existing = path.dirname(existing);
  if (realPath(existing) !== existing || (stats && !stats.isFile()))
    refuse('the path leads through a symbolic link, or is not a file');
  if (before === undefined)
    return stats
      ? refuse('the file exists, but is ignored or was made meanwhile')
      : { key, file, old: undefined, bytes: Buffer.from(after) };
  const old = attempt(() => fs.readFileSync(file));
  const decoded = old && decode(old);
  if (!decoded || decoded.text !== before)
    return refuse('the file has changed meanwhile, or has unsaved changes in the editor');
  const bytes = encode({ ...decoded, text: after });
  if (decoded.lossy || !canEncode(after, decoded.encoding)) refuse("the file's encoding could not be kept");
  if (attempt(() => fs.accessSync(file, fs.constants.W_OK) ?? true) !== true) refuse('the file is read-only');
  const target = renamedTo && codebase.absolutePath(renamedTo);
  // Where names ignore case, a file that changes only its case is found under both.
  const occupant = target ? attempt(() => fs.lstatSync(target)) : undefined;
  if (occupant && occupant.ino !== stats?.ino) refuse(`${renamedTo} exists`);
  return { key, file, old, bytes, target };
}

/** A replaced file would lose its other names, and an owner or group that this user cannot give. Those are written in place. */
function canBeReplaced(file: string): boolean {
  const { nlink, uid, gid } = fs.statSync(file);
  const user = process.geteuid?.() ?? 0;
  return nlink === 1 && (user === 0 || (uid === user && (process.getgroups?.().includes(gid) ?? false)));
}

/** What root makes in somebody's folder is theirs, so that they can go on editing it. */
function adopt(file: string, outermost: string): void {
  if (process.geteuid?.() !== 0) return;
  const { uid, gid } = fs.statSync(path.dirname(outermost));
  for (let made = file; made.length >= outermost.length; made = path.dirname(made))
    attempt(() => fs.chownSync(made, uid, gid));
}

/** Returns the absolute paths of the files. */
export function applyPlan(codebase: Codebase, plan: Plan): string[] {
  const writes = plan.files.map((change) => prepared(codebase, change));
  // Files that gain code go first, so that a crash midway leaves a declaration twice rather than nowhere.
  const growth = ({ bytes, old }: Write): number => bytes.length - (old?.length ?? 0);
  const undos: (() => void)[] = [];
  for (const { key, file, old, bytes, target } of writes.sort((a, b) => growth(b) - growth(a))) {
    try {
      const madeFolder = fs.mkdirSync(path.dirname(file), { recursive: true });
      if (madeFolder) undos.push(() => fs.rmSync(madeFolder, { recursive: true }));
      if (old && !canBeReplaced(file)) {
        // A write in place can fail halfway, so its undo is noted first.
        undos.push(() => fs.writeFileSync(file, old));
        fs.writeFileSync(file, bytes);
      } else {
        writeAtomically(file, bytes);
        undos.push(() => (old ? writeAtomically(file, old) : fs.rmSync(file)));
        if (!old) adopt(file, madeFolder ?? file);
      }
      if (!target) continue;
      fs.renameSync(file, target);
      undos.push(() => fs.renameSync(target, file));
    } catch (error) {
      for (const undo of undos.reverse()) undo();
      throw new Refusal(key, 1, `the file could not be written (${messageOf(error)})`);
    }
  }
  return writes.flatMap(({ file, target }) => (target ? [file, target] : file));
}
