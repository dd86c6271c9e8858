import pluralize from 'pluralize';
import {
  childrenNamed,
  decoratorNamed,
  Flag,
  has,
  lastName,
  none,
  parametersOf,
  type Decl,
  type Expr,
} from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { Component } from '../jvm/flags';
import { capitalised, generate, type Generated } from '../jvm/generated';
import { primitive } from '../jvm/standard';
import { arrayOf, readAnnotations, typeChildOf } from './syntax';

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
      flags: Flag.Private | Component | rest | (hasAccessor ? 0 : Flag.Hidden),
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
    const accessors = decoratorNamed(origin, /^Accessors$/) ?? decoratorNamed(holder, /^Accessors$/);
    const isFluent =
      accessors && /^[^)]*\bfluent\s*=\s*true/.test(reader.source.slice(accessors.at, accessors.at + 200));
    const accessor = (prefix: string): string => (isFluent ? origin.name : prefix + property);
    if (asks('Getter', 'Data') || annotated(holder, 'Value')) {
      unlessWritten({ name: accessor(isFlag ? 'is' : 'get'), origin, type: origin.type });
    }
    // With `@Accessors(chain = true)` a setter returns its object, and without it nothing uses the result.
    if (asks('Setter', 'Data')) unlessWritten({ name: accessor('set'), origin, type: self, parameters });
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
  const [base] = origin.bases;
  const inherits = annotated(origin, 'SuperBuilder');
  if (inherits && base?.use === 'extends' && has(builder, Flag.Hidden))
    builder.bases = [reader.expr('member', node, base, none, `${lastName(base)}Builder`)];
  reader.within(builder, () => {
    // A base's builder goes on as the subclass's.
    const type = inherits ? reader.expr('this', node) : reader.declExpr(node, builder);
    for (const field of fields) generate(node, reader, { name: field.name, origin: field, type, parameters: [field] });
    for (const field of fields) {
      const singular = decoratorNamed(field, /^Singular$/);
      if (!singular) continue;
      const name = singular.args.find(({ kind }) => kind === 'string')?.name ?? pluralize.singular(field.name);
      const parameters = field.type?.args.map((item, i) => ({ name: `item${i}`, type: item }));
      generate(node, reader, { name, origin: field, type, parameters });
      generate(node, reader, { name: `clear${capitalised(field.name)}`, origin: field, type });
    }
    generate(node, reader, { name: 'build', origin, type: self });
  });
}
