import { Flag, has, isCallable, type Decl, type Expr } from '../facts/facts';
import { EdgeColumn, edgeWidth, readEdge } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import { isCall, type Edge, type SourceFile } from '../graph/model';
import { callsInto } from '../graph/traversal';
import { familyOf, languageNamed } from '../languages';
import { alternativesOf } from '../languages/kit/types';
import type { Codebase } from '../resolve/codebase';
import { moduleNameOf } from '../search/segment-builder';
import { explicitParameters, misfitOf, shiftOf } from './arguments';
import { groupBy } from './group-by';
import { folderOf } from './packages';
import { hasNewSignature, type Declared, type SymbolChange } from './symbol-changes';
import { ownerNameOf, symbolOf, type Unfinished } from './unfinished';

/** Each site that is looked at may cost the facts of a file. */
const maxCheckedSites = 2000;

/** The uses of what was removed, renamed or moved, and the calls that no longer fit their function. */
export function staleUses(
  codebase: Codebase,
  changes: SymbolChange[],
  isUntouched: (site: Edge) => boolean,
): Unfinished[] {
  const affecting = changes.filter(({ type }) => type !== 'added' && type !== 'body');
  const loose = looseSites(codebase.graph, new Set(affecting.flatMap(({ before }) => before?.decl.name ?? [])));
  const changedKeys = new Set(changes.flatMap(({ before }) => before?.key ?? []));
  return affecting.flatMap((change) => {
    const { before, after } = change;
    if (!before || before.decl.kind === 'module') return [];
    const sites = (loose.get(before.decl.name) ?? []).slice(0, maxCheckedSites).flatMap((edge) => {
      const isCertain = meant(codebase, edge, before, changedKeys);
      return isCertain === undefined ? [] : [{ edge, isCertain }];
    });
    const misfits =
      after && hasNewSignature(change)
        ? misfittingCalls(codebase, before, after, change.type === 'signature' ? sites : [], isUntouched)
        : [];
    if (change.type === 'signature') return misfits;
    const fate = !after
      ? 'was removed'
      : change.type === 'moved'
        ? `moved to ${after.key}`
        : `is now ${after.decl.name}`;
    const message = `${before.qualifiedName} ${fate}`;
    // What moved can still be reached under its name, so a doubtful site says nothing.
    const stale = sites.filter(({ isCertain }) => isCertain || change.type !== 'moved');
    return [...stale.map(({ edge, isCertain }) => at(edge, 'stale-use', message, isCertain)), ...misfits];
  });
}

function at(
  { file, line, at: offset }: Edge,
  type: Unfinished['type'],
  message: string,
  isCertain: boolean,
): Unfinished {
  return { type, file, line, at: offset, message, isCertain };
}

/** The sites with these names that reach no symbol of the workspace. */
function looseSites(graph: Graph, names: Set<string>): Map<string, Edge[]> {
  const ids = new Set([...names].map((name) => graph.strings.find(name)));
  const sites: Edge[] = [];
  for (const file of names.size > 0 ? graph.files() : []) {
    const { edges } = file;
    for (let offset = 0; offset < edges.length; offset += edgeWidth) {
      if (edges[offset + EdgeColumn.To] >= 0 || !ids.has(edges[offset + EdgeColumn.Name])) continue;
      sites.push(readEdge(file, offset, graph.strings));
    }
  }
  return groupBy(sites, ({ name }) => name);
}

function exprAt({ program }: Codebase, { file, at: offset }: Edge): Expr | undefined {
  return program.factsOf(file)?.exprs.find((expr) => expr.at === offset && expr.use !== 'none');
}

const languageFamily = (dialect: string): string => familyOf(languageNamed(dialect));

/** Whether a site that now reaches nothing meant the old declaration: surely, possibly, or with undefined, not. */
function meant(codebase: Codebase, edge: Edge, before: Declared, changedKeys: Set<string>): boolean | undefined {
  const { key, decl } = before;
  if (languageFamily(edge.file.language) !== languageFamily(decl.file.language)) return undefined;
  const owner = ownerNameOf(decl);
  const expr = exprAt(codebase, edge);
  const isOpen = edge.external === undefined;
  if (expr?.kind === 'member' && expr.target) {
    const holders = holdersOf(codebase, expr.target);
    if (
      holders.some((holder) =>
        owner ? holder.name === owner && isNear(holder.file.path, key) : holder.file.path === key,
      )
    )
      return true;
    if (!owner && namesModule(codebase, expr.target, key)) return true;
    // A module may have handed it on from the changed file.
    const isKnown = holders.length > 0 && (owner || holders.every(({ kind }) => kind !== 'module'));
    if (isKnown || !isOpen || (!owner && holders.length === 0)) return undefined;
    return holders.some((holder) => changedKeys.has(holder.file.path) || importsFrom(codebase, holder.file.path, key));
  }
  if (!isOpen && !edge.external?.startsWith('#') && !importsName(codebase, edge.file, before)) return undefined;
  if (owner && !languageNamed(edge.file.language).implicitThis) return undefined;
  const sharesPackage = languageNamed(edge.file.language).packageOf && isNear(edge.file.key, key);
  if (edge.file.key === key || sharesPackage || importsName(codebase, edge.file, before)) return true;
  return isOpen && !has(decl, Flag.Private) ? false : undefined;
}

