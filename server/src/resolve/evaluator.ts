import {
  childrenNamed,
  isClassLike,
  none,
  typeParametersOf,
  type Decl,
  type Expr,
  type FileFacts,
} from '../facts/facts';
import { hashText } from '../facts/hash';
import { extensionKey } from '../facts/surface';
import { languageNamed } from '../languages';
import type { Evaluation, NamedSymbol, Space } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import { alternativesOf, external, instance, isDeferred, substitute, union, unknown } from '../languages/kit/types';
import type { External, Found, Instance, Member, Signature, Type } from '../languages/kit/types';
import { argumentsAs, linearize } from './ancestry';
import { applyArguments, asInstance, typeNamedBy } from './annotations';
import { inferredSignature, resultOf, signaturesOf } from './calls';
import { extensionContainer, outerPackage, packageContainer } from './containers';
import { awaited, elementOf } from './contents';
import { conversionCost } from './conversions';
import { bound, returnTypeOf, selfType, typeOfDecl, typeOfFound } from './declared-types';
import { expectedType } from './expected-types';
import { memberOf } from './members';
import { Memos, type MemoTable } from './memo';
import { importedBy, lookUp, resolve } from './names';
import { overloadOf } from './overloads';
import { externalPathOf, isPrelude } from './preludes';
import type { RecordedProject } from './project';
import { unify } from './unify';
import { typeOf } from './value-types';

/** Preludes never change, so these outlive any evaluator. */
const standardTypes = new Map<Language, Map<string, Type>>();

const genericsOf = (ev: Evaluator, decl: Decl): readonly Decl[] =>
  ev.languageOf(decl.file).typeParametersOf?.(decl, ev) ?? typeParametersOf(decl);

function reduce(ev: Evaluator, type: Instance): Type {
  const result = ev.languageOf(type.decl.file).reduce?.(type, ev) ?? unknown;
  return union(alternativesOf(result).map((part) => (isDeferred(part) ? ev.reduced(part) : part)));
}

/** Answers questions about names and types in any language. The rules are in the modules that it calls. */
export class Evaluator implements Evaluation {
  readonly memos = new Memos();
  /** The modules whose wildcards are being searched, each with the name that is wanted. */
  readonly searching = new Map<Decl, string>();
  private readonly meanings: MemoTable<Expr, Found | undefined> = new Map();
  private readonly imports: MemoTable<Decl, Found | undefined> = new Map();
  private readonly valueTypes: MemoTable<Expr, Type> = new Map();
  private readonly namedTypes: MemoTable<Expr, Type> = new Map();
  private readonly expectedTypes: MemoTable<Expr, Type> = new Map();
  private readonly declTypes: MemoTable<Decl, Type> = new Map();
  private readonly returnTypes: MemoTable<Decl, Type> = new Map();
  private readonly lineages: MemoTable<Decl, readonly Type[] | undefined> = new Map();
  private readonly overloads: MemoTable<Expr, Signature | undefined> = new Map();
  private readonly signatures: MemoTable<Expr, Signature | undefined> = new Map();
  private readonly typeParameters: MemoTable<Decl, readonly Decl[]> = new Map();
  private readonly reductions: MemoTable<Instance, Type> = new Map();
  private readonly ownQuestions = new Map<unknown, MemoTable<unknown, unknown>>();
  private readonly packages = new Map<string, readonly Decl[]>();

  constructor(readonly project: RecordedProject) {}

  languageOf(facts: FileFacts): Language {
    return languageNamed(facts.language);
  }

  typeOf(expr: Expr): Type {
    return this.memos.get(this.valueTypes, expr, unknown, typeOf, this);
  }

  typeNamedBy(expr: Expr | undefined): Type {
    return expr ? this.memos.get(this.namedTypes, expr, unknown, typeNamedBy, this) : unknown;
  }

  resolve(expr: Expr): Found | undefined {
    return this.memos.get(this.meanings, expr, undefined, resolve, this);
  }

  /** What an `import` or `export` declaration stands for. */
  importedBy(decl: Decl): Found | undefined {
    return this.memos.get(this.imports, decl, undefined, importedBy, this);
  }

  isFollowing(decl: Decl): boolean {
    return (this.imports.get(decl)?.restsOn ?? Infinity) !== Infinity;
  }

  lookUp(name: string, from: Decl, space: Space): Found | undefined {
    return lookUp(this, name, from, space);
  }

  memberOf(type: Type, name: string, space: Space = 'any', site?: Expr): Found | undefined {
    return memberOf(this, type, name, space, site);
  }

  ownMembers(holder: Decl, name: string): readonly Decl[] {
    return this.project.ownMembers(holder, name);
  }

  allMembers(holder: Decl): readonly Decl[] {
    return this.project.allMembers(holder);
  }

