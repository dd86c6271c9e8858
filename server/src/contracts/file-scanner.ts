import type { SourceFile } from '../graph/model';
import { inOneRepo } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';
import { RecordedProject } from '../resolve/project';
import { ProjectWithout } from '../resolve/project-without';
import { SharedEvaluator } from '../resolve/shared-evaluator';
import { Values } from '../resolve/values';
import type { UseQuery } from '../resolve/values/reads';
import { messageOf } from '../workspace/errors';
import { isProtoStubPath, isTestPath } from '../workspace/file-roles';
import { Candidates, prefilterHitsIn } from './candidates';
import { detect } from './detect';
import { conventions } from './detect/conventions';
import { grpc } from './detect/grpc';
import { Scan } from './detect/scan';
import type { Detection } from './detections';
import type { Topology } from './topology';

/** The detections in one file, and everything that they depend on. */
export interface Scanned {
  /** The file's revision when it was scanned; absent once something that the scan depends on has changed. */
  revision?: number;
  hash: string;
  /** The detectors whose prefilters match its text, one bit each. */
  prefilterHits: number;
  detections?: Detection[];
  reads?: [key: string, revision: number][];
  uses?: UseQuery[];
  settings?: [name: string, key: string, value: string | null][];
  readsProtos?: boolean;
  failure?: string;
}

export const foreignCode = /(^|\/)(vendor|third_party|node_modules|bower_components|wwwroot\/lib)\/|\.d\.ts$/;

/** Runs the detectors on one file after another, while the graph stays the same. */
export class FileScanner {
  readonly candidates: Candidates;
  private readonly byHidden = new Map<string, SharedEvaluator>();

  constructor(
    private readonly codebase: Replica,
    private readonly topology: Topology,
  ) {
    this.candidates = new Candidates(codebase, topology.protos, topology.openLibraries, topology.settings.helpers);
  }

  /** Yields after each site. */
  *scan(file: SourceFile, knownHits: number | undefined): Generator<void, Scanned> {
    const { codebase, topology, candidates } = this;
    // Generated stubs mention every method, but are neither providers nor consumers.
    const isRead = file.status !== 'skipped' && !isProtoStubPath(file.path) && !foreignCode.test(file.path);
    const scanned: Scanned = {
      revision: file.revision,
      hash: file.hash,
      prefilterHits: isRead ? (knownHits ?? prefilterHitsIn(codebase, file)) : 0,
    };
    const chosen = isRead ? candidates.detectorsFor(file, scanned.prefilterHits) : [];
    if (chosen.length === 0) return scanned;
    const evaluators = this.evaluatorsFor(file);
    const evaluator = evaluators.forNextFile().setCurrentFile(undefined);
    const facts = evaluator.project.facts(file.key);
    if (!facts) return scanned;
    const isTest = isTestPath(file.path);
    const settings = new Map<string, [string, string, string | null]>();
    const values = new Values(codebase, evaluator.setCurrentFile(facts), conventions, {
      setting(name, key) {
        const value = topology.configuration.valueOf(name, key);
        settings.set(`${name} ${key}`, [name, key, value ?? null]);
        return value;
      },
      counts: (key) => key === file.key || isTest === isTestPath(key.slice(key.indexOf('/') + 1)),
      isOpaque: (key) => !evaluator.project.isVisible(key) || isProtoStubPath(key.slice(key.indexOf('/') + 1)),
    });
    try {
      const detections = yield* detect(new Scan(facts, values, topology), chosen);
      if (detections.length > 0) scanned.detections = detections;
    } catch (error) {
      evaluators.reset();
      scanned.failure = `${file.key} could not be searched for contracts: ${messageOf(error)}`;
    }
    evaluator.project.log.cut(0);
    const others = [...values.reads.files].filter((key) => key !== file.key);
    const reads = others.map((key): [string, number] => [key, codebase.graph.file(key)?.revision ?? 0]);
    return {
      ...scanned,
      reads,
      uses: [...values.reads.uses.values()],
      settings: [...settings.values()],
      readsProtos: chosen.includes(grpc),
    };
  }

  /** A library's own repository sees its code, and the others see it as they would if it were not open. */
  private evaluatorsFor({ key }: SourceFile): SharedEvaluator {
    const { program } = this.codebase;
    const hidden = [...this.topology.openLibraries.keys()].filter((folder) => !inOneRepo(folder, key));
    const create = () => (hidden.length > 0 ? new ProjectWithout(program, hidden) : new RecordedProject(program));
    return cached(this.byHidden, hidden.join('\0'), () => new SharedEvaluator(create));
  }
}
