import { isCallable, lastName, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Type } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { externalPathOf } from './kit/libraries';
import { providedBy } from './python/provided-values';
import { argumentOf } from './python/syntax';
import { tasks } from './python/tasks';

const depends = /^(Depends|Security)$/;

const isDependency = (call: Expr | undefined, ev: Evaluation): call is Expr =>
  call?.kind === 'call' && depends.test(lastName(call)) && externalPathOf(call.target, ev).startsWith('fastapi#');

/** What `Depends` is given. Without an argument, that is the class in the annotation. */
const dependencyOf = (call: Expr): Expr | undefined =>
  argumentOf(call, 0, 'dependency') ??
  (lastName(call.parent) === 'Annotated' ? call.parent?.args[0] : call.holder?.type);

function calleeOf(dependency: Expr, ev: Evaluation): Decl | undefined {
  const type = ev.typeOf(dependency);
  const callee = type.is === 'static' ? type.decl : ev.signaturesOf(type).at(0)?.decl;
  return callee && (callee.kind === 'class' || isCallable(callee.kind)) ? callee : undefined;
}

/** A dependency is called by the function that asks for it, which gets its result. */
const dependencies: Provider = {
  *edges(facts, ev) {
    for (const call of callsNamed(facts, depends)) {
      const dependency = isDependency(call, ev) ? dependencyOf(call) : undefined;
      const to = dependency && calleeOf(dependency, ev);
      if (to) yield { kind: 'calls', site: dependency.kind === 'call' ? (dependency.target ?? call) : dependency, to };
    }
    for (const { kind, type } of facts.decls) {
      const call = kind === 'parameter' && type?.kind !== 'apply' ? annotatedDependency(type, ev) : undefined;
      const dependency = call && dependencyOf(call);
      const to = dependency && calleeOf(dependency, ev);
      if (to && type) yield { kind: 'calls', site: type, to };
    }
  },
  typeOfDecl(decl, ev): Type | undefined {
    const [value] = decl.kind === 'parameter' || decl.kind === 'field' ? decl.values : [];
    const call = decl.type ? undefined : value;
    const dependency = isDependency(call, ev) ? dependencyOf(call) : undefined;
    return dependency && providedBy(ev.typeOf(dependency), decl, ev);
  },
};

/** The `Depends` behind an alias such as `CurrentUser = Annotated[User, Depends(current_user)]`. */
function annotatedDependency(type: Expr | undefined, ev: Evaluation): Expr | undefined {
  const alias = type?.kind === 'name' || type?.kind === 'member' ? ev.resolve(type)?.members.at(0)?.decl : undefined;
  const annotated = alias?.kind === 'type' ? alias.type : alias?.kind === 'class' ? undefined : alias?.values.at(0);
  return lastName(annotated) === 'Annotated' ? annotated?.args.find((one) => isDependency(one, ev)) : undefined;
}

const backgroundTasks = tasks({
  library: /^(fastapi|starlette)#/,
  takers: { add_task: [0, 'func'], BackgroundTask: [0, 'func'] },
});

export const fastapi: Framework = {
  name: 'fastapi',
  languages: ['python'],
  providers: [dependencies, backgroundTasks],
};
