import path from 'node:path';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import type { Detection } from './detections';

/** What was found from one file, and the revisions of the files that it rests on; 0 for one that was missing. */
export interface Scanned {
  revision: number;
  detections: readonly Detection[];
  reads: [key: string, revision: number][];
  usersOf: number[];
  failure?: string;
}

interface Saved {
  signature: string;
  scanned: [key: string, Scanned][];
}

/** A cautious figure for writing one file's entry. */
export const saveMsPerFile = 0.02;

const fileIn = (cacheFolder: string): string => path.join(cacheFolder, 'contracts');

/** What an earlier process found in the same landscape. The revisions tell which of it still holds. */
export function loadScans(cacheFolder: string, signature: string): Map<string, Scanned> {
  const saved = attempt(() => readSealed<Saved>(fileIn(cacheFolder)).meta);
  return new Map(saved?.signature === digestOf(signature) ? saved.scanned : []);
}

export function saveScans(cacheFolder: string, signature: string, scanned: Map<string, Scanned>): void {
  const saved: Saved = { signature: digestOf(signature), scanned: [...scanned] };
  attempt(() => writeSealed(fileIn(cacheFolder), saved, []));
}
