import { parametersOf } from '../facts/facts';
import { substitute, unknown, type Type } from '../languages/kit/types';
import type { Evaluation } from '../languages/kit/evaluation';
import { storedValue } from '../languages/typescript/svelte-template';
import { callsNamed } from './kit/calls';
import { contexts } from './kit/contexts';
import { declaredLibrary } from './kit/declared-library';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, externalPathOf } from './kit/libraries';

const declarations = declaredLibrary('svelte', (path) => /^(?:svelte\/store#|#(?=\$))([\w$]+)$/.exec(path)?.[1]);

function firstParameterOf(callee: Type, ev: Evaluation): Type {
  const signature = ev.signaturesOf(callee).at(0);
  const parameter = signature && parametersOf(signature.decl).at(0);
  return parameter ? substitute(ev.typeOfDecl(parameter), signature.env) : unknown;
}

const givenTypes: Provider = {
  typeOf(expr, ev, found) {
    if (expr.kind === 'call' && expr.target?.kind === 'apply' && found.is === 'external')
      return found.path === 'svelte#getContext()' ? ev.typeNamedBy(expr.target.args[0]) : undefined;
    if (expr.kind !== 'special' || expr.name !== storedValue) return undefined;
    // A store is anything that has `subscribe`, and its value is what the listener gets.
    const subscribe = ev.typeOfResolution(ev.memberOf(ev.typeOf(expr.args[0]), 'subscribe'));
    return firstParameterOf(firstParameterOf(subscribe, ev), ev);
  },
};

const providers = contexts({
  registry: 'svelte context',
  provided: (facts) =>
    callsNamed(facts, /^setContext$/).flatMap(({ args }) => (args.length === 2 ? [[args[0], args[1]]] : [])),
  asked: (call, ev) =>
    call.kind === 'call' &&
    calleeOf(call)?.name === 'getContext' &&
    externalPathOf(calleeOf(call), ev) === 'svelte#getContext'
      ? call.args.at(0)
      : undefined,
});

export const svelte: Framework = {
  name: 'svelte',
  languages: ['typescript'],
  providers: [declarations, givenTypes, providers],
};