  packageMembers(language: Language, packageName: string, name: string): readonly Decl[] {
    const container = packageContainer(language, packageName);
    const question = `${container} ${name}`;
    let members = this.packages.get(question);
    if (!members) {
      members = this.project.filed(container, name, hashText(name), language.typesArePackages);
      this.packages.set(
        question,
        members.length > 0 ? members : (members = this.preludeMembers(language, packageName, name)),
      );
    }
    return members;
  }

  preludeMembers(language: Language, preludeName: string, name: string): readonly Decl[] {
    for (const owner of language.preludes ?? [language.name]) {
      const facts = this.project.prelude(owner, preludeName);
      const members = facts ? childrenNamed(facts.decls[0], name) : none;
      const declared = members.filter(
        ({ kind }) => kind !== 'extension' && (kind !== 'import' || preludeName === 'global'),
      );
      if (declared.length > 0) return declared;
    }
    return none;
  }

  extensionsNamed(language: Language, name: string, packageName?: string): readonly Decl[] {
    return this.project.filed(extensionContainer(language, packageName), name, extensionKey(name));
  }

  symbolsNamed(language: Language, name: string): readonly NamedSymbol[] {
    return this.project.symbolsNamed(language, name);
  }

  remember<Key, Value>(question: (evaluation: Evaluation, key: Key) => Value, key: Key, fallback: Value): Value {
    let table = this.ownQuestions.get(question);
    if (!table) this.ownQuestions.set(question, (table = new Map()));
    return this.memos.get(table as MemoTable<Key, Value>, key, fallback, question, this);
  }

  typeOfFound(found: Found | undefined): Type {
    return typeOfFound(this, found);
  }

  typeOfDecl(decl: Decl): Type {
    return this.memos.get(this.declTypes, decl, unknown, typeOfDecl, this);
  }

  asInstance(type: Type): Type {
    return asInstance(type);
  }

  selfType(from: Decl): Type {
    return selfType(this, from);
  }

  bound(type: Type): Type {
    return bound(this, type);
  }

  reduced(type: Instance): Type {
    return this.memos.get(this.reductions, type, unknown, reduce, this);
  }

  /** A type's ancestry after the type itself, in terms of its own type parameters. */
  lineage(decl: Decl): readonly Type[] {
    return this.memos.get(this.lineages, decl, undefined, linearize, this) ?? none;
  }

  ancestry(type: Instance): readonly Type[] {
    return [type, ...this.lineage(type.decl).map((ancestor) => substitute(ancestor, type.env))];
  }

  typeParametersOf(decl: Decl): readonly Decl[] {
    const { inferred } = this.memos;
    const parameters = this.memos.get(this.typeParameters, decl, none, genericsOf, this);
    this.memos.inferred = inferred;
    return parameters;
  }

  argumentsAs(type: Type, standardName: string): readonly Type[] | undefined {
    return argumentsAs(this, type, standardName);
  }

  standard(language: Language, name: string, typeArguments: readonly Type[] = none): Type {
    let types = standardTypes.get(language);
    if (!types) standardTypes.set(language, (types = new Map()));
    let type = types.get(name);
    if (!type) {
      const simpleName = name.slice(name.lastIndexOf('.') + 1);
      const candidates = this.preludeMembers(language, outerPackage(name) || 'global', simpleName);
      const decl = candidates.find(({ kind }) => isClassLike(kind));
      types.set(name, (type = decl ? instance(decl) : external(`#${name}`)));
    }
    return applyArguments(this, type, typeArguments);
  }

  isStandard(decl: Decl): boolean {
    return isPrelude(decl.file);
  }

  /** A prelude's declaration as something external. */
  asExternal(decl: Decl, open = false): External {
    return external(externalPathOf(decl, this.languageOf(decl.file).qualifiedNames === true), open);
  }

  /** The overload that a call uses, before its type arguments are inferred. */
  overloadOf(call: Expr): Signature | undefined {
    return this.memos.get(this.overloads, call, undefined, overloadOf, this);
  }

  signatureOf(call: Expr): Signature | undefined {
    return this.memos.get(this.signatures, call, undefined, inferredSignature, this);
  }

  signaturesOf(type: Type): readonly Signature[] {
    return signaturesOf(this, type);
  }

  resultOf(callee: Type, call?: Expr): Type {
    return resultOf(this, callee, call);
  }

  returnTypeOf({ decl, env }: Member): Type {
    return substitute(this.memos.get(this.returnTypes, decl, unknown, returnTypeOf, this), env);
  }

  elementOf(type: Type, language: Language): Type {
    return elementOf(this, type, language);
  }

  awaited(type: Type, language: Language): Type {
    return awaited(this, type, language);
  }

  expectedType(expr: Expr): Type {
    return this.memos.get(this.expectedTypes, expr, unknown, expectedType, this);
  }

  unify(pattern: Type, actual: Type, env: Map<Decl, Type>): void {
    unify(this, pattern, actual, env);
  }

  conversionCost(argument: Type, parameter: Type, language: Language): number {
    return conversionCost(this, argument, parameter, language);
  }

  markInferred(): void {
    this.memos.inferred = true;
  }
}
