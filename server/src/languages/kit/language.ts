import type { Decl, Expr, FileFacts } from '../../facts/facts';
import type { Ecosystem } from './ecosystem';
import type { Evaluation, NamedSymbol, Project } from './evaluation';
import type { Intrinsics } from './intrinsics';
import type { Rules } from './reader';
import type { Respelling } from './respelling';
import type { Translation } from './translation';
import type { Instance, Member, Resolution, Type } from './types';

/** A kind of file that a language reads. */
export interface Dialect {
  /** As shown to users, such as `tsx`. */
  name: string;
  /** A key of the language's `grammar.json`. Without one, a file has only the facts that frameworks declare. */
  grammar?: string;
  /** With their dots. */
  extensions: string[];
  /** For an extension that many kinds of file share. A file that fails the test, or cannot be read, is not source. */
  accepts?(text: string): boolean;
  /** Rewrites the text before parsing. It must keep every offset and line. */
  prepare?(text: string): string;
  /** For a template: the program that holds its code. Without one, the text is read as it is. */
  translate?(text: string, stem: string): Translation | undefined;
  /** It declares a symbol that is named after the file, so its facts depend on that name too. */
  namedAfterFile?: boolean;
  /** For a template with expressions of its own: the families of the languages whose symbols they name. */
  hosts?: string[];
  /** Edits, of any length, for valid code that the grammar cannot read. Rules still see the text as written. */
  respellings?: readonly Respelling[];
  /** Another grammar that such files are often written in, as Flow is in `.js`. It is tried after a syntax error. */
  fallback?: { grammar: string; respellings?: readonly Respelling[] };
  /** The name of another dialect that this text is really in, as for a C++ header that ends in `.h`. */
  redirect?(text: string): string | undefined;
}

/** How a language differs from the others. Everything optional is off unless set. */
export interface Semantics {
  /** A local is visible in its whole scope, not only after its declaration. */
  hoistsVariables?: boolean;
  /** Even a local type or function is visible only after its declaration. */
  declaresInOrder?: boolean;
  /** A value's name never means an interface, a type alias or a type parameter. */
  erasesTypes?: boolean;
  /** Variables can hold types, so a name in a type may be one. */
  typesAreValues?: boolean;
  /** What a class extends is any expression. */
  basesAreValues?: boolean;
  /** `f()` never means a variable or field called `f`. */
  callsSkipVariables?: boolean;
  /** Other files see only what is flagged `Exported`, and `export` declarations. */
  explicitExports?: boolean;
  /** A bare name in a method may be a member of its type. */
  implicitThis?: boolean;
  /** A bare name directly in a class's body may be a member declared there. */
  classBodyScope?: boolean;
  /** Code in the package `a.b` also sees the members of `a`. */
  nestedPackages?: boolean;
  /** What a type declares is also a member of the package with the type's qualified name. */
  typesArePackages?: boolean;
  /** An unknown name may be the head of a qualified name, such as `java` in `java.util.List`. */
  qualifiedNames?: boolean;
  /** A name that nothing declares may still be the workspace's own, so it is unproved rather than external. */
  openGlobals?: boolean;
  /** Where a type's extensions may be declared. */
  extensions?: 'package' | 'anywhere';
  /** Functions of one name are different functions, chosen by the arguments; otherwise they are signatures of one. */
  overloads?: boolean;
  /** Argument labels are part of a function's name, so a call that fits no known overload means another function. */
  labelsNameFunctions?: boolean;
  /** Of the inherited members the least deeply embedded wins, and none of them is overridden. */
  embeds?: boolean;
  /** `new(name)` may name a variable, which is then only read. */
  newTakesValues?: boolean;
  /** An assignment narrows a variable that has a declared type. */
  assignmentNarrows?: boolean;
  /** A variable without a declared type has exactly its initialiser's type, so edges through it can be `exact`. */
  staticallyTyped?: boolean;
  /** No type stands for the receiver's, so a member means the same through any receiver. */
  lacksThis?: boolean;
  /** Whether a type fits another does not depend on declared inheritance. */
  structuralTypes?: boolean;
  /** Of two wildcard imports that bring in one name, the later wins. */
  laterImportWins?: boolean;
  /** An extension method's receiver is the first parameter of a static method, rather than its `this`. */
  receiverIsArgument?: boolean;
  /** Code in this namespace is a program of its own, which nothing can import. */
  programNamespace?: string;
  /**
   * Its hooks reach a function's parameters and result only through the function's type. A changed signature then
   * outdates only the files that took that type, and not all that call the function.
   */
  separateSignatures?: boolean;
  /** Its files' surfaces also say which names they use, and where, so that hooks can ask for `Project.filesUsing`. */
  recordsUses?: boolean;
  /** Calling a value also gives an edge to its `protocols.call` method. */
  callsThroughValues?: boolean;
  /** A lambda fits an interface with one abstract method. */
  functionalInterfaces?: boolean;

