import { wordTest } from '../facts/word-filter';
import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import type { Replica } from '../resolve/codebase';
import { isTestPath } from '../workspace/file-roles';
import { packOf } from '../workspace/repositories';
import { detectors } from './detect';
import { declaredHelpers } from './detect/declared-helpers';
import { grpc } from './detect/grpc';
import type { Detector } from './detect/scan';
import type { DeclaredHelper } from './settings';
import { folded, type ProtoIndex } from './specs/proto-index';

const bitsOf = (test: (detector: Detector) => boolean | undefined): number =>
  detectors.reduce((bits, detector, i) => (test(detector) ? bits | (1 << i) : bits), 0);
const declaredBit = bitsOf((detector) => detector === declaredHelpers);
const grpcBit = bitsOf((detector) => detector === grpc);

/** The detectors whose prefilters match a file's text, one bit each. */
export function prefilterHitsIn(codebase: Replica, { key, repo, path, language }: SourceFile): number {
  const pack = packOf(codebase.repositories, repo);
  if (languageNamed(language).contractsByEdges || (pack && !pack.contractFiles?.has(path))) return 0;
  const isTest = isTestPath(path);
  const text = codebase.readText(key);
  // Without its text, any detector may be the one that found something in a packed file.
  const matches = (prefilter: RegExp): boolean => (text === undefined ? pack !== undefined : prefilter.test(text));
  return bitsOf(
    ({ prefilter, languages, isForTests }) =>
      (isTest || !isForTests) && (languages?.includes(language) ?? true) && prefilter && matches(prefilter),
  );
}

/** Chooses the files whose facts are worth unpacking, and the detectors for each. */
export class Candidates {
  private readonly byExternal = new Map<number, number>();
  private readonly helperTests: ReturnType<typeof wordTest>[];
  private readonly byName = new Map<number, boolean>();

  constructor(
    private readonly codebase: Replica,
    private readonly protos: ProtoIndex,
    private readonly openLibraries: ReadonlyMap<string, Detector[]>,
    helpers: readonly DeclaredHelper[],
  ) {
    this.helperTests = helpers.map(({ callee }) => wordTest(callee.replace(/.*[.$]/, '')));
  }

  detectorsFor(file: SourceFile, prefilterHits: number): Detector[] {
    const declared = this.helperTests.some((holds) => holds(file.words)) ? declaredBit : 0;
    const bits = this.fromEdges(file) | prefilterHits | declared | bitsOf(({ paths }) => paths?.test(file.key));
    return bits === 0 ? [] : detectors.filter((_, i) => bits & (1 << i));
  }

  private knowing({ key }: SourceFile): number {
    const knowing = this.openLibraries.get(this.codebase.program.packages.packageOf(key).folder);
    return knowing ? bitsOf((detector) => knowing.includes(detector)) : 0;
  }

  private fromEdges({ edges, symbols, language }: SourceFile): number {
    const { graph } = this.codebase;
    const { strings } = graph;
    const hasRpcs = this.protos.rpcNames.size > 0;
    // C++ is not searched as text, so a server is told by a method or by its class's name.
    const mayServe = (symbol: number): boolean =>
      this.protos.rpcNames.has(folded(graph.nameOf(symbol))) ||
      (graph.kindOf(symbol) === 'class' && /(Service|Server)(Impl)?$/.test(graph.nameOf(symbol)));
    let bits = hasRpcs && language === 'cpp' && symbols.some(mayServe) ? grpcBit : 0;
    for (let offset = 0; offset < edges.length; offset += edgeWidth) {
      const [to, name] = [edges[offset + EdgeColumn.To], edges[offset + EdgeColumn.Name]];
      if (hasRpcs && !this.byName.has(name))
        this.byName.set(name, this.protos.rpcNames.has(folded(strings.text(name).replace(/Async$/, ''))));
      if (hasRpcs && this.byName.get(name)) bits |= grpcBit;
      if (to >= 0 && this.openLibraries.size > 0) bits |= this.knowing(graph.fileOf(to));
      if (to >= unprovedTarget) continue;
      let known = this.byExternal.get(to);
      if (known === undefined) {
        const path = strings.text(-2 - to);
        this.byExternal.set(to, (known = bitsOf(({ libraries }) => libraries?.test(path))));
      }
      bits |= known;
    }
    return bits;
  }
}
