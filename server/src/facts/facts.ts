/** What one file says, in no particular language: its declarations, and its uses as small expression trees. */

export const declKinds = [
  'module',
  'namespace',
  'class',
  'interface',
  'struct',
  'enum',
  'trait',
  'type',
  'function',
  'method',
  'constructor',
  'field',
  'variable',
  'constant',
  'macro',
  /** Members added to the type in `type`: a Go receiver, a Rust impl, a Swift extension. Named after that type. */
  'extension',
  /** An object literal, or an anonymous structural type. */
  'object',
  'parameter',
  'typeParameter',
  /** Binds its name to `values[0]`. The name `*` brings in every member of that value that it does not `hide`. */
  'import',
  /** Offers `values[0]` to other files without binding a name. The name `*` offers every member of it. */
  'export',
  /** Synthetic: a framework registers `values[0]` under a name, so that other files can find it. */
  'registration',
  /** Of a database. A view is a table too. */
  'table',
  'column',
] as const;
export type DeclKind = (typeof declKinds)[number];

export const Flag = {
  Exported: 1 << 0,
  Static: 1 << 1,
  /** No body: an interface's or abstract method, or an overload's signature. */
  Abstract: 1 << 2,
  Async: 1 << 3,
  /** Visible only in its file or type. */
  Private: 1 << 4,
  /** Declared inside a function or block. */
  Local: 1 << 5,
  /** Never listed as a symbol: locals, parameters, imports, lambdas. */
  Hidden: 1 << 6,
  Optional: 1 << 7,
  /** A parameter that takes all remaining arguments; `type` is the type of one of them. */
  Rest: 1 << 8,
  /** A function that is read like a field. */
  Getter: 1 << 9,
  Setter: 1 << 10,
  /** Other declarations of the same qualified name add to this one. */
  Partial: 1 << 11,
  /** Announces something that is defined elsewhere, as a C prototype does. */
  Prototype: 1 << 12,
  /** A parameter that the receiver fills, such as Python's `self`. */
  Receiver: 1 << 13,
  /** An interface that types satisfy by having its methods, without naming it. */
  Structural: 1 << 14,
  /** A parameter that is filled only by name. With `Rest`, it takes all remaining named arguments. */
  Keyword: 1 << 15,
  /**
   * A lambda that is named after what it handles, such as `POST /books`. No code can name it, and it is no part of the
   * qualified names of what it holds. It shares its bit with a flag that only parameters have.
   */
  Handler: 1 << 15,
  Generator: 1 << 16,
  /** A type whose name is also its only instance, such as a Scala object. */
  Singleton: 1 << 17,
  /** The function that a single-file component is. It is `decls[1]`, takes its file's name, and runs the top-level code. */
  Component: 1 << 18,
  /** An anonymous type that its language works out from its `values` once its type parameters are known. */
  Deferred: 1 << 19,
  /** Bits from here up to 1 << 29 mean what the file's language says they mean. */
  FirstOfLanguage: 1 << 20,
} as const;

export interface Decl {
  file: FileFacts;
  /** Position in `file.decls`; a parent comes before its children. */
  index: number;
  kind: DeclKind;
  /** Empty for lambdas and object literals. */
  name: string;
  flags: number;
  parent: Decl | undefined;
  /** Members, parameters, type parameters and locals, in source order. */
  children: Decl[];
  /** The 1-based line and the UTF-16 offset of the name. */
  line: number;
  at: number;
  /** Offsets: the comment above starts at `docStart`, the signature runs from `start` to `bodyStart`. */
  docStart: number;
  start: number;
  bodyStart: number;
  end: number;
  startLine: number;
  endLine: number;
  /** The declared type, return type, constraint, aliased type or extended type. */
  type: Expr | undefined;
  /** The initialiser and later assignments, or what a function returns. */
  values: readonly Expr[];
  bases: readonly Expr[];
  decorators: readonly Expr[];
  /** The `decl` expression that stands for this lambda, object or class. */
  expr: Expr | undefined;
  /** `children` by name, built on first use by `childrenNamed`. */
  byName: Map<string, Decl[]> | undefined;
}

export const exprKinds = [
  'unknown',
  /** `name`; `decl` is set when a local, parameter or type parameter binds it. */
  'name',
  /** `target.name` */
  'member',
  /** `target(args)` */
  'call',
  /** `new target(args)` */
  'new',
  /** `target<args>`: type arguments. */
  'apply',
  /** `target[args[0]]` */
  'index',
  /** One item of iterating over `target`. */
  'element',
  /** Position `Number(name)` of `target`, in a destructuring. */
  'part',
  'await',
  /** The text `name`. */
  'string',
  /** `args` joined as text. */
  'template',
  /** A value of the standard type called `name`, with `args` as its elements; the source text is in `target`. */
  'literal',
  /** The standard type called `name`, whatever the file's own names hide. */
  'builtin',
  'null',
  /** `args[0] name args[1]`, or a unary operator. */
  'operator',
  /** One of `args`: a conditional, or a union type. */
  'union',
  /** All of `args`: an intersection type. */
  'intersection',
  'tuple',
  /** `target` seen as the type `args[0]`. */
  'cast',
  /** `target`, known here to be of the type `args[0]`. */
  'narrow',
  /** `target`, which passed the test call `args[0]`. */
  'guard',
  /** The argument `name = target`. */
  'keyword',
  'spread',
  /** `target = args[0]` */
  'assign',
  'this',
  'super',
  /** The module that the specifier `name` imports. */
  'module',
  /** The lambda, object literal, class or function type in `decl`. */
  'decl',
  /** In a type: the type of the value `target`. */
  'typeof',
  /** A value of the type `target`. */
  'instance',
  /** A construct of one language, identified by `name`. That language's hooks give it a meaning. */
  'special',
] as const;
export type ExprKind = (typeof exprKinds)[number];

