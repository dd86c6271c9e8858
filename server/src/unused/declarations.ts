/** Decides which declarations can be judged by their uses. The others live as long as what holds them. */
import {
  Flag,
  has,
  isCallable,
  isClassLike,
  isInDatabase,
  lastName,
  type Decl,
  type Expr,
  type FileFacts,
} from '../facts/facts';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import {
  discoveredFolder,
  discoveredName,
  inertBase,
  inertDecorator,
  injected,
  pureCall,
  type Conventions,
} from './conventions';
import type { Offer } from './packages';
import type { Reach } from './reach';

export interface Candidate {
  symbol: SymbolRef;
  /** The type that it is a method of; -1 at the top level. */
  owner: SymbolRef;
  /** Where its name could mean it without a proved edge: in its own file, where no edge says otherwise, or anywhere. */
  scope: 'file' | 'unsettled' | 'anywhere';
  isPrivate: boolean;
}

export interface Source {
  file: SourceFile;
  facts: FileFacts;
  text: string;
  conventions: Conventions;
  offer: Offer;
}

const plainName = /^(?!__|_$|default$)[\p{L}_][\p{L}\d_]*[?!]?$/u;
/** Annotations, attributes and directives that the language's rules keep no record of. */
const markedAbove = /^\s*(#\[(?!derive|inline|must_use)|\/\/(export|go:)|@(objc|IB|main|impl)|\[\[)/m;
const markedSignature = /\b(override|extern|external|native|partial|operator|implicit|declare|__attribute__)\b/;
/** The next line of a group is a name without a value. */
const repeatsValue = /^.*\r?\n(\s*\/\/.*\r?\n)*\s*\w+[ \t]*(\/\/|\r?\n)/;
const staticKinds = /^(variable|constant)$/;

const isRegistered = ({ decorators }: Decl): boolean => decorators.some((one) => !inertDecorator.test(lastName(one)));

/** A container makes it, but calls none of its methods unless they are marked. */
const isInjected = ({ decorators, name }: Decl): boolean =>
  decorators.some((one) => injected.test(lastName(one))) &&
  decorators.every((one) => injected.test(lastName(one)) || inertDecorator.test(lastName(one))) &&
  !discoveredName.test(name);

/** Whether working out a value may do more than give it. */
function hasEffect(expr: Expr | undefined): boolean {
  if (!expr) return false;
  if (expr.kind === 'call' || expr.kind === 'new') {
    if (!pureCall.test(lastName(expr))) return true;
  } else if (/^(await|assign|module|special|unknown)$/.test(expr.kind)) return true;
  if (expr.kind === 'decl')
    return expr.decl?.kind === 'object' && expr.decl.children.some((one) => !isCallable(one.kind) && initialises(one));
  return (expr.kind !== 'literal' && hasEffect(expr.target)) || expr.args.some(hasEffect);
}

const initialises = ({ values }: Decl): boolean => values.some(hasEffect);

export class Declarations {
  readonly candidates = new Map<SymbolRef, Candidate>();

  constructor(
    private readonly codebase: Codebase,
    private readonly reach: Reach,
  ) {}

  read(source: Source): void {
    const { graph, program, calls } = this.codebase;
    const { reach } = this;
    const { facts, file, conventions } = source;
    const [module] = file.symbols;
    for (const decl of facts.decls) {
      const symbol = program.symbolOf(decl);
      if (symbol < 0 || symbol === module) continue;
      const parent = graph.parentOf(symbol);
      const owner = calls.dispatch.ownerOf(symbol);
      reach.link(symbol, parent);
      if (isInDatabase(decl.kind)) reach.keep(symbol, 'framework');
      else if (decl.kind === 'namespace' && !conventions.loadsFiles && !conventions.keepsTypes) {
        reach.link(module, symbol);
        if (isRegistered(decl)) reach.keep(reach.whole(symbol), 'framework');
      } else if (decl.kind === 'extension') this.readExtension(symbol, decl);
      else if (parent === module || (graph.kindOf(parent) === 'namespace' && this.isPlainScope(conventions)))
        this.readTopLevel(symbol, decl, source);
      else if (owner >= 0 && this.isJudgedMethod(decl, owner, source)) {
        const isPrivate = this.isPrivate(decl, source);
        this.candidates.set(symbol, { symbol, owner, scope: 'anywhere', isPrivate });
        // Even a subclass or a library cannot call what the language itself keeps private.
        if (!has(decl, Flag.Private)) reach.addMethod(owner, symbol);
        if (source.offer !== 'nothing' && !isPrivate) reach.keepWith(owner, symbol, 'public');
      } else {
        // A nested type or an object is kept whole, since whatever holds it may hand it to anything.
        reach.link(parent, reach.whole(symbol));
        const isCalled = has(decl, Flag.Static) && conventions.entries?.test(decl.name);
        if (isCalled) reach.keep(symbol, 'entry');
        else if (isRegistered(decl) && !conventions.loadsFiles) reach.keep(symbol, 'framework');
      }
    }
  }

  private isPlainScope({ loadsFiles, keepsTypes }: Conventions): boolean {
    return !loadsFiles && !keepsTypes;
  }

  private isPrivate(decl: Decl, { file }: Source): boolean {
    if (has(decl, Flag.Private)) return true;
    if (file.language === 'python' || file.language === 'dart') return decl.name.startsWith('_');
    return (file.language === 'go' || file.language === 'rust') && !has(decl, Flag.Exported);
  }

  private isMarked(decl: Decl, { text }: Source): boolean {
    // The line above is read too, since some grammars leave an attribute outside the declaration.
    const above = text.lastIndexOf('\n', text.lastIndexOf('\n', Math.min(decl.docStart, decl.start)) - 1) + 1;
    return (
      isRegistered(decl) ||
      markedAbove.test(text.slice(above, decl.at)) ||
      markedSignature.test(text.slice(decl.start, decl.at))
    );
  }

  private readExtension(symbol: SymbolRef, decl: Decl): void {
    const extended = this.codebase.graph.edgesFrom(symbol).find(({ kind }) => kind === 'belongs')?.to ?? -1;
    if (extended < 0 || isRegistered(decl)) this.reach.keep(symbol, 'framework');
    else this.reach.link(extended, symbol);
  }

  private readTopLevel(symbol: SymbolRef, decl: Decl, source: Source): void {
    const { reach } = this;
    const { conventions, file, offer } = source;
    const [module] = file.symbols;
    const isOffered = conventions.loadsFiles ? has(decl, Flag.Exported) : !this.isPrivate(decl, source);
    if (isOffered || file.language === 'python') reach.link(reach.whole(module), reach.whole(symbol));
    if (isOffered && offer === 'all') reach.keep(symbol, 'public');
    if (conventions.entries?.test(decl.name)) return reach.keep(reach.whole(symbol), 'entry');
    if (isInjected(decl)) return reach.keep(symbol, 'framework');
    if (this.isMarked(decl, source) || this.isDiscovered(decl, source))
      return reach.keep(reach.whole(symbol), 'framework');
    const scope = !conventions.loadsFiles ? 'anywhere' : isOffered || file.language === 'python' ? 'unsettled' : 'file';
    if (!this.isJudged(decl, source)) {
      if (!conventions.loadsFiles) return reach.keep(symbol, 'framework');
      reach.link(module, symbol);
      if (has(decl, Flag.Hidden) || decl.name === 'default' || decl.parent?.parent) return;
    }
    // What lives with its module is a candidate too, since a mention of it keeps the file.
    this.candidates.set(symbol, { symbol, owner: -1, scope, isPrivate: !isOffered });
  }

  private isJudged(decl: Decl, source: Source): boolean {
    const { conventions, file, text } = source;
    if (!plainName.test(decl.name) || has(decl, Flag.Hidden | Flag.Prototype | Flag.Component)) return false;
    if (decl.parent?.parent && decl.parent.kind !== 'namespace') return false;
    if (conventions.hooks?.test(decl.name) && !conventions.duckTyped) return false;
    if (decl.kind === 'function') {
      const wrapper = /^[^=(]*=\s*(?!async\b|function\b)(?:\w+\.)*(\w+)\s*[(<]/.exec(text.slice(decl.at, decl.end));
      return (!wrapper || pureCall.test(wrapper[1])) && (!conventions.privateOnly || has(decl, Flag.Private));
    }
    if (conventions.privateOnly || conventions.keepsTypes) return false;
    if (isClassLike(decl.kind) || decl.kind === 'type')
      return (
        !/\bstatic\s*\{/.test(text.slice(decl.bodyStart, decl.end)) &&
        !decl.children.some((one) => one.kind === 'field' && has(one, Flag.Static) && initialises(one))
      );
    if (!staticKinds.test(decl.kind) || decl.values.length !== 1 || initialises(decl)) return false;
    // Taking a constant out of a Go group may change the rest, and Python's frameworks read lower-case variables.
    if (file.language === 'go') return !/\biota\b/.test(text) && !repeatsValue.test(text.slice(decl.end));
    return file.language !== 'python' || /^[A-Z_]/.test(decl.name);
  }

  private isDiscovered(decl: Decl, { conventions, file }: Source): boolean {
    if (!conventions.discoversTypes || !(isClassLike(decl.kind) || decl.kind === 'namespace')) return false;
    if (discoveredName.test(decl.name) || discoveredFolder.test(file.path)) return true;
    const isOutside = (base: Expr): boolean => this.codebase.graph.edgesAt(file, base.at).every(({ to }) => to < 0);
    return (
      decl.bases.some((base) => !inertBase.test(lastName(base)) || !isOutside(base)) ||
      decl.children.some((member) => isRegistered(member) && lastName(member.decorators[0]) !== 'property')
    );
  }

  private isJudgedMethod(decl: Decl, owner: SymbolRef, source: Source): boolean {
    const { graph } = this.codebase;
    const { conventions } = source;
    const isFunction = decl.kind === 'method' || decl.kind === 'function';
    const special = Flag.Hidden | Flag.Local | Flag.Abstract | Flag.Getter | Flag.Setter | Flag.Prototype;
    if (!isFunction || has(decl, special) || !plainName.test(decl.name)) return false;
    if (!/^(class|struct)$/.test(graph.kindOf(owner)) && !(conventions.privateOnly && has(decl, Flag.Private)))
      return false;
    if (decl.parent?.kind === 'extension' && decl.parent.bases.length > 0) return false;
    if (this.isMarked(decl, source) || decl.children.some(isRegistered)) return false;
    if (conventions.hooks?.test(decl.name) || conventions.entries?.test(decl.name)) return false;
    if (this.isPrivate(decl, source)) return true;
    return !conventions.privateOnly && !(conventions.beans && /^(get|set|is|has|with)[A-Z]/.test(decl.name));
  }
}
