/** Uses of a name that do not spell it: derived names, names put together at run time, columns. */
import { Flag, has, isCallable, isClassLike, lastName, type Decl } from '../../facts/facts';
import type { Edge } from '../../graph/model';
import { storageOf } from '../../graph/tables';
import { languageNamed } from '../../languages';
import type { Codebase } from '../../resolve/codebase';
import type { Drafts } from '../drafts';
import type { Leftover } from '../plan';
import { escaped, lineOf } from '../syntax';
import { unreadBaseOf } from './guards';
import { isMember, methodAround, type NameIndex } from './name-index';

const plainDecorators =
  /^(?:property|setter|deleter|\w*method|overload|[oO]verride|final|dataclass|wraps|\w*cache\w*|\w*contextmanager|fixture|Deprecated|SuppressWarnings|Nullable|NonNull|Test|derive|inline|test)$/;

const folded = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** The places that may depend on the name without writing it. */
export function hiddenUses(index: NameIndex, drafts: Drafts, family: ReadonlySet<Decl>, uses: Edge[]): Leftover[] {
  const { name, language } = index;
  const found: Leftover[] = [];
  const add = (key: string, line: number, text: string): number => found.push({ key, line, text, mayBreak: true });
  for (const edge of uses) {
    const [written, own] = [folded(edge.name), folded(name)];
    // Elsewhere another name is an alias, which goes on working.
    const mayDerive =
      edge.framework !== undefined || languageNamed(edge.file.language) !== language || language.overloads;
    const isDerived =
      written === own || (mayDerive && written !== '' && (written.includes(own) || own.includes(written)));
    if (isDerived && !edge.name.split(/\W/).includes(name) && (mayDerive || edge.name.includes('-')))
      add(edge.file.key, edge.line, `${edge.name} is derived from the name`);
  }
  const [first] = family;
  if (index.rules.dynamic) {
    const derived = isClassLike(first.kind) ? index.files : [];
    const handlers = derived.length > 0 ? drafts.mentioning([`_${name}(`]) : [];
    const names = [
      ...(isCallable(first.kind) || isMember(first)
        ? [...name.matchAll(/(?<=[a-z]_)|(?<=[a-z])(?=[A-Z])/g)].map(({ index: at }) => name.slice(0, at))
        : []),
      ...handlers.flatMap(({ text }) =>
        [...text.matchAll(new RegExp(`def (\\w+_)${escaped(name)}\\(`, 'g'))].map(([, prefix]) => prefix),
      ),
    ];
    const prefixes = [...new Set(names)].map(escaped).join('|');
    const built = new RegExp(`(?:getattr\\(.*|\\w\\[|= f?)["'\`](?:${prefixes})(?:\\$?\\{|%s|["'\`]\\s*\\+)`);
    for (const { key, text } of prefixes ? drafts.matching((one) => built.test(one)) : [])
      add(key, lineOf(text, text.search(built)), 'a name like it is put together here');
  }
  if (index.rules.assignsByShape) found.push(...computedKeys(index, drafts, family));
  const isUsed = uses.some(({ kind }) => kind !== 'overrides');
  for (const decl of family) {
    // Without the method, a proxy would quietly pass its calls on.
    if (!isUsed && decl.kind === 'method' && decl.parent?.children.some((one) => one.name === '__getattr__'))
      add(decl.file.path, decl.line, 'nothing here uses it, so it may stand in for a method of what its class wraps');
    const base = isMember(decl) && !has(decl, Flag.Private) ? unreadBaseOf(index, decl) : undefined;
    const isSetting = !decl.type && decl.values.every(({ kind }) => kind !== 'call');
    const setter = methodAround(decl);
    if (base !== undefined && setter && setter.kind !== 'constructor')
      add(decl.file.path, decl.line, `no constructor sets it, so it may belong to ${base}`);
    if (base === undefined || !(isCallable(decl.kind) || isSetting)) continue;
    if (!isUsed) add(decl.file.path, decl.line, `nothing here uses it, so ${base} may`);
    else if (isCallable(decl.kind))
      drafts.notes.add(
        `Check that ${base} has no ${name} of its own, which ${decl.parent?.name} would no longer override.`,
      );
  }
  return found;
}

/** An object that is written in a call's arguments, at any depth. */
function isArgument(object: Decl | undefined): boolean {
  const expr = object?.kind === 'object' ? object.expr : undefined;
  return expr !== undefined && (/^(?:call|new)$/.test(expr.parent?.kind ?? '') || isArgument(expr.holder?.parent));
}

/** A member of a written type, as opposed to a key with a value. */
const isSignature = (member: Decl): boolean =>
  member.kind === 'field' ? member.values.length === 0 : has(member, Flag.Abstract);

/** An index on what holds it picks the object, not one of its keys. */
function isElement(object: Decl | undefined): boolean {
  let user = object?.kind === 'object' ? object.expr?.parent : undefined;
  while (user?.kind === 'union') user = user.parent;
  return user !== undefined && /^(?:Array|ReadonlyArray)$/.test(user.name || lastName(user.target));
}

/** The keys of a table are data: `codes[letter]` and `Object.keys(codes)` read them without writing any. */
function computedKeys({ program }: NameIndex, drafts: Drafts, family: ReadonlySet<Decl>): Leftover[] {
  const { graph } = program;
  const isTable = [...family].every(
    ({ parent }) => parent?.kind === 'object' && parent.expr && !parent.children.some(isSignature),
  );
  return [...family].flatMap((decl) => {
    const symbol = program.symbolOf(decl);
    const holder = symbol < 0 ? -1 : graph.parentOf(symbol);
    if (isTable && decl.parent?.expr?.holder?.type)
      return [{ key: decl.file.path, line: decl.line, text: 'its table has no declared keys', mayBreak: true }];
    if (isTable && isArgument(decl.parent))
      return [{ key: decl.file.path, line: decl.line, text: 'the code that is handed it may read it', mayBreak: true }];
    if (holder < 0 || isElement(decl.parent) || !/^(?:variable|constant|field|enum)$/.test(graph.kindOf(holder)))
      return [];
    return graph.edgesTo(holder).flatMap(({ file: { key }, at, line, name }) => {
      const text = drafts.isSource(key) ? drafts.get(key).text : '';
      const [before, after] = [
        text.slice(Math.max(0, at - 20), at),
        text.slice(at + name.length, at + name.length + 9),
      ];
      const isRead =
        /^(?:\?\.)?\[(?!['"\]])/.test(after) || (/(?:\.(?:keys|entries)\(|\sin )$/.test(before) && after[0] !== '.');
      return isRead ? { key, line, text: `the keys of ${name} are read as data here`, mayBreak: true } : [];
    });
  });
}

export function warningsOf(codebase: Codebase, family: ReadonlySet<Decl>): string[] {
  const { graph, program } = codebase;
  const warnings: string[] = [];
  for (const decl of family) {
    const decorator = decl.decorators.map(lastName).find((one) => one && !plainDecorators.test(one));
    if (decorator) warnings.push(`Warning: ${decorator} may register or store ${decl.name} under its name.`);
    const symbol = program.symbolOf(decl);
    if (symbol < 0) continue;
    const storage = storageOf(graph, symbol);
    if (storage !== undefined)
      warnings.push(
        `Warning: ${graph.qualifiedName(symbol)} is stored in the ${graph.kindOf(storage)} ${graph.idOf(storage)}, which is not renamed. Add a migration, or map the new name to it.`,
      );
  }
  return warnings;
}
