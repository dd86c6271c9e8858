import { classAround, Flag, has, isClassLike, none, type Decl } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

export const enclosingType = (decl: Decl): Decl | undefined => classAround(decl);

export const isInSingleton = ({ parent }: SyntaxNode): boolean =>
  parent !== undefined &&
  parent.type !== 'class' &&
  (parent.type === 'singleton_class' ||
    (parent.type === 'call' && parent.child('method')?.text === 'class_methods') ||
    isInSingleton(parent));

const pathOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  !node
    ? []
    : node.type === 'scope_resolution'
      ? [...pathOf(node.child('scope')), ...pathOf(node.child('name'))]
      : [node];

function readType(reader: Reader, node: SyntaxNode, [name, ...rest]: SyntaxNode[]): void {
  const body = node.child('body');
  // A body that only holds other types adds nothing to its own, and large projects reopen one module in every file.
  const isWrapper =
    rest.length > 0 ||
    (!node.child('superclass') && body?.children.every(({ type }) => type === 'class' || type === 'module'));
  const kind = isWrapper ? 'namespace' : node.type === 'class' ? 'class' : 'trait';
  const decl = reader.declare(kind, name, node, { flags: Flag.Exported | Flag.Partial, body });
  reader.within(decl, () => {
    if (rest.length > 0) return readType(reader, node, rest);
    const base = node.child('superclass')?.first;
    if (base) decl.bases = [reader.mark(reader.read(base), 'extends')];
    reader.visit(body);
  });
  // By convention a mixin extends its includers with this module.
  const { owner } = reader;
  if (decl.name === 'ClassMethods' && kind === 'trait' && owner.kind === 'trait')
    owner.bases = [...owner.bases, Object.assign(reader.expr('name', node, undefined, none, decl.name), { decl })];
}

const flagsOfParameter: Partial<Record<string, number>> = {
  optional_parameter: Flag.Optional,
  keyword_parameter: Flag.Keyword | Flag.Optional,
  splat_parameter: Flag.Rest,
  hash_splat_parameter: Flag.Rest | Flag.Keyword,
  block_parameter: Flag.Optional,
};

function readParameters(reader: Reader, list: SyntaxNode | undefined): void {
  for (const node of list?.children ?? none) {
    const name = node.type === 'identifier' ? node : node.child('name');
    const value = node.child('value') && reader.read(node.child('value'));
    if (name)
      reader.declare('parameter', name, node, { flags: flagsOfParameter[node.type] }).values = value ? [value] : none;
    else readParameters(reader, node);
  }
}

function readBody(reader: Reader, decl: Decl, node: SyntaxNode, parameters: SyntaxNode | undefined): Decl {
  reader.within(decl, () => {
    readParameters(reader, parameters);
    if (node.child('body')) reader.returns(reader.read(node.child('body')));
  });
  return decl;
}

const readMethod: Rule = (node, reader) => {
  const name = node.child('name');
  const isMember = isClassLike(reader.owner.kind);
  const isStatic = node.type === 'singleton_method' || isInSingleton(node);
  const kind = !isMember ? 'function' : name?.text === 'initialize' ? 'constructor' : 'method';
  const decl = reader.declare(kind, name, node, {
    flags: Flag.Exported | (isStatic ? Flag.Static : 0),
    body: node.child('body'),
  });
  readBody(reader, decl, node, node.child('parameters'));
};

export const definitionRules: Rules = {
  ...each('class module', (node, reader) => readType(reader, node, pathOf(node.child('name')))),
  singleton_class: (node, reader) => void reader.visit(node.child('body')),
  ...each('method singleton_method', readMethod),
  ...each('block do_block', (node, reader) => {
    const parameters = node.child('parameters') ?? node.parent?.child('parameters');
    return reader.declExpr(node, readBody(reader, reader.declare('function', undefined, node), node, parameters));
  }),
  lambda: (node, reader) => reader.read(node.child('body')),
  alias: (node, reader) => {
    const [name, original] = [node.child('name'), node.child('alias')];
    if (!name || !original || !has(reader.owner, Flag.Partial)) return;
    const decl = Object.assign(reader.declare('method', name.text.replace(':', ''), node), { at: name.start });
    reader.within(decl, () =>
      reader.returns(
        reader.call(node, reader.member(reader.expr('this', node), original, original.text.replace(':', '')), none),
      ),
    );
  },
};
