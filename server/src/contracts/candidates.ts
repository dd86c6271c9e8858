import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { detectors } from './detect';
import { grpc } from './detect/grpc';
import type { Detector } from './detect/scan';
import { folded, type ProtoIndex } from './specs/proto-index';

const bitsOf = (test: (detector: Detector) => boolean | undefined): number =>
  detectors.reduce((bits, detector, i) => (test(detector) ? bits | (1 << i) : bits), 0);
const grpcBit = bitsOf((detector) => detector === grpc);

/** Their files are many, and reach APIs only through calls and includes that the graph already shows. */
const knownByEdges = new Set(['c', 'cpp', 'bash', 'lua']);

/** Chooses the files whose facts are worth unpacking, and the detectors for each. */
export class Candidates {
  private readonly byExternal = new Map<number, number>();
  private readonly byName = new Map<number, boolean>();

  constructor(
    private readonly codebase: Codebase,
    private readonly protos: ProtoIndex,
    /** What the text of each content shows. */
    private readonly signs: Map<string, number>,
  ) {}

  detectorsFor(file: SourceFile): Detector[] {
    const bits = this.fromEdges(file) | this.fromText(file) | bitsOf(({ paths }) => paths?.test(file.key));
    return bits === 0 ? [] : detectors.filter((_, i) => bits & (1 << i));
  }

  private fromText({ key, hash, language }: SourceFile): number {
    if (knownByEdges.has(language)) return 0;
    let bits = this.signs.get(hash);
    if (bits === undefined) {
      const text = this.codebase.readText(key) ?? '';
      this.signs.set(hash, (bits = bitsOf(({ sign }) => sign?.test(text))));
    }
    return bits;
  }

  private fromEdges({ edges }: SourceFile): number {
    const { strings } = this.codebase.graph;
    const hasRpcs = this.protos.rpcNames.size > 0;
    let bits = 0;
    for (let offset = 0; offset < edges.length; offset += edgeWidth) {
      const [to, name] = [edges[offset + EdgeColumn.To], edges[offset + EdgeColumn.Name]];
      if (hasRpcs && !this.byName.has(name))
        this.byName.set(name, this.protos.rpcNames.has(folded(strings.text(name).replace(/Async$/, ''))));
      if (hasRpcs && this.byName.get(name)) bits |= grpcBit;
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
