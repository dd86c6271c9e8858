import { addDecl, addExpr, createFacts } from '../../facts/create';
import { dottedName, enclosing, Flag, has, isCallable, none } from '../../facts/facts';
import type { Decl, DeclKind, Expr, ExprKind, FileFacts, Use } from '../../facts/facts';
import { Flows } from './flows';
import type { Language } from './language';
import { pruneExprs } from './prune';
import { Scope } from './scope';
import type { SyntaxNode, SyntaxTree } from './syntax-node';

/** Longer strings are cut; a GraphQL document or an SQL statement fits. */
const maxStringLength = 16_000;
const maxNameLength = 400;
/** Assignments and returns kept for one declaration; each is evaluated when its type is asked for. */
const maxValues = 24;
const hiddenKinds = new Set<DeclKind>(['parameter', 'typeParameter', 'import', 'export', 'object', 'extension']);

/** Turns a node into facts. A node without a rule has its children read. */
export type Rule = (node: SyntaxNode, reader: Reader) => Expr | void;
export type Rules = Record<string, Rule>;

export interface DeclOptions {
  flags?: number;
  /** The signature ends where this starts. */
  body?: SyntaxNode;
  /** Declares it there instead of here, as for a field assigned in a constructor. */
  memberOf?: Decl;
  /** Binds it in the enclosing function instead of the block. */
  functionScoped?: boolean;
  /** Its name is no variable, as for a function that is named after the property it is assigned to. */
  unbound?: boolean;
}

/** Reads one file's syntax tree by its language's rules. Parts must be made before the expression that holds them. */
export class Reader {
  readonly facts: FileFacts;
  readonly flows = new Flows();
  /** The innermost declaration being read. */
  owner: Decl;
  scope = new Scope(undefined, 'members');
  /** Names made now are uses of types. */
  inType = false;
  private readonly names: Expr[] = [];
  private readonly scopesOfNames: Scope[] = [];
  private readonly commentsByEnd = new Map<number, SyntaxNode>();
  private readonly deferred: (() => void)[] = [];

  constructor(
    readonly language: Language,
    dialect: string,
    readonly tree: SyntaxTree,
    readonly source: string,
    /** The text before the dialect's `prepare`. */
    readonly original: string,
    /** Parses other text in the same grammar, such as a macro's arguments. */
    readonly parse: (text: string) => SyntaxTree,
  ) {
    this.facts = createFacts(dialect);
    this.facts.problem = tree.problem;
    this.owner = addDecl(this.facts, 'module', '', Flag.Hidden, undefined);
    this.owner.end = source.length;
    this.owner.endLine = tree.root.endLine;
    for (const comment of tree.comments) this.commentsByEnd.set(this.skipSpaceBack(comment.end), comment);
  }

  readFile(): FileFacts {
    this.read(this.tree.root);
    for (const finish of this.deferred) finish();
    this.names.forEach((name, i) => (name.decl ??= this.scopesOfNames[i].lookUp(name, this.language)));
    pruneExprs(this.facts);
    return this.facts;
  }

  /** Runs once the whole tree has been read. */
  afterFile(finish: () => void): void {
    this.deferred.push(finish);
  }

  /** Reads a node for its declarations and uses, and gives its expression if it has one. */
  visit(node: SyntaxNode | undefined): Expr | undefined {
    if (!node) return undefined;
    const rule = this.language.rules[node.type] as Rule | undefined;
    if (rule) return rule(node, this) ?? undefined;
    this.visitChildren(node);
    return undefined;
  }

  visitChildren(node: SyntaxNode | undefined): void {
    if (node) for (const child of node.children) this.visit(child);
  }

  /** Like `visit`, but a node without a meaning gives an `unknown` expression. */
  read(node: SyntaxNode | undefined): Expr {
    return this.visit(node) ?? this.expr('unknown', node ?? this.tree.root);
  }

  readAll(nodes: readonly SyntaxNode[] | undefined): readonly Expr[] {
    return nodes && nodes.length > 0 ? nodes.map((node) => this.read(node)) : none;
  }

  readType(node: SyntaxNode | undefined): Expr | undefined {
    return node && this.inMode(true, () => this.read(node));
  }

  readTypes(nodes: readonly SyntaxNode[] | undefined): readonly Expr[] {
    return this.inMode(true, () => this.readAll(nodes));
  }

  /** Reads a value inside a type, such as the operand of `typeof`. */
  readValue(node: SyntaxNode | undefined): Expr {
    return this.inMode(false, () => this.read(node));
  }

  expr(kind: ExprKind, node: SyntaxNode, target?: Expr, args: readonly Expr[] = none, name = ''): Expr {
    const expr = addExpr(this.owner, kind, name, node.line, node.start);
    expr.target = target;
    expr.args = args;
    return expr;
  }

