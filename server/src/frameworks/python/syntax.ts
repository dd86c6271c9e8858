import { Flag, has, none, type Decl, type Expr } from '../../facts/facts';
import type { ProvidedEdge } from '../kit/framework';

// The forms in which Python's frameworks are configured.

export const keywordOf = (call: Expr | undefined, name: string): Expr | undefined =>
  call?.args.find((one) => one.kind === 'keyword' && one.name === name)?.target;

export const positionalOf = ({ args }: Expr): Expr[] => args.filter(({ kind }) => kind !== 'keyword');

/** An argument that may be given by position or by name. */
export const argumentOf = (call: Expr, position: number, name: string): Expr | undefined =>
  keywordOf(call, name) ?? positionalOf(call).at(position);

export const textOf = (expr: Expr | undefined): string | undefined => (expr?.kind === 'string' ? expr.name : undefined);

/** The items of a list, tuple or set, or of a sum of them, at any depth. Anything else is its own only item. */
export function itemsOf(expr: Expr | undefined): readonly Expr[] {
  if (!expr) return none;
  if (expr.kind === 'spread') return itemsOf(expr.target);
  const holdsItems =
    expr.kind === 'tuple' || expr.kind === 'literal' || (expr.kind === 'operator' && expr.name === '+');
  return holdsItems ? expr.args.flatMap(itemsOf) : [expr];
}

/** The entries of a dictionary with literal keys. */
export const entriesOf = (expr: Expr | undefined): readonly Decl[] =>
  expr?.kind === 'decl' && expr.decl?.kind === 'object' ? expr.decl.children : none;

/** The call that a field or variable is first given. */
export const madeBy = ({ kind, values }: Decl): Expr | undefined =>
  kind !== 'method' && kind !== 'function' && values.at(0)?.kind === 'call' ? values[0] : undefined;

/** The parameters that a caller fills. */
export const givenParameters = ({ children }: Decl): Decl[] =>
  children.filter((one) => one.kind === 'parameter' && !has(one, Flag.Receiver | Flag.Rest));

export type Site = ProvidedEdge['site'];

/** Where the text of a string, of a keyword or of a dictionary's key stands. */
export function siteOf(written: Expr | Decl): Site {
  const { name, line, at } = written;
  if ('owner' in written) return { name, line, at: written.kind === 'string' ? at + 1 : at, owner: written.owner };
  return { name, line, at, owner: written.parent ?? written };
}

/** The names in a site's text, such as the steps of a dotted path. */
export const partsOf = ({ name, line, at, owner }: Site, separator: RegExp): Site[] => {
  let end = 0;
  return name.split(separator).map((part) => {
    const start = name.indexOf(part, end);
    end = start + part.length;
    return { name: part, line, at: at + start, owner };
  });
};
