import { readOutline } from '../facts/pack';
import type { FileHeader, Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import type { Pack } from '../packs/pack';
import { PackError } from '../packs/seal';
import { decodeEdges, decodeLookups } from '../packs/stored-edges';
import type { Linker } from '../resolve/linker';
import { messageOf } from '../workspace/errors';

/**
 * Enters a pack's symbols and edges into a graph, or throws `PackError`. With `withLookups` its files can also be kept
 * current, which takes the build and the name that it was packed with.
 */
export function adoptPack(graph: Graph, linker: Linker, repo: string, pack: Pack, withLookups = false): SourceFile[] {
  try {
    const listed = [...pack.files.values()].flatMap(({ path, hash, source }) =>
      source ? { path, hash, ...source } : [],
    );
    const headers = listed.map(({ path, hash, language, status, reason }): FileHeader => {
      languageNamed(language);
      return { repo, path, hash, language, status, reason };
    });
    const outlineOf = ({ path }: FileHeader) => {
      const facts = pack.factsOf(path);
      return facts && readOutline(facts);
    };
    const lookups = withLookups ? decodeLookups(pack.bytes('lookups'), listed.length) : [];
    return linker.adopt(headers, outlineOf, (files) =>
      decodeEdges(graph, files, pack.bytes('edges'), pack.json('strings')).map((edges, i) => ({
        edges,
        frameworks: listed[i].frameworks,
        lookups: lookups.at(i) ?? files[i].lookups,
        notes: repo === pack.summary.name ? (listed[i].notes ?? []) : [],
      })),
    );
  } catch (error) {
    throw error instanceof PackError ? error : pack.damaged(messageOf(error).replace(/\.$/, ''));
  }
}
