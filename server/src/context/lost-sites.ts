import { Flag, has, type Decl, type Expr } from '../facts/facts';
import { memberLookup } from '../facts/surface';
import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import { familyOf, languageNamed } from '../languages';
import type { Evaluation } from '../languages/kit/evaluation';
import { folderOf, inOneRepo } from '../languages/kit/paths';
import { alternativesOf } from '../languages/kit/types';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { intersects, pathLookup } from '../resolve/lookups';
import { moduleNameOf } from '../search/segment-builder';
import type { Diff } from './diff';
import type { Declared } from './symbol-changes';
import { ownerNameOf } from './unfinished';

/** A use that reaches no symbol now, and that meant an old declaration or may have. */
export interface LostSite {
  file: SourceFile;
  expr: Expr;
  isCertain: boolean;
}

/** The lost sites of each of these old declarations. */
export function lostSites(codebase: Codebase, olds: Declared[], oldLines: Diff['oldLines']): Map<Declared, LostSite[]> {
  const { graph, program } = codebase;
  const byName = groupBy(olds, ({ decl, qualifiedName }) => (has(decl, Flag.Component) ? qualifiedName : decl.name));
  // Resolving records its failed lookups, so these are the files that asked for one of the names.
  const lookups = new Set(olds.flatMap(({ decl }) => (decl.parent ? memberLookup(decl.parent, decl.name) : [])));
  for (const { key } of olds) if (!graph.file(key)) lookups.add(pathLookup(key));
  const sorted = Uint32Array.from(lookups).sort();
  const files = new Set(graph.files().filter((file) => intersects(file.lookups, sorted)));
  for (const { key } of olds) for (const own of [graph.file(key) ?? []].flat()) files.add(own);
  for (const name of byName.keys()) for (const { file } of graph.unprovedSites(name)) files.add(file);

  const found = new Map(olds.map((old): [Declared, LostSite[]] => [old, []]));
  for (const file of files) {
    const [proved, unproved] = [new Set<number>(), new Set<number>()];
    for (let offset = 0; offset < file.edges.length; offset += edgeWidth) {
      const to = file.edges[offset + EdgeColumn.To];
      if (to >= unprovedTarget) (to < 0 ? unproved : proved).add(file.edges[offset + EdgeColumn.At]);
    }
    const evaluation = program.evaluator();
    for (const expr of program.factsOf(file)?.exprs ?? []) {
      const isUse = (expr.kind === 'name' || expr.kind === 'member') && expr.use !== 'none';
      if (!isUse || !byName.has(expr.name) || proved.has(expr.at)) continue;
      // A parameter, a local or a standard function of that name.
      if (!unproved.has(expr.at) && evaluation.resolve(expr)?.members.length) continue;
      for (const old of byName.get(expr.name) ?? []) {
        const isCertain = new Judge(codebase, evaluation, old, oldLines).meant(expr, unproved.has(expr.at));
        if (isCertain !== undefined) found.get(old)?.push({ file, expr, isCertain });
      }
    }
  }
  return found;
}

