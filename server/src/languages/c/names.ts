import {
  childrenNamed,
  Flag,
  has,
  isClassLike,
  type Decl,
  type DeclKind,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import { cached } from '../../protocol/cached';
import type { Evaluation, NamedSymbol } from '../kit/evaluation';
import { inOneRepo } from '../kit/paths';
import { namesType } from '../kit/scope';
import { external, resolvedToDecls, resolvedToType, unknown, type Resolution } from '../kit/types';
import { CFlag } from './flags';
import { directIncludes, isHeader, keeping, reachOf } from './includes';
import { areInOneFile, isLinkable, likeliest, linkedAmong, offerOf, visibleAmong, type Offer } from './linkage';
import { standardNames } from './standard-names';

// What a name at the top level means in C.

/** Files with a static name that are asked whether they include the one that uses it. */
const maxIncluders = 8;

type Meaning = Decl | NamedSymbol | 'external' | 'unproved';
type Sought = 'type' | 'value' | 'call';

const isType = (kind: DeclKind): boolean => isClassLike(kind) || kind === 'type';

function fits(symbol: { kind: DeclKind; flags: number }, sought: Sought): boolean {
  if (symbol.kind === 'macro') return sought === 'call' || !has(symbol, CFlag.TakesArguments);
  return symbol.kind !== 'import' && symbol.kind !== 'namespace' && isType(symbol.kind) === (sought === 'type');
}

const family = { name: 'c' };
const offerFor =
  (sought: Sought) =>
  (evaluation: Evaluation, name: string): Offer => {
    const named = evaluation.symbolsNamed(family, name);
    return offerOf(
      keeping(named, (symbol) => symbol.container === '' && fits(symbol, sought)),
      name,
    );
  };
const offers = { type: offerFor('type'), value: offerFor('value'), call: offerFor('call') };

function meaningIn(file: FileFacts, name: string, sought: Sought, evaluation: Evaluation): Meaning {
  const declared = evaluation.ownMembers(file.decls[0], name);
  const alternatives = keeping(declared, (decl) => fits(decl, sought) && !has(decl, CFlag.Wrapped));
  const own = likeliest(alternatives).at(0);
  const isFallback = own && has(own, CFlag.Unusual) && (own.kind === 'macro' || standardNames.has(name));
  if (own && !has(own, Flag.Prototype) && !isFallback) {
    if (alternatives.some((other) => other !== own && !has(other, Flag.Prototype) && has(other, CFlag.Unusual)))
      evaluation.markInferred();
    return own;
  }
  const definition = own && alternatives.find((decl) => decl.kind === own.kind && !has(decl, Flag.Prototype));
  if (definition && !isFallback) return definition;
  const anywhere = evaluation.remember(offers[sought], name, undefined);
  if (!anywhere) return 'unproved';
  const symbols =
    declared.length === 0 ? anywhere.candidates : keeping(anywhere.candidates, ({ key }) => key !== file.path);
  const offer = symbols === anywhere.candidates ? anywhere : offerOf(symbols, name);
  const isAnnounced = own && !isFallback && sought !== 'type';
  const offered = isAnnounced && !has(own, Flag.Private) ? [] : visibleAmong(offer, file, evaluation);
  const visible = likeliest(offered);
  if (offered.some((other) => other.kind === 'function' && has(other, CFlag.Unusual) && !has(other, Flag.Prototype)))
    evaluation.markInferred();
  const seen = visible.at(0);
  if (seen && !has(seen, Flag.Prototype)) {
    if (areInOneFile(visible)) return seen;
    evaluation.markInferred();
    const { distances } = reachOf(file, evaluation);
    const distanceOf = ({ key }: NamedSymbol): number => distances.get(key) ?? Infinity;
    return distanceOf(seen) === Infinity
      ? 'unproved'
      : visible.reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a));
  }
  if (!seen && !isAnnounced && standardNames.has(name)) return 'external';
  if (!seen && !own) evaluation.markInferred();
  const completes = (symbol: NamedSymbol): boolean =>
    sought === 'type' ? isClassLike(symbol.kind) && Boolean(seen ?? own) : isLinkable(symbol);
  const linked = linkedAmong(symbols.filter(completes), name, seen?.key ?? file.path, file.path, evaluation);
  if (linked.length > 0) return areInOneFile(linked) ? linked[0] : 'unproved';
  // A file that another includes uses that one's static names.
  const statics = symbols.length <= maxIncluders ? symbols.filter((symbol) => !has(symbol, Flag.Prototype)) : [];
  const includesFile = (key: string): boolean => directIncludes(key, evaluation).includes(file.path);
  const ofIncluder = likeliest(
    statics.filter(({ key }) => includesFile(key) || directIncludes(key, evaluation).some(includesFile)),
  );
  if (ofIncluder.length > 0 && areInOneFile(ofIncluder)) return ofIncluder[0];
  const mayBeShared = symbols.some(
    ({ key }) => inOneRepo(key, file.path) && (isHeader(key) || isHeader(file.path) || sought === 'call'),
  );
  return seen ?? own ?? (mayBeShared ? 'unproved' : 'external');
}

