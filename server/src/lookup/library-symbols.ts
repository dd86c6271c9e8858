/** Finds declarations of installed dependencies by name, and the workspace's uses of them. */
import type { Decl, Expr } from '../facts/facts';
import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { Edge, SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import type { Resolution, Type } from '../languages/kit/types';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { Evaluator } from '../resolve/evaluator';
import { ProjectWithLibraries } from '../resolve/library-project';
import { packageMember } from '../resolve/modules';
import { monikerOf, type Moniker } from '../resolve/monikers';
import { kindOfUse } from '../resolve/sites';
import { throughAliases } from '../resolve/targets';
import { inSlices } from '../workspace/slices';
import { stepsOf } from './symbols';

/** Files whose uses of a name are resolved to find out which declarations it may mean. */
const maxSampledFiles = 60;

export interface LibrarySymbol {
  moniker: Moniker;
  /** A key inside a repository, and otherwise an absolute path. */
  path: string;
  /** The declaration and its overloads, which are in one file. */
  decls: Decl[];
  /** The whole text of that file. */
  text: string;
}

/** Tells declarations apart whichever evaluator unpacked them. */
const identityOf = ({ file, parent, name }: Decl): string => `${file.path} ${parent?.index} ${name}`;

const evaluatorFor = ({ program }: Codebase): Evaluator => new Evaluator(new ProjectWithLibraries(program));

function installedDecls(ev: Evaluator, found: Resolution | undefined): Decl[] {
  const decls = found ? throughAliases(ev, found).members.map(({ decl }) => decl) : [];
  const named = decls.filter((decl) => ev.isInstalled(decl) && decl.name !== '');
  return named.length > 0
    ? named
    : (found?.members.map(({ decl }) => decl).filter((decl) => ev.isInstalled(decl)) ?? []);
}

/** What `axios.get`, `Model.findAll`, `useState` or `sequelize#Model.findAll` may mean, the most used first. */
export async function findLibrarySymbols(codebase: Codebase, query: string): Promise<LibrarySymbol[]> {
  const { libraries } = codebase.program;
  const text = query.trim();
  if (!libraries.isEnabled || stepsOf(text).length === 0) return [];
  const ev = evaluatorFor(codebase);
  let groups = await libraries.withLoaded(() => throughModule(codebase, ev, text));
  if (groups.length === 0) groups = await throughUses(codebase, ev, stepsOf(text));
  return groups.flatMap((decls): LibrarySymbol[] => {
    const [first] = decls;
    const moniker = monikerOf(first, ev.project);
    const text = libraries.disk.readText(first.file.path);
    const inFile = decls.filter(({ file }) => file === first.file);
    return moniker && text ? [{ moniker, decls: inFile, text, path: libraries.disk.shownPath(first.file.path) }] : [];
  });
}

/** Reads the query as a module that the workspace could import, and members of it. */
function throughModule(codebase: Codebase, ev: Evaluator, query: string): Decl[][] {
  const cuts = [...query.matchAll(query.includes('#') ? /#/g : /\.|::|\\/g)].reverse();
  const found = new Map<string, Decl[]>();
  for (const { 0: separator, index } of cuts) {
    const [module, steps] = [query.slice(0, index), stepsOf(query.slice(index + separator.length))];
    for (const file of possibleImporters(codebase)) {
      const facts = ev.setCurrentFile(undefined).project.facts(file.key);
      const language = languageNamed(file.language);
      const type =
        facts &&
        (language.ecosystem?.libraries?.importedAs?.(module, facts, ev) ??
          language.resolveModule?.(module, facts, ev.project));
      if (!facts || !type) continue;
      const decls = installedDecls(ev, memberAt(ev, type, steps, facts.decls[0]));
      if (decls.length > 0) cached(found, identityOf(decls[0]), () => decls);
    }
    if (found.size > 0) break;
  }
  return [...found.values()];
}

/** A step may be a static member, an instance's, or one of what the module exports by default. */
function memberAt(ev: Evaluator, start: Type, steps: string[], from: Decl): Resolution | undefined {
  let holder = start;
  let member: Resolution | undefined;
  for (const step of steps) {
    const sides = [holder, ev.asInstance(holder), ev.typeOfResolution(ev.memberOf(holder, 'default'))];
    const found = sides.map((side) =>
      side.is === 'package' ? packageMember(ev, side, step, 'any', from) : ev.memberOf(side, step),
    );
    member = found.find((one) => one?.members.length) ?? found[0];
    holder = ev.typeOfResolution(member);
  }
  return member;
}

/** One file of each package, since each may have its own versions installed. */
function possibleImporters({ graph, program }: Codebase): SourceFile[] {
  const sources = graph
    .files()
    .filter(({ edges, language }) => edges.length > 0 && languageNamed(language).ecosystem?.libraries);
  return [...new Map(sources.map((file) => [program.packages.packageOf(file.key), file])).values()];
}

/** Resolves the workspace's uses of the last name, and keeps those that the other names describe. */
async function throughUses(codebase: Codebase, ev: Evaluator, steps: string[]): Promise<Decl[][]> {
  const [name, qualifiers] = [steps[steps.length - 1], steps.slice(0, -1)];
  const files = filesUsing(codebase.graph, name, (path) => stepsOf(path).at(-1) === name);
  const stride = Math.ceil(files.length / maxSampledFiles);
  const groups = new Map<string, { decls: Decl[]; uses: number }>();
  const sample = files.filter((_, i) => i % stride === 0);
  await visitSites(codebase, ev, sample, name, ({ site, decls }) => {
    if (decls.length === 0) return;
    const known = stepsOf(`${monikerOf(decls[0], ev.project)?.path}.${site.target?.name ?? ''}`);
    if (qualifiers.every((step) => known.includes(step)))
      cached(groups, identityOf(decls[0]), () => ({ decls, uses: 0 })).uses++;
  });
  return [...groups.values()].sort((a, b) => b.uses - a.uses).map(({ decls }) => decls);
}

/** The files with an unproved or external site of this name, or an external one whose path passes the test. */
function filesUsing(graph: Graph, name: string, isWanted: (path: string) => boolean): SourceFile[] {
  const nameId = graph.strings.find(name);
  const verdicts = new Map<number, boolean>();
  return graph.files().filter(({ edges }) => {
    for (let offset = 0; offset < edges.length; offset += edgeWidth) {
      const to = edges[offset + EdgeColumn.To];
      if (to < 0 && edges[offset + EdgeColumn.Name] === nameId) return true;
      if (to < unprovedTarget && cached(verdicts, to, () => isWanted(graph.strings.text(-2 - to)))) return true;
    }
    return false;
  });
}

interface Visit {
  file: SourceFile;
  site: Expr;
  /** Empty if the site means nothing that is installed. */
  decls: Decl[];
  confidence: 'exact' | 'inferred';
}

/** Resolves the sites that have the name, or that import it under another. */
async function visitSites(
  codebase: Codebase,
  ev: Evaluator,
  files: SourceFile[],
  name: string,
  visit: (found: Visit) => void,
): Promise<void> {
  await inSlices(files, async (file) => {
    const facts = ev.project.peek(file);
    if (!facts) return;
    const imports = facts.decls.filter(({ kind, values }) => kind === 'import' && values.at(0)?.name === name);
    const aliases = new Set(imports.map((decl) => decl.name));
    const sites = facts.exprs.filter(
      (site) => site.use !== 'none' && (site.name === name || (site.kind === 'name' && aliases.has(site.name))),
    );
    const visits = await codebase.program.libraries.withLoaded(() => {
      ev.setCurrentFile(facts);
      return sites.map((site): Visit => {
        const { value: decls, confidence } = ev.queries.withConfidence(() => installedDecls(ev, ev.resolve(site)));
        return { file, site, decls, confidence };
      });
    });
    ev.project.log.cut(0);
    visits.forEach(visit);
  });
}

/** The graph holds no edges to libraries, so these are resolved for the question. `to` is -1 in each. */
export async function usesOfLibrarySymbol(codebase: Codebase, { decls, moniker }: LibrarySymbol): Promise<Edge[]> {
  const { graph, program } = codebase;
  const [{ name }] = decls;
  const wanted = new Set(decls.map(identityOf));
  const isRelated = (path: string): boolean =>
    stepsOf(path).at(-1) === name || path.split(/[#/]/, 1)[0] === moniker.library.module.split('/', 1)[0];
  const uses: Edge[] = [];
  await visitSites(
    codebase,
    evaluatorFor(codebase),
    filesUsing(graph, name, isRelated),
    name,
    ({ file, site, ...found }) => {
      const isMeant = found.decls.some((decl) => wanted.has(identityOf(decl)));
      const isUnproved =
        found.decls.length === 0 && graph.edgesAt(file, site.at).some(({ confidence }) => confidence === 'possible');
      if (!isMeant && !isUnproved) return;
      const { line, at } = site;
      const [from, kind] = [program.symbolAround(site.owner), kindOfUse[site.use]];
      const confidence = isMeant ? found.confidence : 'possible';
      uses.push({
        kind,
        from,
        to: -1,
        name: site.name,
        file,
        line,
        at,
        confidence,
        writes: site.use === 'write',
        direct: false,
      });
    },
  );
  return uses;
}
