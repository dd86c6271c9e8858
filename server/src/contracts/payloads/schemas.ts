import { childrenNamed, lastName, type Decl, type Expr } from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import { calleeOf } from '../../resolve/values/usage';
import type { Code } from './code';
import { simpleNameOf } from './declared';
import { Marks } from './marks';
import type { Direction } from './serializers';
import { isObject, listOf, maxDepth, merged, objectOf, scalar, unionOf, unknownShape } from './shape';
import type { Field, ScalarShape, Shape } from './shape';
import { nameOfCall, optionOf } from './syntax';

// Schemas that are written as values: zod's, and the serializers of Django's REST framework.

type Schema = Pick<Field, 'shape' | 'isOptional'>;

const anySchema: Schema = { shape: unknownShape, isOptional: true };
const required = (shape: Shape): Schema => ({ shape, isOptional: false });
/** Steps and names that are followed to one schema. */
const maxSteps = 40;

const zodScalars: Record<string, ScalarShape['type']> = {
  ...{ string: 'string', uuid: 'string', email: 'string', url: 'string' },
  ...{
    number: 'number',
    int: 'number',
    boolean: 'boolean',
    enum: undefined,
    nativeEnum: undefined,
    literal: undefined,
  },
};
/** These leave what a schema accepts as it is, or narrow it. */
const zodRefinements =
  /^(min|max|length|regex|uuid|email|url|int|(non)?(positive|negative|empty)|[gl]te?|trim|to\w+Case|(superR|r)efine|check|transform|pipe|describe|meta|openapi|brand|readonly|strict|strip|nullable|datetime|startsWith|endsWith)$/;

/** What a zod schema accepts. */
export function zodSchema(code: Code, expr: Expr | undefined, steps = 0): Schema {
  if (!expr || steps > maxSteps) return anySchema;
  const inner = (part: Expr | undefined): Schema => zodSchema(code, part, steps + 3);
  if (expr.kind !== 'call') {
    const values = code.declOf(expr)?.values ?? [];
    return values.length === 1 ? zodSchema(code, values[0], steps + 1) : anySchema;
  }
  const [name, receiver, [first]] = [nameOfCall(expr), calleeOf(expr)?.target, expr.args];
  if (!receiver) return anySchema;
  if (/^(z|zod|coerce)$/.test(receiver.name)) {
    if (/^(strict|loose)?[oO]bject$/.test(name)) return required(zodFields(code, first, steps));
    if (name === 'array') return required(listOf(inner(first).shape));
    if (name === 'optional') return { ...inner(first), isOptional: true };
    if (/^(discriminatedU|u)nion$/.test(name))
      return { ...anySchema, shape: unionOf(expr.args.at(-1)?.args.map((one) => inner(one).shape) ?? [unknownShape]) };
    if (!Object.hasOwn(zodScalars, name)) return anySchema;
    return receiver.name === 'coerce' ? { ...anySchema, shape: scalar() } : required(scalar(zodScalars[name]));
  }
  const own = zodSchema(code, receiver, steps + 1);
  const { shape } = own;
  if (zodRefinements.test(name)) return own;
  if (/^(optional|nullish|default|prefault)$/.test(name)) return { shape, isOptional: true };
  if (name === 'array') return required(listOf(shape));
  if (!isObject(shape)) return anySchema;
  if (name === 'extend') return required(merged([shape, zodFields(code, first, steps)]));
  if (name === 'merge' || name === 'and') return required(merged([shape, inner(first).shape]));
  if (/^(passthrough|loose|catchall)$/.test(name)) return required({ ...shape, isOpen: true });
  if (name === 'partial')
    return required({ ...shape, fields: shape.fields.map((one) => ({ ...one, isOptional: true })) });
  const keys = first?.decl?.kind === 'object' ? first.decl.children.map((one) => one.name) : undefined;
  if (!keys || (name !== 'pick' && name !== 'omit')) return anySchema;
  return required({ ...shape, fields: shape.fields.filter((one) => keys.includes(one.name) === (name === 'pick')) });
}

