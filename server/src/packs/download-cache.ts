import fs from 'node:fs';
import path from 'node:path';
import { packsFolder } from '../store/cache-folders';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';

/** What was fetched for one catalogue. A file is there whole or not at all, and a failure only costs a download. */
export class DownloadCache {
  private readonly prefix: string;

  constructor(cache: string, url: string) {
    this.prefix = path.join(packsFolder(cache, 'downloads'), `${digestOf(url)}-`);
  }

  /** Keeps the file from being pruned. False if it is not there. */
  touch(name: string): boolean {
    attempt(() => fs.utimesSync(this.prefix + name, new Date(), new Date()));
    return fs.existsSync(this.prefix + name);
  }

  read(name: string): Buffer | undefined {
    return this.touch(name) ? attempt(() => fs.readFileSync(this.prefix + name)) : undefined;
  }

  write(name: string, content: string | Buffer): void {
    attempt(() => writeAtomically(this.prefix + name, content, { durable: false }));
  }

  remove(name: string): void {
    attempt(() => fs.rmSync(this.prefix + name));
  }
}
