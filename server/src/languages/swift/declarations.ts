import { Flag, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { bindPattern, readStatements } from './expressions';
import { typeIn } from './types';

const kinds: Partial<Record<string, DeclKind>> = {
  struct: 'struct',
  enum: 'enum',
  protocol: 'interface',
  extension: 'extension',
};
export const subscriptName = '[]';

function flagsOf(node: SyntaxNode): number {
  const words = node.ofType('modifiers')?.children.map(({ text }) => text) ?? [];
  const isPrivate = words.includes('private') || words.includes('fileprivate');
  const isStatic =
    words.includes('static') ||
    words.includes('class') ||
    (node.type === 'function_declaration' && node.hasToken('class'));
  return (isPrivate ? Flag.Private : Flag.Exported) | (isStatic ? Flag.Static : 0);
}

const readTypeDeclaration: Rule = (node, reader) => {
  const kind = kinds[node.child('declaration_kind')?.type ?? ''] ?? 'class';
  const [name, body] = [node.child('name'), node.child('body')];
  const subject = kind === 'extension' ? (name?.allOfType('type_identifier').at(-1) ?? 'Array') : name;
  const decl = reader.declare(kind, subject, node, { flags: flagsOf(node), body });
  reader.within(decl, () => {
    if (kind === 'extension') decl.type = reader.readType(name);
    reader.visit(node.ofType('type_parameters'));
    reader.visit(node.ofType('type_constraints'));
    const bases = reader.readTypes(node.allOfType('inheritance_specifier').flatMap(({ children }) => children));
    decl.bases = bases.map((base, i) =>
      reader.mark(base, kind === 'interface' || (kind === 'class' && i === 0) ? 'extends' : 'implements'),
    );
    reader.visitChildren(body);
  });
};

/** A parameter is known outside by its label, and inside by its name. */
function readParameter(reader: Reader, node: SyntaxNode, isLabelled: boolean): Decl {
  const name = node.allOfType('simple_identifier').at(-1);
  const label = node.child('external_name')?.text ?? (isLabelled ? name?.text : '_');
  const flags = (label === '_' ? 0 : Flag.Keyword) | (node.hasToken('...') ? Flag.Rest : 0);
  const parameter = Object.assign(reader.declare('parameter', undefined, node, { flags }), {
    name: label ?? '',
    type: typeIn(reader, node),
  });
  reader.declare('variable', name, node).values = [reader.declExpr(node, parameter)];
  return parameter;
}

const readFunction: Rule = (node, reader) => {
  const body = node.child('body') ?? node.ofType('computed_property');
  const isSubscript = node.type === 'subscript_declaration';
  const kind =
    node.type === 'init_declaration'
      ? 'constructor'
      : reader.scope.kind === 'members' && reader.owner.parent
        ? 'method'
        : 'function';
  const name = isSubscript ? subscriptName : node.type === 'deinit_declaration' ? 'deinit' : node.child('name');
  const decl = reader.declare(kind, name, node, { flags: flagsOf(node) | (body ? 0 : Flag.Abstract), body });
  reader.within(decl, () => {
    reader.visit(node.ofType('type_parameters'));
    reader.visit(node.ofType('type_constraints'));
    let parameter: Decl | undefined;
    for (const child of node.children) {
      if (child.type === 'parameter') parameter = readParameter(reader, child, !isSubscript);
      else if (child.field === 'default_value' && parameter)
        Object.assign(parameter, { flags: parameter.flags | Flag.Optional, values: [reader.read(child)] });
    }
    decl.type = typeIn(reader, node);
    readStatements(reader, body);
  });
};

/** A property's wrappers, such as `@Environment(Larder.self)`. The language's own attributes are in lower case. */
function readWrappers(node: SyntaxNode, reader: Reader): Expr[] {
  const attributes = [...node.allOfType('attribute'), ...(node.ofType('modifiers')?.allOfType('attribute') ?? none)];
  return attributes
    .filter(({ text }) => /^@[A-Z]/.test(text))
    .map((attribute) => {
      const [name, ...rest] = attribute.children;
      const type = reader.readType(name);
      const values = rest.filter(({ end }) => reader.source[end] !== ':');
      return reader.expr('call', attribute, type, reader.readAll(values));
    });
}

const readProperty: Rule = (node, reader) => {
  const patterns = node.allOfType('pattern');
  for (const [i, pattern] of patterns.entries()) {
    const parts = node.children.filter(
      ({ start }) => start >= pattern.end && start < (patterns[i + 1]?.start ?? Infinity),
    );
    const [written, annotation] = [
      parts.find(({ field }) => field === 'value'),
      parts.find(({ type }) => type === 'type_annotation'),
    ];
    const accessors = parts.find(({ type }) => type === 'computed_property' || type === 'willset_didset_block');
    const name = pattern.child('bound_identifier');
    if (!name) {
      bindPattern(reader, pattern, reader.read(written), true);
      continue;
    }
    const read = () => ({ type: typeIn(reader, annotation), value: written && reader.read(written) });
    const kind = reader.scope.kind === 'members' && reader.owner.parent ? 'field' : 'variable';
    const decl = reader.variable(kind, name, node, read, { flags: flagsOf(node), body: written ?? accessors });
    if (i === 0) decl.decorators = reader.within(decl, () => readWrappers(node, reader));
    if (!accessors) continue;
    reader.within(decl, () => {
      const code = reader.declare('function', undefined, accessors);
      code.type = decl.type;
      reader.within(code, () => {
        for (const implicit of ['newValue', 'oldValue'])
          reader.declare('variable', implicit, accessors).type = decl.type;
        readStatements(reader, accessors);
      });
    });
  }
};

export const declarationRules: Rules = {
  ...each('class_declaration protocol_declaration', readTypeDeclaration),
  ...each(
    'function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration',
    readFunction,
  ),
  ...each('property_declaration protocol_property_declaration', readProperty),
  ...each('typealias_declaration associatedtype_declaration', (node, reader) => {
    const decl = reader.declare('type', node.child('name'), node, { flags: flagsOf(node) });
    reader.within(decl, () => {
      reader.visit(node.ofType('type_parameters'));
      decl.type = typeIn(reader, node);
    });
  }),
  enum_entry: (node, reader) => {
    for (const name of node.childrenIn('name')) {
      const decl = reader.declare('constant', name, node, { flags: Flag.Static | Flag.Exported });
      decl.type = reader.expr('this', name);
      // Its associated values, for the patterns that take it apart.
      const contents = node.children.find(({ start, field }) => field === 'data_contents' && start >= name.end);
      decl.bases = reader.within(decl, () =>
        reader.readTypes((contents?.children ?? none).filter(({ type }) => type.endsWith('_type'))),
      );
    }
  },
  import_declaration: (node, reader) => {
    const name = node.ofType('identifier')?.first;
    if (name) reader.import('*', node, reader.module(name, name.text));
  },
  ...each('modifiers attribute directive operator_declaration precedence_group_declaration', skip),
};