function zodFields(code: Code, expr: Expr | undefined, steps: number): Shape {
  if (expr?.kind === 'member' && expr.name === 'shape') return zodSchema(code, expr.target, steps + 1).shape;
  const decl = code.declOf(expr);
  if (!decl || steps > maxSteps) return unknownShape;
  if (decl.kind !== 'object')
    return decl.values.length === 1 ? zodFields(code, decl.values[0], steps + 1) : unknownShape;
  const fields = decl.children
    .filter(({ kind }) => kind === 'field')
    .map((one) => ({ name: one.name, ...zodSchema(code, one.values[0], steps + 3), source: code.sourceOf(one) }));
  return merged([...decl.bases.map((base) => zodFields(code, base.target, steps + 3)), objectOf(fields, false)]);
}

const restScalars: [RegExp, ScalarShape['type']][] = [
  [/^(Char|Email|Slug|URL|UUID)Field$/, 'string'],
  [/^(Integer|Float)Field$/, 'number'],
  [/^BooleanField$/, 'boolean'],
];

/** The shape of a REST framework serializer that is named or constructed here; undefined for anything else. */
export function restSerializer(code: Code, expr: Expr | undefined, direction: Direction, depth = 0): Shape | undefined {
  const call = expr?.kind === 'special' ? expr.target : expr;
  const decl = code.declOf(call?.kind === 'call' ? calleeOf(call) : call);
  if (!call || decl?.kind !== 'class' || code.languageOf(decl) !== 'python') return undefined;
  const ancestry = code.ev.ancestry(instance(decl));
  const foreign = ancestry.filter(({ is }) => is === 'external').map(simpleNameOf);
  if (!foreign.some((name) => name.endsWith('Serializer'))) return undefined;
  if (depth > maxDepth / 2) return unknownShape;
  const classes = ancestry.flatMap((one) => (one.is === 'instance' && code.isOwn(one.decl) ? one.decl : []));
  const members = classes.toReversed().flatMap(({ children }) => children);
  const meta = classes.flatMap((one) => childrenNamed(one, 'Meta')).at(0);
  const [listed] = (meta && childrenNamed(meta, 'fields').at(0)?.values) ?? [];
  const names = listed?.kind === 'literal' || listed?.kind === 'tuple' ? listed.args : undefined;
  const isPartial = call.kind === 'call' && optionOf(call, ['partial']) !== undefined;
  const declared = members.filter(
    ({ kind, values }) => kind === 'field' && /(Field|Serializer)$/.test(lastName(values.at(0))),
  );
  const fromModel = (names ?? [])
    .filter(({ kind, name }) => kind === 'string' && !declared.some((one) => one.name === name))
    .map(({ name, line, at, owner }): Field => ({
      ...{ name, shape: unknownShape, isOptional: direction === 'taken' },
      source: { key: owner.file.path, line, at, name },
    }));
  const isOpen =
    (foreign.some((name) => name.includes('Model')) && !names?.every(({ kind }) => kind === 'string')) ||
    foreign.some((name) => !/^((Hyperlinked)?Model)?Serializer$/.test(name)) ||
    members.some(({ name }) => /^(to_representation|to_internal_value|get_fields|__init__)$/.test(name));
  const fields = declared.flatMap((one) => restField(code, one, direction, depth));
  const shape = objectOf([...fromModel, ...fields], isOpen, decl.name);
  if (isPartial || isOpen) shape.mayBeFilled = true;
  return call.kind === 'call' && optionOf(call, ['many']) ? listOf(shape) : shape;
}

function restField(code: Code, decl: Decl, direction: Direction, depth: number): Field[] {
  const value = decl.values[0].kind === 'special' ? (decl.values[0].target as Expr) : decl.values[0];
  const kind = lastName(value);
  const marks = new Marks(code, [decl]);
  const isReadOnly =
    marks.has(/\.read_only$/) ||
    /^(SerializerMethod|ReadOnly|Hidden|StringRelated|HyperlinkedIdentity)Field$/.test(kind);
  if (direction === 'sent' ? marks.has(/\.write_only$/) : isReadOnly) return [];
  const type = restScalars.find(([pattern]) => pattern.test(kind));
  const shape: Shape = type
    ? { ...scalar(type[1]), coerces: direction === 'taken' }
    : (restSerializer(code, value, direction, depth + 1) ?? unknownShape);
  const isOptional =
    kind === 'BooleanField' ||
    code.spelled(optionOf(value, ['required'])) === 'False' ||
    optionOf(value, ['default']) !== undefined;
  return [{ name: decl.name, shape, isOptional: direction === 'taken' && isOptional, source: code.sourceOf(decl) }];
}
