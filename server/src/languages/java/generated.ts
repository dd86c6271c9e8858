import {
  childrenNamed,
  Flag,
  has,
  lastName,
  parametersOf,
  type Decl,
  type DeclKind,
  type Expr,
} from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { primitive, Standard } from './standard';
import { arrayOf, readAnnotations, typeChildOf } from './syntax';

// Members that the compiler or Lombok writes. Each is hidden, and placed at the name of what it is written for.

interface Generated {
  kind?: DeclKind;
  name: string;
  origin: Decl;
  type?: Expr;
  parameters?: readonly { name: string; type: Expr | undefined; flags?: number }[];
  flags?: number;
}

export function generate(node: SyntaxNode, reader: Reader, member: Generated): Decl {
  const flags = Flag.Hidden | Flag.Exported | (member.flags ?? 0);
  const decl = reader.declare(member.kind ?? 'method', member.name, node, { flags });
  const { at, line } = member.origin;
  Object.assign(decl, { at, line, start: at, docStart: at, bodyStart: at, end: at, startLine: line, endLine: line });
  decl.type = member.type;
  reader.within(decl, () => {
    for (const { name, type, flags: own = 0 } of member.parameters ?? []) {
      const rest = own & Flag.Rest;
      reader.declare('parameter', name, node, { flags: rest }).type = rest ? type?.args[0] : type;
    }
  });
  return decl;
}

/** The written declaration that a generated member stands for; any other declaration as it is. */
export function originOf(decl: Decl): Decl {
  if (!has(decl, Flag.Hidden) || has(decl, Flag.Local) || decl.kind === 'parameter') return decl;
  for (let holder = decl.parent; holder?.parent; holder = holder.parent) {
    const origin = [holder, ...holder.children].find((other) => other.at === decl.at && !has(other, Flag.Hidden));
    if (origin) return origin;
  }
  return decl;
}

const typesWritten = (list: SyntaxNode | undefined): string =>
  (list?.children ?? []).map((parameter) => typeChildOf(parameter)?.text).join();

/** A component is listed as its accessor, which is how other code uses it, unless the record writes that itself. */
export function declareRecordMembers(node: SyntaxNode, reader: Reader): void {
  const record = reader.owner;
  const written = node.child('body')?.children ?? [];
  const components = (node.child('parameters')?.children ?? []).map((component) => {
    const name = (component.ofType('variable_declarator') ?? component).child('name');
    const hasAccessor = written.some(
      (member) =>
        member.type === 'method_declaration' &&
        member.child('name')?.text === name?.text &&
        !member.child('parameters')?.first,
    );
    const rest = component.type === 'spread_parameter' ? Flag.Rest : 0;
    const field = reader.declare('field', name, component, {
      flags: Flag.Private | rest | (hasAccessor ? 0 : Flag.Hidden),
    });
    const listed = hasAccessor ? field : reader.declare('method', name, component, { flags: Flag.Exported });
    reader.within(listed, () => {
      listed.decorators = readAnnotations(component, reader);
      const type = reader.readType(typeChildOf(component));
      field.type = listed.type = type && arrayOf(type, rest ? 1 : 0, component, reader);
    });
    return field;
  });
  const isCanonical = (member: SyntaxNode): boolean =>
    member.type === 'compact_constructor_declaration' ||
    (member.type === 'constructor_declaration' &&
      typesWritten(member.child('parameters')) === typesWritten(node.child('parameters')));
  if (!written.some(isCanonical))
    generate(node, reader, { kind: 'constructor', name: record.name, origin: record, parameters: components });
}

export function declareEnumMembers(node: SyntaxNode, reader: Reader): void {
  const origin = reader.owner;
  const self = reader.declExpr(node, origin);
  const parameters = [{ name: 'name', type: reader.builtin(node, Standard.string) }];
  generate(node, reader, { name: 'values', origin, type: arrayOf(self, 1, node, reader), flags: Flag.Static });
  generate(node, reader, { name: 'valueOf', origin, type: self, parameters, flags: Flag.Static });
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const annotated = (decl: Decl, ...names: string[]): boolean =>
  decl.decorators.some((call) => names.includes(lastName(call)));

export function declareLombokMembers(node: SyntaxNode, reader: Reader): void {
  const holder = reader.owner;
  if (!reader.facts.decls[0].children.some(importsLombok)) return;
  const self = reader.declExpr(node, holder);
  const fields = holder.children.filter((member) => member.kind === 'field' && !has(member, Flag.Static));
  const unlessWritten = (member: Generated): void => {
    const count = member.parameters?.length ?? 0;
    const isSame = (other: Decl): boolean =>
      other.kind === (member.kind ?? 'method') && parametersOf(other).length === count;
    if (!childrenNamed(holder, member.name).some(isSame)) generate(node, reader, member);
  };
  for (const origin of fields) {
    const asks = (...names: string[]): boolean => annotated(origin, ...names) || annotated(holder, ...names);
    const isFlag = lastName(origin.type) === primitive('boolean');
    const property = capitalised(isFlag ? origin.name.replace(/^is(?=\p{Lu})/u, '') : origin.name);
    const parameters = [origin];
    if (asks('Getter', 'Data') || annotated(holder, 'Value')) {
      unlessWritten({ name: (isFlag ? 'is' : 'get') + property, origin, type: origin.type });
    }
    // With `@Accessors(chain = true)` a setter returns its object, and without it nothing uses the result.
    if (asks('Setter', 'Data')) unlessWritten({ name: `set${property}`, origin, type: self, parameters });
    if (asks('With')) unlessWritten({ name: `with${property}`, origin, type: self, parameters });
  }
  const constructor = { kind: 'constructor', name: holder.name, origin: holder } as const;
  const required = fields.filter(
    (field) => field.values.length === 0 && /\b(final|NonNull)\b/.test(reader.source.slice(field.start, field.at)),
  );
  if (annotated(holder, 'NoArgsConstructor')) unlessWritten(constructor);
  if (annotated(holder, 'AllArgsConstructor', 'Value')) unlessWritten({ ...constructor, parameters: fields });
  if (annotated(holder, 'RequiredArgsConstructor')) unlessWritten({ ...constructor, parameters: required });
  const builds = [holder, ...childrenNamed(holder, holder.name)].some((decl) =>
    annotated(decl, 'Builder', 'SuperBuilder'),
  );
  if (builds) declareBuilder(node, fields, self, reader);
}

function importsLombok(decl: Decl): boolean {
  let head = decl.kind === 'import' ? decl.values.at(0) : undefined;
  while (head?.target) head = head.target;
  return head?.name.split('.')[0] === 'lombok';
}

function declareBuilder(node: SyntaxNode, fields: readonly Decl[], self: Expr, reader: Reader): void {
  const origin = reader.owner;
  const name = `${origin.name}Builder`;
  const builder =
    childrenNamed(origin, name).at(0) ?? generate(node, reader, { kind: 'class', name, origin, flags: Flag.Static });
  const type = reader.declExpr(node, builder);
  generate(node, reader, { name: 'builder', origin, type, flags: Flag.Static });
  generate(node, reader, { name: 'toBuilder', origin, type });
  reader.within(builder, () => {
    for (const field of fields) generate(node, reader, { name: field.name, origin: field, type, parameters: [field] });
    generate(node, reader, { name: 'build', origin, type: self });
  });
}
