import { decoratorNamed, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo } from '../../languages/kit/paths';
import { callsNamed } from '../kit/calls';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { externalPathOf } from '../kit/libraries';
import { register, registered } from '../kit/registrations';
import { isDottedPath, pathEdges } from './dotted-paths';
import { argumentOf, keywordOf, siteOf, textOf } from './syntax';

export interface TaskTable {
  /** The external paths of the library. */
  library: RegExp;
  /** The last name of the decorator that makes a function a task. */
  decorator?: RegExp;
  /** The methods of a task that queue it. */
  queues?: RegExp;
  /** The decorator's option that names the task. */
  nameOption?: string;
  /** Without that option it has the function's name, and not its dotted path. */
  defaultsToOwnName?: boolean;
  /** The functions that are given a task, or its name, with the position and the keyword of that argument. */
  takers?: Record<string, [position: number, keyword: string]>;
  /** Other strings that are a task's name. */
  isName?(literal: Expr): boolean;
}

/** Queueing a task calls it. */
export function tasks(table: TaskTable): Provider {
  const { library, decorator, queues, nameOption, takers = {}, isName } = table;
  const registry = `task of ${library.source}`;
  const takes = new RegExp(`^(${Object.keys(takers).join('|')})$`);
  /** An application's object is often made by a factory, so only a known path rules the library out. */
  const mayBeLibrarys = (callee: Expr | undefined, ev: Evaluation): boolean => {
    const path = externalPathOf(callee, ev);
    return path === '' || library.test(path);
  };
  const functionOf = (expr: Expr | undefined, ev: Evaluation): Decl | undefined => {
    const decl = expr && ev.resolve(expr)?.members.at(0)?.decl;
    return decl && isCallable(decl.kind) && !ev.isStandard(decl) ? decl : undefined;
  };

  function named(literal: Expr, ev: Evaluation): ProvidedEdge[] {
    const all = nameOption ? registered(registry, literal.name, ev).flatMap(({ value }) => value.decl ?? []) : [];
    const near = all.filter(({ file }) => inOneRepo(file.path, literal.owner.file.path));
    if (all.length > 0)
      return (near.length > 0 ? near : all).map((to) => ({ kind: 'calls', site: siteOf(literal), to }));
    const last = isDottedPath(literal) ? pathEdges(literal, ev).at(-1) : undefined;
    return last?.to && isCallable(last.to.kind) ? [{ ...last, kind: 'calls' }] : [];
  }

  return {
    declare({ decls }) {
      if (!decorator || !nameOption) return;
      for (const decl of decls.filter(({ decorators }) => decorators.length > 0)) {
        const mark = decoratorNamed(decl, decorator);
        const name = textOf(keywordOf(mark, nameOption)) ?? (mark && table.defaultsToOwnName && decl.name);
        if (name) register(registry, name, decl);
      }
    },
    *edges(facts, ev) {
      for (const { target: site } of queues && decorator ? callsNamed(facts, queues) : []) {
        const options = site?.target?.kind === 'call' && lastName(site.target) === 'using';
        const to = functionOf(options ? site.target?.target?.target : site?.target, ev);
        const mark = to && decorator && decoratorNamed(to, decorator);
        if (site && to && mark && mayBeLibrarys(mark.kind === 'call' ? mark.target : mark, ev))
          yield { kind: 'calls', site, to };
      }
      for (const call of table.takers ? callsNamed(facts, takes) : []) {
        const given = argumentOf(call, ...takers[lastName(call)]);
        if (!given || ev.resolve(call.target as Expr)?.members.length || !mayBeLibrarys(call.target, ev)) continue;
        const to = functionOf(given, ev);
        if (to) yield { kind: 'calls', site: given, to };
        else if (given.kind === 'string') yield* named(given, ev);
      }
      for (const literal of isName ? facts.exprs : [])
        if (literal.kind === 'string' && isName?.(literal)) yield* named(literal, ev);
    },
  };
}
