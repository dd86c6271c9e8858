import { Flag, has, parametersOf, type Expr } from '../../facts/facts';
import { spell, type Frame, type Text, type Value } from './model';

// Conditions are not evaluated. But code that adds an optional argument to a text does so just when the call gives it.

/** Whether the call being followed gives an optional parameter; undefined for anything else. */
export function isGiven(expr: Expr | undefined, frame: Frame | undefined): boolean | undefined {
  if (expr?.kind === 'call' && expr.args.length === 1) return isGiven(expr.args[0], frame);
  const parameter = expr?.kind === 'name' && expr.decl?.kind === 'parameter' ? expr.decl : undefined;
  const isOptional =
    parameter && (parameter.values.length > 0 ? parameter.values[0].kind === 'null' : has(parameter, Flag.Optional));
  let own = frame;
  while (own && own.callee !== parameter?.parent) own = own.outer;
  if (!isOptional || !own || own.call.args.some(({ kind }) => kind === 'spread')) return undefined;
  const position = parametersOf(own.callee)
    .filter((one) => !has(one, Flag.Receiver))
    .indexOf(parameter);
  const { args } = own.call;
  const argument =
    args.find(({ kind, name }) => kind === 'keyword' && name === parameter.name)?.target ??
    args.filter(({ kind }) => kind !== 'keyword').at(position);
  if (!argument || argument.kind === 'null') return false;
  const isPassedOn = argument.decl?.kind === 'parameter' && has(argument.decl, Flag.Optional);
  return isPassedOn ? isGiven(argument, own.caller) : true;
}

/** The alternatives without those that lack an optional part which is given. */
export function withGivenParts(alternatives: Value[]): Value[] {
  const countIn = ({ parts }: Text): number => parts.filter((part) => part.isGiven).length;
  const texts = alternatives.filter((value) => value.is === 'text');
  const fullest = texts.reduce<Text | undefined>(
    (best, text) => (countIn(text) > (best ? countIn(best) : 0) ? text : best),
    undefined,
  );
  const lacks = (text: Text, whole: Text): boolean =>
    countIn(text) < countIn(whole) && spell(whole).startsWith(text.parts[0]?.text ?? '');
  return fullest ? alternatives.filter((value) => value.is !== 'text' || !lacks(value, fullest)) : alternatives;
}
