import { Flag, has, parametersOf, type Decl, type Expr } from '../../facts/facts';

/** The call or `new` that invokes this site. */
export function callOf(site: Expr): Expr | undefined {
  const callee = site.parent?.kind === 'apply' && site.parent.target === site ? site.parent : site;
  const { parent } = callee;
  return (parent?.kind === 'call' || parent?.kind === 'new') && parent.target === callee ? parent : undefined;
}

/** Whether a function takes as many arguments as a call has, leaving aside its receiver. */
export function acceptsCount(callee: Decl, { args }: Expr): boolean {
  if (args.some(({ kind }) => kind === 'spread')) return true;
  const parameters = parametersOf(callee).filter((parameter) => !has(parameter, Flag.Receiver));
  const required = parameters.filter((parameter) => !has(parameter, Flag.Optional | Flag.Rest)).length;
  const takesAny = parameters.some((parameter) => has(parameter, Flag.Rest));
  return args.length >= required && (takesAny || args.length <= parameters.length);
}
