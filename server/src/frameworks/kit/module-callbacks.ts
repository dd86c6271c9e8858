import { none, type Decl, type Expr } from '../../facts/facts';
import {
  adopts,
  clausesOf,
  clauseTag,
  isModuleName,
  moduleAround,
  moduleNamed,
  tagOf,
} from '../../languages/elixir/modules';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { ProvidedEdge, Provider } from './framework';

export interface CallbackRow {
  /** The function as it is called: `GenServer.call`, or `plug`. */
  callee: RegExp;
  /** What names the modules. Where that is missing or no module's name, `orOwn` takes the one around the call. */
  modules(call: Expr): readonly (Expr | undefined)[];
  orOwn?: boolean;
  /** What a module must `use` or have as its behaviour. */
  adopts?: RegExp;
  runs: string[];
  /** The argument whose tag selects among the clauses. */
  message?(call: Expr, module: Expr | undefined): Expr | undefined;
}

/** The workspace's module that an expression names. */
export function moduleOf(expr: Expr, ev: Evaluation): Decl | undefined {
  const type = isModuleName(expr) ? ev.typeOf(expr) : undefined;
  return type?.is === 'package' ? moduleNamed(type.name, expr.owner.file, ev) : undefined;
}

/** The clauses that ask for a message's tag. A clause that takes anything may stand for any other process's. */
function clausesTaking(message: Expr | undefined, clauses: readonly Decl[], isCertain: boolean): readonly Decl[] {
  const tag = tagOf(message)?.name;
  const asking = tag === undefined ? none : clauses.filter((clause) => clauseTag(clause) === tag);
  if (asking.length > 0 || !isCertain) return asking;
  return clauses.filter((clause) => tag === undefined || clauseTag(clause) === undefined).slice(0, 1);
}

function* edgesOf(call: Expr, site: Expr, row: CallbackRow, ev: Evaluation): Iterable<ProvidedEdge> {
  for (const written of row.modules(call)) {
    const named = written?.kind === 'tuple' ? written.args.at(0) : written;
    const isNamed = named !== undefined && isModuleName(named);
    const module = isNamed ? moduleOf(named, ev) : row.orOwn ? moduleAround(call.owner) : undefined;
    if (!module || (row.adopts && !adopts(module, row.adopts, ev))) continue;
    for (const name of row.runs) {
      const clauses = clausesOf(module, name, ev);
      const run = row.message ? clausesTaking(row.message(call, written), clauses, isNamed) : clauses.slice(0, 1);
      for (const to of run) yield { kind: 'calls', site, to };
    }
  }
}

/** An Elixir library is given a module, and calls back the functions that its behaviour names. */
export const moduleCallbacks = (rows: CallbackRow[]): Provider => ({
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const site = call.kind === 'call' ? call.target : undefined;
      if (!site) continue;
      const callee = site.target ? `${site.target.name}.${site.name}` : site.name;
      for (const row of rows) if (row.callee.test(callee)) yield* edgesOf(call, site, row, ev);
    }
  },
});
