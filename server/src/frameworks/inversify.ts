import { lastName, type Expr, type FileFacts } from '../facts/facts';
import type { Binding } from './kit/bindings';
import { callsNamed } from './kit/calls';
import type { Framework } from './kit/framework';
import { injection } from './kit/injection';
import { calleeOf } from './kit/libraries';

// `toSelf` needs no row, since a class that is bound to nothing else stands for itself.
const targets = new Map<string, Binding['to']>([
  ['to', 'class'],
  ['toService', 'alias'],
  ['toDynamicValue', 'factory'],
  ['toResolvedValue', 'factory'],
  ['toConstantValue', 'value'],
]);

/** The name in a later `.whenTargetNamed(name)`. */
function qualifierOf(call: Expr): Expr | undefined {
  for (let step = call.parent?.parent; step?.kind === 'call'; step = step.parent?.parent)
    if (/^when(Target)?Named$/.test(lastName(step))) return step.args.at(0);
  return undefined;
}

function* bindings(facts: FileFacts): Iterable<Binding> {
  for (const call of callsNamed(facts, /^to/)) {
    const callee = call.kind === 'call' && call.args.length > 0 ? calleeOf(call) : undefined;
    const to = callee && targets.get(callee.name);
    const start = callee?.target?.kind === 'await' ? callee.target.target : callee?.target;
    if (!to || start?.kind !== 'call' || start.args.length !== 1 || !/^(bind|rebind(Sync)?)$/.test(lastName(start)))
      continue;
    yield {
      token: start.args[0],
      to,
      value: call.args[0],
      replaces: lastName(start) !== 'bind',
      qualifier: qualifierOf(call),
    };
  }
  // inversify-binding-decorators
  for (const value of facts.decls)
    for (const mark of value.decorators)
      if (value.kind === 'class' && lastName(mark) === 'provide' && mark.args.length > 0)
        yield { token: mark.args[0], to: 'class', value };
}

export const inversify: Framework = {
  name: 'inversify',
  languages: ['typescript'],
  providers: [
    injection({
      registry: 'inversify binding',
      library: /^[^#]*\binversify/,
      bindings,
      decorator: /^(inject|multiInject)$/,
      qualifier: 'named',
      lookup: /^get(All)?(Named)?(Async)?$/,
      container: /container$/i,
      lists: /^(multiInject|getAll)/,
    }),
  ],
};