  name(node: SyntaxNode, text = node.text): Expr {
    const expr = this.site('name', node, undefined, text);
    this.names.push(expr);
    this.scopesOfNames.push(this.scope);
    return expr;
  }

  member(target: Expr, nameNode: SyntaxNode, text = nameNode.text): Expr {
    // The head of a qualified type may be a module or a value.
    if (target.use === 'type') target.use = 'read';
    return this.site('member', nameNode, target, text);
  }

  call(node: SyntaxNode, callee: Expr, args: readonly Expr[]): Expr {
    return this.expr('call', node, this.mark(callee, 'call'), args);
  }

  construct(node: SyntaxNode, type: Expr, args: readonly Expr[]): Expr {
    return this.expr('new', node, this.mark(type, 'new'), args);
  }

  string(node: SyntaxNode, value: string): Expr {
    return this.expr('string', node, undefined, none, value.slice(0, maxStringLength));
  }

  /** A value of a standard type, such as a number or a list of `elements`. */
  literal(node: SyntaxNode, typeName: string, elements: readonly Expr[] = none): Expr {
    return this.expr('literal', node, undefined, elements, typeName);
  }

  /** A short number keeps its digits, as it may index a tuple or be a port. */
  number(node: SyntaxNode, typeName: string): Expr {
    return this.expr(
      'literal',
      node,
      node.end - node.start <= 5 ? this.string(node, node.text) : undefined,
      none,
      typeName,
    );
  }

  /** A standard type, with type arguments if any. */
  builtin(node: SyntaxNode, name: string, typeArguments: readonly Expr[] = none): Expr {
    return this.apply(node, this.expr('builtin', node, undefined, none, name), typeArguments);
  }

  apply(node: SyntaxNode, target: Expr, typeArguments: readonly Expr[]): Expr {
    return typeArguments.length > 0 ? this.expr('apply', node, target, typeArguments) : target;
  }

  module(node: SyntaxNode, specifier: string): Expr {
    const expr = this.expr('module', node, undefined, none, specifier.slice(0, maxNameLength));
    expr.use = 'import';
    return expr;
  }

  /** The expression that stands for a lambda, an object literal or a class. */
  declExpr(node: SyntaxNode, decl: Decl): Expr {
    const expr = this.expr('decl', node);
    expr.decl = decl;
    decl.expr ??= expr;
    return expr;
  }

  /** Says how the last name of an expression is used, looking through type arguments. */
  mark(expr: Expr, use: Use): Expr {
    const named = expr.kind === 'apply' && expr.target ? expr.target : expr;
    if (named.kind === 'name' || named.kind === 'member' || named.kind === 'module') named.use = use;
    return expr;
  }

  /** Declares a name in the current declaration and scope. Without a name it is anonymous. */
  declare(kind: DeclKind, name: SyntaxNode | string | undefined, node: SyntaxNode, options: DeclOptions = {}): Decl {
    const text = (typeof name === 'string' ? name : (name?.text ?? '')).slice(0, maxNameLength);
    let scope = this.scope;
    while (options.functionScoped && scope.kind === 'block' && scope.outer) scope = scope.outer;
    const local = !options.memberOf && scope.kind !== 'members' && kind !== 'export';
    const hidden = text === '' || hiddenKinds.has(kind) || (local && (kind === 'variable' || kind === 'constant'));
    const flags = (options.flags ?? 0) | (local ? Flag.Local : 0) | (hidden ? Flag.Hidden : 0);
    const decl = addDecl(this.facts, kind, text, flags, options.memberOf ?? this.holderFor(kind, local));
    const nameNode = typeof name === 'object' ? name : node;
    decl.line = nameNode.line;
    decl.at = nameNode.start;
    decl.start = node.start;
    decl.startLine = node.line;
    decl.end = node.end;
    decl.endLine = node.endLine;
    decl.bodyStart = options.body?.start ?? node.end;
    decl.docStart = has(decl, Flag.Hidden) ? node.start : this.docStartOf(node.start);
    if (text !== '' && !options.unbound && (local || (kind === 'typeParameter' && decl.parent?.parent)))
      scope.bind(decl, this.facts.exprs.length);
    if (local) this.flows.assign(text, undefined);
    return decl;
  }

  /** Reads the inside of a declaration: its signature and body, or its members. */
  within<Result>(decl: Decl, read: () => Result): Result {
    const { owner, scope } = this;
    const callable = isCallable(decl.kind);
    const holdsValue = decl.kind === 'variable' || decl.kind === 'field' || decl.kind === 'constant';
    this.owner = decl;
    if (!holdsValue) this.scope = new Scope(scope, callable ? 'function' : 'members');
    const inherits = decl.name === '' || owner.kind === 'object';
    const result = holdsValue || decl.kind === 'object' ? read() : this.flows.apart(read, inherits);
    this.owner = owner;
    this.scope = scope;
    return result;
  }

