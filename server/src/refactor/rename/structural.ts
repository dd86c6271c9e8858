/** Members that belong together because one type stands in for another without naming it. */
import { enclosing, Flag, has, isCallable, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { alternativesOf, functionOf, noEnv, type Type } from '../../languages/kit/types';
import { spelledOutType } from './held-types';
import { isMember, isOwn, type NameIndex } from './name-index';

/** How far two types are compared through type arguments, results and fields. Each level multiplies the work. */
const maxDepth = 3;

const requiredOf = (index: NameIndex, type: Decl): Decl[] =>
  index
    .ancestryOf(type)
    .filter(isOwn)
    .flatMap(({ children }) =>
      children.filter((one) => isMember(one) && one.name && !has(one, Flag.Optional | Flag.Static)),
    );

/** Whether the type of `member` has, by name, all that the type of `wanted` requires. */
export function fits(index: NameIndex, member: Decl, wanted: Decl): boolean {
  const [type, contract] = [index.ownerOf(member), index.ownerOf(wanted)];
  return Boolean(type && contract && requiredOf(index, contract).every(({ name }) => index.has(type, name)));
}

/** The namesakes that have yet to join the family. */
export function structuralTwins(index: NameIndex, family: ReadonlySet<Decl>): Decl[] {
  const members = [...family].filter(isMember);
  const others = index.decls.filter((decl) => isMember(decl) && !family.has(decl));
  if (members.length === 0 || others.length === 0) return [];
  const { graph, packages } = index.program;
  const implementsIt = (member: Decl, wanted: Decl): boolean => {
    const [a, b] = [member, wanted].map(({ file }) => graph.file(file.path));
    const contract = wanted.parent as Decl;
    const isContract = index.rules.assignsByShape
      ? contract.kind === 'interface' && member.parent?.kind === 'class' && requiredOf(index, contract).length > 1
      : has(contract, Flag.Structural) || (index.language.embeds === true && contract.kind !== 'extension');
    return (
      isContract &&
      isCallable(wanted.kind) &&
      isCallable(member.kind) &&
      parametersOf(member).length === parametersOf(wanted).length &&
      Boolean(a && b && packages.canShareProgram(a, b)) &&
      fits(index, member, wanted)
    );
  };
  const twins = others.filter((other) => members.some((one) => implementsIt(one, other) || implementsIt(other, one)));
  return twins.length > 0 || !index.rules.assignsByShape ? twins : assignedTwins(index, members, others);
}

/** Follows the values that are passed, returned or assigned where another type with this member is expected. */
function assignedTwins(index: NameIndex, members: Decl[], others: Decl[]): Decl[] {
  const { ev } = index;
  const found = new Set<Decl>();
  const seen = new Map<Decl, Set<Decl>>();
  const compare = (actual: Type, expected: Type, depth: number): void => {
    if (depth > maxDepth || actual === expected) return;
    const sides = [actual, expected].map((type) => index.membersOf(type));
    if (sides.every(({ length }) => length > 0) && sides.flat().some((decl) => members.includes(decl)))
      for (const decl of sides.flat()) if (others.includes(decl)) found.add(decl);
    for (const a of alternativesOf(actual)) for (const b of alternativesOf(expected)) compareParts(a, b, depth + 1);
  };
  const compareParts = (a: Type, b: Type, depth: number): void => {
    if (a.is === 'function' && b.is === 'function' && a.overloads[0] && b.overloads[0]) {
      const [given, wanted] = [a.overloads[0], b.overloads[0]];
      compare(ev.returnTypeOf(given), ev.returnTypeOf(wanted), depth);
      const taken = parametersOf(given.decl);
      parametersOf(wanted.decl).forEach(
        (one, i) => taken[i] && compare(ev.typeOfDecl(one), ev.typeOfDecl(taken[i]), depth),
      );
    }
    if (a.is !== 'instance' || b.is !== 'instance') return;
    if (a.decl === b.decl || !isOwn(b.decl)) {
      const wanted = ev.typeParametersOf(b.decl).map((one) => b.env.get(one));
      ev.typeParametersOf(a.decl).forEach((one, i) => {
        const [x, y] = [a.env.get(one), wanted[i]];
        if (x && y) compare(x, y, depth);
      });
    } else if (!seen.get(a.decl)?.has(b.decl)) {
      seen.set(a.decl, (seen.get(a.decl) ?? new Set<Decl>()).add(b.decl));
      for (const { name } of b.decl.children.filter(isMember)) {
        const [x, y] = [a, b].map((type) => ev.typeOfResolution(ev.memberOf(type, name, 'value')));
        compare(x, y, depth);
      }
    }
  };
  for (const [expr, expected] of handOvers(index, members)) compare(ev.typeOf(expr), expected, 0);
  for (const signature of new Set([...members, ...others].flatMap((member) => signatureAround(member) ?? [])))
    for (const other of signaturesToMatch(index, signature))
      compareParts(functionOf([{ decl: signature, env: noEnv }]), functionOf([{ decl: other, env: noEnv }]), 0);
  return [...found];
}

/** The function in whose parameters or result a member's type is written out. */
function signatureAround({ parent }: Decl): Decl | undefined {
  const outer = enclosing(parent, ({ kind }) => kind !== 'object' && kind !== 'field' && kind !== 'parameter');
  return outer?.name && isCallable(outer.kind) ? outer : undefined;
}

/** The signatures that one must agree with: an overload's implementation and the reverse, and what it overrides. */
function signaturesToMatch(index: NameIndex, signature: Decl): Decl[] {
  const { parent, name } = signature;
  const [own = [], ...inherited] = (parent ? index.ancestryOf(parent) : []).map(({ children }) =>
    children.filter((one) => one.name === name && isCallable(one.kind)),
  );
  return [...own.filter((one) => has(one, Flag.Abstract) !== has(signature, Flag.Abstract)), ...inherited.flat()];
}

/** The values that are passed, returned or assigned near the types of these members, each with the type expected of it. */
function* handOvers({ ev, files, program: { graph } }: NameIndex, members: Decl[]): Iterable<[Expr, Type]> {
  // A value of these types can meet another only in their files, or in those that use something of theirs.
  const keys = new Set(files.map(({ path }) => path));
  for (const home of new Set(members.map(({ file }) => file.path)))
    for (const symbol of graph.file(home)?.symbols ?? [])
      for (const { file } of graph.edgesTo(symbol)) keys.add(file.key);
  for (const key of keys) {
    for (const expr of ev.project.facts(key)?.exprs.filter(isHandedOver) ?? []) {
      const expected = ev.expectedType(expr);
      if (expected.is !== 'unknown') yield [expr, expected];
    }
  }
}

/** A value from outside the workspace that stands in for one of the family's Go interfaces. */
export function outsideImplementation(index: NameIndex, family: ReadonlySet<Decl>): Expr | undefined {
  const required = [...family].filter(({ parent }) => parent?.kind === 'interface');
  for (const [expr, expected] of required.length > 0 ? handOvers(index, required) : []) {
    // A type assertion takes any value.
    if (expr.parent?.kind === 'cast') continue;
    if (!index.membersOf(expected).some((member) => required.includes(member))) continue;
    const type = index.ev.typeOf(expr);
    if (type.is === 'external' ? !type.open : type.is === 'instance' && !isOwn(type.decl)) return expr;
  }
  return undefined;
}

const isHandedOver = (expr: Expr): boolean =>
  /^(?:name|member|call|new|decl|this|await|index|narrow|cast)$/.test(expr.kind) &&
  expr.use !== 'type' &&
  (expr.holder !== undefined ||
    (expr.parent !== undefined && (expr.parent.target !== expr || expr.parent.kind === 'cast')));

/** Whether it is all or part of what an assertion requires a value to equal. */
function isExpectedWhole({ expr }: Decl): boolean {
  let user = expr?.parent;
  while (user && user.kind !== 'call') user = user.parent;
  return /^(?:to|deep)(?:Strict)?Equal$/.test(lastName(user?.target));
}

/** Whether an object has no key that the member's type lacks, so that it may be meant as one. */
export function mayBeOfType(index: NameIndex, object: Decl, member: Decl): boolean {
  const type = index.ownerOf(member);
  if (!type || object.children.some(({ name }) => name && !index.has(type, name))) return false;
  // Equality passes over properties that are undefined, so an object need only have most of the type's.
  const fields = isExpectedWhole(object) ? requiredOf(index, type).filter(({ kind }) => !isCallable(kind)) : [];
  return object.children.length * 2 >= fields.length;
}

const plainTypes = /^(?:String|Number|Boolean|RegExp)$/;

/** False where the member is a method or a plain value, and the key is given an object or an array. */
export function mayHoldValueOf({ ev }: NameIndex, member: Decl, key: Decl): boolean {
  const value = key.kind === 'field' ? key.values.at(0) : undefined;
  const isComposite = value?.decl?.kind === 'object' || (value?.kind === 'literal' && value.name === 'Array');
  if (!isComposite) return true;
  if (member.kind !== 'field') return has(member, Flag.Getter | Flag.Setter);
  const types = spelledOutType(ev, ev.typeOfDecl(member));
  const isPlain = (type: Type): boolean =>
    type.is === 'instance'
      ? ev.isStandard(type.decl) && plainTypes.test(type.decl.name)
      : type.is === 'external' && type.path === '#RegExp';
  return !types?.every(isPlain);
}
