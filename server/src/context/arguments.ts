import { Flag, has, parametersOf, type Decl, type Expr } from '../facts/facts';

export const explicitParameters = (decl: Decl): Decl[] => parametersOf(decl).filter((one) => !has(one, Flag.Receiver));

/** Why a call's arguments do not fit a function's parameters, by their number and names; undefined if they may fit. */
export function misfitOf(call: Expr, callee: Decl): string | undefined {
  const parameters = explicitParameters(callee);
  const rests = parameters.filter((one) => has(one, Flag.Rest));
  const plain = parameters.filter((one) => !has(one, Flag.Rest));
  const positional = plain.filter((one) => !has(one, Flag.Keyword));
  const named = call.args.filter(({ kind }) => kind === 'keyword').map(({ name }) => name);
  const count = call.args.filter(({ kind }) => kind !== 'keyword' && kind !== 'spread').length;

  const unknown = named.find((name) => !plain.some((one) => one.name === name));
  if (unknown && !rests.some((one) => has(one, Flag.Keyword)))
    return `passes ${unknown}, which is no longer a parameter`;
  if (count > positional.length && !rests.some((one) => !has(one, Flag.Keyword))) {
    return `passes ${count} argument${count === 1 ? '' : 's'} where at most ${positional.length} fit${positional.length === 1 ? 's' : ''}`;
  }
  const filled = positional.slice(0, count);
  const twice = filled.find(({ name }) => named.includes(name));
  if (twice) return `passes ${twice.name} both by position and by name`;
  if (call.args.some(({ kind }) => kind === 'spread')) return undefined;
  const missing = plain.filter((one) => !has(one, Flag.Optional) && !filled.includes(one) && !named.includes(one.name));
  return missing.length > 0
    ? `passes no ${missing.map(({ name }) => name || 'value for a parameter').join(', ')}`
    : undefined;
}

/** The first argument that a call passes by position and that now lands in another of the old parameters' places. */
export function shiftOf(call: Expr, before: Decl, after: Decl): string | undefined {
  const [olds, news] = [before, after].map((decl) => explicitParameters(decl).map(({ name }) => name));
  const count = call.args.filter(({ kind }) => kind !== 'keyword' && kind !== 'spread').length;
  // A parameter that was only renamed takes the same argument.
  const index = olds.findIndex(
    (name, i) => i < count && news[i] !== name && (news.includes(name) || olds.includes(news[i])),
  );
  return index < 0 || !news[index] ? undefined : `its argument for ${olds[index]} now goes to ${news[index]}`;
}
