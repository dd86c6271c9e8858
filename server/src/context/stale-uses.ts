import { childrenNamed, Flag, has, isCallable, type Expr } from '../facts/facts';
import type { Edge } from '../graph/model';
import { callsInto } from '../graph/traversal';
import { canName, familyOfDialect } from '../languages';
import type { Codebase } from '../resolve/codebase';
import { sitesAt } from '../resolve/values/usage';
import { explicitParameters, misfitOf, shiftOf } from './arguments';
import type { Diff } from './diff';
import { lostSites, type LostSite } from './lost-sites';
import { hasNewSignature, type Declared } from './symbol-changes';
import { ownerNameOf, symbolOf, type Unfinished } from './unfinished';

/** Whether the change left a line as it was. */
type IsUntouched = (key: string, line: number) => boolean;

/** The uses of what was removed, renamed or moved, and the calls that no longer fit their function. */
export function staleUses(codebase: Codebase, { changes, oldLines }: Diff, isUntouched: IsUntouched): Unfinished[] {
  const olds = changes.flatMap(({ type, before }) =>
    before && type !== 'body' && before.decl.kind !== 'module' ? [before] : [],
  );
  const lost = lostSites(codebase, olds, oldLines);
  return changes.flatMap((change) => {
    const { type, before, after } = change;
    const sites = before && lost.get(before);
    if (!before || !sites) return [];
    const calls =
      after && hasNewSignature(change) ? [...provedCalls(codebase, after), ...(type === 'signature' ? sites : [])] : [];
    const misfits = after ? calls.flatMap((site) => checkCall(site, before, after, isUntouched) ?? []) : [];
    if (type === 'signature') return misfits;
    const fate = !after ? 'was removed' : type === 'moved' ? `moved to ${after.key}` : `is now ${after.decl.name}`;
    // What moved can still be reached under its name, so a doubtful site says nothing.
    const stale = sites.filter(({ isCertain }) => isCertain || type !== 'moved');
    const member = { name: before.decl.name, owner: ownerNameOf(before.decl) };
    const message = `${before.qualifiedName} ${fate}`;
    const inTemplates = (type === 'moved' ? [] : templateSites(codebase, before)).map(
      ({ file, line, at: offset }): Unfinished => ({
        type: 'stale-use',
        file,
        line,
        at: offset,
        message,
        isCertain: false,
      }),
    );
    const uses = [...stale.map((site) => at(site, 'stale-use', message)), ...inTemplates];
    return [...uses.map((use) => ({ ...use, lost: member })), ...misfits];
  });
}

function at({ file, expr, isCertain }: LostSite, type: Unfinished['type'], message: string): Unfinished {
  return { type, file, line: expr.line, at: expr.at, message, isCertain };
}

/** A template reads the members of its host language's values, which often have no known type. */
function templateSites({ graph }: Codebase, { decl }: Declared): Edge[] {
  const family = familyOfDialect(decl.file.dialect);
  const isHosted = ({ file: { language } }: Edge): boolean =>
    familyOfDialect(language) !== family && canName(language, family);
  return ownerNameOf(decl) === '' ? [] : graph.unprovedSites(decl.name).filter(isHosted);
}

function provedCalls(codebase: Codebase, callee: Declared): LostSite[] {
  const symbol = symbolOf(codebase, callee);
  const edges = symbol < 0 ? [] : callsInto(codebase, symbol).filter(({ via }) => via === undefined);
  return edges.flatMap(({ file, at: offset }) => {
    const facts = codebase.program.factsOf(file);
    return (facts ? sitesAt(facts, offset) : []).map((expr) => ({ file, expr, isCertain: true }));
  });
}

function checkCall(
  site: LostSite,
  before: Declared,
  after: Declared,
  isUntouched: IsUntouched,
): Unfinished | undefined {
  const { decl } = after;
  if (!isCallable(decl.kind) || has(decl, Flag.Getter | Flag.Setter)) return undefined;
  const callee = site.expr.parent?.kind === 'apply' ? site.expr.parent : site.expr;
  const call = callee.parent;
  if ((call?.kind !== 'call' && call?.kind !== 'new') || call.target !== callee) return undefined;
  // A call that did not fit before either is written in a way that this check does not know.
  if (misfitOf(call, before.decl)) return undefined;
  const overloads = decl.parent ? childrenNamed(decl.parent, decl.name).filter(({ kind }) => isCallable(kind)) : [];
  const misfit = overloads.some((overload) => !misfitOf(call, overload))
    ? undefined
    : misfitOf(call, decl, before.decl);
  if (misfit) {
    // JavaScript lets a call leave out the last arguments, and add others.
    const isAllowed = decl.file.dialect === 'javascript' && !shiftOf(call, before.decl, decl);
    const isCertain = site.isCertain && !isAllowed;
    return at({ ...site, isCertain }, 'arguments', `call of ${after.qualifiedName} ${misfit}`);
  }
  const doubt =
    isUntouched(site.file.key, site.expr.line) && (shiftOf(call, before.decl, decl) ?? retypingOf(call, before, after));
  if (!doubt) return undefined;
  return at({ ...site, isCertain: false }, 'arguments', `call of ${after.qualifiedName} is unchanged, but ${doubt}`);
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
    type?.kind === 'union' ? type.args.flatMap(optionsOf) : [spell(type)];
  return optionsOf(before).every((option) => optionsOf(after).includes(option));
}
