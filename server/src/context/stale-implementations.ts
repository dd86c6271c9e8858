import { Flag, has, isClassLike, type Decl } from '../facts/facts';
import type { SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import { languageNamed } from '../languages';
import type { Codebase } from '../resolve/codebase';
import { explicitParameters } from './arguments';
import { hasNewSignature, type SymbolChange } from './symbol-changes';
import { ownerNameOf, symbolOf, type Unfinished } from './unfinished';

/** The subtypes that have not followed a change to a method of their base, and the bases that still declare a lost one. */
export function staleImplementations(codebase: Codebase, changes: SymbolChange[]): Unfinished[] {
  const { graph } = codebase;
  const resigned = changes.filter((change) => change.type === 'added' || hasNewSignature(change));
  const updated = new Set(resigned.flatMap(({ after }) => (after ? symbolOf(codebase, after) : [])));
  return changes.flatMap((change) => {
    const { before, after } = change;
    const { key, decl, qualifiedName } = change.type === 'added' ? change.after : change.before;
    if (decl.kind !== 'method' || has(decl, Flag.Static) || change.type === 'body' || change.type === 'moved')
      return [];
    const holder = graph.byId(`${key}#${qualifiedName.slice(0, -decl.name.length - 1)}`);
    const type = holder ?? graph.named(ownerNameOf(decl)).find((one) => graph.fileOf(one).repo === key.split('/')[0]);
    if (type === undefined || !isClassLike(graph.kindOf(type))) return [];
    const report = (symbol: SymbolRef, message: string, isCertain: boolean): Unfinished => {
      const { file, line, at } = graph.info(symbol);
      return {
        type: 'implementation',
        file,
        line,
        at,
        message: `${graph.qualifiedName(symbol)} ${message}`,
        isCertain,
      };
    };
    const subtypes = subtypesOf(codebase, type, changes);

    if (change.type === 'added') {
      if (!has(decl, Flag.Abstract) || has(decl, Flag.Optional)) return [];
      return subtypes
        .filter((subtype) => isConcrete(codebase, subtype) && !provides(codebase, subtype, decl.name))
        .map((subtype) => report(subtype, `lacks the new ${qualifiedName}`, !hasUnknownBase(codebase, subtype)));
    }
    const namesakes = (holders: SymbolRef[]): SymbolRef[] =>
      holders.flatMap((one) => methodsNamed(codebase, one, decl.name));
    if (change.type === 'signature') {
      const symbol = symbolOf(codebase, change.after);
      return [...namesakes(subtypes), ...namesakes(supertypesOf(codebase, type))]
        .filter(
          (other) =>
            !updated.has(other) &&
            symbol >= 0 &&
            keepsSignature(codebase, other, change.before.decl, change.after.decl, symbol),
        )
        .map((other) =>
          report(
            other,
            `has not followed the new signature of ${qualifiedName}`,
            subtypes.includes(codebase.calls.dispatch.ownerOf(other)) &&
              arityOf(change.before.decl) !== arityOf(change.after.decl),
          ),
        );
    }
    // An overload may have gone while others of its name stay.
    if (!before || methodsNamed(codebase, type, decl.name).length > 0) return [];
    const fate = after ? `is now ${after.decl.name}` : 'was removed';
    const leftBehind = namesakes(subtypes).filter(
      (other) => !after || methodsNamed(codebase, codebase.calls.dispatch.ownerOf(other), after.decl.name).length === 0,
    );
    const required = namesakes(supertypesOf(codebase, type)).filter(
      (base) => graph.hasFlag(base, Flag.Abstract) && !graph.hasFlag(base, Flag.Optional),
    );
    const isMissing = isConcrete(codebase, type) && !provides(codebase, type, decl.name);
    return [
      ...leftBehind.map((other) => report(other, `implemented ${qualifiedName}, which ${fate}`, after !== undefined)),
      ...(isMissing ? required : []).map((base) =>
        report(base, `is still required, but ${qualifiedName} ${fate}`, true),
      ),
    ];
  });
}

const arityOf = (decl: Decl): number => explicitParameters(decl).length;

/** Whether another method still looks as the changed one did, in a way that it no longer does. */
function keepsSignature(
  { graph, program }: Codebase,
  other: SymbolRef,
  before: Decl,
  after: Decl,
  changed: SymbolRef,
): boolean {
  const decl = program.declOf(other);
  if (!decl || explicitParameters(decl).some((one) => has(one, Flag.Rest))) return false;
  if (arityOf(before) !== arityOf(after)) {
    const isOverload = languageNamed(decl.file.dialect).overloads && arityOf(decl) !== arityOf(before);
    return arityOf(decl) !== arityOf(after) && !isOverload;
  }
  const shapeOf = (symbol: SymbolRef): number => graph.symbols.get(symbol, Column.Shape);
  return (
    arityOf(decl) === arityOf(after) && shapeOf(other) !== shapeOf(changed) && shapeText(before) !== shapeText(after)
  );
}

const shapeText = (decl: Decl): string =>
  JSON.stringify([decl.type, ...explicitParameters(decl).map(({ type }) => type)], ['name', 'target', 'args']);

const isInheritance = ({ kind }: { kind: string }): boolean => kind === 'extends' || kind === 'implements';

function methodsNamed({ graph, calls }: Codebase, type: SymbolRef, name: string): SymbolRef[] {
  return type < 0 ? [] : calls.dispatch.membersOf(type).filter((member) => graph.nameOf(member) === name);
}

function subtypesOf(codebase: Codebase, type: SymbolRef, changes: SymbolChange[]): SymbolRef[] {
  const { graph } = codebase;
  const found = new Set([type, ...formerImplementers(codebase, type, changes)]);
  for (const one of found)
    for (const { from } of graph.edgesTo(one).filter(isInheritance)) found.add(typeBehind(codebase, from));
  found.delete(type);
  return [...found];
}

function supertypesOf(codebase: Codebase, type: SymbolRef): SymbolRef[] {
  const found = new Set([type]);
  for (const one of found) for (const { to } of basesOf(codebase, one)) if (to >= 0) found.add(to);
  found.delete(type);
  return [...found];
}

function basesOf({ graph }: Codebase, type: SymbolRef) {
  const extensions = graph.edgesTo(type).flatMap(({ kind, from }) => (kind === 'belongs' ? [from] : []));
  return [type, ...extensions].flatMap((part) => graph.edgesFrom(part).filter(isInheritance));
}

/** A Rust `impl` names the trait, and stands for its type. */
function typeBehind({ graph }: Codebase, symbol: SymbolRef): SymbolRef {
  return graph.edgesFrom(symbol).find(({ kind, to }) => kind === 'belongs' && to >= 0)?.to ?? symbol;
}

/** The types that satisfied a structural interface before the change, by the names and arity of its methods then. */
function formerImplementers(codebase: Codebase, contract: SymbolRef, changes: SymbolChange[]): SymbolRef[] {
  const { graph, calls, program } = codebase;
  if (!graph.hasFlag(contract, Flag.Structural)) return [];
  const own = changes.filter(({ before, after }) => {
    const { key, decl } = after ?? before;
    return key === graph.fileOf(contract).key && ownerNameOf(decl) === graph.nameOf(contract);
  });
  const changedNames = new Set(own.flatMap(({ after }) => after?.decl.name ?? []));
  const kept = graph
    .childrenOf(contract)
    .filter((one) => graph.kindOf(one) === 'method' && !changedNames.has(graph.nameOf(one)));
  const required = [
    ...kept.flatMap((one) => program.declOf(one) ?? []),
    ...own.flatMap(({ before }) => before?.decl ?? []),
  ];
  if (required.length === 0) return [];
  const hasLike = (type: SymbolRef, method: Decl): boolean =>
    [type, ...supertypesOf(codebase, type)]
      .flatMap((one) => methodsNamed(codebase, one, method.name))
      .some((one) => arityOf(program.declOf(one) ?? method) === arityOf(method));
  const rarest = required.map(({ name }) => graph.named(name)).reduce((a, b) => (b.length < a.length ? b : a));
  const owners = new Set(rarest.map((method) => calls.dispatch.ownerOf(method)));
  return [...owners].filter(
    (type) => type >= 0 && graph.kindOf(type) !== 'interface' && required.every((method) => hasLike(type, method)),
  );
}

function isConcrete({ graph, calls }: Codebase, type: SymbolRef): boolean {
  const isAbstract = (one: SymbolRef): boolean =>
    graph.hasFlag(one, Flag.Abstract) && !graph.hasFlag(one, Flag.Partial);
  return (
    !['interface', 'trait'].includes(graph.kindOf(type)) && ![type, ...calls.dispatch.membersOf(type)].some(isAbstract)
  );
}

function provides(codebase: Codebase, type: SymbolRef, name: string): boolean {
  const inherited = [type, ...supertypesOf(codebase, type)].flatMap((one) => methodsNamed(codebase, one, name));
  return inherited.some((member) => !codebase.graph.hasFlag(member, Flag.Abstract)) || embeds(codebase, type, name);
}

/** A Go struct that embeds an interface has all its methods, from the value that it holds. */
function embeds(codebase: Codebase, type: SymbolRef, name: string): boolean {
  const { graph } = codebase;
  if (graph.kindOf(type) !== 'struct') return false;
  const embedded = new Set([type]);
  for (const one of embedded)
    for (const { to, kind } of basesOf(codebase, one)) if (to >= 0 && kind === 'extends') embedded.add(to);
  return [...embedded].some(
    (one) => graph.hasFlag(one, Flag.Structural) && methodsNamed(codebase, one, name).length > 0,
  );
}

/** A base class outside the workspace may provide anything. */
function hasUnknownBase(codebase: Codebase, type: SymbolRef): boolean {
  const bases = [type, ...supertypesOf(codebase, type)].flatMap((one) => basesOf(codebase, one));
  return bases.some(
    ({ to, kind, name }) => to < 0 && kind === 'extends' && !/^(ABC|Protocol|Generic|object)$/.test(name),
  );
}