const soughtAt = (site: Expr): Sought => (namesType(site) ? 'type' : site.use === 'call' ? 'call' : 'value');

const meaningAt = (evaluation: Evaluation, site: Expr): Meaning =>
  meaningIn(site.owner.file, site.name, soughtAt(site), evaluation);

/** A name means the same throughout a file, so the first site that asks is the key for all the others. */
const firstSites = (): Record<Sought, Map<string, Expr>> => ({ type: new Map(), value: new Map(), call: new Map() });

function meaningOf(site: Expr, evaluation: Evaluation): Meaning {
  const { name, owner } = site;
  const sought = soughtAt(site);
  if (has(owner, CFlag.Unusual)) {
    // Code for another build uses that build's helpers.
    const own = evaluation.ownMembers(owner.file.decls[0], name);
    const before = own.findLast((decl) => decl.at <= owner.at && fits(decl, sought) && !has(decl, Flag.Prototype));
    if (before && has(before, CFlag.Unusual)) return before;
  }
  const sites = evaluation.remember(firstSites, owner.file, undefined)?.[sought];
  return sites
    ? evaluation.remember(
        meaningAt,
        cached(sites, name, () => site),
        'unproved',
      )
    : 'unproved';
}

export function listedTarget(site: Expr, evaluation: Evaluation): NamedSymbol | undefined {
  const meaning = site.kind === 'name' && !site.decl ? meaningOf(site, evaluation) : undefined;
  return typeof meaning === 'object' && 'ref' in meaning ? meaning : undefined;
}

export function resolveName(site: Expr, evaluation: Evaluation): Resolution | undefined {
  if (site.kind !== 'name' || site.decl) return undefined;
  const meaning = meaningOf(site, evaluation);
  if (meaning === 'external') return resolvedToType(external(`#${site.name}`));
  const decl = meaning === 'unproved' ? undefined : 'ref' in meaning ? meaning.load() : meaning;
  return (decl && resolvedToDecls([decl])) ?? resolvedToType(unknown);
}

function assignmentsOfFunctions(_: Evaluation, file: FileFacts): Map<string, Expr[]> {
  const fields = new Map<string, Expr[]>();
  for (const { kind, target, args } of file.exprs) {
    const value = kind === 'assign' ? args[0] : undefined;
    if (
      value?.kind !== 'name' ||
      value.decl ||
      target?.kind !== 'member' ||
      childrenNamed(file.decls[0], value.name).length === 0
    )
      continue;
    if (!fields.get(value.name)?.push(target)) fields.set(value.name, [target]);
  }
  return fields;
}

/** A function that its file stores in a struct's field runs when that field is called. */
export function fieldsHolding(decl: Decl, evaluation: Evaluation): readonly Decl[] {
  if (decl.kind !== 'function' || has(decl, Flag.Prototype)) return [];
  const targets =
    evaluation.remember(assignmentsOfFunctions, decl.file, new Map<string, Expr[]>()).get(decl.name) ?? [];
  return [...new Set(targets.flatMap((target) => evaluation.resolve(target)?.members.at(0)?.decl ?? []))];
}
