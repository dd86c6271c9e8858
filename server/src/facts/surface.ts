import { Flag, has, isCallable, isClassLike, parametersOf, type Decl, type Expr, type FileFacts } from './facts';
import { hashText, mix } from './hash';
import { isSymbol } from './outline';

/** Past this depth the whole file's hash is used instead. That is safe: it only makes more files resolve again. */
const maxHashDepth = 300;

/** Changes when the file's wildcards or package do, which can affect any lookup that passes through it. */
export const wholeFileLookup = hashText('*');

/** Recorded when a member is looked up, and invalidated when that member changes. */
export function memberLookup(holder: Decl, name: string): number {
  if (holder.kind === 'module' || holder.kind === 'namespace' || name === '*') return hashText(name);
  return hashText(name, hashText('.', hashText(holder.name)));
}

/** Depends on a function's parameters and result. With `separateSignatures`, the lookup of its name does not. */
export const signatureLookup = (callable: Decl): number =>
  hashText('()', memberLookup(callable.parent ?? callable, callable.name));
/** Depends on which members a type has. */
export const memberListLookup = (holder: Decl): number => hashText('{}', hashText(holder.name));
/** Depends on the members of this name in any type. */
export const anyMemberLookup = (name: string): number => hashText(name, hashText('.'));
export const extensionLookup = (typeName: string): number => hashText(typeName, hashText('+'));

/** Other files reach the members of these by name; anything else is reached only through the expression that holds it. */
const holdsNames = (decl: Decl): boolean =>
  !has(decl, Flag.Local) &&
  decl.name !== '' &&
  (isClassLike(decl.kind) || decl.kind === 'namespace' || decl.kind === 'extension');

/** Depends on which bodies use a name. Only with `recordsUses`, as is the next. */
export const usesLookup = (name: string): number => hashText(name, hashText('use '));
/** Depends on all that is written in one of the declarations that `bodyAround` gives. */
export const bodyLookup = (body: Decl): number => hashText('=', memberLookup(body.parent ?? body, body.name));

/** The nearest declaration that other files can name, or else the module. */
export function bodyAround(decl: Decl): Decl {
  let body = decl;
  for (let outer = decl; outer.parent; outer = outer.parent)
    if (has(outer, Flag.Local) || outer.name === '') body = outer.parent;
  return body;
}

/** Whether a site may mean a function or a class, or calls a local. Annotations are left out. */
export const isRecordedUse = ({ use, kind, decl }: Expr): boolean =>
  use !== 'none' &&
  use !== 'type' &&
  kind !== 'module' &&
  (use === 'call' || (decl?.kind !== 'parameter' && decl?.kind !== 'variable'));

function addUses({ decls, exprs }: FileFacts, add: (key: number, hash: number) => void): void {
  const bodies = decls.map(bodyAround);
  const lookups = bodies.map(bodyLookup);
  const hashes = new Int32Array(decls.length);
  const fold = (owner: Decl, hash: number): void => {
    const { index } = bodies[owner.index];
    hashes[index] = mix(hashes[index], hash);
  };
  for (const decl of decls) fold(decl, mix(mix(hashText(decl.name), decl.flags), decl.values.length));
  for (const expr of exprs) {
    const { index, owner, name, holder } = expr;
    const written = mix(mix(hashText(name), hashText(expr.kind)), hashText(expr.use));
    let hash = mix(mix(written, index - (expr.target ?? expr).index), index - (expr.flow ?? expr).index);
    for (const argument of expr.args) hash = mix(hash, index - argument.index);
    if (holder) hash = mix(hash, hashText(holder.name));
    fold(owner, mix(hash, hashText(owner.name)));
    if (isRecordedUse(expr)) add(usesLookup(name), mix(lookups[owner.index], expr.use === 'import' ? hash : written));
  }
  for (const decl of decls)
    if (decl.parent && decl.kind !== 'import' && bodies[decl.index] === decl)
      add(lookups[decl.index], hashes[decl.index]);
}

export interface SurfaceOptions {
  separateSignatures?: boolean;
  recordsUses?: boolean;
}

/** For each lookup, a hash of all that other files can learn from it. Positions play no part. */
export function surfaceOf(facts: FileFacts, { separateSignatures, recordsUses }: SurfaceOptions = {}): Uint32Array {
  const hasher = new Hasher(facts);
  const entries = new Map<number, number>();
  // Signed, so that the map holds small integers rather than boxed numbers.
  const add = (key: number, hash: number): void => void entries.set(key | 0, mix(entries.get(key | 0) ?? 0, hash));
  const visit = (holder: Decl): void => {
    for (const decl of holder.children) {
      if (has(decl, Flag.Local) || decl.name === '') continue;
      const lookup = decl.kind === 'extension' ? extensionLookup(decl.name) : memberLookup(holder, decl.name);
      const isApart = separateSignatures && (decl.kind === 'function' || decl.kind === 'method');
      add(lookup, isApart ? hasher.withoutSignature(decl) : hasher.decl(decl));
      if (isApart) add(signatureLookup(decl), hasher.decl(decl));
      if (holder.parent) add(memberListLookup(holder), mix(hashText(decl.name), decl.flags));
      if (holder.parent && decl.kind !== 'field')
        add(anyMemberLookup(decl.name), mix(hashText(holder.name), hasher.decl(decl)));
      if (holdsNames(decl)) visit(decl);
    }
  };
  add(wholeFileLookup, hashText(facts.namespace));
  visit(facts.decls[0]);
  if (recordsUses) addUses(facts, add);
  const keys = new Uint32Array([...entries.keys()]).sort();
  const surface = new Uint32Array(keys.length * 2);
  for (let i = 0; i < keys.length; i++) {
    surface[2 * i] = keys[i];
    surface[2 * i + 1] = entries.get(keys[i] | 0) ?? 0;
  }
  return surface;
}

