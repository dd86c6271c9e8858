import type { Engine } from '../../engine/engine';
import { repoOf } from '../../languages/kit/paths';
import type { WorkspaceFile } from '../../resolve/codebase';
import type { Pattern } from '../../search/text/pattern';
import { scanFiles, type Scan, type ScanOptions } from '../../search/text/scan';
import { TrigramIndex } from '../../search/text/trigram-index';
import { mentionsOf, type KnownSite, type Mentions, type MentionSearch } from '../../usages/mentions';
import type { Subject } from '../../usages/parsed-names';
import { packOf } from '../../workspace/repositories';
import { readTextFile } from '../../workspace/source-text';

/** A file is searched as one string. */
const maxMegabytes = 128;

const packedWithoutText = (engine: Engine, key: string): string =>
  packOf(engine.repositories, repoOf(key))?.hasSource ? 'binary' : 'its pack has no source';

function readCurrent(engine: Engine, key: string): string | { skipped: string } {
  if (engine.files.get(key)?.isPacked) return engine.readText(key) ?? { skipped: packedWithoutText(engine, key) };
  if (engine.isUnsaved(key)) return engine.readText(key) ?? '';
  const text = readTextFile(engine.absolutePath(key), maxMegabytes * 2 ** 20);
  return typeof text !== 'string' && text.skipped.startsWith('too large')
    ? { skipped: `over ${maxMegabytes} MB` }
    : text;
}

const createIndex = (engine: Engine): TrigramIndex =>
  new TrigramIndex({
    get version() {
      return engine.version;
    },
    files: engine.files,
    read: (key) => readCurrent(engine, key),
  });

export const trigramIndexOf = (engine: Engine): TrigramIndex => engine.service(createIndex);

/** Unlike `Engine.readText`, it reads large files too. */
export const readWhole = (engine: Engine, key: string): string | { skipped: string } =>
  trigramIndexOf(engine).read(key);

/** A search never waits for the trigram index. An engine that will be asked again builds it afterwards. */
function indexLater(engine: Engine): void {
  if (engine.isLongLived) setImmediate(() => engine.derive([trigramIndexOf(engine)]).catch(() => undefined));
}

export async function findMentions(
  engine: Engine,
  subjects: Subject[],
  known: KnownSite[],
  search: MentionSearch = {},
): Promise<Mentions> {
  const mentions = await mentionsOf(engine, trigramIndexOf(engine), subjects, known, search);
  if (subjects.length > 0) indexLater(engine);
  return mentions;
}

export async function searchFiles(
  engine: Engine,
  files: readonly WorkspaceFile[],
  patterns: Pattern[],
  options: ScanOptions,
): Promise<Scan<WorkspaceFile>> {
  const scan = await scanFiles(trigramIndexOf(engine), files, patterns, options);
  indexLater(engine);
  return scan;
}