/** How a name, member or module is used; `none` makes no edge, and `render` is a component's tag. */
export const uses = [
  'none',
  'read',
  'write',
  'call',
  'new',
  'type',
  'import',
  'extends',
  'implements',
  'render',
] as const;
export type Use = (typeof uses)[number];

export interface Expr {
  /** Position in `owner.file.exprs`. */
  index: number;
  kind: ExprKind;
  use: Use;
  name: string;
  /** The 1-based line and the UTF-16 offset of the name token, or else of the expression's start. */
  line: number;
  at: number;
  /** The innermost declaration around it. */
  owner: Decl;
  target: Expr | undefined;
  args: readonly Expr[];
  decl: Decl | undefined;
  /** What the variable or member is known to hold here, after an assignment or a type test. */
  flow: Expr | undefined;
  /** The first expression that has this one as its target or argument. */
  parent: Expr | undefined;
  /** The declaration that has this one among its values or decorators. */
  holder: Decl | undefined;
}

export interface FileFacts {
  dialect: string;
  /** The package or namespace that the file declares. */
  namespace: string;
  /** `decls[0]` is the file's module. */
  decls: Decl[];
  /** Targets and arguments come before the expressions made of them. */
  exprs: Expr[];
  /** Why the file was read only in part; empty when it was read whole. */
  problem: string;
  /** The program that loaded these facts sets these two; they are not stored. The path is `repo/path`. */
  path: string;
  origin: 'workspace' | 'library' | 'standard';
}

// Comparisons are several times faster than a set, and these tests run for every name.
export const isClassLike = (kind: DeclKind): boolean =>
  kind === 'class' || kind === 'interface' || kind === 'struct' || kind === 'enum' || kind === 'trait';
export const isCallable = (kind: DeclKind): boolean =>
  kind === 'function' || kind === 'method' || kind === 'constructor' || kind === 'macro';
export const isInDatabase = (kind: DeclKind): boolean => kind === 'table' || kind === 'column';
export const has = (decl: { flags: number }, flag: number): boolean => (decl.flags & flag) !== 0;
export const parametersOf = (decl: Decl): Decl[] => decl.children.filter((child) => child.kind === 'parameter');
export const typeParametersOf = (decl: Decl): Decl[] => decl.children.filter((child) => child.kind === 'typeParameter');

/** The component that a file is, if it is one. */
export const componentOf = ({ decls }: FileFacts): Decl | undefined =>
  decls.length > 1 && has(decls[1], Flag.Component) ? decls[1] : undefined;

export const none: readonly never[] = [];

export function fileByName(byName: Map<string, Decl[]>, child: Decl): void {
  const namesakes = byName.get(child.name);
  if (namesakes) namesakes.push(child);
  else byName.set(child.name, [child]);
}

export function childrenNamed(decl: Decl, name: string): readonly Decl[] {
  if (!decl.byName) {
    decl.byName = new Map();
    for (const child of decl.children) fileByName(decl.byName, child);
  }
  return decl.byName.get(name) ?? none;
}

/** The declaration itself or the nearest one around it that passes the test. */
export function enclosing(decl: Decl | undefined, test: (decl: Decl) => boolean): Decl | undefined {
  while (decl && !test(decl)) decl = decl.parent;
  return decl;
}

/** Whether a `*` import leaves a name out. Such names are strings among its decorators. */
export const hides = ({ decorators }: Decl, name: string): boolean =>
  decorators.length > 0 && decorators.some((one) => one.kind === 'string' && one.name === name);

export const classAround = (decl: Decl | undefined): Decl | undefined =>
  enclosing(decl, ({ kind }) => isClassLike(kind));

export const decoratorNamed = (decl: Decl | undefined, name: RegExp): Expr | undefined =>
  decl?.decorators.find((decorator) => name.test(lastName(decorator)));

/** The last name in a possibly qualified or generic name: `Map` for `java.util.Map<K, V>`. */
export function lastName(expr: Expr | undefined): string {
  while (expr && expr.kind !== 'name' && expr.kind !== 'member' && expr.kind !== 'builtin') expr = expr.target;
  return expr?.name ?? '';
}

/** `a.b.c` for a chain of names, or the empty string. */
export function dottedName(expr: Expr | undefined): string {
  if (expr?.kind === 'name') return expr.name;
  if (expr?.kind === 'this') return 'this';
  const head = expr?.kind === 'member' ? dottedName(expr.target) : '';
  return head && `${head}.${expr?.name}`;
}
