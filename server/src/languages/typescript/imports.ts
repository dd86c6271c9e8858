import { childrenNamed, Flag, none, type Decl, type Expr } from '../../facts/facts';
import type { Reader, Rules } from '../kit/reader';
import { isInserted } from '../kit/respelling';
import type { SyntaxNode } from '../kit/syntax-node';
import { readClass } from './classes';
import { exportFlag, isFunctionNode, propertyName, wholeStatement } from './flags';
import { readFunction } from './functions';
import { readWrappedFunction, wrappedFunctionIn } from './wrapped-functions';

// ES and CommonJS imports and exports.

export const readSpecifier = (reader: Reader, node: SyntaxNode): Expr => reader.module(node, node.text.slice(1, -1));

function declareExport(reader: Reader, name: string, node: SyntaxNode, value: Expr, holder?: Decl): void {
  reader.declare('export', name, node, { memberOf: holder }).values = [value];
  if (value.kind !== 'name' || value.name !== name) return;
  const owner = holder ?? reader.owner;
  reader.afterFile(() => {
    for (const decl of childrenNamed(owner, name)) if (decl.kind !== 'import') decl.flags |= Flag.Exported;
  });
}

function readImport(node: SyntaxNode, reader: Reader): void {
  const required = node.ofType('import_require_clause');
  const source = (required ?? node).child('source');
  if (!source) return;
  const module = readSpecifier(reader, source);
  if (required?.first) reader.import(required.first, node, module);
  for (const part of node.ofType('import_clause')?.children ?? none) {
    if (part.type === 'identifier') reader.import(part, part, reader.member(module, part, 'default'));
    else if (part.type === 'namespace_import' && part.first) reader.import(part.first, part, module);
    for (const specifier of part.allOfType('import_specifier')) {
      const name = specifier.child('name');
      if (name)
        reader.import(specifier.child('alias') ?? name, specifier, reader.member(module, name, propertyName(name)));
    }
  }
}

/** A function or class that is exported where it is written takes the export's name if it has none. */
function readExported(reader: Reader, value: SyntaxNode, name: SyntaxNode | string, extent: SyntaxNode): Expr {
  const ownName = typeof name === 'string' ? (value.child('name') ?? name) : name;
  const options = {
    flags: Flag.Exported,
    unbound: value.child('name')?.text !== (typeof ownName === 'string' ? ownName : ownName.text),
  };
  // Its name is not a variable of the file, so it stands in a scope of its own.
  if (isFunctionNode(value))
    return reader.declExpr(
      value,
      reader.block(() => readFunction(reader, 'function', ownName, value, { ...options, extent })),
    );
  if (value.type === 'class')
    return reader.declExpr(
      value,
      reader.block(() => readClass(reader, ownName, value, extent, options)),
    );
  const inner = wrappedFunctionIn(value);
  const innerName = typeof name === 'string' ? (inner?.child('name') ?? name) : name;
  const wrapped = inner && readWrappedFunction(reader, innerName, value, { ...options, unbound: true, extent });
  return wrapped ? reader.declExpr(value, wrapped) : reader.read(value);
}

/** In `export default traced(save)`, callers name the call's result, so that is a constant. A component is rendered instead. */
function readMadeExport(reader: Reader, value: SyntaxNode, statement: SyntaxNode): Expr | undefined {
  const isOwnFunction = ({ type, text }: SyntaxNode): boolean =>
    type === 'identifier' &&
    /^[a-z]/.test(text) &&
    childrenNamed(reader.owner, text).some(({ kind }) => kind === 'function');
  if (value.type !== 'call_expression' || !value.child('arguments')?.children.some(isOwnFunction)) return undefined;
  const read = (): { type: Expr; value: Expr } => {
    const made = reader.read(value);
    return { type: reader.expr('typeof', value, made), value: made };
  };
  return reader.declExpr(value, reader.variable('constant', 'default', statement, read, { flags: Flag.Exported }));
}

function readExport(node: SyntaxNode, reader: Reader): void {
  const [declaration, value, source] = [node.child('declaration'), node.child('value'), node.child('source')];
  const clause = node.ofType('export_clause');
  if (declaration) {
    const position = reader.facts.decls.length;
    reader.visit(declaration);
    const declared = reader.facts.decls.at(position);
    if (declared && node.hasToken('default')) declareExport(reader, 'default', node, reader.declExpr(node, declared));
  } else if (value)
    declareExport(
      reader,
      'default',
      node,
      readMadeExport(reader, value, node) ?? readExported(reader, value, 'default', node),
    );
  else if (clause) {
    const module = source && readSpecifier(reader, source);
    for (const specifier of clause.children) {
      const name = specifier.child('name');
      if (!name) continue;
      // Babel's `export name from 'a'` is respelt with `default as`.
      const origin = module
        ? reader.mark(reader.member(module, name, isInserted(name) ? 'default' : propertyName(name)), 'import')
        : reader.name(name);
      declareExport(reader, propertyName(specifier.child('alias') ?? name), specifier, origin);
    }
  } else if (source) {
    const name = node.ofType('namespace_export')?.first;
    declareExport(reader, name ? propertyName(name) : '*', node, readSpecifier(reader, source));
  } else if (node.hasToken('=')) declareExport(reader, '=', node, reader.read(node.first));
}

const isExportsObject = (node: SyntaxNode | undefined): boolean =>
  node !== undefined &&
  node.end - node.start <= 'module.exports'.length &&
  (node.text === 'exports' || node.text === 'module.exports');

/** Reads `left = right` if that is a CommonJS export. */
export function readCommonExport(
  reader: Reader,
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
): Expr | undefined {
  const name = isExportsObject(left) ? undefined : left.child('property');
  if (name && !isExportsObject(left.child('object'))) return undefined;
  // Compilers announce their exports with `exports.a = exports.b = void 0`.
  if (/(^|= )void 0$/.test(reader.source.slice(Math.max(right.start, right.end - 8), right.end)))
    return reader.expr('null', node);
  const value = readExported(reader, right, name ?? 'default', wholeStatement(node));
  declareExport(reader, name?.text ?? '=', node, value, reader.facts.decls[0]);
  return reader.expr('assign', node, reader.expr('unknown', left), [value]);
}

/** `exports.name`, read in the file that exports it. */
export function readOwnExports(reader: Reader, node: SyntaxNode | undefined): Expr | undefined {
  return node && isExportsObject(node) && !reader.scope.visible('exports')
    ? reader.expr('special', node, undefined, none, 'exports')
    : undefined;
}

export const importRules: Rules = {
  import_statement: readImport,
  export_statement: readExport,
  import_alias: (node, reader) => {
    if (node.first) reader.import(node.first, node, reader.read(node.last), exportFlag(node));
  },
};