  block<Result>(read: () => Result): Result {
    const { scope } = this;
    this.scope = new Scope(scope, 'block');
    const result = read();
    if (!this.flows.isEmpty) for (const name of this.scope.names()) this.flows.assign(name, undefined);
    this.scope = scope;
    return result;
  }

  /** Declares a variable, constant or field. A local comes into scope after its initialiser; other uses belong to it. */
  variable(
    kind: DeclKind,
    name: SyntaxNode | string | undefined,
    node: SyntaxNode,
    read: () => { type?: Expr; value?: Expr },
    options: DeclOptions = {},
  ): Decl {
    const early = this.scope.kind === 'members' ? undefined : read();
    const decl = this.declare(kind, name, node, options);
    const { type, value } = early ?? this.within(decl, read);
    decl.type = type;
    if (value) decl.values = [value];
    return decl;
  }

  /** Binds a name to what is imported; `*` brings in all of its members. */
  import(name: SyntaxNode | string, node: SyntaxNode, value: Expr, flags = 0): Decl {
    const decl = this.declare('import', name, node, { flags });
    decl.values = [value.use === 'none' ? value : this.mark(value, 'import')];
    return decl;
  }

  addValue(decl: Decl, value: Expr): void {
    if (decl.values.length < maxValues) decl.values = [...decl.values, value];
    // One unknown value stands for all that are left out.
    else if (decl.values.length === maxValues)
      decl.values = [...decl.values, addExpr(this.owner, 'unknown', '', value.line, value.at)];
  }

  /** The enclosing function returns this. */
  returns(value: Expr): void {
    const callable = enclosing(this.owner, (decl) => isCallable(decl.kind));
    if (callable) this.addValue(callable, value);
  }

  /** `target = value`. With `follow`, a local takes the value's type from here on, as in dynamic languages. */
  assign(node: SyntaxNode, target: Expr, value: Expr, follow = false): Expr {
    this.mark(target, 'write').flow = undefined;
    const local = follow && target.kind === 'name' ? this.scope.visible(target.name) : undefined;
    if (local) this.addValue(local, value);
    const name = follow || !this.flows.isEmpty ? dottedName(target) : '';
    if (name) this.flows.assign(name, follow ? value : undefined);
    return this.expr('assign', node, target, [value]);
  }

  /** From here on, `subject` is of this type. */
  narrow(node: SyntaxNode, subject: Expr, type: Expr): void {
    this.flows.narrow(subject, this.expr('narrow', node, subject, [type]));
  }

  /** Reads alternatives and joins what they assign. Each returns true if it leaves by return, throw or the like. */
  branch(node: SyntaxNode, ...alternatives: (() => boolean | void)[]): void {
    this.flows.branch(alternatives, (values) => this.expr('union', node, undefined, values));
  }

  /** The comment that ends just above or before this offset. */
  commentBefore(offset: number): SyntaxNode | undefined {
    const comment = this.commentsByEnd.get(this.skipSpaceBack(offset, 1));
    if (!comment) return undefined;
    let before = comment.start - 1;
    while (this.source[before] === ' ' || this.source[before] === '\t') before--;
    return before < 0 || this.source[before] === '\n' ? comment : undefined;
  }

  private docStartOf(start: number): number {
    for (let comment = this.commentBefore(start); comment; comment = this.commentBefore(start)) start = comment.start;
    return start;
  }

  private skipSpaceBack(offset: number, maxLineEnds = Infinity): number {
    for (let code; offset > 0 && (code = this.source.charCodeAt(offset - 1)) <= 32; offset--) {
      if (code === 10 && maxLineEnds-- === 0) break;
    }
    return offset;
  }

  /** A named declaration in an initialiser is a sibling of the variable; an anonymous one is its child. */
  private holderFor(kind: DeclKind, local: boolean): Decl {
    if (local || kind === 'object' || isCallable(kind)) return this.owner;
    const holdsMembers = (decl: Decl): boolean =>
      decl.kind !== 'variable' && decl.kind !== 'field' && decl.kind !== 'constant';
    return enclosing(this.owner, holdsMembers) ?? this.owner;
  }

  private site(kind: ExprKind, node: SyntaxNode, target: Expr | undefined, text: string): Expr {
    const expr = this.expr(kind, node, target, none, text.length > maxNameLength ? text.slice(0, maxNameLength) : text);
    if (text !== '') expr.use = this.inType ? 'type' : 'read';
    if (!this.inType) expr.flow = this.flows.of(expr);
    return expr;
  }

  private inMode<Result>(inType: boolean, read: () => Result): Result {
    const before = this.inType;
    this.inType = inType;
    const result = read();
    this.inType = before;
    return result;
  }
}
