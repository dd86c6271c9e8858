import type { Expr } from '../facts/facts';
import { languageNamed } from '../languages';
import type { Evaluation } from '../languages/kit/evaluation';
import { collectionOf, unknown, type Type } from '../languages/kit/types';
import { methodCalls } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, typeNameOf } from './kit/libraries';
import { givenType, lookups } from './kit/lookups';

// JPA's and Hibernate's own queries. One stays external, and its element is its row.

const isOnManager = ({ target }: Expr, ev: Evaluation): boolean =>
  target !== undefined && /^(EntityManager|(Stateless)?Session)$/.test(typeNameOf(target, ev));

const loads = lookups([{ callee: /^(find|getReference|get|load)$/, from: 'argument', when: isOnManager }]);

const containers = new Map(
  Object.entries({
    getResultList: 'List',
    list: 'List',
    getResultStream: 'stream.Stream',
    uniqueResultOptional: 'Optional',
  }),
);

function rowOf(query: Expr | undefined, ev: Evaluation): Type | undefined {
  const type = query && ev.typeOf(query);
  if (type?.is !== 'external') return undefined;
  return type.element ?? (/\b(Typed)?Query$/.test(type.path) ? type.args?.at(0) : undefined);
}

const queries: Provider = {
  typeOf(call, ev, found) {
    const callee = call.kind === 'call' ? calleeOf(call) : undefined;
    if (!callee) return undefined;
    const { name, target } = callee;
    if (/^create(Named|Selection)?Query$/.test(name) && call.args.length === 2 && isOnManager(callee, ev))
      return collectionOf(givenType(call, 'lastArgument', ev), found);
    const [isOne, container] = [/^(getSingleResult(OrNull)?|uniqueResult)$/.test(name), containers.get(name)];
    const continues = /^set(Parameter|MaxResults|FirstResult|Hint|LockMode)$/.test(name);
    const row = isOne || container || continues ? rowOf(target, ev) : undefined;
    if (!row || isOne) return row;
    return container ? ev.standard(languageNamed('java'), `java.util.${container}`, [row]) : collectionOf(row, found);
  },
  // A criteria query names a field by a string.
  *edges(facts, ev) {
    for (const [{ args }, receiver] of methodCalls(facts, /^(get|join|fetch)$/)) {
      const path = args[0].kind === 'string' ? ev.typeOf(receiver) : unknown;
      const entity = path.is === 'external' && /\b(Root|Join|From)$/.test(path.path) ? path.args?.at(-1) : undefined;
      const to = entity && ev.memberOf(entity, args[0].name, 'value')?.members.at(0)?.decl;
      if (to?.kind === 'field') yield { kind: 'references', site: { ...args[0], at: args[0].at + 1 }, to };
    }
  },
};

export const entityManager: Framework = { name: 'jpa', languages: ['java'], providers: [loads, queries] };
