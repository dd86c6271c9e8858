import { enclosing, Flag, has, isCallable, type Decl } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { alternativesOf, substitute, unknown, type Instance, type Member, type Type } from '../kit/types';
import { Standard } from './standard';

export function qualifiedName(decl: Decl): string {
  if (!decl.parent) return decl.file.namespace;
  const outer = qualifiedName(decl.parent);
  return outer === '' ? decl.name : `${outer}.${decl.name}`;
}

/** A type's qualified name. Empty for what an external method or field gives, since its type is not written anywhere. */
export function nameOfType(type: Type): string {
  if (type.is === 'instance') return qualifiedName(type.decl);
  if (type.is !== 'external') return '';
  return /^#((?:[a-z_][\w$]*\.)*[A-Z][\w$]*(?:\.[A-Z]\w*[a-z]\w*)*)(?:\(\))?$/.exec(type.path)?.[1] ?? '';
}

const isNamed = (type: Type, namespace: string, name: string): boolean =>
  type.is === 'instance' && type.decl.name === name && type.decl.file.namespace === namespace;

export const isObject = (type: Type): boolean => isNamed(type, 'java.lang', 'Object');
export const isString = (type: Type): boolean => isNamed(type, 'java.lang', 'String');
export const isArray = (type: Type): boolean => isNamed(type, 'primitive', 'Array');
export const isVoid = (type: Type): boolean => isNamed(type, 'primitive', 'Void');

export const contentOf = (type: Type): Type =>
  (type.is === 'instance' ? type.env.values().next().value : undefined) ?? unknown;

/** Such as `Int`; undefined for any other type. */
export const primitiveOf = (type: Type): string | undefined =>
  type.is === 'instance' && type.decl.file.namespace === 'primitive' && type.decl.name !== 'Array'
    ? type.decl.name
    : undefined;

const boxes: Partial<Record<string, string>> = { Int: 'Integer', Char: 'Character' };
const primitives = ['Boolean', 'Byte', 'Short', 'Char', 'Int', 'Long', 'Float', 'Double'];
const primitivesByBox = new Map(primitives.map((name) => [boxes[name] ?? name, name]));

export const boxOf = (primitive: string): string => `java.lang.${boxes[primitive] ?? primitive}`;

/** The primitive that a type is or holds. */
export const unboxed = (type: Type): string | undefined =>
  type.is === 'instance' && type.decl.file.namespace === 'java.lang'
    ? primitivesByBox.get(type.decl.name)
    : primitiveOf(type);

export const widens = (from: string, to: string): boolean =>
  from === to || (from !== 'Boolean' && to !== 'Char' && primitives.indexOf(from) < primitives.indexOf(to));

export const isInside = (decl: Decl, holder: Decl | undefined): boolean =>
  enclosing(decl, (other) => other === holder) !== undefined;

export const isMethod = ({ decl }: Member): boolean => isCallable(decl.kind) && !has(decl, Flag.Getter);

export const typeOfParameter = (parameter: Decl, { env }: Member, evaluation: Evaluation): Type =>
  substitute(evaluation.typeNamedBy(parameter.type), env);

export function ancestorsOf(type: Type, evaluation: Evaluation): readonly Type[] {
  const known = evaluation.bound(evaluation.asInstance(type));
  if (known.is === 'intersection') return known.of.flatMap((part) => ancestorsOf(part, evaluation));
  return known.is === 'instance' ? evaluation.ancestry(known) : [known];
}

/** Whether a type may have members that neither the workspace nor a prelude lists. */
export const hasUnlistedMembers = (type: Type, evaluation: Evaluation): boolean =>
  ancestorsOf(type, evaluation).some(
    (ancestor) => ancestor.is !== 'instance' || (evaluation.isStandard(ancestor.decl) && !isObject(ancestor)),
  );

/** The type of a conditional whose branches have these types: the wider number, or the nearest shared ancestors. */
export function commonType(type: Type, from: Decl, evaluation: Evaluation): Type {
  const parts = alternativesOf(type);
  if (parts.length < 2) return type;
  const language = evaluation.languageOf(from.file);
  const numbers = parts.flatMap((part) => unboxed(part) ?? []);
  const widest = numbers.find((number) => numbers.every((other) => widens(other, number)));
  if (widest && numbers.length === parts.length) return evaluation.standard(language, `primitive.${widest}`);
  // A branch that is a free type variable, or whose type nobody wrote, usually has the type of the others.
  const known = parts.filter(
    (part) => part.is === 'instance' || (part.is === 'variable' && isInside(from, part.decl.parent)),
  );
  if (known.length < parts.length) evaluation.markInferred();
  if (known.length < 2) return known.at(0) ?? parts[0];
  const [first, ...others] = known.map((part) =>
    ancestorsOf(part, evaluation).filter((ancestor) => ancestor.is === 'instance'),
  );
  const includes = (list: readonly Type[], { decl }: Instance): boolean =>
    list.some((other) => other.is === 'instance' && other.decl === decl);
  const shared = first.filter((ancestor) => others.every((list) => includes(list, ancestor)));
  const nearest = shared.filter(
    (ancestor) => !shared.some((other) => other !== ancestor && includes(evaluation.ancestry(other), ancestor)),
  );
  return nearest.length > 1
    ? { is: 'intersection', of: nearest }
    : (nearest.at(0) ?? evaluation.standard(language, Standard.object));
}
