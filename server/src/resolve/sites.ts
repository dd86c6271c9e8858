import { Flag, has, isCallable, isClassLike, type Decl, type Expr, type Use } from '../facts/facts';
import type { Confidence, EdgeKind, SymbolRef } from '../graph/model';
import { callOf } from '../languages/kit/calls';
import type { Resolution } from '../languages/kit/types';
import { isOverloadFromScip } from '../languages/scip/monikers';
import type { Evaluator } from './evaluator';
import { monikerOf } from './monikers';
import { isVariable } from './resolutions';
import { isOnlyInitialValue, targetOf, throughAliases } from './targets';

export const kindOfUse: Record<Use, EdgeKind> = {
  none: 'references',
  read: 'references',
  write: 'references',
  type: 'references',
  render: 'references',
  call: 'calls',
  new: 'instantiates',
  import: 'imports',
  extends: 'extends',
  implements: 'implements',
};

/** What one use of a name refers to. */
export interface SiteTarget {
  /** A symbol of the workspace, or the path of something outside it. Undefined if there is nothing to record. */
  to: SymbolRef | string | undefined;
  kind: EdgeKind;
  confidence: Confidence;
  /** The framework whose convention the edge depends on. */
  framework: string | undefined;
  /** A call that no override can take. */
  isDirect: boolean;
  /** It may also, or instead, mean any other symbol of its name. */
  isUnproved: boolean;
}

const targetless = (site: Expr, isUnproved: boolean): SiteTarget => ({
  to: undefined,
  kind: kindOfUse[site.use],
  confidence: 'exact',
  framework: undefined,
  isDirect: false,
  isUnproved,
});

export function resolveSite(ev: Evaluator, site: Expr): SiteTarget {
  const { value: target, confidence, framework } = ev.queries.withConfidence(() => findTarget(ev, site));
  if (typeof target.to === 'number' && confidence === 'inferred') Object.assign(target, { confidence, framework });
  return target;
}

/** The method that calling a value runs, as `water(1)` runs Kotlin's `invoke`. */
export function resolveCallOperator(ev: Evaluator, site: Expr): SiteTarget | undefined {
  const { callsThroughValues, protocols } = ev.languageOf(site.owner.file);
  const call = callsThroughValues && site.name !== protocols?.call ? callOf(site) : undefined;
  if (!call) return undefined;
  const {
    value: method,
    confidence,
    framework,
  } = ev.queries.withConfidence(() => {
    const named = ev.resolve(site)?.members.at(0)?.decl;
    const isValue = named && (isVariable(named) || named.kind === 'parameter' || has(named, Flag.Getter));
    return isValue ? ev.overloadOf(call)?.decl : undefined;
  });
  const to = method && method.name === protocols?.call ? ev.project.program.symbolOf(method) : -1;
  return to < 0 ? undefined : { ...targetless(site, false), to, confidence, framework };
}

function findTarget(ev: Evaluator, site: Expr): SiteTarget {
  const invokes = site.use === 'call' || site.use === 'new';
  const language = ev.languageOf(site.owner.file);
  const result = targetless(site, false);
  result.to = language.listedTarget?.(site, ev)?.ref;
  if (result.to !== undefined) return result;
  const named = ev.resolve(site);
  if (!named) return targetless(site, true);
  const isUnlisted = named.members.length > 0 && has(named.members[0].decl, Flag.Hidden);
  const followed =
    invokes || isUnlisted || site.use === 'extends' || site.use === 'render' ? throughAliases(ev, named) : named;
  const found = (site.use === 'read' || site.use === 'write') && isOnlyInitialValue(named, followed) ? named : followed;
  const meant = targetOf(ev, site, found);
  if (meant && language.overloads && isOverloadFromScip(meant)) return targetless(site, true);
  const target = meant && (language.edgeTarget?.(meant, site, ev) ?? meant);
  const symbol = target ? ev.project.program.symbolOf(target) : -1;
  // One of several alternatives is a likely target, and the site stays possible for its namesakes.
  const isAmbiguous = Boolean(
    (meant && language.hasConditionalVariants?.(meant, site, ev)) ||
    named.others?.some(
      (other) => other.members.at(0)?.decl !== named.members.at(0)?.decl || other.type?.is === 'unknown',
    ),
  );
  if (target && symbol >= 0) {
    const isOwnName = target.at === site.at && target.file === site.owner.file;
    result.to = isOwnName ? undefined : symbol;
    result.kind = kindOf(ev, site, target);
    result.confidence = isAmbiguous ? 'inferred' : 'exact';
    result.isDirect =
      site.target?.kind === 'super' ||
      (site.target?.kind === 'special' && site.target.name === 'super') ||
      (found.receiver?.is === 'static' && !site.target?.decl && !has(target, Flag.Abstract | Flag.Static));
  } else if (invokes || site.use === 'import') {
    result.to = externalPath(ev, site, found, target);
    const isAssumed = site.use !== 'import' && isUndeclared(site, found);
    result.confidence = isAssumed ? 'possible' : 'exact';
    result.isDirect = isAssumed && !language.implicitThis;
  }
  const isOpen = named.receiver?.is === 'external' ? named.receiver.open : named.type?.is === 'unknown';
  result.isUnproved = isAmbiguous || isOpen || (!meant && found.members.length > 0);
  return result;
}

function kindOf(ev: Evaluator, site: Expr, target: Decl): EdgeKind {
  const language = ev.languageOf(site.owner.file);
  if (site.use === 'read' && isCallable(target.kind) && language.invokes?.(site)) return 'calls';
  if (site.use === 'new' && (target.kind === 'enum' || target.kind === 'type')) return 'references';
  const isValue = target.kind === 'variable' || target.kind === 'constant' || target.kind === 'field';
  if (site.use === 'new' && isValue && language.newTakesValues) return 'references';
  // `Cart()` makes a cart, while `super().__init__()` only calls.
  const constructs = isClassLike(target.kind) || (target.kind === 'constructor' && site.name === target.parent?.name);
  return site.use === 'call' && constructs ? 'instantiates' : kindOfUse[site.use];
}

function externalPath(ev: Evaluator, site: Expr, { type }: Resolution, target: Decl | undefined): string | undefined {
  if (target && ev.isInstalled(target)) return monikerOf(target, ev.project)?.path;
  const isPackage = type?.is === 'package' && site.kind !== 'module';
  const outside = target && ev.isStandard(target) ? ev.asExternal(target) : isPackage ? ev.asInstance(type) : type;
  return outside?.is === 'external' ? outside.path : undefined;
}

/** A bare name that nothing in scope declares. It is taken for a global, but a bundler or a framework may supply it. */
function isUndeclared({ kind, name, decl }: Expr, { members, type, assumed }: Resolution): boolean {
  if (kind !== 'name' || decl || members.length > 0) return false;
  return type?.is === 'package' ? assumed === true : type?.is === 'external' && type.path === `#${name}`;
}
