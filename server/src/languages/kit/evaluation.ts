import type { Decl, DeclKind, Expr, FileFacts } from '../../facts/facts';
import type { InstalledFolders } from './ecosystem';
import type { Family, Language } from './language';
import type { External, Instance, Member, Resolution, Signature, Type } from './types';

/**
 * The workspace as import rules see it. A key is `repo/path`. Every lookup is recorded, so that a file is resolved
 * again when its result changes: keep nothing between calls except through `cached`.
 */
export interface Project {
  /** Set if installed dependencies are visible too, through this and through the lookups below. */
  readonly installed?: InstalledFolders;
  facts(key: string): FileFacts | undefined;
  /** The specifiers of a file's `*` imports. Unlike `facts`, this keeps nothing of the file in memory. */
  wildcardModules(key: string): string[];
  hasFile(key: string): boolean;
  hasFolder(key: string): boolean;
  readText(key: string): string | undefined;
  /** For a key in a root that lies inside another, the same place as the outer root names it. Lookups take either. */
  outerKey(key: string): string;
  /** A repository's absolute folder. */
  rootOf(repo: string): string;
  /** The files directly in a folder, sorted. */
  filesIn(folder: string): readonly string[];
  /** Every file with this base name, sorted. */
  filesNamed(baseName: string): readonly string[];
  /** Every file with this base name, or with `*.ext` this extension, with its text. Cache what is made of it. */
  manifests(baseName: string): { key: string; text: string }[];
  /** A file of `grammars/LANGUAGE/prelude`, by its name without the extension. */
  prelude(language: string, name: string): FileFacts | undefined;
  /** The keys of the files that use a name, in languages with `recordsUses`. Undefined if there are more than `limit`. */
  filesUsing(name: string, limit: number): string[] | undefined;
  /** Call it before relying on what is written inside another file's function, such as the arguments of a call. */
  useBody(decl: Decl): void;
  /**
   * For import rules; a hook that has an evaluator uses `Evaluation.remember`. The value is shared between files until
   * something that it looked up changes, and must not hold facts.
   */
  cached<Value>(key: string, compute: () => Value): Value;
  /** A caveat on the edges from this file into files whose key starts with `about`. */
  note(from: FileFacts, about: string, text: string): void;
}

/** A listed declaration whose file has not been loaded yet. */
export interface NamedSymbol {
  key: string;
  kind: DeclKind;
  flags: number;
  /** The name of the type or namespace around it; empty at the top level. */
  holder: string;
  /** The names of all that are around it, joined by dots. */
  container: string;
  /** Its row in the symbol table. */
  ref: number;
  load(): Decl | undefined;
}

/** A conversion that costs this much or more is not known to be valid, only not ruled out. */
export const doubtfulCost = 40;

/** What a name may mean. */
export type Namespace = 'type' | 'value' | 'call' | 'any';

export type QueryKey = string | Decl | Expr | FileFacts;
export type HookQuery<Key, Value> = (evaluation: Evaluation, key: Key) => Value;

/** The shared evaluator, as a language's hooks and the capabilities use it. */
export interface Evaluation {
  readonly project: Project;
  languageOf(facts: FileFacts): Language;
  /** The type of a value. */
  typeOf(expr: Expr): Type;
  /** The type that an annotation names. */
  typeNamedBy(expr: Expr | undefined): Type;
  /** What a name, member or module means, with imports followed. */
  resolve(expr: Expr): Resolution | undefined;
  /** The function that a call's result stands for, if a framework takes the callee for a wrapper. */
  wrappedBy(call: Expr): Resolution | undefined;
  /** What a bare name would mean in a declaration. */
  lookUp(name: string, from: Decl, namespace: Namespace): Resolution | undefined;
  memberOf(type: Type, name: string, namespace?: Namespace, site?: Expr): Resolution | undefined;
  /** A declaration's children of one name. Use this rather than `children` on another file's facts: it is recorded. */
  ownMembers(holder: Decl, name: string): readonly Decl[];
  allMembers(holder: Decl): readonly Decl[];
  /** What the files of a package declare under a name, in a stable order. */
  packageMembers(language: Language, packageName: string, name: string): readonly Decl[];
  /** The extensions whose subject is written with this name; in one package if the language keeps them there. */
  extensionsNamed(language: Language, name: string, packageName?: string): readonly Decl[];
  /** The synthetic declarations that frameworks have registered under this name, in any file or those of some paths. */
  registrations(name: string, inPath?: (path: string) => boolean): readonly Decl[];
  /** The members of modules and namespaces, and the methods of types, that have this name in a language's family. */
  symbolsNamed(language: Family, name: string): readonly NamedSymbol[];
  /**
   * Runs a language's own query once for each key, and gives the fallback to one that depends on itself. The query is
   * known by its function, which must read nothing but the key and this evaluation. Results last as long as they hold.
   */
  remember<Key extends QueryKey, Value>(query: HookQuery<Key, Value>, key: Key, fallback: Value): Value;
  /**
   * This evaluator's state for a language's own recursive search, such as its stack; `create` makes and identifies it.
   * A result that consulted it depends on where the search began, so no other file reuses that result.
   */
  searchState<State>(create: () => State): State;
  typeOfResolution(found: Resolution | undefined): Type;
  typeOfDecl(decl: Decl): Type;
  /** Turns a class into its instances, and a package that was never found into something external. */
  asInstance(type: Type): Type;
  /** The type of `this` in a declaration. */
  selfType(from: Decl): Type;
  /** A type parameter's constraint; any other type as it is. */
  bound(type: Type): Type;
  /** A type, its extensions' traits and all its bases, in the order in which members are looked up. */
  ancestry(type: Instance): readonly Type[];
  typeParametersOf(decl: Decl): readonly Decl[];
  /** The type arguments with which a type inherits from the standard type of that name. */
  argumentsAs(type: Type, standardName: string): readonly Type[] | undefined;
  /** An instance of a prelude's type; `a.b.C` is `C` in the prelude `a.b`. */
  standard(language: Language, name: string, typeArguments?: readonly Type[]): Type;
  isStandard(decl: Decl): boolean;
  /** A prelude's declaration as something external. */
  asExternal(decl: Decl): External;
  /** Whether it is declared in an installed dependency. */
  isInstalled(decl: Decl): boolean;
  /** The overload that a call uses. */
  signatureOf(call: Expr): Signature | undefined;
  /** The ways in which a value of this type can be called. */
  signaturesOf(type: Type): readonly Signature[];
  /** What calling a value gives: with the arguments of `call`, or with none. */
  resultOf(callee: Type, call?: Expr): Type;
  returnTypeOf(member: Member): Type;
  elementOf(type: Type, language: Language): Type;
  awaited(type: Type, language: Language): Type;
  expectedType(expr: Expr): Type;
  /** Binds the type parameters in `pattern` to the matching parts of `actual`. */
  unify(pattern: Type, actual: Type, env: Map<Decl, Type>): void;
  conversionCost(argument: Type, parameter: Type, language: Language): number;
  /** The running query's result depends on inference or a convention, so its edge is `inferred`. */
  markInferred(): void;
  /** Runs queries whose inference does not make the running query less certain. */
  ignoringInference<Value>(compute: () => Value): Value;
}
