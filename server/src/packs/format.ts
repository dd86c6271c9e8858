// Format 1 of a pack. docs/pack-format.md describes it, and every later release must open it.
import type { ResolutionNote, SourceFile } from '../graph/model';

export const formatVersion = 1;
/** "CLEW", in the place that SQLite's header keeps for an application. */
export const applicationId = 0x434c4557;
export const packExtension = '.clewpack';
export const maxPackBytes = 2 ** 30;
export const maxUnpackedBytes = 2 ** 31;

/** A repository's name becomes a folder's, so it is one plain step of a path. */
export const isPackName = (name: string): boolean => /^[^\p{Cc}/\\:*?"<>|#]{1,100}$/u.test(name) && !/^\.+$/.test(name);

/** Whether a path stays inside its repository on every system. */
export const isPackPath = (path: string): boolean =>
  !/[\0\\]|^[a-z]:/i.test(path) && path.split('/').every((step) => !/^(?:[. ]*|\.git)$/i.test(step));

export interface PackedPackage {
  ecosystem: string;
  name: string;
  version: string;
  /** Relative to the repository; empty for its top. */
  folder: string;
}

/** What a catalogue says of a pack. */
export interface PackSummary {
  name: string;
  /** Empty for a folder without git. */
  commit: string;
  /** In seconds since 1970; 0 without a commit. */
  committedAt: number;
  /** That of its outermost package, if it has one. */
  version: string;
  hasSource: boolean;
  /** Its source files and their lines. */
  files: number;
  lines: number;
  /** Those with code that serves, calls, sends or listens. */
  contractFiles: number;
  /** The families of its languages, the commonest first. */
  families: string[];
  /** The modules that other repositories can import from it, and those that it imports. */
  provides: string[];
  uses: string[];
  /** The Go modules that its manifests require. They are part of its program even if it imports none of them itself. */
  requires?: string[];
}

/** A block, and an offset and a length in it. */
export type Extent = [block: number, offset: number, length: number];

export interface ListedFile {
  path: string;
  /** Of its text; empty if it has none. */
  hash: string;
  text?: Extent;
  /** Only a source file has these. */
  source?: Pick<SourceFile, 'language' | 'status' | 'reason' | 'frameworks'> & {
    facts?: Extent;
    notes?: ResolutionNote[];
    /** A search for contracts found something here, or might with other repositories' specifications. */
    hasContracts?: true;
    /** The gRPC services that it may serve or call. */
    services?: string[];
    /** In place of its text, in the same blocks: see `contracts/sketch.ts` and `contracts/stored-detections.ts`. */
    sketch?: Extent;
    detections?: Extent;
    /** What was read from it as from a specification, such as a page's forms, as JSON. */
    spec?: Extent;
  };
}

export interface ListedContract {
  id: string;
  role: 'provider' | 'consumer';
  origin: string;
  /** The ids, without the repository, of the symbol around the site and of the handler. */
  symbols: string[];
}

/** The parts that are JSON. The others are `edges`, `lookups`, `text/N`, `facts/N` and `search/N`. */
export interface JsonParts {
  summary: PackSummary;
  /** Sorted by path. */
  listing: ListedFile[];
  /** The names and external paths of the edges. */
  strings: string[];
  contracts: ListedContract[];
  /** For a catalogue: each key of `index-keys.ts` with its marks. */
  keys: [key: string, marks: number][];
  /** The build that wrote it, and the limit that it indexed under. Lookups mean nothing to another build. */
  build: { id: string; maxFileBytes: number };
}

export const partsTable = 'CREATE TABLE parts (name TEXT PRIMARY KEY, size INTEGER, data BLOB)';

/** The first table is `pack`, so that its one row lies on the second page, where the checksum is looked for. */
export const schema = `
CREATE TABLE pack (checksum TEXT, format INTEGER, name TEXT, commit_id TEXT, committed_at TEXT, has_source INTEGER);
${partsTable};
CREATE TABLE _words (id INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE _packages (id INTEGER PRIMARY KEY, ecosystem TEXT, name TEXT, version TEXT, folder TEXT);
CREATE TABLE _files (id INTEGER PRIMARY KEY, path TEXT, language TEXT, status TEXT, lines INTEGER, package INTEGER);
CREATE TABLE _symbols (
  id INTEGER PRIMARY KEY, file INTEGER, outer INTEGER, word INTEGER, suffix TEXT, kind INTEGER, line INTEGER,
  height INTEGER, exported INTEGER);
CREATE TABLE _edges (symbol INTEGER PRIMARY KEY, top INTEGER, lines INTEGER, types INTEGER, sites TEXT);
CREATE TABLE _edge_types (id INTEGER PRIMARY KEY, external INTEGER, kind TEXT, confidence TEXT, via TEXT);
CREATE TABLE dependencies (package TEXT, ecosystem TEXT, name TEXT);
CREATE TABLE contracts (id TEXT, kind TEXT, role TEXT, origin TEXT, path TEXT, line INTEGER, symbol TEXT, handler TEXT);
CREATE TABLE shapes (contract TEXT, path TEXT, line INTEGER, part TEXT, shape TEXT);
CREATE TABLE rules (path TEXT, line INTEGER, heading TEXT, text TEXT);
CREATE TABLE memories (id TEXT, kind TEXT, text TEXT, anchors TEXT);
CREATE VIEW packages AS SELECT ecosystem, name, version, folder FROM _packages;
CREATE VIEW files AS
  SELECT f.path, f.language, f.status, f.lines, p.name AS package FROM _files f LEFT JOIN _packages p ON p.id = f.package;
CREATE VIEW _named AS
  SELECT s.*, f.path, f.package, n.text AS name, ifnull(o.text || '.', '') || n.text AS qualified_name,
    f.path || CASE WHEN s.suffix IS NULL THEN '' ELSE '#' || ifnull(o.text || '.', '') || n.text || s.suffix END AS ref
  FROM _symbols s JOIN _files f ON f.id = s.file JOIN _words n ON n.id = s.word LEFT JOIN _words o ON o.id = s.outer;
CREATE VIEW symbols AS
  SELECT s.ref AS id, s.name, s.qualified_name, k.text AS kind, s.path, s.line, s.line + s.height AS end_line,
    s.exported
  FROM _named s JOIN _words k ON k.id = s.kind;
CREATE VIEW monikers AS
  SELECT s.ref AS id, p.ecosystem, p.name AS package, p.version, s.qualified_name
  FROM _named s JOIN _packages p ON p.id = s.package WHERE s.suffix IS NOT NULL;
CREATE VIEW _sites AS
  SELECT s.id, s.ref, s.path, s.line + e.top + abs(j.value) / e.types % e.lines AS line,
    j.value / (e.types * e.lines) AS target, t.external, t.kind, t.confidence, t.via
  FROM _edges e CROSS JOIN _named s ON s.id = e.symbol CROSS JOIN json_each(e.sites) j
  CROSS JOIN _edge_types t ON t.id = abs(j.value) % e.types + 1;
CREATE VIEW edges AS
  SELECT e.ref AS source, t.ref AS target, e.kind, e.confidence, e.via, e.path, e.line
  FROM _sites e CROSS JOIN _named t ON t.id = e.id + e.target WHERE NOT e.external;
CREATE VIEW external_uses AS
  SELECT e.ref AS source, w.text AS target, e.kind, e.path, e.line
  FROM _sites e CROSS JOIN _words w ON w.id = e.target WHERE e.external;
`;
