/** The declarations that must keep one name between them: overloads, overrides, prototypes and the like. */
import { Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import { folderOf, inOneRepo } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { isOnlyType } from '../../resolve/resolutions';
import { declsOf, isAlias, isMember, isOwn, NameIndex, refuse } from './name-index';
import { structuralTwins } from './structural';

/** In `{ a }`, the property as opposed to the variable. */
export const isKey = (part: Decl | Expr): boolean =>
  part.kind === 'member' || part.kind === 'keyword' || (part.kind === 'field' && part.parent?.kind === 'object');

export const placeOf = (part: Decl | Expr): string => `${('file' in part ? part : part.owner).file.path}:${part.at}`;

/** Where a field and a method, or a type and a function, may share a name and have nothing to do with each other. */
const spaceOf = ({ kind }: Decl): string => (isCallable(kind) ? 'call' : isClassLike(kind) ? 'type' : 'value');

export function familyOf(codebase: Codebase, index: NameIndex, subject: Decl): Set<Decl> {
  const together = sharedSites(codebase, index);
  const family = new Set([subject]);
  for (let size = 0; size < family.size;) {
    for (const decl of [...family].slice(size)) {
      size++;
      for (const other of [...(together.get(decl) ?? []), ...relativesOf(codebase, index, decl)]) {
        if (other.name !== index.name || isAlias(other)) continue;
        if (!isOwn(other))
          refuse(
            decl,
            `${index.name} overrides or stands in for a member of ${other.parent?.name || 'a type'}, which is outside the workspace`,
          );
        if (codebase.files.get(other.file.path)?.isPacked)
          refuse(decl, `${index.name} must keep the name of ${other.file.path}:${other.line}, in a read-only pack`);
        family.add(other);
      }
    }
    if (size === family.size) for (const twin of structuralTwins(index, family)) family.add(twin);
  }
  return family;
}

/** One written name may mean several declarations, and declare others. */
function sharedSites(codebase: Codebase, index: NameIndex): Map<Decl, Decl[]> {
  const together = new Map<Decl, Decl[]>();
  const tie = ([first, ...rest]: Decl[]): void => {
    for (const other of rest) {
      cached(together, first, () => []).push(other);
      cached(together, other, () => []).push(first);
    }
  };
  const meant = (part: Decl | Expr): Decl[] => ('file' in part ? [part] : index.meaningOf(part));
  for (const parts of groupBy([...index.decls.filter((decl) => !isAlias(decl)), ...index.sites], placeOf).values()) {
    const isSplit = index.rules.shorthand && !parts.some((part) => isCommonJsExport(codebase, part));
    for (const side of isSplit ? groupBy(parts, isKey).values() : [parts])
      tie(side.flatMap(meant).sort((a, b) => Number(isOwn(b)) - Number(isOwn(a))));
  }
  for (const decl of index.decls.filter((one) => isMember(one))) tie([decl, ...inherited(index, decl)]);
  return together;
}

function isCommonJsExport(codebase: Codebase, part: Decl | Expr): boolean {
  const object = part.kind === 'field' ? part.parent : undefined;
  if (object?.kind !== 'object') return false;
  const before = codebase.readText(object.file.path)?.slice(Math.max(0, object.start - 30), object.start);
  return /\bmodule\.exports\s*=\s*$/.test(before ?? '');
}

/** What a member overrides, or fills in as the key of an object. */
function inherited(index: NameIndex, decl: Decl): Decl[] {
  const { ev, language } = index;
  const owner = index.ownerOf(decl);
  if (!owner || language.overridden) return [];
  if (owner.kind === 'object')
    return owner.expr ? [...index.membersOf(ev.expectedType(owner.expr)), ...index.settledMeaningOf(decl)] : [];
  return namesakesIn(index, owner, decl);
}

function namesakesIn(index: NameIndex, type: Decl, decl: Decl): Decl[] {
  const { ev, language, name } = index;
  // An embedded type's member is hidden, not overridden.
  const holders = index
    .ancestryOf(type)
    .filter(
      (one) =>
        !language.embeds ||
        (one.kind === 'extension' ? one.name === type.name : one === type || type.kind === 'interface'),
    );
  const isSameMember = (other: Decl): boolean => {
    if (!isMember(other) || has(other, Flag.Local)) return false;
    // A class does not inherit the static members of `Object`.
    if (index.rules.assignsByShape && has(other, Flag.Static) && !isOwn(other) && other.parent?.name === 'Object')
      return false;
    if (index.rules.assignsByShape) return has(other, Flag.Static) === has(decl, Flag.Static);
    if (!language.overloads) return true;
    const count = ({ children }: Decl): number => children.filter(({ kind }) => kind === 'parameter').length;
    const isVisible = other.parent === decl.parent || !has(other, Flag.Private);
    return (
      isCallable(decl.kind) && isCallable(other.kind) && isVisible && (isOwn(other) || count(other) === count(decl))
    );
  };
  return holders.flatMap((holder) => ev.ownMembers(holder, name).filter(isSameMember));
}

function relativesOf(codebase: Codebase, index: NameIndex, decl: Decl): Decl[] {
  const { graph, calls, program } = codebase;
  const { language } = index;
  const { parent } = decl;
  if (!parent) return [];
  if (decl.kind === 'parameter') {
    // Constructors override nothing.
    const functions =
      parent.kind === 'constructor'
        ? (parent.parent?.children.filter(({ kind }) => kind === 'constructor' && index.rules.dynamic) ?? [])
        : parent.name
          ? familyOf(codebase, new NameIndex(program, language, index.rules, parent.name, index.ev), parent)
          : [];
    return [...functions].flatMap(({ children }) => children.filter(({ kind }) => kind === 'parameter'));
  }
  const symbol = program.symbolOf(decl);
  const isWritable = (one: number): boolean => !codebase.files.get(graph.fileOf(one).key)?.isPacked;
  // In C a function is dispatched to from a field that holds it, whatever their names.
  const related =
    symbol < 0 || !isMember(decl)
      ? []
      : [...calls.dispatch.implementationsOf(symbol).filter(isWritable), ...calls.dispatch.overriddenBy(symbol)];
  const found = [
    ...related.flatMap((one) => index.declOf(one) ?? []),
    ...decl.children.filter(({ kind }) => kind === 'constructor'),
    ...(decl.kind === 'constructor' ? [parent] : []),
    ...index.decls.filter((other) => isRedeclaration(index, decl, other)),
  ];
  // `visit.skip = …` gives a value the member that its written type declares.
  if (index.rules.assignsByShape && symbol >= 0) {
    const isTwin = (other: Decl): boolean => {
      const twin = other.file === decl.file && isMember(other) !== isMember(decl) ? program.symbolOf(other) : -1;
      return twin >= 0 && isOnlyType(other) === isOnlyType(decl) && graph.parentOf(twin) === graph.parentOf(symbol);
    };
    found.push(...index.decls.filter(isTwin));
  }
  // A framework may fill a parameter by its name, as pytest does with a fixture.
  for (const { file, at, framework } of symbol < 0 ? [] : graph.edgesTo(symbol))
    if (framework)
      found.push(
        ...index.decls.filter((one) => one.kind === 'parameter' && one.at === at && one.file.path === file.key),
      );
  // Two bases of one class override each other.
  const owner = isMember(decl) && !language.embeds && !language.overridden ? program.symbolOf(parent) : -1;
  const types = new Set(owner < 0 ? [] : [owner]);
  for (const type of types) {
    for (const { kind, from } of graph.edgesTo(type))
      if ((kind === 'extends' || kind === 'implements') && !codebase.files.get(graph.fileOf(from).key)?.isPacked)
        types.add(from);
    const subtype = index.declOf(type);
    if (subtype && isClassLike(subtype.kind)) found.push(...namesakesIn(index, subtype, decl));
  }
  return found;
}

/** A signature, a prototype, or a variant for another platform. */
function isRedeclaration({ language, rules, ev }: NameIndex, decl: Decl, other: Decl): boolean {
  // Python has no block scope, so the branches of a function define one name.
  const isDefinition = [decl, other].some(({ kind }) => kind === 'function' || kind === 'class');
  if (language.name === 'python' && isDefinition && other.parent === decl.parent && !isAlias(other)) return true;
  if (isMember(decl) || isMember(other) || has(decl, Flag.Local) || has(other, Flag.Local)) return false;
  if (other.kind === 'parameter' || other.kind === 'typeParameter') return false;
  if (other.parent === decl.parent) {
    const source = other.kind === 'import' && rules.dynamic ? declsOf(ev.importedBy(other)) : undefined;
    if (source && !source.includes(decl))
      refuse(other, `${decl.name} is also imported here, in place of its declaration`);
    return rules.dynamic || spaceOf(decl) === spaceOf(other);
  }
  const [a, b] = [decl.file, other.file];
  if (decl.parent?.parent || other.parent?.parent) return false;
  if (language.embeds) return folderOf(a.path) === folderOf(b.path) && a.namespace === b.namespace;
  const stem = (path: string): string => path.replace(/(?:\.d)?\.\w+$/, '');
  if (stem(a.path) === stem(b.path) && /\.(?:pyi|d\.[cm]?ts)\n/.test(`${a.path}\n${b.path}\n`)) return true;
  const isLinked = has(decl, Flag.Prototype) || has(other, Flag.Prototype);
  return (
    isLinked &&
    !has(decl, Flag.Private) &&
    !has(other, Flag.Private) &&
    spaceOf(decl) === spaceOf(other) &&
    inOneRepo(a.path, b.path)
  );
}
