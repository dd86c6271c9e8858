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
import { languageNamed, languages } from '../languages';
import type { Evaluation, NamedSymbol, Space } from '../languages/kit/evaluation';
import type { Family, Language } from '../languages/kit/language';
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
import { Memos, Question } from './memo';
import { throughWildcards } from './modules';
import { importedBy, lookUp, resolve } from './names';
import { overloadOf } from './overloads';
import { externalPathOf, isPrelude } from './preludes';
import type { RecordedProject } from './project';
import { unify } from './unify';
import { typeOf } from './value-types';

/** Preludes never change, so these outlive any evaluator. */
const standardTypes = new Map<Language, Map<string, Type>>();

/** A recursive type stops this far from the limits, so that the plain questions under it still get whole answers. */
const roomUnderReduction = 30;

const genericsOf = (ev: Evaluator, decl: Decl): readonly Decl[] =>
  ev.languageOf(decl.file).typeParametersOf?.(decl, ev) ?? typeParametersOf(decl);

function reduce(ev: Evaluator, type: Instance): Type {
  const result = ev.languageOf(type.decl.file).reduce?.(type, ev) ?? unknown;
  return union(alternativesOf(result).map((part) => (isDeferred(part) ? ev.reduced(part) : part)));
}

/** Answers questions about names and types in any language. The rules are in the modules that it calls. */
export class Evaluator implements Evaluation {
  readonly memos: Memos<Evaluator>;
  private readonly meanings = new Question(resolve, undefined);
  private readonly imports = new Question(importedBy, undefined);
  private readonly valueTypes = new Question(typeOf, unknown);
  private readonly namedTypes = new Question(typeNamedBy, unknown);
  private readonly expectedTypes = new Question(expectedType, unknown);
  private readonly declTypes = new Question(typeOfDecl, unknown);
  private readonly returnTypes = new Question(returnTypeOf, unknown);
  private readonly lineages = new Question<Decl, readonly Type[], Evaluator>(linearize, none);
  private readonly overloads = new Question(overloadOf, undefined);
  private readonly signatures = new Question(inferredSignature, undefined);
  private readonly typeParameters = new Question(genericsOf, none);
  private readonly reductions = new Question(reduce, unknown);
  private readonly ownQuestions = new Map<unknown, unknown>();
  private readonly packages = new Map<string, Question<string, readonly Decl[], Evaluator>>();
  private readonly barrels = new Map<Decl, Partial<Record<Space, Question<string, Found | undefined, Evaluator>>>>();
  private readonly namesakes = new Map<string, Question<string, readonly NamedSymbol[], Evaluator>>();
  /** The last one that was asked for. */
  private dialect = languages[0].dialects[0].name;
  private language = languages[0];

  constructor(readonly project: RecordedProject) {
    project.evaluator = this.memos = new Memos<Evaluator>(this, project.log);
  }

  /** The records of facts and the answers that it keeps. */
  get size(): number {
    return this.project.pinnedSize + this.memos.sharedCount;
  }

  /** Makes a file the one in hand. What was learned about other files stays. */
  turnTo(home: FileFacts | undefined): this {
    this.project.turnTo(home);
    this.memos.turnTo(home);
    return this;
  }

  languageOf(facts: FileFacts): Language {
    if (facts.language !== this.dialect) this.language = languageNamed((this.dialect = facts.language));
    return this.language;
  }

  typeOf(expr: Expr): Type {
    return this.aboutExpr(this.valueTypes, expr);
  }

  typeNamedBy(expr: Expr | undefined): Type {
    return expr ? this.aboutExpr(this.namedTypes, expr) : unknown;
  }

  resolve(expr: Expr): Found | undefined {
    return this.aboutExpr(this.meanings, expr);
  }

  /** What an `import` or `export` declaration stands for. */
  importedBy(decl: Decl): Found | undefined {
    return this.aboutDecl(this.imports, decl);
  }

  isFollowing(decl: Decl): boolean {
    return this.memos.isUnsettled(this.imports, decl, decl.file);
  }

  lookUp(name: string, from: Decl, space: Space): Found | undefined {
    return lookUp(this, name, from, space);
  }

  memberOf(type: Type, name: string, space: Space = 'any', site?: Expr): Found | undefined {
    return memberOf(this, type, name, space, site);
  }

