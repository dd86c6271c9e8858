import type { Detection } from '../contracts/detections';
import type { Scanned } from '../contracts/file-scanner';
import { serviceFinder } from '../contracts/grpc-names';
import { kindOfId } from '../contracts/model';
import { marksService } from '../contracts/services';
import { sketchOf } from '../contracts/sketch';
import { specReaderFor } from '../contracts/specs/read-spec';
import { encodeDetections } from '../contracts/stored-detections';
import { familyOfDialect } from '../languages';
import { baseNameOf } from '../languages/kit/paths';
import { isLockFile } from '../languages/kit/versions';
import { groupBy } from '../protocol/group-by';
import type { Replica } from '../resolve/codebase';
import { isManifest } from '../resolve/packages';
import type { Segment } from '../search/segment';
import { buildIdentity } from '../store/cache-folders';
import { attempt } from '../workspace/errors';
import { isGeneratedPath, isProtoStubPath } from '../workspace/file-roles';
import { hashOfText } from '../workspace/source-text';
import type { ListedContract, ListedFile, PackSummary } from './format';
import { writeGraphTables } from './graph-tables';
import { keysOf } from './index-keys';
import { goModulesRequiredIn, modulesProvidedBy, modulesUsedIn } from './modules';
import type { PackWriter } from './pack-writer';
import { encodeEdges, encodeLookups } from './stored-edges';
import { encodeSegment } from './stored-segments';

export interface Contents extends Pick<PackSummary, 'name' | 'commit' | 'committedAt'> {
  release?: string;
  withSource: boolean;
  /** Every file by its path, in order. */
  texts: ReadonlyMap<string, string | undefined>;
  /** The paths of rule files and memories. */
  guides: readonly string[];
  contracts: ListedContract[];
  /** The names of the services that its manifests deploy or address. */
  units: readonly string[];
  segments: readonly Segment[];
  maxFileBytes: number;
  scanOf(key: string): Scanned | undefined;
}

/** Writes all of a codebase that is one repository, and returns its summary. */
export function writeCodebase(out: PackWriter, codebase: Replica, contents: Contents): PackSummary {
  const { graph, program } = codebase;
  const { name, commit, committedAt, withSource, texts, contracts, maxFileBytes, scanOf } = contents;
  const guides = new Set(contents.guides);
  /** Linking reads manifests, specifications and settings as text, so a pack without source has those too. */
  const isKept = (path: string): boolean =>
    withSource ||
    guides.has(path) ||
    isProtoStubPath(baseNameOf(path)) ||
    /\.(proto|graphqls?|gql)$/.test(path) ||
    (!graph.file(`${name}/${path}`) &&
      (isManifest(path) ||
        isLockFile(path) ||
        marksService(baseNameOf(path)) ||
        specReaderFor(baseNameOf(path)) !== undefined));
  const servicesIn = serviceFinder(codebase);
  const listing = Array.from(texts, ([path, text]): ListedFile => {
    const listed: ListedFile = { path, hash: text === undefined ? '' : hashOfText(text) };
    if (text !== undefined && isKept(path)) listed.text = out.append('text', Buffer.from(text));
    const file = graph.file(`${name}/${path}`);
    if (!file) return listed;
    const { language, status, reason, frameworks, notes } = file;
    const [facts, scan] = [program.sources.packedFacts(file), scanOf(file.key)];
    const named = servicesIn(file, scan?.readsProtos);
    listed.source = {
      ...{ language, status, reason, frameworks },
      facts: facts && out.append('facts', facts),
      notes: notes.length > 0 ? notes : undefined,
      hasContracts: scan?.detections || scan?.readsProtos ? true : undefined,
      services: named.length > 0 ? named : undefined,
    };
    if (text !== undefined && !listed.text) {
      listed.source.sketch = out.append('text', Buffer.from(sketchOf(text)));
      const spec = attempt(() => specReaderFor(path)?.(file.key, text));
      if (spec) listed.source.spec = out.append('text', Buffer.from(JSON.stringify(spec)));
      if (scan?.detections)
        listed.source.detections = out.append('text', Buffer.from(encodeDetections(graph, scan.detections)));
    }
    return listed;
  });
  const files = graph.files();
  const { bytes, strings } = encodeEdges(graph, files);
  out.addJson('listing', listing);
  out.addPart('edges', bytes);
  out.addJson('strings', strings);
  out.addPart('lookups', encodeLookups(files));
  out.addJson('build', { id: buildIdentity(), maxFileBytes });
  out.addJson('contracts', contracts);
  // Without source the strings still tell who may send or take a topic.
  const stringsOf = (path: string): string[] => {
    const file = graph.file(`${name}/${path}`);
    return (file && program.factsOnce(file))?.exprs.flatMap((expr) => (expr.kind === 'string' ? expr.name : [])) ?? [];
  };
  const searchable = listing.flatMap(({ path, text }) =>
    isGeneratedPath(path) ? [] : text ? (texts.get(path) ?? []) : stringsOf(path),
  );
  const services = listing.flatMap(({ source }) => source?.services ?? []);
  const shared = contracts.filter(({ origin }) => origin !== 'test');
  const uses = modulesUsedIn(codebase, name);
  out.addJson('keys', keysOf(codebase, searchable, shared, { services, units: contents.units, uses }));
  // Threads finish their segments in any order.
  contents.segments
    .toSorted((a, b) => (a.files[0].key < b.files[0].key ? -1 : 1))
    .forEach((segment, i) => out.addPart(`search/${i}`, encodeSegment(segment)));
  writeGraphTables(out, codebase);

  const outermost = program.packages.all
    .filter(({ version }) => version)
    .sort((a, b) => a.folder.length - b.folder.length)
    .at(0);
  const families = [...groupBy(files, ({ language }) => familyOfDialect(language))];
  return {
    ...{ name, commit, committedAt },
    version: contents.release ?? outermost?.version ?? '',
    hasSource: withSource,
    files: files.length,
    lines: files.reduce((sum, { symbols }) => sum + (symbols.length > 0 ? graph.info(symbols[0]).endLine : 0), 0),
    contractFiles: files.filter(({ key }) => scanOf(key)?.detections?.some(isOnWire)).length,
    families: families.sort(([, a], [, b]) => b.length - a.length).map(([family]) => family),
    provides: modulesProvidedBy(codebase, name),
    uses,
    requires: goModulesRequiredIn(codebase, name),
  };
}

const isOnWire = (detection: Detection): boolean =>
  (detection.type === 'named' ? kindOfId(detection.id) : 'kind' in detection && detection.kind) !== 'env';
