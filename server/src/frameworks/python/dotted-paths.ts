import type { Expr, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { unknown, type Type } from '../../languages/kit/types';
import type { ProvidedEdge } from '../kit/framework';
import { partsOf, siteOf, type Site } from './syntax';

const dottedPath = /^[A-Za-z_]\w*([.:][A-Za-z_]\w*)+$/;
const maxPathLength = 200;

export const isDottedPath = ({ kind, name, parent }: Expr): boolean =>
  kind === 'string' && parent?.kind !== 'template' && parent?.kind !== 'operator' && name.length <= maxPathLength && dottedPath.test(name);

/** What importing a name from a file gives. */
export const moduleNamed = (name: string, from: FileFacts, ev: Evaluation): Type =>
  ev.languageOf(from).resolveModule?.(name, from, ev.project) ?? unknown;

const isOwnModule = (type: Type, ev: Evaluation): boolean =>
  type.is === 'package' || (type.is === 'static' && !ev.isStandard(type.decl));

/** References from a chain of attributes to what each names, as far as that is declared in the workspace. */
export function attributeEdges(type: Type, steps: Site[], ev: Evaluation): ProvidedEdge[] {
  const edges: ProvidedEdge[] = [];
  for (const site of steps) {
    const found = ev.memberOf(type, site.name);
    const to = found?.members.at(0)?.decl ?? (found?.type?.is === 'static' ? found.type.decl : undefined);
    if (!to) break;
    edges.push({ kind: 'references', site, to });
    type = ev.typeOfResolution(found);
  }
  return edges;
}

/**
 * References from a string such as `shop.carts.Cart.total` to what it names after its module, or else to the module.
 * With `partly`, the path may go on into something that the workspace does not declare.
 */
export function pathEdges(literal: Expr, ev: Evaluation, partly = false): ProvidedEdge[] {
  const parts = partsOf(siteOf(literal), /[.:]/);
  const moduleUpTo = (length: number): Type =>
    moduleNamed(
      parts
        .slice(0, length)
        .map(({ name }) => name)
        .join('.'),
      literal.owner.file,
      ev,
    );
  if (!isOwnModule(moduleUpTo(1), ev)) return [];
  // A package often exports a function under the name of its module, and then a whole path means the function.
  for (let length = Math.max(1, parts.length - 1); length > 0; length--) {
    const module = moduleUpTo(length);
    if (!isOwnModule(module, ev)) continue;
    if (length === parts.length)
      return module.is === 'static' ? [{ kind: 'references', site: parts[0], to: module.decl }] : [];
    const edges = attributeEdges(module, parts.slice(length), ev);
    return partly || length + edges.length === parts.length ? edges : [];
  }
  return [];
}

/** The argument list or decorator that a string stands in, through lists and keywords. */
export function callAround(literal: Expr): Expr | undefined {
  let outer = literal.parent;
  while (outer && (outer.kind === 'keyword' || outer.kind === 'tuple' || outer.kind === 'literal'))
    outer = outer.parent;
  return outer?.kind === 'call' ? outer : undefined;
}
