import { childrenNamed, Flag, has, none, type Decl } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

const flagOfDecorator: Partial<Record<string, number>> = {
  staticmethod: Flag.Static,
  property: Flag.Getter,
  cached_property: Flag.Getter,
  abstractproperty: Flag.Getter,
  setter: Flag.Setter,
  deleter: Flag.Setter,
  overload: Flag.Abstract | Flag.Partial,
};
const takesClass = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

const extentOf = (node: SyntaxNode): SyntaxNode => (node.parent?.type === 'decorated_definition' ? node.parent : node);
const decoratorsOf = (node: SyntaxNode): SyntaxNode[] => extentOf(node).allOfType('decorator');
export const visibility = (name: string): number => (name.startsWith('_') && !name.endsWith('__') ? 0 : Flag.Exported);

function readTypeParameters(reader: Reader, list: SyntaxNode | undefined): void {
  let end = list?.start ?? 0;
  for (const item of list?.children ?? none) {
    // A default is respelt as one more item.
    const isDefault = reader.source.slice(end, item.start).trimStart().startsWith('=');
    const written = item.first;
    end = item.end;
    if (isDefault) {
      reader.readType(item);
      continue;
    }
    const isConstrained = written?.type === 'constrained_type';
    const name = isConstrained || written?.type === 'splat_type' ? written.first : written;
    if (name)
      reader.declare('typeParameter', name, name).type = isConstrained ? reader.readType(written.last) : undefined;
  }
}

const readFunction: Rule = (node, reader) => {
  const [name, body] = [node.child('name'), node.child('body')];
  const decorators = decoratorsOf(node).map((decorator) => /^@\s*(?:\w+\.)*(\w*)/.exec(decorator.text)?.[1] ?? '');
  const isMethod = reader.owner.kind === 'class';
  let flags = visibility(name?.text ?? '') | (node.hasToken('async') ? Flag.Async : 0);
  for (const decorator of decorators)
    flags |= Object.hasOwn(flagOfDecorator, decorator) ? (flagOfDecorator[decorator] ?? 0) : 0;
  if (childrenNamed(reader.owner, name?.text ?? '').some((other) => has(other, Flag.Partial))) flags |= Flag.Partial;
  const kind = !isMethod ? 'function' : name?.text === '__init__' ? 'constructor' : 'method';
  const decl = reader.declare(kind, name, extentOf(node), { flags, body });
  const receivesClass = decorators.includes('classmethod') || takesClass.has(decl.name);
  const receiver = !isMethod || has(decl, Flag.Static) ? 0 : Flag.Receiver | (receivesClass ? Flag.Static : 0);
  reader.within(decl, () => {
    decl.decorators = readDecorators(reader, node);
    readTypeParameters(reader, node.child('type_parameters'));
    decl.type = reader.readType(node.child('return_type'));
    readParameters(reader, node.child('parameters'), receiver);
    reader.visitChildren(body);
  });
};

/** Decorators and defaults are evaluated outside the function, so its own names do not hide others from them. */
function outside<Result>(reader: Reader, read: () => Result): Result {
  const { scope } = reader;
  reader.scope = scope.outer ?? scope;
  const result = read();
  reader.scope = scope;
  return result;
}

const readDecorators = (reader: Reader, node: SyntaxNode): Decl['decorators'] =>
  outside(reader, () => decoratorsOf(node).map((decorator) => reader.read(decorator.first)));

function readParameters(reader: Reader, list: SyntaxNode | undefined, receiver: number): void {
  const nodes = list?.children ?? none;
  // Annotations come before any parameter is in scope, as in `def f(date: date)`.
  const types = nodes.map((node) => reader.readType(node.child('type')));
  let byKeyword = 0;
  nodes.forEach((node, i) => {
    if (node.type === 'keyword_separator') byKeyword = Flag.Keyword;
    if (node.type.endsWith('_separator')) return;
    const pattern = node.child('name') ?? (node.type === 'typed_parameter' ? node.first : node);
    const rest =
      pattern?.type === 'list_splat_pattern'
        ? Flag.Rest
        : pattern?.type === 'dictionary_splat_pattern'
          ? Flag.Rest | Flag.Keyword
          : 0;
    const value = node.child('value');
    const flags = (rest || byKeyword | (i === 0 ? receiver : 0)) | (value ? Flag.Optional : 0);
    const decl = reader.declare('parameter', rest ? pattern?.first : pattern, node, { flags });
    decl.type = types[i];
    if (value) decl.values = [outside(reader, () => reader.read(value))];
    if (rest) byKeyword = Flag.Keyword;
  });
}

const readClass: Rule = (node, reader) => {
  const [name, body] = [node.child('name'), node.child('body')];
  const decl = reader.declare('class', name, extentOf(node), { flags: visibility(name?.text ?? ''), body });
  reader.within(decl, () => {
    decl.decorators = readDecorators(reader, node);
    readTypeParameters(reader, node.child('type_parameters'));
    decl.bases = (node.child('superclasses')?.children ?? none).flatMap((base) => {
      const isNamed = base.type === 'identifier' || base.type === 'attribute' || base.type === 'subscript';
      const expr = (isNamed && reader.readType(base)) || reader.read(base);
      return expr.kind === 'keyword' ? [] : [reader.mark(expr, 'extends')];
    });
    reader.visitChildren(body);
  });
};

export const definitionRules: Rules = {
  decorated_definition: (node, reader) => reader.visit(node.child('definition')),
  function_definition: readFunction,
  class_definition: readClass,
  lambda: (node, reader) => {
    const decl = reader.declare('function', undefined, node, { body: node.child('body') });
    reader.within(decl, () => {
      readParameters(reader, node.child('parameters'), 0);
      reader.returns(reader.read(node.child('body')));
    });
    return reader.declExpr(node, decl);
  },
  type_alias_statement: (node, reader) => {
    const written = node.child('left')?.first;
    const isGeneric = written?.type === 'generic_type';
    const decl = reader.declare('type', isGeneric ? written.first : written, node, { flags: Flag.Exported });
    reader.within(decl, () => {
      if (isGeneric) readTypeParameters(reader, written.last);
      decl.type = reader.readType(node.child('right'));
    });
  },
};