const isNear = (key: string, other: string): boolean => folderOf(key) === folderOf(other);

/** The types or modules in which a member of this value is looked up. */
function holdersOf({ program }: Codebase, value: Expr): Decl[] {
  const evaluation = program.evaluator();
  return alternativesOf(evaluation.bound(evaluation.typeOf(value))).flatMap((type) => {
    if (type.is === 'static') return [type.decl];
    return type.is === 'instance' ? evaluation.ancestry(type).flatMap((one) => ('decl' in one ? one.decl : [])) : [];
  });
}

/** Whether a value is the package or module that held the file, though that may be gone. */
function namesModule({ program }: Codebase, value: Expr, key: string): boolean {
  const type = program.evaluator().typeOf(value);
  const name = type.is === 'package' ? type.name : type.is === 'external' && !type.path.includes('#') ? type.path : '';
  const last = name.split(/[/.]|::/).at(-1);
  return type.is === 'package'
    ? last === folderOf(key).split('/').at(-1)
    : name.startsWith('.') && last === moduleNameOf(key);
}

const importsFrom = ({ graph }: Codebase, importer: string, key: string): boolean => {
  const file = graph.file(importer);
  return (
    file !== undefined &&
    graph.edgesIn(file).some(({ kind, to }) => kind === 'imports' && to >= 0 && graph.fileOf(to).key === key)
  );
};

/** Whether a file imports the name from the old file, or from a module of the workspace that no longer has it. */
function importsName(codebase: Codebase, file: SourceFile, { key, decl }: Declared): boolean {
  const { program } = codebase;
  const imports = program.factsOf(file)?.decls.filter(({ kind }) => kind === 'import' || kind === 'export') ?? [];
  return imports.some(({ values: [value] }) => {
    if (value?.kind !== 'member' || value.name !== decl.name || !value.target) return false;
    const source = program.evaluator().typeOf(value.target);
    if (source.is === 'static')
      return source.decl.file.path === key || importsFrom(codebase, source.decl.file.path, key);
    const last = value.target.name
      .replace(/\.[cm]?[jt]sx?$/, '')
      .split(/[/.]|::/)
      .at(-1);
    const isGone = !codebase.graph.file(key) && last === moduleNameOf(key);
    return isGone || namesModule(codebase, value.target, key);
  });
}

function misfittingCalls(
  codebase: Codebase,
  before: Declared,
  after: Declared,
  loose: { edge: Edge; isCertain: boolean }[],
  isUntouched: (site: Edge) => boolean,
): Unfinished[] {
  const symbol = symbolOf(codebase, after);
  if (symbol < 0 || !isCallable(after.decl.kind) || has(after.decl, Flag.Getter | Flag.Setter)) return [];
  const proved = callsInto(codebase, symbol).filter(({ via }) => via === undefined);
  const sites = [...proved.map((edge) => ({ edge, isCertain: true })), ...loose.filter(({ edge }) => isCall(edge))];
  const overloads =
    after.decl.parent?.children.filter(({ name, kind }) => name === after.decl.name && isCallable(kind)) ?? [];
  return sites.slice(0, maxCheckedSites).flatMap(({ edge, isCertain }) => {
    let call = exprAt(codebase, edge)?.parent;
    while (call?.kind === 'apply') call = call.parent;
    // A call that did not fit before either is written in a way that this check does not know.
    if ((call?.kind !== 'call' && call?.kind !== 'new') || misfitOf(call, before.decl)) return [];
    const fits = overloads.some((overload) => !misfitOf(call, overload));
    const misfit = fits ? undefined : misfitOf(call, after.decl);
    if (misfit) return [at(edge, 'arguments', `call of ${after.qualifiedName} ${misfit}`, isCertain)];
    const doubt = isUntouched(edge) && (shiftOf(call, before.decl, after.decl) ?? retypingOf(call, before, after));
    return doubt ? [at(edge, 'arguments', `call of ${after.qualifiedName} is unchanged, but ${doubt}`, false)] : [];
  });
}

/** The first parameter that the call fills and whose declared type has changed. */
function retypingOf(call: Expr, before: Declared, after: Declared): string | undefined {
  const [olds, news] = [before, after].map(({ decl }) => explicitParameters(decl));
  const changed = news.find(
    (one, i) => i < call.args.length && one.type && olds[i]?.type && !widens(olds[i].type, one.type),
  );
  return changed && `${changed.name} has a new type`;
}

const spell = (type: Expr | undefined): string =>
  type ? `${type.name}(${[type.target, ...type.args].map(spell).join()})` : '';

/** Whether all that fitted the old type still fits, as far as its spelling shows. */
function widens(before: Expr | undefined, after: Expr): boolean {
  const optionsOf = (type: Expr | undefined): string[] =>
    type?.kind === 'either' ? type.args.flatMap(optionsOf) : [spell(type)];
  return optionsOf(before).every((option) => optionsOf(after).includes(option));
}
