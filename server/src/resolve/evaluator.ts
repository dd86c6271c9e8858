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
import { extensionLookup } from '../facts/surface';
import { languageNamed, languages } from '../languages';
import type { Evaluation, HookQuery, NamedSymbol, Namespace, QueryKey } from '../languages/kit/evaluation';
import type { Family, Language } from '../languages/kit/language';
import { alternativesOf, external, instance, isDeferred, substitute, union, unknown } from '../languages/kit/types';
import type { External, Resolution, Instance, Member, Signature, Type } from '../languages/kit/types';
import { cached } from '../protocol/cached';
import { argumentsAs, linearize } from './ancestry';
import { applyArguments, asInstance, typeNamedBy } from './annotations';
import { inferredSignature, resultOf, signaturesOf } from './calls';
import { extensionContainer, outerPackage, packageContainer, registrationContainer } from './containers';
import { awaited, elementOf } from './contents';
import { conversionCost } from './conversions';
import { bound, returnTypeOf, selfType, typeOfDecl, typeOfResolution } from './declared-types';
import { expectedType } from './expected-types';
import { declTypeInFrameworks, resolveInFrameworks, typeInFrameworks, wrappedBy } from './framework-hooks';
import { memberOf } from './members';
import { QueryCache, Query } from './query-cache';
import { installedMembers, lookUpInWildcards } from './modules';
import { importedBy, lookUp, resolve } from './names';
import { overloadOf } from './overloads';
import { externalPathOf } from './preludes';
import type { RecordedProject } from './project';
import { unify } from './unify';
import { typeOf } from './value-types';

/** Preludes never change, so these outlive any evaluator. */
const standardTypes = new Map<Language, Map<string, Type>>();

/** A recursive type stops this far from the limits, so that the ordinary queries under it can still finish. */
const roomUnderReduction = 30;

const genericsOf = (ev: Evaluator, decl: Decl): readonly Decl[] =>
  ev.languageOf(decl.file).typeParametersOf?.(decl, ev) ?? typeParametersOf(decl);

const fileOfKey = (key: QueryKey): FileFacts | undefined =>
  typeof key === 'string' ? undefined : 'owner' in key ? key.owner.file : 'file' in key ? key.file : key;

function reduce(ev: Evaluator, type: Instance): Type {
  const result = ev.languageOf(type.decl.file).reduce?.(type, ev) ?? unknown;
  return union(alternativesOf(result).map((part) => (isDeferred(part) ? ev.reduced(part) : part)));
}

/** Runs memoised queries about names and types. The rules are in the modules that it calls. */
export class Evaluator implements Evaluation {
  readonly queries: QueryCache<Evaluator>;
  private readonly resolutions = new Query(
    (ev: Evaluator, site: Expr) => resolveInFrameworks(ev, site, resolve(ev, site)),
    undefined,
  );
  private readonly imports = new Query(importedBy, undefined);
  private readonly wrapped = new Query(wrappedBy, undefined);
  private readonly valueTypes = new Query(
    (ev: Evaluator, expr: Expr) => typeInFrameworks(ev, expr, typeOf(ev, expr)),
    unknown,
  );
  private readonly namedTypes = new Query(typeNamedBy, unknown);
  private readonly expectedTypes = new Query(expectedType, unknown);
  private readonly declTypes = new Query(
    (ev: Evaluator, decl: Decl) => declTypeInFrameworks(ev, decl, typeOfDecl(ev, decl)),
    unknown,
  );
  private readonly returnTypes = new Query(returnTypeOf, unknown);
  private readonly mros = new Query<Decl, readonly Type[], Evaluator>(linearize, none);
  private readonly overloads = new Query(overloadOf, undefined);
  private readonly signatures = new Query(inferredSignature, undefined);
  private readonly typeParameters = new Query(genericsOf, none);
  private readonly reductions = new Query(reduce, unknown);
  private readonly hookQueries = new Map<unknown, unknown>();
  private readonly searchStates = new Map<unknown, unknown>();
  private readonly packages = new Map<string, Query<string, readonly Decl[], Evaluator>>();
  private readonly starExports = new Map<
    Decl,
    Partial<Record<Namespace, Query<string, Resolution | undefined, Evaluator>>>
  >();
  private readonly namesakes = new Map<string, Query<string, readonly NamedSymbol[], Evaluator>>();
  /** Caches the last result of `languageOf`. */
  private dialect = languages[0].dialects[0].name;
  private language = languages[0];

  constructor(readonly project: RecordedProject) {
    project.evaluator = this.queries = new QueryCache<Evaluator>(this, project.log);
  }

  /** How many records of facts and query results it holds. */
  get size(): number {
    return this.project.pinnedSize + this.queries.sharedCount;
  }

  /** Results about other files stay cached. */
  setCurrentFile(file: FileFacts | undefined): this {
    this.project.setCurrentFile(file);
    this.queries.setCurrentFile(file);
    return this;
  }

  languageOf(facts: FileFacts): Language {
    if (facts.dialect !== this.dialect) this.language = languageNamed((this.dialect = facts.dialect));
    return this.language;
  }

  typeOf(expr: Expr): Type {
    return this.aboutExpr(this.valueTypes, expr);
  }

  typeNamedBy(expr: Expr | undefined): Type {
    return expr ? this.aboutExpr(this.namedTypes, expr) : unknown;
  }

