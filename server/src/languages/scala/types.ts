import { Flag, has, isCallable, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { givenParameters } from '../jvm/conversions';
import { AnyArity } from '../jvm/flags';
import { argumentsTaken } from '../jvm/overloads';
import { callAt } from '../jvm/sites';
import { primitive } from '../jvm/standard';
import { ancestorsOf, commonType, typeOfParameter } from '../jvm/types';
import { typeOf as typeInFamily } from '../jvm/values';
import type { Evaluation } from '../kit/evaluation';
import { external, instance, union, unknown, type Type } from '../kit/types';
import { isArithmetic, numberBehind } from './lookup';

/** What a generator in `for` gives: by convention the last type argument, or a map's pairs. */
function contentOf(container: Type, expr: Expr, evaluation: Evaluation): Type {
  const type = evaluation.bound(container);
  const element = evaluation.elementOf(type, evaluation.languageOf(expr.owner.file));
  if (type.is === 'instance' && element.is !== 'unknown') return element;
  const last =
    type.is === 'external' ? type.args?.at(-1) : type.is === 'instance' ? [...type.env.values()].at(-1) : undefined;
  if (last) evaluation.markInferred();
  return last ?? element;
}

function withContent(container: Type, content: Type, evaluation: Evaluation): Type {
  if (container.is === 'external')
    return { ...external(container.path, true), args: [...(container.args ?? []).slice(0, -1), content] };
  const general = ancestorsOf(container, evaluation).find((type) => type.is === 'instance' && type.env.size > 0);
  const last = general?.is === 'instance' ? evaluation.typeParametersOf(general.decl).at(-1) : undefined;
  return general?.is === 'instance' && last ? instance(general.decl, new Map(general.env).set(last, content)) : unknown;
}

/** Naming a method that needs no arguments calls it. */
function typeOfMention(site: Expr, evaluation: Evaluation): Type | undefined {
  if (site.use !== 'read' || site.decl?.kind === 'parameter') return undefined;
  const methods =
    evaluation.resolve(site)?.members.filter(({ decl }) => isCallable(decl.kind) && !has(decl, Flag.Getter)) ?? [];
  const bare = methods.find(({ decl }) => givenParameters(decl).every((parameter) => has(parameter, Flag.Optional)));
  return bare && evaluation.returnTypeOf(bare);
}

/** In `rows.get(key)(0)`, the lists that the method does not take are applied to its result. */
function typeOfCurried(call: Expr, evaluation: Evaluation): Type | undefined {
  const signature = call.name === '' ? undefined : evaluation.signatureOf(call);
  if (!signature || argumentsTaken(signature.decl, call) === call.args.length) return undefined;
  return evaluation.resultOf(evaluation.returnTypeOf(signature));
}

/** The operators of numbers are methods like any other, but no prelude could list all their overloads. */
function typeOfArithmetic({ target, args, owner }: Expr, evaluation: Evaluation): Type | undefined {
  if (!target?.target || args.length !== 1 || !isArithmetic(target.name)) return undefined;
  const left = numberBehind(evaluation.typeOf(target.target), target, evaluation);
  if (!left) return undefined;
  if (/^[<>]=?$/.test(target.name)) return evaluation.standard(evaluation.languageOf(owner.file), primitive('boolean'));
  const right = numberBehind(evaluation.typeOf(args[0]), target, evaluation);
  return right ? commonType(union([left, right]), owner, evaluation) : left;
}

/** `cast[T]` names a generic method that takes no arguments. */
function typeOfApplied(expr: Expr, evaluation: Evaluation): Type | undefined {
  const site = expr.target;
  const member = site && !callAt(site) ? evaluation.resolve(site)?.members.at(0) : undefined;
  if (!member || !isCallable(member.decl.kind)) return undefined;
  const given = evaluation
    .typeParametersOf(member.decl)
    .map((decl, i) => [decl, evaluation.typeNamedBy(expr.args.at(i))] as const);
  return evaluation.returnTypeOf({ decl: member.decl, env: new Map([...member.env, ...given]) });
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, target } = expr;
  if (kind === 'name' || kind === 'member') return typeOfMention(expr, evaluation);
  if (kind === 'apply') return typeOfApplied(expr, evaluation);
  if (kind === 'element' && target) return contentOf(evaluation.typeOf(target), expr, evaluation);
  if (kind === 'special' && expr.name === 'yield' && target)
    return withContent(evaluation.typeOf(target), evaluation.typeOf(expr.args[0]), evaluation);
  return (
    (kind === 'call' ? (typeOfArithmetic(expr, evaluation) ?? typeOfCurried(expr, evaluation)) : undefined) ??
    typeInFamily(expr, evaluation)
  );
}

/** Cases that are given several arguments match them as one tuple, and a tuple may be given to several parameters. */
export function typeOfDecl(decl: Decl, evaluation: Evaluation): Type | undefined {
  const lambda = decl.kind === 'parameter' && !decl.type ? decl.parent : undefined;
  const expected = lambda?.expr && evaluation.signaturesOf(evaluation.expectedType(lambda.expr)).at(0);
  if (!lambda || !expected) return undefined;
  const offered = givenParameters(expected.decl).map((parameter) => typeOfParameter(parameter, expected, evaluation));
  if (has(lambda, AnyArity) && offered.length > 1) return { is: 'tuple', of: offered };
  const own = parametersOf(lambda);
  if (own.length < 2 || offered.length !== 1) return undefined;
  return offered[0].is === 'tuple' ? offered[0].of.at(own.indexOf(decl)) : unknown;
}
