import { lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Reader } from '../kit/reader';
import { SyntaxNode } from '../kit/syntax-node';
import { alternativesOf, instance, staticOf, union, unknown, type Type } from '../kit/types';

// Annotations, which in Python are ordinary expressions.

const maxQuotedLength = 400;

/** A forward reference such as `"Optional[shop.Cart]"`. */
export function readQuotedType(
  reader: Reader,
  node: SyntaxNode,
  content = node.ofType('string_content'),
): Expr | undefined {
  if (!content || content.end - content.start > maxQuotedLength) return undefined;
  const tokens = [...content.text.matchAll(/[\p{L}\p{N}_]+|\.\.\.|\S/gu)];
  let next = 0;
  const take = (text: string): boolean => tokens[next]?.[0] === text && ++next > 0;
  const takeNode = (): SyntaxNode => {
    const token = tokens[next++] as RegExpExecArray | undefined;
    const start = content.start + (token?.index ?? 0);
    return new SyntaxNode(
      reader.source,
      '',
      '',
      node,
      start,
      start + (token?.[0].length ?? 0),
      content.line,
      content.line,
    );
  };
  const items = (): Expr[] => {
    const types: Expr[] = [];
    for (let more = true; more && next < tokens.length && !take(']');) {
      types.push(union());
      more = take(',') || tokens[next]?.[0] === ']';
    }
    return types;
  };
  const single = (): Expr => {
    if (take('[')) return reader.literal(node, 'list', items());
    if (take('None')) return reader.expr('null', node);
    if (take('...')) return reader.expr('special', node, undefined, [], '...');
    const head = takeNode();
    let type = /^[\p{L}_]/u.test(head.text) ? reader.name(head) : reader.expr('unknown', head);
    while (take('.')) type = reader.member(type, takeNode());
    return take('[') ? reader.apply(node, type, items()) : type;
  };
  const union = (): Expr => {
    const parts = [single()];
    while (take('|')) parts.push(single());
    return parts.length === 1 ? parts[0] : reader.expr('union', node, undefined, parts);
  };
  return union();
}

/** The type in a `# type: Cart` comment after a statement. */
export function readTypeComment(reader: Reader, node: SyntaxNode): Expr | undefined {
  if (reader.source[node.end] !== ' ') return undefined;
  const [, lead, text] =
    /^( +# *type: *)(?!ignore)([^#\r\n]+)/.exec(reader.source.slice(node.end, node.end + maxQuotedLength)) ?? [];
  if (!text) return undefined;
  const start = node.end + lead.length;
  const content = new SyntaxNode(reader.source, '', '', node, start, start + text.length, node.endLine, node.endLine);
  reader.inType = true;
  const type = readQuotedType(reader, node, content);
  reader.inType = false;
  return type;
}

const wrappers = new Set([
  'Optional',
  'Annotated',
  'ClassVar',
  'Final',
  'Required',
  'NotRequired',
  'ReadOnly',
  'InitVar',
  'Mapped',
]);
/** These bases only say which type parameters a class has. */
const markers = new Set(['Generic', 'Protocol', 'ABC']);

function isOutside(expr: Expr | undefined, ev: Evaluation): boolean {
  return expr !== undefined && (ev.resolve(expr)?.members.every(({ decl }) => ev.isStandard(decl)) ?? true);
}

export function typeNamedBy(expr: Expr, ev: Evaluation): Type | undefined {
  switch (expr.kind) {
    case 'operator':
      return expr.name === '|' ? union(expr.args.map((side) => ev.typeNamedBy(side))) : unknown;
    case 'string':
      return /^\w+$/.test(expr.name)
        ? ev.asInstance(ev.typeOfResolution(ev.lookUp(expr.name, expr.owner, 'any')))
        : unknown;
    case 'apply':
    case 'index':
      return subscripted(expr, ev);
    case 'name':
    case 'member':
      return named(expr, ev);
    case 'call':
      return lastName(expr.target) === 'NewType' ? ev.typeNamedBy(expr.args[1]) : undefined;
    default:
      return undefined;
  }
}

function named(expr: Expr, ev: Evaluation): Type | undefined {
  const decl = ev.resolve(expr)?.members.at(0)?.decl;
  if (decl && !decl.type && decl.values.length > 0 && ['variable', 'constant', 'field'].includes(decl.kind))
    return ev.typeNamedBy(decl.values[0]);
  if (!isOutside(expr, ev)) return undefined;
  if (expr.name === 'Self') return ev.selfType(expr.owner);
  if (markers.has(expr.name)) return { is: 'null' };
  return expr.name === 'Any' || wrappers.has(expr.name) || (expr.name === 'object' && expr.use !== 'extends')
    ? unknown
    : undefined;
}

function subscripted({ kind, target, args, owner }: Expr, ev: Evaluation): Type | undefined {
  const language = ev.languageOf(owner.file);
  const name = isOutside(target, ev) ? lastName(target) : '';
  const types = (exprs = args): Type[] => exprs.map((argument) => ev.typeNamedBy(argument));
  if (wrappers.has(name)) return ev.typeNamedBy(args[0]);
  switch (name) {
    case 'Union':
      return union(types());
    case 'Literal':
      return union(args.map((value) => ev.typeOf(value)));
    case 'tuple':
    case 'Tuple':
      return args[1]?.name === '...' ? ev.standard(language, 'tuple', types()) : { is: 'tuple', of: types() };
    case 'type':
    case 'Type':
      return union(
        alternativesOf(ev.typeNamedBy(args[0])).map((type) =>
          type.is === 'instance' ? staticOf(type.decl, type.env) : ev.standard(language, 'type', [type]),
        ),
      );
    case 'Callable':
      return ev.standard(language, name, [ev.typeNamedBy(args[1]), ...types(args[0].args)]);
  }
  const generic = kind === 'index' ? ev.typeNamedBy(target) : undefined;
  if (generic?.is !== 'instance') return generic;
  return instance(
    generic.decl,
    new Map(ev.typeParametersOf(generic.decl).map((parameter, i) => [parameter, ev.typeNamedBy(args[i])])),
  );
}

/** The type variables that a class's bases or a function's parameters mention, unless it lists its own. */
export function typeParametersOf(decl: Decl, ev: Evaluation): readonly Decl[] | undefined {
  if (decl.children.some(({ kind }) => kind === 'typeParameter') || decl.kind === 'module') return undefined;
  const variables = new Set<Decl>();
  const collect = (expr: Expr | undefined): void => {
    const meant = expr?.kind === 'name' || expr?.kind === 'member' ? ev.resolve(expr)?.members.at(0)?.decl : undefined;
    if (meant?.kind === 'typeParameter' && meant.parent?.kind === 'module') variables.add(meant);
    expr?.args.forEach(collect);
  };
  const listed = decl.bases.find((base) => base.kind === 'apply' && markers.has(lastName(base)));
  for (const base of listed ? [listed] : decl.bases) base.args.forEach(collect);
  if (decl.kind !== 'class')
    for (const parameter of decl.children) if (parameter.kind === 'parameter') collect(parameter.type);
  return [...variables];
}