/** Decides whether sites meant one old declaration. */
class Judge {
  private readonly key: string;
  private readonly decl: Decl;
  private readonly owner: string;
  private readonly package: string | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly evaluation: Evaluation,
    { key, decl }: Declared,
    private readonly oldLines: Diff['oldLines'],
  ) {
    [this.key, this.decl, this.owner] = [key, decl, ownerNameOf(decl)];
    this.package = languageNamed(decl.file.dialect).packageOf?.(key, decl.file.namespace);
  }

  /** Surely, possibly, or with undefined, not. */
  meant(expr: Expr, isUnproved: boolean): boolean | undefined {
    const facts = expr.owner.file;
    const language = languageNamed(facts.dialect);
    if (familyOf(language) !== familyOf(languageNamed(this.decl.file.dialect))) return undefined;
    if (expr.target) return this.meantAsMember(expr.target, isUnproved);
    const imports = facts.decls.filter(({ kind, name }) => kind === 'import' && name === expr.name);
    if (imports.length > 0) {
      return imports
        .map(({ values: [value] }) => value?.target && this.meantAsMember(value.target, false))
        .find(Boolean);
    }
    // A component may have been imported automatically.
    if (has(this.decl, Flag.Component)) return expr.use === 'render' && isUnproved ? false : undefined;
    if (this.isMember) {
      if (!language.implicitThis) return undefined;
      const isInside = this.holdersIn(this.evaluation.selfType(expr.owner)).some((holder) => this.isHolder(holder));
      return isInside || (isUnproved ? false : undefined);
    }
    const sharesPackage =
      this.package !== undefined && language.packageOf?.(facts.path, facts.namespace) === this.package;
    const wildcards = facts.decls.filter(({ kind, name }) => kind === 'import' && name === '*');
    const isImported = wildcards.some(({ values: [value] }) => value && this.meantAsMember(value, false));
    if (facts.path === this.key || sharesPackage || isImported) return true;
    return isUnproved && !has(this.decl, Flag.Private) ? false : undefined;
  }

  private get isMember(): boolean {
    return this.owner !== '' && this.decl.parent?.kind !== 'namespace';
  }

  private meantAsMember(receiver: Expr, isUnproved: boolean): boolean | undefined {
    const type = this.evaluation.typeOf(receiver);
    const holders = this.holdersIn(type);
    if (holders.some((holder) => this.isHolder(holder))) return true;
    if (this.isMember) return isUnproved && holders.length === 0 ? false : undefined;
    if (type.is === 'package') return [this.package, this.owner].includes(type.name) || undefined;
    // A module that handed the name on from the changed file.
    const modules = holders.filter(({ kind }) => kind === 'module');
    if (modules.length > 0) return modules.some((module) => this.leadsToFile(module.file.path)) || undefined;
    return this.namesLostFile(receiver) || undefined;
  }

  /** The types or modules in which a member of this type is looked up. */
  private holdersIn(type: ReturnType<Evaluation['typeOf']>): Decl[] {
    return alternativesOf(this.evaluation.bound(type)).flatMap((one) => {
      const instance = one.is === 'static' && one.decl.kind !== 'module' ? this.evaluation.asInstance(one) : one;
      const all = [one, ...(instance.is === 'instance' ? this.evaluation.ancestry(instance) : [])];
      return all.flatMap((ancestor) => ('decl' in ancestor ? [ancestor.decl] : []));
    });
  }

  private isHolder({ kind, name, file }: Decl): boolean {
    if (this.owner === '') return kind === 'module' && file.path === this.key;
    // A method may be declared in another file than its type, as in Go.
    const isNear = this.decl.parent?.kind === 'extension' ? folderOf(file.path) === folderOf(this.key) : false;
    return name === this.owner && (file.path === this.key || isNear);
  }

  /** Whether a module passes on the changed file's names, itself or through others. */
  private leadsToFile(start: string): boolean {
    const { graph, program } = this.codebase;
    const keys = new Set([start]);
    for (const key of keys) {
      const file = graph.file(key);
      const passed = (file && program.factsOf(file))?.decls[0].children.filter(
        ({ name }) => name === '*' || name === this.decl.name,
      );
      if (passed?.length === 0 && this.hasDroppedName(key)) return true;
      for (const { values } of passed ?? []) {
        const source = values[0]?.kind === 'member' && values[0].name === this.decl.name ? values[0].target : values[0];
        if (!source) continue;
        if (this.namesLostFile(source)) return true;
        for (const holder of this.holdersIn(this.evaluation.typeOf(source))) keys.add(holder.file.path);
      }
    }
    return keys.has(this.key);
  }

  /** Whether a module of the same repository that lacks the name now had it before the change. */
  private hasDroppedName(key: string): boolean {
    const lines = inOneRepo(key, this.key) ? [...(this.oldLines.get(key) ?? [])] : [];
    return lines.some((line) => line.split(/[^\p{L}\p{N}_$]+/u).includes(this.decl.name));
  }

  /** Whether a value is an import of the changed file, which is gone. */
  private namesLostFile(value: Expr): boolean {
    if (this.codebase.graph.file(this.key)) return false;
    const bound =
      value.kind === 'name'
        ? value.owner.file.decls.find(({ kind, name }) => kind === 'import' && name === value.name)
        : undefined;
    const source = bound?.values[0] ?? value;
    const steps = source.name.replace(/(\/index)?(\.([cm]?[jt]sx?|vue|svelte))?$/, '').split(/[/.]|::/);
    const folders = this.key.split('/');
    const isImport = source.kind === 'module' || bound !== undefined;
    const isRelative = source.name.startsWith('.');
    // `urllib.parse` is not the project's `parse.py`.
    return (
      isImport &&
      steps.at(-1) === moduleNameOf(this.key) &&
      (isRelative || steps.length === 1 || folders.includes(steps[steps.length - 2]))
    );
  }
}
