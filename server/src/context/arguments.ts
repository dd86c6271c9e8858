import { Flag, has, parametersOf, type Decl, type Expr } from '../facts/facts';

export const explicitParameters = (decl: Decl): Decl[] => parametersOf(decl).filter((one) => !has(one, Flag.Receiver));

const listed = (names: string[]): string => names.join(', ').replace(/, (?=[^,]*$)/, ' and ');
const counted = (count: number): string => `${count || 'no'} argument${count === 1 ? '' : 's'}`;

/** A parameter that takes an object apart has no name, and is known by its place. */
const labelsOf = (parameters: Decl[]): string[] =>
  parameters.map(({ name }, i) =>
    /^[$@*&]*[\p{L}_][\p{L}\d_]*$/u.test(name) && name !== '_' ? name : `argument ${i + 1}`,
  );

/** What became of a function's parameters, such as `now takes sender, no longer takes retries`; empty if they have their names and order. */
export function describeParameters(before: Decl, after: Decl): string {
  const [olds, news] = [before, after].map((decl) => labelsOf(explicitParameters(decl)));
  const [gone, added] = [olds.filter((name) => !news.includes(name)), news.filter((name) => !olds.includes(name))];
  if (gone.length === 1 && added.length === 1 && olds.indexOf(gone[0]) === news.indexOf(added[0]))
    return `takes ${added[0]} in place of ${gone[0]}`;
  const isReordered =
    olds.filter((name) => news.includes(name)).join() !== news.filter((name) => olds.includes(name)).join();
  return [
    added.length > 0 && `now takes ${listed(added)}`,
    gone.length > 0 && `no longer takes ${listed(gone)}`,
    isReordered && 'takes its arguments in a new order',
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * Why a call's arguments do not fit a function's parameters, by their number and names; undefined if they may fit.
 * The function's former declaration makes for a plainer sentence.
 */
export function misfitOf(call: Expr, callee: Decl, before?: Decl): string | undefined {
  const parameters = explicitParameters(callee);
  const rests = parameters.filter((one) => has(one, Flag.Rest));
  const plain = parameters.filter((one) => !has(one, Flag.Rest));
  const positional = plain.filter((one) => !has(one, Flag.Keyword));
  const named = call.args.filter(({ kind }) => kind === 'keyword').map(({ name }) => name);
  const count = call.args.filter(({ kind }) => kind !== 'keyword' && kind !== 'spread').length;

  const unknown = named.find((name) => !plain.some((one) => one.name === name));
  if (unknown && !rests.some((one) => has(one, Flag.Keyword)))
    return `passes ${unknown}, which is ${before ? 'no longer' : 'not'} a parameter`;
  if (count > positional.length && !rests.some((one) => !has(one, Flag.Keyword))) {
    const kept = labelsOf(parameters);
    const gone = before
      ? labelsOf(explicitParameters(before)).filter((name, i) => i < count && !kept.includes(name))
      : [];
    return gone.length === count - positional.length
      ? `still passes ${listed(gone)}, which it no longer takes`
      : `passes ${counted(count)}, but it takes ${positional.length || 'none'}`;
  }
  const filled = positional.slice(0, count);
  const twice = filled.find(({ name }) => named.includes(name));
  if (twice) return `passes ${twice.name} both by position and by name`;
  if (call.args.some(({ kind }) => kind === 'spread')) return undefined;
  const missing = plain.filter((one) => !has(one, Flag.Optional) && !filled.includes(one) && !named.includes(one.name));
  if (missing.length === 0) return undefined;
  const labels = labelsOf(parameters);
  // Where a parameter was put in front of others, the last one goes unfilled, but the new one is what the call lacks.
  const olds = before ? labelsOf(explicitParameters(before)) : labels;
  const added = parameters.filter(
    (one, i) => !has(one, Flag.Optional | Flag.Rest) && !olds.includes(labels[i]) && !named.includes(one.name),
  );
  const lacking = (added.length === missing.length ? added : missing).map((one) => labels[parameters.indexOf(one)]);
  return `does not pass ${listed(lacking)}${before ? ', which it now needs' : ''}`;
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
