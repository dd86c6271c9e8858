import { parametersOf, type Decl, type Expr } from '../../facts/facts';
import { CFlag } from '../c/flags';

/** A type by its last names, so that `ns::Item` equals `Item`. */
function spelling(type: Expr | undefined): string {
  if (!type) return '';
  if (type.kind === 'apply') return `${spelling(type.target)}<${type.args.map(spelling).join()}>`;
  return type.kind === 'special' ? (type.args[0]?.name ?? '') : type.decl?.kind === 'typeParameter' ? '?' : type.name;
}

/** What tells overloads apart, as it is written. */
export const signatureOf = (decl: Decl): string =>
  parametersOf(decl)
    .map((parameter) => `${spelling(parameter.type)} ${parameter.flags & (CFlag.Const | CFlag.Pointer)}`)
    .join() +
  (decl.flags & CFlag.Const);
