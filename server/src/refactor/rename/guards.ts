/** The reasons to refuse a rename that can be seen before any edit. */
import { decoratorNamed, Flag, has, isCallable, type Decl } from '../../facts/facts';
import { folderOf } from '../../languages/kit/paths';
import { instance, type Type } from '../../languages/kit/types';
import type { Codebase } from '../../resolve/codebase';
import { isOnlyType } from '../../resolve/resolutions';
import { isGeneratedPath } from '../../workspace/file-roles';
import { isExportedName } from '../go/names';
import { declsOf, isAlias, isMember, isOwn, refuse, type NameIndex } from './name-index';
import { outsideImplementation } from './structural';

export function assertValidName({ rules, language, name }: NameIndex, subject: Decl, to: string): void {
  if (to === name) refuse(subject, `${name} already has this name`);
  if (!rules.identifier.test(to)) refuse(subject, `${JSON.stringify(to)} is not a valid name in ${language.name}`);
  if (rules.keywords.has(to) && !(rules.keywordMembers && isCallable(subject.kind) && isMember(subject)))
    refuse(subject, `${to} is a reserved word in ${language.name}`);
}

export function assertRenamable(codebase: Codebase, index: NameIndex, family: ReadonlySet<Decl>, to: string): void {
  const { name, rules } = index;
  for (const decl of family) {
    const { path } = decl.file;
    if (isGeneratedPath(path.slice(path.indexOf('/') + 1))) refuse(decl, `${name} is declared in generated code`);
    if (has(decl, Flag.Component)) refuse(decl, `${name} takes its name from its file`);
    const conventions = decl.kind === 'parameter' ? [] : rules.conventions(decl);
    const [old, added] = [name, to].map((one) => conventions.find((pattern) => pattern.test(one)));
    if (old !== added || old?.source.endsWith('$'))
      refuse(decl, `the language or a framework gives the name ${old ? name : to} a meaning`);
    const heading = codebase.readText(path)?.slice(decl.start, decl.at) ?? '';
    if (/\b(?:native|no_mangle)\b|\bextern "/.test(heading.replace(/\/[/*].*/g, '')))
      refuse(decl, `${name} is linked by its name to code in another language`);
    if (isMember(decl) && overridesOutside(index, family, decl, heading))
      refuse(decl, `${name} overrides or implements a member of a type outside the workspace`);
  }
  if (rules.assignsByShape && [...family].every((decl) => isAmbient(codebase, decl)))
    refuse([...family][0], `${name} is only declared here, and defined outside the workspace`);
  if (index.language.name === 'c' && [...family].every((decl) => has(decl, Flag.Prototype)))
    refuse([...family][0], `${name} is only declared here, and defined outside the workspace`);
  const outsider = index.language.embeds && isExportedName(name) && outsideImplementation(index, family);
  if (outsider) refuse(outsider, `a type outside the workspace supplies ${name} here`);
  if (index.language.embeds && isExportedName(name) && !isExportedName(to))
    assertStaysVisible(codebase, index, family, to);
}

const textBefore = (codebase: Codebase, { file, at }: Decl): string =>
  codebase.readText(file.path)?.slice(Math.max(0, at - 40), at) ?? '';

/** Under `declare`, which describes what some other code defines. */
function isAmbient(codebase: Codebase, decl: Decl): boolean {
  const { parent, file } = decl;
  if (!parent) return false;
  if (parent.kind === 'namespace' && parent.name === 'global') return true;
  // A module's own types exist nowhere else, also in a namespace under `declare`.
  if (
    isOnlyType(decl) &&
    parent.kind === 'namespace' &&
    parent.parent?.kind === 'module' &&
    has(parent, Flag.Exported) &&
    !/\.d\.[cm]?ts$/.test(file.path) &&
    /\bnamespace\s+$/.test(textBefore(codebase, parent))
  )
    return false;
  const before = textBefore(codebase, decl);
  const isDeclared = /\bdeclare\s+(?:(?:module|namespace|const|let|var|function|class)\s+["']?)?$/.test(before);
  return (isDeclared && !isMember(decl)) || isAmbient(codebase, parent);
}

function overridesOutside(index: NameIndex, family: ReadonlySet<Decl>, decl: Decl, heading: string): boolean {
  const { program, language } = index;
  const parent = decl.parent as Decl;
  if (language.overridden && parent.kind === 'extension' && parent.bases.length > 0)
    return program.symbolOf(decl) >= 0 && ![...family].some((other) => other.parent?.kind === 'trait');
  const isUnexplained = (site: NameIndex['sites'][number]): boolean =>
    site.target?.kind === 'super' && site.owner === decl && !index.meaningOf(site).some(isOwn);
  if (index.sites.some(isUnexplained)) return true;
  if (!decoratorNamed(decl, /^[oO]verride$/) && !/\boverride\s+(?:\w+\s+)*$/.test(heading)) return false;
  const bases = index.ancestryOf(parent).slice(1);
  return ![...family].some((other) => bases.includes(other.parent as Decl));
}

/** The base outside the workspace that may call a member by its name. */
export function unreadBaseOf({ ev, rules, language }: NameIndex, { parent }: Decl): string | undefined {
  const nameOf = (base: Type): string | undefined => {
    if (base.is === 'instance') return isOwn(base.decl) ? undefined : base.decl.name;
    return base.is === 'external' ? base.path.replace(/^#/, '') : base.is === 'unknown' ? 'a base class' : undefined;
  };
  if (!parent || parent.kind !== 'class' || language.embeds) return undefined;
  return ev
    .mro(parent)
    .map(nameOf)
    .find((name) => name !== undefined && !rules.passiveBases?.test(name));
}

/** In Go a name that loses its capital is hidden from other packages, and from encoders. */
function assertStaysVisible(codebase: Codebase, index: NameIndex, family: ReadonlySet<Decl>, to: string): void {
  const [first] = family;
  const uses = index.sites.filter((site) => index.meaningOf(site).some((decl) => family.has(decl)));
  for (const part of [...family, ...uses]) {
    const { path, namespace } = ('file' in part ? part : part.owner).file;
    if (folderOf(path) !== folderOf(first.file.path) || namespace !== first.file.namespace)
      refuse(part, `${to} would not be exported, and this is another package`);
  }
  for (const { kind, parent, file } of family) {
    const text = codebase.readText(file.path) ?? '';
    if (
      kind === 'field' &&
      parent &&
      (/`\w+:"/.test(text.slice(parent.start, parent.end)) || text.includes('"encoding/'))
    )
      refuse(first, `${to} would not be exported, so encoders would leave it out`);
  }
}

/** `taken` indexes the new name. */
export function assertNoClash(index: NameIndex, taken: NameIndex, family: ReadonlySet<Decl>): void {
  const { ev, language } = index;
  const imports = index.decls.filter(
    (decl) => isAlias(decl) && declsOf(ev.importedBy(decl)).some((one) => family.has(one)),
  );
  const canCoexist = (a: Decl, b: Decl): boolean =>
    language.callsSkipVariables === true && isCallable(a.kind) !== isCallable(b.kind) && isMember(a);
  const inOneScope = (decl: Decl, other: Decl): boolean => {
    if (decl.parent === other.parent) return !has(other, Flag.Local) || has(decl, Flag.Local);
    if (isMember(decl) && isMember(other)) {
      const owner = index.ownerOf(other);
      return owner !== undefined && index.membersOf(instance(owner)).includes(decl);
    }
    if (decl.parent?.parent || other.parent?.parent || isAlias(decl) || has(other, Flag.Local)) return false;
    if (language.name === 'c') return !has(decl, Flag.Private) && !has(other, Flag.Private);
    const isOnePackage = decl.file.namespace === other.file.namespace;
    if (language.embeds) return isOnePackage && folderOf(decl.file.path) === folderOf(other.file.path);
    return language.name === 'java' && isOnePackage && !isAlias(other);
  };
  for (const decl of [...family, ...imports]) {
    const owner = isMember(decl) ? index.ownerOf(decl) : undefined;
    const outer = language.overloads && decl.parent?.name === taken.name && !isCallable(decl.kind) ? [decl.parent] : [];
    const rivals = [
      ...taken.decls.filter((other) => inOneScope(decl, other)),
      ...(owner ? index.membersOf(instance(owner), taken.name) : []),
      ...outer,
    ];
    const rival = rivals.find((other) => !canCoexist(decl, other));
    if (!rival) continue;
    const holder = isMember(rival) && rival.parent?.name ? ` in ${rival.parent.name}` : '';
    refuse(isOwn(rival) ? rival : decl, `the name ${taken.name} is already taken${holder}`);
  }
}
