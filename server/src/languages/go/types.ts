import { Flag, has, parametersOf, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { externalStep, substitute, unknown, type Resolution, type Type } from '../kit/types';
import { Container } from './expressions';

/** Named types followed to the one that they are made of; only a cycle is longer. */
const maxNamedTypes = 8;
const comparisons = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||', '!']);

/** What `type A B` and a type parameter's constraint come down to. */
function underlying(named: Type, evaluation: Evaluation): Type {
  let type = named;
  for (let step = 0; step < maxNamedTypes; step++) {
    type = evaluation.bound(type);
    if (type.is !== 'instance' || !type.decl.type) break;
    type = substitute(evaluation.typeNamedBy(type.decl.type), type.env);
  }
  return type;
}

interface Contents {
  container: string;
  key: Type;
  value: Type;
}

/** What indexing or ranging over a value gives. */
export function contentsOf(named: Type, language: Language, evaluation: Evaluation): Contents {
  const type = underlying(named, evaluation);
  const int = evaluation.standard(language, 'int');
  if (type.is === 'external') {
    const item = externalStep(type, 'item', type.open || type.args !== undefined);
    return { container: '', key: item, value: item };
  }
  if (type.is === 'function') {
    // An iterator passes its items to the function that it is given.
    const [key = unknown, value = unknown] = parameterTypes(
      parameterTypes(type, evaluation).at(0) ?? unknown,
      evaluation,
    );
    return { container: '', key, value };
  }
  if (type.is !== 'instance' || !evaluation.isStandard(type.decl))
    return { container: '', key: unknown, value: unknown };
  const container = type.decl.name;
  const [first = unknown, second = unknown] = evaluation.typeParametersOf(type.decl).map((decl) => type.env.get(decl));
  if (container === Container.map) return { container, key: first, value: second };
  if (container === Container.channel) return { container, key: first, value: first };
  if (container === Container.slice) return { container, key: int, value: first };
  return { container, key: container === 'string' ? int : named, value: int };
}

function parameterTypes(named: Type, evaluation: Evaluation): Type[] {
  const type = underlying(named, evaluation);
  const signature = type.is === 'function' ? type.overloads.at(0) : undefined;
  if (!signature) return [];
  return parametersOf(signature.decl).map((decl) => substitute(evaluation.typeNamedBy(decl.type), signature.env));
}

/** An untyped constant takes the other operand's type, and a shift keeps that of its left side. */
function typeOfOperator(expr: Expr, language: Language, evaluation: Evaluation): Type {
  if (comparisons.has(expr.name)) return evaluation.standard(language, 'bool');
  const left = expr.args.length > 0 ? evaluation.typeOf(expr.args[0]) : unknown;
  const isBasic = left.is === 'instance' && evaluation.isStandard(left.decl);
  return isBasic && expr.args.length > 1 && expr.name !== '<<' && expr.name !== '>>'
    ? evaluation.typeOf(expr.args[1])
    : left;
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, target } = expr;
  if (kind === 'new') {
    // Only the declaration tells whether `new(name)` has a type or a value.
    const isNamed = target?.kind === 'name' || target?.kind === 'member';
    const meant = isNamed ? evaluation.resolve(target)?.members.at(0)?.decl.kind : undefined;
    return target && (meant === 'variable' || meant === 'constant' || meant === 'field')
      ? evaluation.typeOf(target)
      : evaluation.typeNamedBy(target);
  }
  if (kind !== 'operator' && kind !== 'index' && kind !== 'element' && kind !== 'special') return undefined;
  const language = evaluation.languageOf(expr.owner.file);
  if (!target) return typeOfOperator(expr, language, evaluation);
  if (expr.name.endsWith(' type')) return typeNamedBy(expr, evaluation);
  const subject = evaluation.typeOf(target);
  // `Generic[T]` as a value is still that function.
  if (kind === 'index' && subject.is === 'function') return subject;
  const contents = contentsOf(subject, language, evaluation);
  return kind === 'special' ? contents.key : contents.value;
}

/** The type that a nested literal leaves out. */
export function typeNamedBy(expr: Expr, evaluation: Evaluation): Type | undefined {
  if (expr.kind !== 'special') return undefined;
  const contents = contentsOf(evaluation.typeNamedBy(expr.target), evaluation.languageOf(expr.owner.file), evaluation);
  return expr.name === 'key type' ? contents.key : contents.value;
}

/** In the literal of a named map or array type, a key is a constant or variable, not a field. */
export function resolve(expr: Expr, evaluation: Evaluation): Resolution | undefined {
  if (expr.use !== 'write' || expr.target?.kind !== 'instance') return undefined;
  const { container } = contentsOf(evaluation.typeOf(expr.target), evaluation.languageOf(expr.owner.file), evaluation);
  if (container === '') return undefined;
  const isLocal = expr.owner.children.some((decl) => decl.name === expr.name && has(decl, Flag.Local));
  return isLocal ? { members: [], type: unknown } : evaluation.lookUp(expr.name, expr.owner, 'value');
}
