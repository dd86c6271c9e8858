import { isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, instance } from '../../languages/kit/types';
import type { ProvidedEdge, Provider } from './framework';

export interface HandoffRow {
  /** The last name of the callee. */
  callee: RegExp;
  /** The classes that a call hands over, themselves or as instances. */
  handed(call: Expr, ev: Evaluation): readonly Decl[];
  /** Tells the framework's classes and calls from their namesakes. */
  accepts(type: Decl, call: Expr, ev: Evaluation): boolean;
  /** Each of these that the class has is run. */
  runs: string[];
}

/** The workspace's classes that a value is, or is an instance of. */
export const classesOf = (expr: Expr | undefined, ev: Evaluation): Decl[] =>
  (expr ? alternativesOf(ev.typeOf(expr)) : [])
    .map((type) => ev.bound(type))
    .flatMap((type) =>
      (type.is === 'static' || type.is === 'instance') && isClassLike(type.decl.kind) ? type.decl : [],
    )
    .filter((decl) => !ev.isStandard(decl));

export function methodOf(type: Decl, name: string, ev: Evaluation): Decl | undefined {
  const decl = ev.memberOf(instance(type), name, 'call')?.members.at(0)?.decl;
  return decl && isCallable(decl.kind) ? decl : undefined;
}

/** Calls of those of these methods that a class has. Its siblings' overrides of an inherited one cannot run. */
export const callsOn = (
  type: Decl,
  names: readonly string[],
  site: ProvidedEdge['site'],
  ev: Evaluation,
): ProvidedEdge[] =>
  [...new Set(names.flatMap((name) => methodOf(type, name, ev) ?? []))].map((to) => ({
    kind: 'calls',
    site,
    to,
    isDirect: to.parent !== type,
  }));

/** Whether the workspace's own code lacks what a call names, so that it is left to a library. */
export const callsLibrary = ({ target }: Expr, ev: Evaluation): boolean =>
  !target || !ev.resolve(target)?.members.some(({ decl }) => decl.file.origin === 'workspace');

/** A class or an object is handed to the framework, which runs its methods of certain names: a job, or a mail. */
export const handoffs = (rows: HandoffRow[]): Provider => {
  const anyCallee = new RegExp(rows.map(({ callee }) => callee.source).join('|'));
  return {
    *edges({ exprs }, ev) {
      for (const call of exprs) {
        const site = call.kind === 'call' ? call.target : undefined;
        if (!site || !anyCallee.test(site.name)) continue;
        const run = rows
          .filter(({ callee }) => callee.test(site.name))
          .flatMap((row) =>
            row
              .handed(call, ev)
              .filter((type) => row.accepts(type, call, ev))
              .flatMap((type) => callsOn(type, row.runs, site, ev)),
          );
        yield* new Map(run.map((edge) => [edge.to, edge])).values();
      }
    },
  };
};
