import { Flag, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { hasSpecifier, unwrap, wasWrapped, type Declarator } from './declarators';
import { readInitializer } from './expressions';
import { CFlag } from './flags';
import { macroFunctionAt } from './macros';

export const isCpp = (reader: Reader): boolean => reader.facts.dialect === 'cpp';

/** What is written before a declaration's name, macros included. */
function prefixOf(node: SyntaxNode, name: SyntaxNode, { original }: Reader): string {
  let start = node.start;
  while (start > 0 && start > node.start - 80 && !'\n;{}/'.includes(original[start - 1])) start--;
  return original.slice(start, Math.min(name.start, start + 200));
}

/** `static`, also when a macro such as `MEM_STATIC` or `local` says it. */
export const isStatic = (node: SyntaxNode, name: SyntaxNode, reader: Reader): boolean =>
  hasSpecifier(node, 'static') || /STATIC\s|^local\s/.test(prefixOf(node, name, reader));

function linkageOf(node: SyntaxNode, name: SyntaxNode, reader: Reader): number {
  if (isStatic(node, name, reader)) return Flag.Private;
  return Flag.Exported | (/weak\b/i.test(prefixOf(node, name, reader)) ? CFlag.Weak : 0);
}

/** Declares a function or variable whose type is read inside it, unless the type is a definition of its own. */
export function typeReader(node: SyntaxNode, reader: Reader): () => Expr | undefined {
  const typeNode = node.child('type');
  // In C23 `auto` leaves the type to the value.
  if (!isCpp(reader) && typeNode?.type === 'primitive_type' && reader.source.startsWith('auto', typeNode.start))
    return () => undefined;
  let type = typeNode?.child('body') ? reader.readType(typeNode) : undefined;
  return () => (type ??= reader.readType(typeNode));
}

export function readExtras({ extras }: Declarator, reader: Reader): void {
  for (const extra of extras) reader.visit(extra);
}

const functionDefinition: Rule = (node, reader) => {
  if (macroFunctionAt(node, reader)) return;
  const declarator = unwrap(node.child('declarator'));
  const { name, signature } = declarator;
  const body = node.child('body');
  if (!name || !signature) return reader.block(() => reader.visitChildren(node));
  const readType = typeReader(node, reader);
  const decl = reader.declare('function', name, node, {
    body,
    flags: linkageOf(node, name, reader) | (wasWrapped(name, reader) ? CFlag.Wrapped : 0),
  });
  reader.within(decl, () => {
    decl.type = readType();
    for (const parameter of signature.child('parameters')?.children ?? none) {
      const parameterName = parameter.type === 'identifier' ? parameter : unwrap(parameter.child('declarator')).name;
      const type = reader.readType(parameter.child('type'));
      if (parameterName) reader.declare('parameter', parameterName, parameter).type = type;
    }
    for (const oldStyleParameters of node.allOfType('declaration')) reader.visit(oldStyleParameters);
    reader.visitChildren(body);
  });
};

const declaration: Rule = (node, reader) => {
  const readType = typeReader(node, reader);
  const isLocal = reader.scope.kind !== 'members';
  const isExtern = hasSpecifier(node, 'extern');
  for (const child of node.childrenIn('declarator')) {
    const declarator = unwrap(child);
    const { name, signature, value } = declarator;
    if (!name || (isLocal && (signature || isExtern))) continue;
    // `MACRO(x) = value` has no name that can be told.
    if (reader.original[name.start] !== reader.source[name.start]) {
      reader.visit(value);
      continue;
    }
    const visibility = isLocal ? 0 : isStatic(node, name, reader) ? Flag.Private : Flag.Exported;
    const flags = visibility | (signature || (isExtern && !value) ? Flag.Prototype : 0);
    const decl = reader.declare(signature ? 'function' : 'variable', name, node, { flags, body: value });
    const readParts = (): void => {
      decl.type = readType();
      reader.visit(signature?.child('parameters'));
      readExtras(declarator, reader);
      const initial = value && readInitializer(value, decl.type, reader);
      if (initial?.kind === 'string' || initial?.kind === 'template') decl.values = [initial];
      else if (initial && !decl.type) decl.values = [initial];
    };
    if (isLocal) readParts();
    else reader.within(decl, readParts);
  }
};

const fieldDeclaration: Rule = (node, reader) => {
  if (readAnonymousMembers(node, reader)) return;
  const readType = typeReader(node, reader);
  for (const child of node.childrenIn('declarator')) {
    const declarator = unwrap(child);
    if (!declarator.name) continue;
    reader.variable('field', declarator.name, node, () => {
      readExtras(declarator, reader);
      return { type: readType() };
    });
  }
};

/** The members of a nameless struct or union are members of the one around it. */
export function readAnonymousMembers(node: SyntaxNode, reader: Reader): boolean {
  const type = node.child('type');
  if (!type || type.type === 'enum_specifier' || type.child('name') || !type.child('body') || node.child('declarator'))
    return false;
  reader.visitChildren(type.child('body'));
  return true;
}

/** The name that `typedef struct { ... } Name;` gives to its type. */
export function typedefName(specifier: SyntaxNode): SyntaxNode | undefined {
  const declarators = specifier.parent?.type === 'type_definition' ? specifier.parent.childrenIn('declarator') : [];
  return declarators.find(
    (declarator) => declarator.type === 'type_identifier' || declarator.type === 'primitive_type',
  );
}

/** In C a tag or an enumerator belongs to the file, even when it is written inside a struct. */
function holderOfTags(reader: Reader): Decl | undefined {
  const inFile = reader.scope.kind === 'members' && (reader.owner.flags & Flag.Local) === 0;
  return inFile && !isCpp(reader) ? reader.facts.decls[0] : undefined;
}

export function declareType(
  kind: DeclKind,
  name: SyntaxNode | undefined,
  node: SyntaxNode,
  reader: Reader,
  flags = 0,
): Decl {
  const inTypedef = node.parent?.type === 'type_definition' || node.parent?.type === 'template_declaration';
  const whole = inTypedef && node.parent ? node.parent : node;
  const memberOf = name && holderOfTags(reader);
  return reader.declare(kind, name, whole, { body: node.child('body'), memberOf, flags: flags | Flag.Exported });
}

const structSpecifier: Rule = (node, reader) => {
  const name = node.child('name');
  const body = node.child('body');
  if (!body) return name && reader.name(name);
  const decl = declareType('struct', name ?? typedefName(node), node, reader);
  reader.within(decl, () => reader.visitChildren(body));
  return reader.declExpr(node, decl);
};

const enumSpecifier: Rule = (node, reader) => {
  const body = node.child('body');
  if (!body) return reader.visit(node.child('name'));
  const name = node.child('name') ?? typedefName(node);
  const decl = name && declareType('enum', name.child('name') ?? name, node, reader);
  const isScoped = node.hasToken('class') || node.hasToken('struct');
  const readEnumerators = (): void => {
    for (const enumerator of body.allOfType('enumerator')) {
      const read = (): { type?: Expr } => {
        if (enumerator.child('value')) reader.readValue(enumerator.child('value'));
        return { type: decl && isCpp(reader) ? reader.declExpr(enumerator, decl) : undefined };
      };
      reader.variable('constant', enumerator.child('name'), enumerator, read, {
        memberOf: holderOfTags(reader),
        flags: Flag.Static,
      });
    }
  };
  if (decl && isScoped) reader.within(decl, readEnumerators);
  else readEnumerators();
  return decl && reader.declExpr(node, decl);
};

const typeDefinition: Rule = (node, reader) => {
  const specifier = node.child('type');
  const tag = specifier?.child('name') ?? (specifier?.child('body') && typedefName(specifier));
  const readType = typeReader(node, reader);
  for (const child of node.childrenIn('declarator')) {
    const declarator = unwrap(child);
    const { name } = declarator;
    const repeatsTag = name?.text === tag?.text && specifier?.type.endsWith('_specifier');
    if (!name || (repeatsTag && specifier?.child('body'))) continue;
    // `typedef struct S S;` only announces the struct.
    const decl = reader.declare('type', name, node, { flags: Flag.Exported | (repeatsTag ? Flag.Prototype : 0) });
    if (repeatsTag) continue;
    reader.within(decl, () => {
      decl.type = readType();
      readExtras(declarator, reader);
      reader.visit(declarator.signature?.child('parameters'));
    });
  }
};

export const declarationRules: Rules = {
  function_definition: functionDefinition,
  declaration,
  field_declaration: fieldDeclaration,
  type_definition: typeDefinition,
  ...each('struct_specifier union_specifier', structSpecifier),
  enum_specifier: enumSpecifier,
  ...each('parameter_declaration type_descriptor', (node, reader) => reader.readType(node.child('type'))),
  macro_type_specifier: (node, reader) => {
    const name = node.child('name');
    const type = node.child('type');
    if (!name || !type) return undefined;
    if (!name.text.includes('typeof')) reader.name(name).use = 'call';
    const operand = type.child('type');
    if (!name.text.includes('typeof') || operand?.type !== 'type_identifier') return reader.readType(type);
    const value = reader.name(operand);
    value.use = 'read';
    return reader.expr('typeof', node, value);
  },
};
