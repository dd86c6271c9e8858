import { fileByName, none, type Decl, type DeclKind, type Expr, type ExprKind, type FileFacts } from './facts';

// Every record is made here with all of its fields, so that V8 gives them one shape.

export function createFacts(dialect: string): FileFacts {
  return { dialect, namespace: '', decls: [], exprs: [], problem: '', path: '', origin: 'workspace' };
}

export function addDecl(file: FileFacts, kind: DeclKind, name: string, flags: number, parent: Decl | undefined): Decl {
  const decl: Decl = {
    file,
    index: file.decls.length,
    kind,
    name,
    flags,
    parent,
    children: [],
    line: 1,
    at: 0,
    docStart: 0,
    start: 0,
    bodyStart: 0,
    end: 0,
    startLine: 1,
    endLine: 1,
    type: undefined,
    values: none,
    bases: none,
    decorators: none,
    expr: undefined,
    byName: undefined,
  };
  file.decls.push(decl);
  if (parent) {
    parent.children.push(decl);
    if (parent.byName) fileByName(parent.byName, decl);
  }
  return decl;
}

export function addExpr(owner: Decl, kind: ExprKind, name: string, line: number, at: number): Expr {
  const { exprs } = owner.file;
  const expr: Expr = {
    index: exprs.length,
    kind,
    use: 'none',
    name,
    line,
    at,
    owner,
    target: undefined,
    args: none,
    decl: undefined,
    flow: undefined,
    parent: undefined,
    holder: undefined,
  };
  exprs.push(expr);
  return expr;
}
