import type { Expr, FileFacts } from '../facts/facts';
import type { EdgeRows } from '../graph/edge-rows';
import type { ResolutionNote, SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import { seesLibraries } from '../languages/kit/ecosystem';
import { folderOf } from '../languages/kit/paths';
import { messageOf } from '../workspace/errors';
import type { Probe, ProbeResult } from '../workspace/installed-files';
import { packOf } from '../workspace/repositories';
import type { ThreadTask } from '../workspace/threads';
import type { Replica } from './codebase';
import { EdgeWriter, unprovedRowsOf } from './edges';
import type { Evaluator } from './evaluator';
import { ProjectWithLibraries } from './library-project';
import { resolveSiteAgain } from './library-sites';
import { librariesLookup } from './lookups';
import type { Program } from './program';
import { RecordedProject } from './project';
import { SharedEvaluator } from './shared-evaluator';
import type { SiteTarget } from './sites';

export interface ResolvedFile {
  rows: EdgeRows;
  lookups: Uint32Array;
  notes: ResolutionNote[];
  /** Why the file is understood only in part; empty if it is understood whole. */
  problem: string;
}

/**
 * Resolves files one after another, while no symbol changes.
 *
 * Every site is first resolved without installed dependencies, and only those that stay unproved, and bear the name of
 * some symbol, are tried again with them.
 * So libraries are read only as far as they can add an edge, and installing one changes no external path.
 */
export class FileResolver {
  private readonly plain = new SharedEvaluator(() => new RecordedProject(this.program));
  private readonly withLibraries = new SharedEvaluator(() => new ProjectWithLibraries(this.program));

  constructor(private readonly program: Program) {}

  /** Undefined for a skipped file. */
  async resolve(file: SourceFile): Promise<ResolvedFile | undefined> {
    const evaluator = this.plain.forNextFile();
    const { project } = evaluator;
    const facts = project.peek(file);
    if (!facts) return undefined;
    const writer = new EdgeWriter(evaluator.setCurrentFile(facts));
    let failure = this.failureOf(facts, () => writer.addFile(facts));
    if (!failure && writer.unproved.size > 0)
      failure = await this.retryWithLibraries(file, facts, evaluator, writer.unproved);
    return {
      rows: failure ? unprovedRowsOf(facts, evaluator) : writer.finish(),
      lookups: project.log.cutLookups(),
      notes: project.notes,
      problem: failure ?? facts.problem,
    };
  }

  private async retryWithLibraries(
    file: SourceFile,
    own: FileFacts,
    plain: Evaluator,
    targets: Map<Expr, SiteTarget>,
  ): Promise<string | undefined> {
    const { libraries } = this.program;
    const layout = languageNamed(file.language).ecosystem?.libraries;
    if (!layout || packOf(this.program.roots.repositories, file.repo)) return undefined;
    plain.project.log.add(librariesLookup);
    if (!libraries.isEnabled) return undefined;
    const evaluator = this.withLibraries.forNextFile();
    const { project } = evaluator;
    const isInstalled = seesLibraries(project) && layout.areInstalledFor(folderOf(file.key), project);
    const facts = isInstalled ? evaluator.project.peek(file, own) : undefined;
    let failure: string | undefined;
    let sites = facts ? [...targets.keys()].filter(({ name }) => evaluator.project.isDeclared(name)) : [];
    while (facts && sites.length > 0 && !failure) {
      evaluator.setCurrentFile(facts);
      const unfinished: Expr[] = [];
      failure = this.failureOf(facts, () => {
        for (const site of sites) {
          // This evaluator may have unpacked its own copy of the file.
          const found = resolveSiteAgain(evaluator, facts.exprs[site.index]);
          if (libraries.hasWanted) unfinished.push(site);
          else targets.set(site, better(targets.get(site) as SiteTarget, found));
        }
      });
      if (libraries.hasWanted) await libraries.loadWanted();
      sites = unfinished;
    }
    const used = project.log.cut(0);
    if (used) plain.project.log.addSet(used);
    return failure;
  }

  /** One odd file must not cost the whole index. */
  private failureOf(facts: FileFacts, work: () => void): string | undefined {
    try {
      work();
      return undefined;
    } catch (error) {
      console.error(`${facts.path}:`, error);
      this.plain.reset();
      this.withLibraries.reset();
      return `its names could not be resolved: ${messageOf(error)}`;
    }
  }
}

/** Resolves files by their slots. Its setup says whether libraries are read. */
export const resolveTask: ThreadTask<
  Replica,
  boolean,
  number,
  { resolved: (ResolvedFile | undefined)[]; probes: [Probe, ProbeResult][] }
> = {
  name: 'resolving',
  needsEdges: false,
  start({ graph, program }, readsLibraries) {
    program.libraries.isEnabled = readsLibraries;
    const resolver = new FileResolver(program);
    return async (slots) => {
      const resolved: (ResolvedFile | undefined)[] = [];
      for (const slot of slots) resolved.push(await resolver.resolve(graph.slots[slot] as SourceFile));
      const { probes } = program.libraries.disk;
      const made = [...probes];
      probes.clear();
      return { resolved, probes: made };
    };
  },
};

/** An external path that was found without libraries stays, since contracts and rule checks match it. */
function better(plain: SiteTarget, withLibraries: SiteTarget): SiteTarget {
  if (typeof withLibraries.to === 'number') return withLibraries;
  if (withLibraries.isUnproved || typeof plain.to === 'number') return plain;
  return plain.to === undefined ? withLibraries : { ...plain, isUnproved: false };
}
