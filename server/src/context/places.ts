import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { languageOfPath } from '../languages';
import type { Evidence } from './evidence';
import { filesLike } from './file-names';
import { frameLine, linesOf } from './task-text';

const maxPlaces = 200;
/** A file name that fits more files than this points at none of them. */
const maxNamesakes = 4;
/** Each frame further from the failure counts this much less. */
const frameDecay = 0.65;

/** A path, then its line as Python, Node, the JVM, Go, Rust, .NET, PHP, Ruby, compilers and code hosts write it. */
const place = /(?<![\w.@+/\\-])([\w.@+/\\-]*[\w-]\.[a-zA-Z]{1,6})\b(?:(", line |, line |:line |:|\(|#L)(\d{1,7}))?/g;

interface Place {
  files: SourceFile[];
  line: number | undefined;
  /** The identifiers beside it, among them a frame's function. */
  names: Set<string>;
  isFrame: boolean;
}

/** The stack frames of a task that lie in the workspace, and the files that it names outside a trace. */
export function placesIn(graph: Graph, task: string): { frames: Evidence[]; paths: Evidence[] } {
  const places = findPlaces(graph, task);
  const framed = places.filter(({ isFrame }) => isFrame);
  const given = places.filter(({ isFrame }) => !isFrame);
  const givenFiles = new Set(given.map(({ files }) => files[0]));
  // Python lists the failing frame last, and the others list it first.
  if (framed[0]?.files[0].language === 'python') framed.reverse();
  const weigh = (found: Place, strength: number, why: string): Evidence[] =>
    found.files.map((file) => ({ ...locate(graph, file, found), strength: strength / found.files.length, why }));
  return {
    frames: framed.flatMap((found, depth) =>
      weigh(found, frameDecay ** depth, depth === 0 ? 'innermost frame of the stack trace' : 'in the stack trace'),
    ),
    paths: given.flatMap((found) => weigh(found, givenFiles.size ** -0.5, 'the task gives this place')),
  };
}

function findPlaces(graph: Graph, task: string): Place[] {
  const lines = linesOf(task);
  const places: Place[] = [];
  for (let i = 0; i < lines.length && places.length < maxPlaces; i++) {
    for (const [, written, , line] of lines[i].matchAll(place)) {
      if (!languageOfPath(written)) continue;
      const path = written.replace(/\\+/g, '/');
      const isFrame = frameLine.test(lines[i]) && !lines[i].includes('#L');
      // Go and Rust put the function on the line above its place, and the JVM's folders are in the function's name.
      const beside = /\.(go|rs)$/.test(path) ? `${lines[i - 1] ?? ''} ${lines[i]}` : lines[i];
      const names = new Set(beside.replace(written, ' ').match(/[\p{L}_$][\p{L}\p{N}_]*/gu));
      const isBare = !path.includes('/');
      const { files, shared } = filesLike(graph, isBare && isFrame ? [...names, path].join('/') : path);
      const declares = (file: SourceFile): boolean => namedIn(graph, file, names).length > 0;
      const isOurs = shared >= 1 || (isBare && !isFrame) || (shared > 0 && !/node_modules|site-packages/.test(path));
      const kept = files.some(declares) && isFrame ? files.filter(declares) : isOurs ? files : [];
      if (kept.length === 0 || kept.length > maxNamesakes) continue;
      places.push({ files: kept, line: line === undefined ? undefined : Number(line), names, isFrame });
    }
  }
  return places;
}

const frameWords = new Set(['at', 'in', 'line', 'File', 'from', 'Object', 'async', 'new', 'module', 'self']);

function namedIn(graph: Graph, file: SourceFile, names: Set<string>): SymbolRef[] {
  const isNamed = (name: string): boolean => names.has(name) && !frameWords.has(name);
  return Array.from(file.symbols).filter((symbol) => graph.isListed(symbol) && isNamed(graph.nameOf(symbol)));
}

/** A report's line numbers are often those of another version or of compiled code, so the function's name goes first. */
function locate(graph: Graph, file: SourceFile, { line, names, isFrame }: Place): Pick<Evidence, 'symbol' | 'line'> {
  const named = isFrame ? namedIn(graph, file, names).map((symbol) => graph.info(symbol)) : [];
  const owners = new Set(named.map(({ ref }) => graph.parentOf(ref)));
  const members = named.filter(({ ref }) => !owners.has(ref));
  const isWanted = ({ ref }: { ref: SymbolRef }): boolean => named.some((other) => other.ref === graph.parentOf(ref));
  const around = members.find(({ startLine, endLine }) => line !== undefined && startLine <= line && line <= endLine);
  if (around) return { symbol: around.ref, line };
  const nearest = members.sort((a, b) => Math.abs(a.line - (line ?? 0)) - Math.abs(b.line - (line ?? 0)));
  if (nearest.length > 0) return { symbol: (nearest.find(isWanted) ?? nearest[0]).ref };
  const module = file.symbols[0];
  if (line === undefined || line > graph.info(module).endLine) return { symbol: module };
  return { symbol: graph.symbolAt(file, line) ?? module, line };
}