  /** Names of standard types in the prelude. `promise` and `iterables` have their content as the first type argument. */
  standard: { string: string; boolean?: string; root?: string; list?: string; promise?: string; iterables?: string[] };
  /** The members that `x(...)` and `x[...]` call, and the chain of methods that gives an item of `for ... in x`. */
  protocols?: { call?: string; index?: string; iterate?: string[] };
  /**
   * For following a function as a value. `stores` are the methods that put an argument into their receiver, `reads`
   * those that give out what it holds, and `passes` the functions whose result is or holds their argument.
   */
  valueFlow?: { stores: RegExp; reads: RegExp; passes: RegExp };
  /** The standard functions that constant evaluation sees through. */
  intrinsics?: Intrinsics;
}

/** A hook that returns undefined leaves the query to the shared evaluator. */
export interface Hooks {
  /** The package that a file's top-level declarations are members of; undefined if they are reached only by import. */
  packageOf?(key: string, namespace: string): string | undefined;
  /** What an import's specifier names: a module's `staticOf(facts.decls[0])`, a package, or something external. */
  resolveModule?(specifier: string, from: FileFacts, project: Project): Type;
  /** What a name or member means, before the shared rules are tried. */
  resolve?(expr: Expr, evaluation: Evaluation): Resolution | undefined;
  /** Chooses among the declarations of a name in a package; the default drops `Private` ones of other files. */
  choosePackageMembers?(candidates: readonly Decl[], from: FileFacts, evaluation: Evaluation): readonly Decl[];
  /** A bare name that no scope, import or package explains; tried before the prelude. */
  missingName?(expr: Expr, evaluation: Evaluation): Resolution | undefined;
  /** A member that a type, module or package lacks: a submodule, a dereference, a blanket implementation. */
  missingMember?(type: Type, name: string, evaluation: Evaluation, site?: Expr): Resolution | undefined;
  /** The declarations in other files that merge with one of an installed package. No symbol table lists them. */
  installedParts?(decl: Decl, evaluation: Evaluation): readonly Decl[];
  /** Whether a wildcard import of this module brings in the name. */
  wildcardBrings?(module: Decl, name: string, evaluation: Evaluation): boolean;
  typeOf?(expr: Expr, evaluation: Evaluation): Type | undefined;
  /** The type that an expression in a type's position names. */
  typeNamedBy?(expr: Expr, evaluation: Evaluation): Type | undefined;
  /** Works out a type that is flagged `Deferred`. */
  reduce?(type: Instance, evaluation: Evaluation): Type;
  typeOfDecl?(decl: Decl, evaluation: Evaluation): Type | undefined;
  /** What is expected where an expression stands, which gives a lambda's parameters their types. */
  expectedType?(expr: Expr, evaluation: Evaluation): Type | undefined;
  typeParametersOf?(decl: Decl, evaluation: Evaluation): readonly Decl[] | undefined;
  /** The one type that stands for a union's alternatives, as for the items of `listOf(a, b)`. */
  commonType?(alternatives: Type, from: Decl, evaluation: Evaluation): Type;
  /** The cost of passing an argument for a parameter: 0 for the same type, Infinity if it cannot be done. */
  conversionCost?(argument: Type, parameter: Type, evaluation: Evaluation): number | undefined;
  /** The parameter that each argument of a call fills, where that is not by position or name alone. */
  placeArguments?(parameters: readonly Decl[], call: Expr): (Decl | undefined)[];
  /** Chooses among overloads in place of the shared rules. */
  chooseOverload?(overloads: readonly Member[], call: Expr, evaluation: Evaluation): Member | undefined;
  /** Whether naming a function here calls it, as in `f.call(self)`. */
  invokes?(site: Expr): boolean;
  /** A site's target when the symbol table is enough to tell, which spares loading the target's file. */
  listedTarget?(site: Expr, evaluation: Evaluation): NamedSymbol | undefined;
  /** What a file's declaration overrides or implements, in place of the shared rules. */
  overridden?(decl: Decl, evaluation: Evaluation): readonly Decl[];
  /** Whether the site may mean a namesake of its target instead, such as the version for another platform. */
  hasConditionalVariants?(decl: Decl, site: Expr, evaluation: Evaluation): boolean;
  /** The declaration that an edge ends at, such as a prototype's definition. */
  edgeTarget?(decl: Decl, site: Expr, evaluation: Evaluation): Decl | undefined;
}

export interface Language extends Semantics, Hooks {
  /** Its folder in `grammars`. */
  name: string;
  /** Languages of one family, such as Java and Kotlin, share their packages. The default is the name. */
  family?: string;
  /** Whose preludes it uses, its own first. The default is its own. */
  preludes?: string[];
  ecosystem?: Ecosystem;
  dialects: Dialect[];
  /** It reaches APIs only through calls and includes, so its text need not be searched for contracts. */
  contractsByEdges?: boolean;
  rules: Rules;
}

/** Enough of a language to tell whose names it shares. */
export type Family = Pick<Language, 'name' | 'family'>;
