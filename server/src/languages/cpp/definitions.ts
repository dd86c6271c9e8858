import { Flag, has, isCallable, isClassLike, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { CFlag } from '../c/flags';
import { preferring } from '../c/includes';
import { linkedAmong } from '../c/linkage';
import { callOf } from '../kit/calls';
import type { Evaluation } from '../kit/evaluation';
import { instance, type Type } from '../kit/types';
import { containerOf } from './scopes';
import { signatureOf } from './signatures';

// Prototypes and their definitions, and virtual methods and their overrides.

/** The same parameters may be spelt differently, so their number decides if nothing else does. */
function withSignatureOf(decl: Decl, candidates: readonly Decl[], overloads: readonly Decl[]): readonly Decl[] {
  const exact = candidates.filter((other) => signatureOf(other) === signatureOf(decl));
  if (exact.length > 0) return exact;
  const isAlike = (other: Decl): boolean =>
    other.file.dialect === 'c' ||
    decl.file.dialect === 'c' ||
    (parametersOf(other).length === parametersOf(decl).length && has(other, CFlag.Const) === has(decl, CFlag.Const));
  const taken = new Set(overloads.map(signatureOf));
  return candidates.filter(
    (other) =>
      isAlike(other) && (other.file.dialect === 'c' || decl.file.dialect === 'c' || !taken.has(signatureOf(other))),
  );
}

function findDefinition(evaluation: Evaluation, prototype: Decl): Decl | undefined {
  const { file, name, parent } = prototype;
  const container = containerOf(prototype);
  const symbols = evaluation.symbolsNamed(evaluation.languageOf(file), name).filter((symbol) => {
    const isVisible = symbol.key === file.path || !has(symbol, Flag.Private);
    const isDefinition =
      symbol.kind !== 'macro' &&
      isCallable(symbol.kind) === isCallable(prototype.kind) &&
      !isClassLike(symbol.kind) &&
      !has(symbol, Flag.Prototype | Flag.Abstract | CFlag.Specialised);
    // After `using namespace`, a definition leaves that namespace out.
    return (
      isVisible &&
      isDefinition &&
      (symbol.container === container || (has(symbol, CFlag.OutOfLine) && container.endsWith(`.${symbol.container}`)))
    );
  });
  const isMember = parent !== undefined && isClassLike(parent.kind);
  const loaded = new Map(
    preferring(symbols, (symbol) => symbol.container === container).flatMap((symbol) => {
      const decl = !isMember || has(symbol, CFlag.OutOfLine) ? symbol.load() : undefined;
      return decl ? [[decl, symbol] as const] : [];
    }),
  );
  const matching = withSignatureOf(prototype, [...loaded.keys()], parent ? evaluation.ownMembers(parent, name) : []);
  const own = matching.find((decl) => decl.file === file);
  const linked = own
    ? []
    : linkedAmong(
        matching.flatMap((decl) => loaded.get(decl) ?? []),
        name,
        file.path,
        file.path,
        evaluation,
      );
  return own ?? (linked.every(({ key }) => key === linked[0].key) ? linked.at(0)?.load() : undefined);
}

/** The definition that a prototype announces; the declaration itself if there is none, or no telling which. */
export function definitionOf(decl: Decl, evaluation: Evaluation): Decl {
  if (!has(decl, Flag.Prototype) || decl.kind === 'type' || evaluation.isStandard(decl)) return decl;
  return evaluation.remember(findDefinition, decl, undefined) ?? decl;
}

/** A method overrides the nearest one with its signature in each base, provided that one up the line is virtual. */
export function overridden(method: Decl, evaluation: Evaluation): readonly Decl[] {
  const holder = method.parent;
  if (method.kind !== 'method' || !holder || has(method, Flag.Static)) return [];
  const subject = holder.kind === 'extension' ? evaluation.typeNamedBy(holder.type) : instance(holder);
  if (subject.is !== 'instance' || subject.decl.bases.length === 0 || definitionOf(method, evaluation) !== method)
    return [];
  const own = evaluation.ownMembers(subject.decl, method.name);
  const matchIn = (type: Decl): Decl | undefined =>
    withSignatureOf(
      method,
      evaluation.ownMembers(type, method.name).filter(({ kind }) => kind === 'method'),
      own,
    ).at(0);
  return subject.decl.bases.flatMap((written) => {
    const base = evaluation.typeNamedBy(written);
    const line =
      base.is === 'instance'
        ? evaluation.ancestry(base).flatMap((type) => (type.is === 'instance' && matchIn(type.decl)) || [])
        : [];
    return line.some((decl) => has(decl, CFlag.Virtual | Flag.Abstract)) ? definitionOf(line[0], evaluation) : [];
  });
}

/** Where an edge ends: at a definition, or at the class if it is the compiler that writes the constructor. */
export function edgeTarget(decl: Decl, site: Expr, evaluation: Evaluation): Decl {
  const call = callOf(site);
  if (decl.kind === 'constructor' && decl.parent && call?.args.length === 1) {
    const isOwnClass = (type: Type): boolean => type.is === 'instance' && type.decl === decl.parent;
    const first = parametersOf(decl).at(0);
    if (
      !first ||
      (isOwnClass(evaluation.bound(evaluation.typeOf(call.args[0]))) && !isOwnClass(evaluation.typeNamedBy(first.type)))
    )
      return decl.parent;
  }
  return definitionOf(decl, evaluation);
}
