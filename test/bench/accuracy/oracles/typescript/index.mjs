// The TypeScript oracle, on the compiler API.
import { relative } from 'node:path';
import { createProgram, ts, TYPESCRIPT } from './compiler.mjs';

/** @typedef {import('typescript').Node} Node */
/** @typedef {import('typescript').Declaration} Declaration */

/**
 * @param {string} root
 * @param {import('../../lib/manifest.mjs').Corpus} corpus
 * @returns {import('../../generate.mjs').Analysis}
 */
export function analyse(root, corpus) {
  const program = createProgram(root, corpus);
  const resolver = new Resolver(root, program.getTypeChecker());
  /** @type {import('../../generate.mjs').Analysis} */
  const analysis = { oracle: TYPESCRIPT, calls: [], declarations: [] };

  /** @param {Node} node */
  function visit(node) {
    const callee = calleeOf(node);
    const name = callee && nameToken(callee);
    if (name) {
      const member = ts.isPropertyAccessExpression(callee);
      analysis.calls.push({ ...resolver.place(name), name: name.text, member, ...resolver.callee(node, name) });
    }
    const declared = isCallable(node) && !isLocal(node) && ts.getNameOfDeclaration(/** @type {Declaration} */ (node));
    if (declared) analysis.declarations.push({ ...resolver.place(declared), name: declared.getText() });
    ts.forEachChild(node, visit);
  }
  program
    .getSourceFiles()
    .filter((file) => resolver.isInside(file))
    .forEach(visit);
  return analysis;
}

class Resolver {
  /**
   * @param {string} root
   * @param {import('typescript').TypeChecker} checker
   */
  constructor(root, checker) {
    this.root = root;
    this.checker = checker;
  }

  /**
   * @param {Node} call
   * @param {Node} name
   */
  callee(call, name) {
    const declarations = this.declarations(this.checker.getSymbolAtLocation(name));
    if (!declarations) return { targets: null };
    const indirect = !declarations.some(isCallable);
    const constructors = ts.isNewExpression(call) && declarations.length > 0 ? this.constructors(call) : [];
    return { targets: [...declarations, ...constructors].map((node) => this.place(anchor(node))), indirect };
  }

  /**
   * The declarations of a symbol inside the corpus; null if it is unresolved, a local or a parameter.
   * @param {import('typescript').Symbol | undefined} symbol
   * @param {Declaration[]} [aliases] Those already followed.
   * @returns {Declaration[] | null}
   */
  declarations(symbol, aliases = []) {
    const real = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    const all = real?.declarations?.filter(declaresValue) ?? [];
    if (!real || all.length === 0) return null;
    const inside = all.filter((declaration) => this.isInside(declaration));
    const isProperty = real.flags & ts.SymbolFlags.Property; // `constructor(private f)` is one, not a parameter.
    if (!isProperty && inside.some(isLocal)) return null;

    const declarations = [...inside];
    for (const alias of inside.filter((declaration) => !aliases.includes(declaration))) {
      const original = this.boundTo(alias);
      if (!original) continue;
      const followed = this.declarations(original, [...aliases, alias]);
      if (!followed?.length) return null;
      declarations.push(...followed);
    }
    return declarations;
  }

  /**
   * The symbol behind `const f = g`, `const { f } = x`, `{ f: g }` or `{ f }`.
   * @param {Declaration} declaration
   */
  boundTo(declaration) {
    if (ts.isShorthandPropertyAssignment(declaration))
      return this.checker.getShorthandAssignmentValueSymbol(declaration);
    if (ts.isBindingElement(declaration)) {
      const property = declaration.propertyName ?? declaration.name;
      return this.checker.getTypeAtLocation(declaration.parent).getProperty(property.getText());
    }
    const value = initialValue(declaration);
    const name = value && nameToken(value);
    return name && name.text !== 'undefined' ? this.checker.getSymbolAtLocation(name) : undefined;
  }

  /**
   * Every signature of the constructor that runs, the class's own or inherited.
   * @param {import('typescript').NewExpression} call
   */
  constructors(call) {
    const chosen = this.checker.getResolvedSignature(call)?.declaration;
    if (!chosen || !ts.isConstructorDeclaration(chosen) || !this.isInside(chosen)) return [];
    return chosen.parent.members.filter(ts.isConstructorDeclaration);
  }

  /** @param {Node} node */
  isInside(node) {
    return node.getSourceFile().fileName.startsWith(`${this.root}/`);
  }

  /** @param {Node} token */
  place(token) {
    const file = token.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(token.getStart());
    return { path: relative(this.root, file.fileName), line: line + 1 };
  }
}

/** @param {Node} node */
function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return unwrap(node.expression);
  return ts.isTaggedTemplateExpression(node) ? unwrap(node.tag) : undefined;
}

/**
 * Strips parentheses, `!`, `as` and `satisfies`.
 * @param {Node} node
 * @returns {Node}
 */
function unwrap(node) {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node);
  return isWrapper ? unwrap(node.expression) : node;
}

/**
 * The name that ends `f` or `x.f`.
 * @param {Node} expression
 */
function nameToken(expression) {
  if (ts.isPropertyAccessExpression(expression)) return expression.name;
  return ts.isIdentifier(expression) ? expression : undefined;
}

/**
 * The token whose line stands for a declaration.
 * @param {Declaration} declaration
 */
function anchor(declaration) {
  if (!ts.isConstructorDeclaration(declaration)) return ts.getNameOfDeclaration(declaration) ?? declaration;
  return declaration.getChildren().find((token) => token.kind === ts.SyntaxKind.ConstructorKeyword) ?? declaration;
}

/** @param {Node} node */
function initialValue(node) {
  const hasValue = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node);
  return hasValue && node.initializer ? unwrap(node.initializer) : undefined;
}

/**
 * A function, method or class, or a name that is initialised with one written in place.
 * @param {Node} node
 */
function isCallable(node) {
  const value = initialValue(node);
  if (value) return ts.isArrowFunction(value) || ts.isFunctionExpression(value) || ts.isClassExpression(value);
  return (
    ts.isFunctionDeclaration(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isMethodSignature(node) ||
    ts.isClassDeclaration(node)
  );
}

/** @param {Declaration} node */
function declaresValue(node) {
  return !(
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isModuleDeclaration(node) ||
    ts.isIndexSignatureDeclaration(node) ||
    ts.isIdentifier(node) // The `f` of `f.property = value`.
  );
}

/**
 * A parameter, or a variable below the top level of a module or namespace.
 * @param {Node} node
 */
function isLocal(node) {
  const declaration = ts.isBindingElement(node) ? ts.walkUpBindingElementsAndPatterns(node) : node;
  if (!ts.isVariableDeclaration(declaration)) return ts.isParameter(declaration);
  const statement = declaration.parent.parent;
  return (
    !ts.isVariableStatement(statement) || !(ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent))
  );
}
