// Files whose facts come from a SCIP index. No name in them is looked up: each site carries the target that the index gave.
import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { external, instance, noEnv, resolution, resolvedToType, staticOf, unknown } from '../kit/types';
import { declsOf, monikerAt } from './monikers';

/** The dialect of an indexed file. Where Clew reads that language too, both kinds of file are of one family. */
export const scipDialectOf = (family: string | undefined): string => (family ? `scip-${family}` : 'scip');

/** Code in these families finds a declaration through the package that its file names. */
export const hasPackageClause = (family: string | undefined): boolean => family === 'go' || family === 'java';

export function scipLanguage(family: string | undefined, read: readonly Language[]): Language {
  const targetOf = (site: Expr, evaluation: Evaluation): Decl | undefined => {
    const moniker = monikerAt(site);
    const found = moniker ? declsOf(moniker, site.owner.file, read, evaluation) : [];
    return found.length === 1 ? found[0] : undefined;
  };
  // A moniker may name a declaration in any language.
  const hosts = ['scip', ...read.map(({ name, family = name }) => family)];
  return {
    name: 'scip',
    family,
    preludes: [],
    dialects: [{ name: scipDialectOf(family), extensions: [], hosts }],
    rules: {},
    standard: { string: '' },
    explicitExports: true,
    contractsByEdges: true,
    extensions: 'anywhere',
    packageOf: hasPackageClause(family)
      ? read.find((one) => (one.family ?? one.name) === family)?.packageOf
      : undefined,
    resolve(site, evaluation) {
      const moniker = monikerAt(site);
      if (!moniker) return resolvedToType(unknown);
      const found = declsOf(moniker, site.owner.file, read, evaluation);
      if (found.length === 1)
        return found[0].parent ? resolution([{ decl: found[0], env: noEnv }]) : resolvedToType(staticOf(found[0]));
      if (found.length > 1 || !('names' in moniker)) return resolvedToType(unknown);
      return resolvedToType(
        external(moniker.package + (moniker.names.length > 0 ? `#${moniker.names.join('.')}` : '')),
      );
    },
    typeNamedBy(site, evaluation) {
      const type = targetOf(site, evaluation);
      return type ? instance(type) : unknown;
    },
    // What a value holds is not in the index.
    typeOf: () => unknown,
    overridden: ({ kind, bases }, evaluation) =>
      kind === 'method' ? bases.flatMap((base) => targetOf(base, evaluation) ?? []) : [],
  };
}
