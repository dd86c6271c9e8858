// Format 1 of a catalogue: a list of packs, and an index from keys to packs in many small files.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { hashText } from '../facts/hash';
import { cached } from '../protocol/cached';
import { catalogueName } from '../protocol/catalogue-url';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { isPackName } from './format';
import { Pack } from './pack';
import { PackError } from './seal';

export { catalogueName };
export const indexFolderName = 'catalogue-index';
export const maxCatalogueBytes = 256 * 2 ** 20;
const catalogueFormat = 1;
/** A shard has about this many pairs of a key and a pack, so a look-up costs the same in a catalogue of any size. */
const postingsPerShard = 8000;

const texts = z.array(z.string());
const entrySchema = z.object({
  name: z.string().refine(isPackName),
  /** The pack's address, relative to the catalogue's. */
  file: z.string(),
  checksum: z.string().regex(/^[\da-f]{64}$/),
  size: z.number(),
  commit: z.string().regex(/^[\da-f]*$/),
  committedAt: z.number(),
  version: z.string(),
  hasSource: z.boolean(),
  files: z.number(),
  lines: z.number(),
  contractFiles: z.number(),
  families: texts,
  provides: texts,
  uses: texts,
  requires: texts.optional(),
});
const catalogueSchema = z.object({
  clewCatalogue: z.literal(catalogueFormat),
  packs: z.array(entrySchema),
  /** The shards, each named by a hash of its bytes, so that it can be cached for good. */
  index: z.array(z.string().regex(/^[\da-f]{32}$/)).min(1),
});

export type CatalogueEntry = z.output<typeof entrySchema>;
export type Catalogue = z.output<typeof catalogueSchema>;
/** By key: a position in `packs` and its marks, in turn. */
export type Shard = Map<string, number[]>;

export const shardOf = ({ index }: Catalogue, key: string): string => index[hashText(key) % index.length];

const shardNameOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex').slice(0, 32);

/** Throws `PackError`, in which `label` names the catalogue. */
export function parseCatalogue(bytes: Buffer, label: string): Catalogue {
  const json = attempt(() => JSON.parse(new TextDecoder().decode(bytes)) as { clewCatalogue?: unknown } | null);
  const format = json?.clewCatalogue;
  if (typeof format !== 'number') throw new PackError(`${label} is not a Clew catalogue. clew catalogue writes one.`);
  if (format > catalogueFormat)
    throw new PackError(
      `${label} has the newer format ${format}; this Clew reads up to ${catalogueFormat}. Update Clew.`,
    );
  const { data, error } = catalogueSchema.safeParse(json);
  if (data) return data;
  throw new PackError(`${label} is damaged: ${error.issues[0].path.join('.')} is not valid.`);
}

export function parseShard(bytes: Buffer, name: string, label: string): Shard {
  const text = () => gunzipSync(bytes, { maxOutputLength: maxCatalogueBytes }).toString();
  const shard = shardNameOf(bytes) === name && attempt(() => new Map(JSON.parse(text()) as [string, number[]][]));
  if (shard) return shard;
  throw new PackError(`${label} is damaged: its index file ${name} does not match its name.`);
}

/**
 * Writes the catalogue of some packs into a folder, and returns why any was left out. A reader may still hold the
 * catalogue that this one replaces, so that one's index stays.
 */
export async function writeCatalogue(
  folder: string,
  files: readonly string[],
  addressOf: (file: string) => string,
): Promise<{ catalogue: Catalogue; refused: string[] }> {
  const [packs, refused]: [CatalogueEntry[], string[]] = [[], []];
  const postings: Shard = new Map();
  let count = 0;
  for (const file of files) {
    try {
      const pack = await Pack.read(file);
      const entry = entrySchema.safeParse({
        ...pack.summary,
        file: addressOf(file),
        checksum: pack.checksum,
        size: pack.size,
      });
      if (!entry.data) throw pack.damaged('its summary is not valid');
      const keys = pack.files.size > 0 ? pack.json('keys') : [];
      for (const [key, marks] of keys) cached(postings, key, () => []).push(packs.length, marks);
      count += keys.length;
      packs.push(entry.data);
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      refused.push(error.message);
    }
  }
  const shards = Array.from({ length: Math.ceil((count + 1) / postingsPerShard) }, (): [string, number[]][] => []);
  for (const posting of postings) shards[hashText(posting[0]) % shards.length].push(posting);
  const [file, indexFolder] = [catalogueName, indexFolderName].map((name) => path.join(folder, name));
  const index = shards.map((shard) => {
    const bytes = gzipSync(JSON.stringify(shard));
    writeAtomically(path.join(indexFolder, shardNameOf(bytes)), bytes, { durable: false });
    return shardNameOf(bytes);
  });
  const kept = new Set([...index, ...(attempt(() => parseCatalogue(fs.readFileSync(file), file).index) ?? [])]);
  const catalogue: Catalogue = { clewCatalogue: catalogueFormat, packs, index };
  writeAtomically(file, `${JSON.stringify(catalogue)}\n`);
  for (const name of fs.readdirSync(indexFolder))
    if (/^[\da-f]{32}$/.test(name) && !kept.has(name)) fs.rmSync(path.join(indexFolder, name), { force: true });
  return { catalogue, refused };
}
