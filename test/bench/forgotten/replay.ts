import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Engine } from '../../../server/src/engine/engine';
import { gitFolderOf } from '../timing/check-out.mjs';
import { scratchFolder } from '../timing/sources.mjs';

/** A working tree and one engine that follow a repository's commits, each as uncommitted work on its parent. */
export class Replay {
  readonly name: string;
  readonly root: string;
  engine: Engine;
  private readonly written = new Map<string, string>();

  constructor(source: string) {
    this.name = source.split('/')[1];
    this.root = path.join(scratchFolder(), this.name);
    execFileSync('git', ['init', '-q', this.root]);
    // Git would take every file with unexpected line endings for changed.
    fs.mkdirSync(path.join(this.root, '.git/info'), { recursive: true });
    fs.writeFileSync(path.join(this.root, '.git/info/attributes'), '* -text\n');
    const objects = path.join(gitFolderOf(source), 'objects');
    fs.writeFileSync(path.join(this.root, '.git/objects/info/alternates'), `${objects}\n`);
  }

  git(args: string[], input?: string | Buffer): Buffer {
    return execFileSync('git', ['-C', this.root, ...args], { input, maxBuffer: Infinity });
  }

  /** The files are those of the commit, and the history ends before it. */
  async moveTo(commit: string) {
    const rows = this.git(['ls-tree', '-rz', commit]).toString().split('\0');
    const tree = new Map(
      rows.flatMap((row) => [...row.matchAll(/^100\d+ blob (\w+)\t(.*)$/gs)]).map(([, id, file]) => [file, id]),
    );
    const gone = [...this.written.keys()].filter((file) => !tree.has(file));
    for (const file of gone) {
      fs.rmSync(path.join(this.root, file), { force: true });
      this.written.delete(file);
    }
    const changed = [...tree].filter(([file, id]) => this.written.get(file) !== id);
    this.write(changed);
    this.git(['update-ref', '--no-deref', 'HEAD', `${commit}^`]);
    this.git(['read-tree', commit]);
    // Links, and files that a mirror lacks, must not count as deleted.
    this.git(['update-index', '--skip-worktree', '-z', '--stdin'], this.git(['ls-files', '--deleted', '-z']));
    this.git(['update-index', '-q', '--refresh']);
    this.engine ??= await Engine.open({ roots: [this.root], home: scratchFolder() });
    await this.engine.catchUp();
  }

  /** Gives one file its old text for the time of a task. */
  async without<Result>(file: string, oldText: string, task: () => Promise<Result>): Promise<Result> {
    const target = path.join(this.root, file);
    const put = (content: string | Buffer) => {
      fs.writeFileSync(target, content);
      this.engine.filesChanged([target]);
    };
    const content = fs.readFileSync(target);
    put(oldText);
    await this.engine.catchUp();
    return task().finally(() => put(content));
  }

  private write(files: [file: string, blob: string][]) {
    const blobs = this.git(['cat-file', '--batch'], files.map(([, id]) => `${id}\n`).join(''));
    let at = 0;
    for (const [file, id] of files) {
      const start = blobs.indexOf('\n', at) + 1;
      const size = Number(blobs.toString('utf8', at, start).split(' ')[2]);
      const target = path.join(this.root, file);
      at = Number.isNaN(size) ? start : start + size + 1;
      this.written.set(file, id);
      fs.rmSync(target, { force: true, recursive: true });
      if (Number.isNaN(size)) continue;
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, blobs.subarray(start, start + size));
    }
    this.engine?.filesChanged(files.map(([file]) => path.join(this.root, file)));
  }
}
