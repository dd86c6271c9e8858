import { classAround, childrenNamed, enclosing, type Decl, type Expr } from '../../facts/facts';
import type { Reader, Rule } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

// PHP settles what a qualified name means from the file alone, so it is written out from its namespace here.

export const enclosingType = (reader: Reader): Decl | undefined => classAround(reader.owner);

/** The member `written` of a namespace, where `written` may have backslashes. */
function fromRoot(reader: Reader, node: SyntaxNode, written: string): Expr {
  const parts = written.split('\\').filter(Boolean);
  const last = parts.pop() ?? '';
  return reader.member(reader.mark(reader.module(node, parts.join('.') || '.'), 'none'), node.last ?? node, last);
}

export function readName(reader: Reader, node: SyntaxNode, written = node.text): Expr {
  const self = /^(self|static|\$this)$/i.test(written) ? enclosingType(reader) : undefined;
  if (self && reader.inType) return reader.expr('this', node);
  if (self) return Object.assign(reader.name(node, written), { decl: self });
  if (written === 'parent') return reader.expr('super', node);
  if (!written.includes('\\')) return reader.name(node, written);
  if (written.startsWith('\\')) return fromRoot(reader, node, written);
  const holder = enclosing(reader.owner, ({ kind }) => kind === 'namespace') ?? reader.facts.decls[0];
  const [head, ...rest] = written.split('\\');
  const imported = childrenNamed(holder, head).find(({ kind }) => kind === 'import')?.values[0];
  const base = imported
    ? `${imported.target?.name}.${imported.name}`
    : `${holder.name || reader.facts.namespace}.${head === 'namespace' ? '' : head}`;
  return fromRoot(reader, node, [...base.split('.'), ...rest].join('\\'));
}

export const readUse: Rule = (node, reader) => {
  const prefix = node.ofType('namespace_name')?.text ?? '';
  for (const clause of (node.child('body') ?? node).allOfType('namespace_use_clause')) {
    const path = clause.children.find((child) => child.field === '');
    if (path)
      reader.import(
        clause.child('alias') ?? path.last ?? path,
        clause,
        fromRoot(reader, path, `${prefix}\\${path.text}`),
      );
  }
};

export const readNamespace: Rule = (node, reader) => {
  const [name, body] = [node.child('name')?.text.replaceAll('\\', '.') ?? '', node.child('body')];
  if (!body) reader.facts.namespace ||= name;
  else if (name === '') reader.visitChildren(body);
  else reader.within(reader.declare('namespace', name, node, { body }), () => reader.visitChildren(body));
};