/** A hash of a method's parameter and result types by their last names, so that `io.Reader` equals `Reader`. */
export function shapeOf(method: Decl): number {
  const shape = (type: Expr | undefined): number => {
    if (!type) return 0;
    if (type.kind === 'name' || type.kind === 'member' || type.kind === 'builtin') return hashText(type.name);
    return type.args.reduce((hash, argument) => mix(hash, shape(argument)), shape(type.target));
  };
  const parameters = parametersOf(method).filter((parameter) => !has(parameter, Flag.Receiver));
  return parameters.reduce((hash, parameter) => mix(hash, shape(parameter.type)), shape(method.type)) & 0xfffffff;
}

class Hasher {
  private readonly exprHashes: Int32Array;
  private readonly declHashes: Int32Array;
  private readonly identities: Int32Array;
  private depth = 0;
  private wholeFile: number | undefined;

  constructor(private readonly facts: FileFacts) {
    this.exprHashes = new Int32Array(facts.exprs.length);
    this.declHashes = new Int32Array(facts.decls.length);
    // A symbol is known by its qualified name and its ordinal among those of that name.
    this.identities = new Int32Array(facts.decls.length);
    const names = new Int32Array(facts.decls.length);
    const counts = new Map<number, number>();
    for (const decl of facts.decls) {
      const outer = decl.parent ? names[decl.parent.index] : 0;
      const name = isSymbol(decl) ? mix(outer, hashText(decl.name)) : outer;
      names[decl.index] = has(decl, Flag.Handler) ? outer : name;
      if (!isSymbol(decl)) continue;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      this.identities[decl.index] = mix(name, counts.get(name) ?? 0);
    }
  }

  decl(decl: Decl): number {
    if (this.declHashes[decl.index] !== 0) return this.declHashes[decl.index];
    let hash = this.identity(decl);
    this.declHashes[decl.index] = hash || 1;
    const callable = isCallable(decl.kind);
    hash = this.all(this.all(mix(hash, this.expr(decl.type)), decl.bases), decl.decorators);
    if (!callable || !decl.type) hash = this.all(hash, decl.values);
    for (const child of decl.children) {
      const inSignature = child.kind === 'parameter' || child.kind === 'typeParameter';
      if (inSignature || (!holdsNames(decl) && !has(child, Flag.Local))) hash = mix(hash, this.decl(child));
    }
    // A parameter may get its type from where its function is written, and `this` from the declaration around it.
    if (decl.kind === 'parameter' && decl.parent) hash = mix(hash, this.context(decl.parent));
    return (this.declHashes[decl.index] = hash || 1);
  }

  /** Hashes a function without its parameters and result. */
  withoutSignature(decl: Decl): number {
    return this.all(this.identity(decl), decl.decorators);
  }

  private identity(decl: Decl): number {
    return mix(mix(mix(hashText(decl.name), hashText(decl.kind)), decl.flags), this.identities[decl.index]);
  }

  private context(decl: Decl): number {
    if (decl.parent?.kind === 'object') return mix(this.decl(decl.parent), this.context(decl.parent));
    let outermost = decl.expr;
    while (outermost?.parent) outermost = outermost.parent;
    return mix(this.expr(outermost), this.expr(outermost?.holder?.type));
  }

  private all(hash: number, exprs: readonly Expr[]): number {
    for (const expr of exprs) hash = mix(hash, this.expr(expr));
    return mix(hash, exprs.length);
  }

  private expr(expr: Expr | undefined): number {
    if (!expr) return 0;
    if (this.exprHashes[expr.index] !== 0) return this.exprHashes[expr.index];
    if (this.depth > maxHashDepth) {
      return (this.wholeFile ??= this.facts.exprs.reduce(
        (hash, other) => mix(mix(hash, hashText(other.name)), other.at),
        0,
      ));
    }
    this.depth++;
    let hash = mix(mix(hashText(expr.kind), hashText(expr.name)), hashText(expr.use));
    this.exprHashes[expr.index] = hash || 1;
    hash = this.all(mix(mix(hash, this.expr(expr.target)), this.expr(expr.flow)), expr.args);
    if (expr.decl) hash = mix(hash, this.decl(expr.decl));
    this.depth--;
    return (this.exprHashes[expr.index] = hash || 1);
  }
}