  /** What a module's wildcards pass on under a name. */
  passedOn(holder: Decl, name: string, space: Space): Found | undefined {
    if (this.ownMembers(holder, '*').length === 0) return undefined;
    let bySpace = this.barrels.get(holder);
    if (!bySpace) this.barrels.set(holder, (bySpace = {}));
    const search = (ev: Evaluator, wanted: string): Found | undefined =>
      throughWildcards(ev, holder, wanted, space, 'outside');
    return this.memos.shared((bySpace[space] ??= new Question(search, undefined)), name);
  }

  ownMembers(holder: Decl, name: string): readonly Decl[] {
    return this.project.ownMembers(holder, name);
  }

  allMembers(holder: Decl): readonly Decl[] {
    return this.project.allMembers(holder);
  }

  packageMembers(language: Language, packageName: string, name: string): readonly Decl[] {
    const id = `${language.name} ${packageName}`;
    let question = this.packages.get(id);
    if (!question) {
      const container = packageContainer(language, packageName);
      const find = (ev: Evaluator, wanted: string): readonly Decl[] => {
        const members = ev.project.filed(container, wanted, hashText(wanted), language.typesArePackages);
        return members.length > 0 ? members : ev.preludeMembers(language, packageName, wanted);
      };
      this.packages.set(id, (question = new Question(find, none)));
    }
    return this.memos.shared(question, name);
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

  symbolsNamed(language: Family, name: string): readonly NamedSymbol[] {
    let question = this.namesakes.get(language.name);
    if (!question) {
      const find = (ev: Evaluator, wanted: string): readonly NamedSymbol[] => ev.project.symbolsNamed(language, wanted);
      this.namesakes.set(language.name, (question = new Question(find, none)));
    }
    return this.memos.shared(question, name);
  }

  remember<Key, Value>(question: (evaluation: Evaluation, key: Key) => Value, key: Key, fallback: Value): Value {
    return this.memos.ask(this.questionFor(question, fallback), key);
  }

  share<Key, Value>(question: (evaluation: Evaluation, key: Key) => Value, key: Key, fallback: Value): Value {
    return this.memos.shared(this.questionFor(question, fallback), key);
  }

  markTangled(): void {
    this.memos.tangle();
  }

  typeOfFound(found: Found | undefined): Type {
    return typeOfFound(this, found);
  }

  typeOfDecl(decl: Decl): Type {
    return this.aboutDecl(this.declTypes, decl);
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
    // Its keys are made on the way, so only the count of steps bounds it.
    this.memos.tangle();
    return this.memos.hasRoomFor(roomUnderReduction) ? this.memos.ask(this.reductions, type) : unknown;
  }

  /** A type's ancestry after the type itself, in terms of its own type parameters. */
  lineage(decl: Decl): readonly Type[] {
    return this.aboutDecl(this.lineages, decl);
  }

  ancestry(type: Instance): readonly Type[] {
    return [type, ...this.lineage(type.decl).map((ancestor) => substitute(ancestor, type.env))];
  }

  typeParametersOf(decl: Decl): readonly Decl[] {
    const { inferred } = this.memos;
    const parameters = this.aboutDecl(this.typeParameters, decl);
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
    return this.aboutExpr(this.overloads, call);
  }

  signatureOf(call: Expr): Signature | undefined {
    return this.aboutExpr(this.signatures, call);
  }

  signaturesOf(type: Type): readonly Signature[] {
    return signaturesOf(this, type);
  }

  resultOf(callee: Type, call?: Expr): Type {
    return resultOf(this, callee, call);
  }

  returnTypeOf({ decl, env }: Member): Type {
    return substitute(this.aboutDecl(this.returnTypes, decl), env);
  }

  elementOf(type: Type, language: Language): Type {
    return elementOf(this, type, language);
  }

  awaited(type: Type, language: Language): Type {
    return awaited(this, type, language);
  }

  expectedType(expr: Expr): Type {
    return this.aboutExpr(this.expectedTypes, expr);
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

  private aboutExpr<Value>(question: Question<Expr, Value, Evaluator>, expr: Expr): Value {
    const { file } = expr.owner;
    return this.memos.about(question, expr, file, file.exprs.length);
  }

  private aboutDecl<Value>(question: Question<Decl, Value, Evaluator>, decl: Decl): Value {
    return this.memos.about(question, decl, decl.file, decl.file.decls.length);
  }

  private questionFor<Key, Value>(
    answer: (evaluation: Evaluation, key: Key) => Value,
    fallback: Value,
  ): Question<Key, Value, Evaluator> {
    let question = this.ownQuestions.get(answer) as Question<Key, Value, Evaluator> | undefined;
    if (!question) this.ownQuestions.set(answer, (question = new Question(answer, fallback)));
    return question;
  }
}