  resolve(expr: Expr): Resolution | undefined {
    return this.aboutExpr(this.resolutions, expr);
  }

  wrappedBy(call: Expr): Resolution | undefined {
    return this.aboutExpr(this.wrapped, call);
  }

  /** What an `import` or `export` declaration stands for. */
  importedBy(decl: Decl): Resolution | undefined {
    return this.aboutDecl(this.imports, decl);
  }

  isFollowing(decl: Decl): boolean {
    return this.queries.isInProgress(this.imports, decl, decl.file);
  }

  lookUp(name: string, from: Decl, namespace: Namespace): Resolution | undefined {
    return lookUp(this, name, from, namespace);
  }

  memberOf(type: Type, name: string, namespace: Namespace = 'any', site?: Expr): Resolution | undefined {
    return memberOf(this, type, name, namespace, site);
  }

  /** What a module's `export *` declarations offer under a name. */
  resolveStarExport(holder: Decl, name: string, namespace: Namespace): Resolution | undefined {
    if (this.ownMembers(holder, '*').length === 0) return undefined;
    let byNamespace = this.starExports.get(holder);
    if (!byNamespace) this.starExports.set(holder, (byNamespace = {}));
    const search = (ev: Evaluator, wanted: string): Resolution | undefined =>
      lookUpInWildcards(ev, holder, wanted, namespace, 'outside');
    return this.queries.shared((byNamespace[namespace] ??= new Query(search, undefined)), name);
  }

  ownMembers(holder: Decl, name: string): readonly Decl[] {
    return this.project.ownMembers(holder, name);
  }

  allMembers(holder: Decl): readonly Decl[] {
    return this.project.allMembers(holder);
  }

  packageMembers(language: Language, packageName: string, name: string): readonly Decl[] {
    const id = `${language.name} ${packageName}`;
    let query = this.packages.get(id);
    if (!query) {
      const container = packageContainer(language, packageName);
      const find = (ev: Evaluator, wanted: string): readonly Decl[] => {
        const members = ev.project.lookUpInContainer(container, wanted, hashText(wanted), language.typesArePackages);
        if (members.length > 0) return members;
        const installed = installedMembers(ev, language, packageName, wanted).filter(
          ({ kind }) => kind !== 'extension',
        );
        return installed.length > 0 ? installed : ev.preludeMembers(language, packageName, wanted);
      };
      this.packages.set(id, (query = new Query(find, none)));
    }
    return this.queries.shared(query, name);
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
    const own = this.project.lookUpInContainer(extensionContainer(language, packageName), name, extensionLookup(name));
    if (own.length > 0 || packageName === undefined) return own;
    return installedMembers(this, language, packageName, name).filter(({ kind }) => kind === 'extension');
  }

  registrations(name: string, inPath?: (path: string) => boolean): readonly Decl[] {
    return this.project.lookUpInContainer(registrationContainer, name, hashText(name), false, inPath);
  }

  symbolsNamed(language: Family, name: string): readonly NamedSymbol[] {
    let query = this.namesakes.get(language.name);
    if (!query) {
      const find = (ev: Evaluator, wanted: string): readonly NamedSymbol[] => ev.project.symbolsNamed(language, wanted);
      this.namesakes.set(language.name, (query = new Query(find, none)));
    }
    return this.queries.shared(query, name);
  }

  remember<Key extends QueryKey, Value>(compute: HookQuery<Key, Value>, key: Key, fallback: Value): Value {
    let query = this.hookQueries.get(compute) as Query<Key, Value, Evaluator> | undefined;
    if (!query) this.hookQueries.set(compute, (query = new Query(compute, fallback)));
    return this.queries.isOwn(fileOfKey(key)) ? this.queries.ask(query, key) : this.queries.shared(query, key);
  }

  searchState<State>(create: () => State): State {
    this.queries.markContextDependent();
    return cached(this.searchStates, create, create) as State;
  }

  typeOfResolution(found: Resolution | undefined): Type {
    return typeOfResolution(this, found);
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
    // Each reduction makes new types to use as keys, so no cycle is ever seen and only the step limit ends a recursive type.
    this.queries.markContextDependent();
    return this.queries.hasRoomFor(roomUnderReduction) ? this.queries.ask(this.reductions, type) : unknown;
  }

  /** A type's method resolution order without the type itself, in terms of its own type parameters. */
  mro(decl: Decl): readonly Type[] {
    return this.aboutDecl(this.mros, decl);
  }

  ancestry(type: Instance): readonly Type[] {
    return [type, ...this.mro(type.decl).map((ancestor) => substitute(ancestor, type.env))];
  }

  typeParametersOf(decl: Decl): readonly Decl[] {
    return this.queries.ignoringInference(() => this.aboutDecl(this.typeParameters, decl));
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
    return decl.file.origin === 'standard';
  }

  isInstalled(decl: Decl): boolean {
    return decl.file.origin === 'library';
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
    this.queries.markInferred();
  }

  ignoringInference<Value>(compute: () => Value): Value {
    return this.queries.ignoringInference(compute);
  }

  private aboutExpr<Value>(query: Query<Expr, Value, Evaluator>, expr: Expr): Value {
    const { file } = expr.owner;
    return this.queries.about(query, expr, file, file.exprs.length);
  }

  private aboutDecl<Value>(query: Query<Decl, Value, Evaluator>, decl: Decl): Value {
    return this.queries.about(query, decl, decl.file, decl.file.decls.length);
  }
}
