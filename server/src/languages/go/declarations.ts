import { Flag, has, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { isInserted } from '../kit/respelling';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { markLeftOut } from './builds';
import { stringValue, valuesFor } from './expressions';
import { usualPackageName } from './modules';

/** An import without a name of its own, so that its name is a guess from its path. */
export const GuessedName = Flag.FirstOfLanguage;

const exported = (name: SyntaxNode | undefined): number => (/^\p{Lu}/u.test(name?.text ?? '') ? Flag.Exported : 0);
const withoutPointer = (type: SyntaxNode | undefined): SyntaxNode | undefined =>
  type?.type === 'pointer_type' || type?.type === 'parenthesized_type' ? withoutPointer(type.first) : type;

function typeName(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const type = withoutPointer(node);
  if (type?.type === 'generic_type') return typeName(type.child('type'));
  return type?.type === 'qualified_type' ? type.child('name') : type;
}

/** A declaration of one name starts at its keyword, below its comment. */
function wholeOf(spec: SyntaxNode): SyntaxNode {
  const { parent } = spec;
  return parent?.type.endsWith('_declaration') && parent.end === spec.end ? parent : spec;
}

function readTypeParameters(node: SyntaxNode, reader: Reader): void {
  for (const group of node.child('type_parameters')?.children ?? []) {
    const declared = group.childrenIn('name').map((name) => reader.declare('typeParameter', name, name));
    const constraint = reader.readType(group.child('type'));
    for (const decl of declared) decl.type = constraint;
  }
}

interface Slot {
  node: SyntaxNode;
  name: SyntaxNode | undefined;
  type: Expr | undefined;
}

function readSlots(list: SyntaxNode | undefined, reader: Reader): Slot[] {
  if (!list) return [];
  if (list.type !== 'parameter_list') return [{ node: list, name: undefined, type: reader.readType(list) }];
  return list.children.flatMap((node): Slot[] => {
    const type = reader.readType(node.child('type'));
    const names = node.childrenIn('name');
    return names.length > 0 ? names.map((name) => ({ node, name, type })) : [{ node, name: undefined, type }];
  });
}

function readFunction(head: SyntaxNode, reader: Reader, kind: DeclKind, receiver?: Slot, node = head): Decl {
  const name = node.child('name');
  const body = node.child('body');
  const flags = exported(name) | (node.type === 'method_elem' ? Flag.Abstract : 0);
  const decl = reader.declare(kind, name, head, { flags, body });
  [decl.end, decl.endLine, decl.bodyStart] = [node.end, node.endLine, body?.start ?? node.end];
  const { inType } = reader;
  reader.inType = false;
  reader.within(decl, () => {
    readTypeParameters(node, reader);
    // All types come first: in `(url string, base url.URL)` the second `url` is still the package.
    const parameters = readSlots(node.child('parameters'), reader);
    const results = readSlots(node.child('result'), reader);
    const declare = (slot: Slot, slotKind: DeclKind, slotFlags = 0): void => {
      reader.declare(slotKind, slot.name, slot.node, { flags: slotFlags }).type = slot.type;
    };
    if (receiver) declare(receiver, 'parameter', Flag.Receiver);
    for (const slot of parameters) declare(slot, 'parameter', slot.node.type.startsWith('variadic') ? Flag.Rest : 0);
    for (const slot of results) if (slot.name && body) declare(slot, 'variable');
    const types = results.flatMap((slot) => slot.type ?? []);
    decl.type = types.length === 1 ? types[0] : reader.expr('tuple', node, undefined, types);
    reader.visitChildren(body);
  });
  reader.inType = inType;
  return decl;
}

const receiverOf = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.child('receiver')?.first;
const subjectOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  withoutPointer(receiverOf(node)?.child('type'));

/** A generic method is respelt as its receiver, followed by a function that has the rest. */
const isGeneric = (method: SyntaxNode): boolean => isInserted(method.child('name'));

/** Neighbouring methods of one type share an extension. */
function readMethods(methods: readonly SyntaxNode[], subject: SyntaxNode, reader: Reader): void {
  const extension = reader.declare('extension', typeName(subject), methods[0]);
  extension.end = methods[methods.length - 1].end;
  extension.endLine = methods[methods.length - 1].endLine;
  reader.within(extension, () => {
    for (const name of subject.child('type_arguments')?.children ?? []) reader.declare('typeParameter', name, name);
    for (const [i, method] of methods.entries()) {
      if (method.type !== 'method_declaration') continue;
      const type = reader.readType(subjectOf(method));
      extension.type ??= type;
      const node = receiverOf(method) ?? method;
      readFunction(
        method,
        reader,
        'method',
        { node, name: node.child('name'), type },
        isGeneric(method) ? methods[i + 1] : undefined,
      );
    }
  });
}

const sourceFile: Rule = ({ children }, reader) => {
  for (let first = 0, next = 1; first < children.length; first = next++) {
    const subject = subjectOf(children[first]);
    if (!subject) {
      reader.visit(children[first]);
      continue;
    }
    while (
      next < children.length &&
      (isGeneric(children[next - 1]) || subjectOf(children[next])?.text === subject.text)
    )
      next++;
    readMethods(children.slice(first, next), subject, reader);
  }
  markLeftOut(reader);
};

function readField(node: SyntaxNode, holder: Decl, reader: Reader): void {
  const names = node.childrenIn('name');
  const typeNode = node.child('type');
  let type: Expr | undefined;
  if (names.length === 0 && typeNode) {
    type = reader.readType(typeNode);
    if (type) holder.bases = [...holder.bases, reader.mark(type, 'extends')];
    // An embedded type is also a field, but is listed once, as a type.
    reader.declare('field', typeName(typeNode), node, { flags: Flag.Hidden }).type = type;
  }
  const tag = node.child('tag');
  // The columns of a table of test cases would crowd every search, so only those that are called are listed.
  const isListed = holder.kind !== 'object' || holder.parent?.kind === 'field' || typeNode?.type === 'function_type';
  for (const name of names) {
    const flags = exported(name) | (isListed ? 0 : Flag.Hidden);
    const field = reader.variable('field', name, node, () => ({ type: (type ??= reader.readType(typeNode)) }), {
      flags,
    });
    if (tag) field.decorators = [reader.string(tag, stringValue(tag))];
  }
}

function readMembers(body: SyntaxNode, holder: Decl, reader: Reader): void {
  for (const field of body.ofType('field_declaration_list')?.children ?? []) readField(field, holder, reader);
  for (const method of body.allOfType('method_elem')) readFunction(method, reader, 'method');
  for (const element of body.allOfType('type_elem')) {
    const type = reader.readType(element);
    if (type && type.kind !== 'union') holder.bases = [...holder.bases, reader.mark(type, 'extends')];
  }
}

const typeKinds: Partial<Record<string, DeclKind>> = { struct_type: 'struct', interface_type: 'interface' };

const typeSpec: Rule = (node, reader) => {
  const name = node.child('name');
  const type = node.child('type');
  const ownKind = typeKinds[type?.type ?? ''];
  const kind = ownKind ?? (node.type === 'type_alias' ? 'type' : 'class');
  const flags = exported(name) | (kind === 'interface' ? Flag.Structural : 0);
  const decl = reader.declare(kind, name, wholeOf(node), { flags });
  if (type && ownKind)
    decl.bodyStart = Math.min(decl.end, Math.max(type.start, reader.source.indexOf('{', type.start)));
  reader.within(decl, () => {
    readTypeParameters(node, reader);
    if (type && ownKind) readMembers(type, decl, reader);
    else decl.type = reader.readType(type);
  });
};

const anonymousType: Rule = (node, reader) => {
  if (node.type === 'interface_type' && !node.first) return reader.builtin(node, 'any');
  const decl = reader.declare('object', undefined, node);
  reader.within(decl, () => readMembers(node, decl, reader));
  return reader.declExpr(node, decl);
};

interface Initialiser {
  type?: Expr;
  values: readonly Expr[];
}

function readSpec(spec: SyntaxNode, kind: DeclKind, reader: Reader, repeated?: Initialiser): Initialiser | undefined {
  const names = spec.childrenIn('name').filter((name) => name.type === 'identifier');
  const value = spec.child('value');
  let read = value ? undefined : repeated;
  const initialiser = (): Initialiser =>
    (read ??= { type: reader.readType(spec.child('type')), values: valuesFor(names.length, value?.children, reader) });
  names.forEach((name, i) => {
    if (name.text === '_') return void initialiser();
    const own = () => ({ type: initialiser().type, value: initialiser().values.at(i) });
    const decl = reader.variable(kind, name, wholeOf(spec), own, { flags: exported(name) });
    // `var now = clock.Now` can be set to another function, so it is a target of its own and not an alias.
    const isNamed = decl.values.at(0)?.kind === 'name' || decl.values.at(0)?.kind === 'member';
    if (isNamed && kind === 'variable' && !has(decl, Flag.Local))
      decl.type ??= reader.expr('typeof', name, decl.values[0]);
  });
  return read;
}

const importSpec: Rule = (node, reader) => {
  const path = node.child('path');
  if (!path) return;
  const specifier = stringValue(path);
  const module = reader.module(path, specifier);
  const name = node.child('name');
  if (!name) reader.import(usualPackageName(specifier), node, module, GuessedName);
  else if (name.text !== '_') reader.import(name.text === '.' ? '*' : name, node, module);
};

export const declarationRules: Rules = {
  source_file: sourceFile,
  package_clause: (node, reader) => void (reader.facts.namespace = node.first?.text ?? ''),
  import_spec: importSpec,
  function_declaration: (node, reader) => void readFunction(node, reader, 'function'),
  // Reached only inside a syntax error; elsewhere `sourceFile` groups the methods.
  method_declaration: (node, reader) => {
    const subject = subjectOf(node);
    if (subject) readMethods([node], subject, reader);
  },
  ...each('func_literal function_type', (node, reader) =>
    reader.declExpr(node, readFunction(node, reader, 'function')),
  ),
  ...each('type_spec type_alias', typeSpec),
  ...each('struct_type interface_type', anonymousType),
  var_spec: (node, reader) => void readSpec(node, 'variable', reader),
  const_declaration: (node, reader) => {
    // A constant without a value repeats the one above it.
    let above: Initialiser | undefined;
    for (const spec of node.allOfType('const_spec')) above = readSpec(spec, 'constant', reader, above);
  },
};
