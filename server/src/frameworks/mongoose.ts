import { enclosing, Flag, has, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo } from '../languages/kit/paths';
import { external, instance, staticOf, unknown, type Type } from '../languages/kit/types';
import { asyncQueries } from './kit/async-queries';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { carriedBy, carrying } from './kit/options';
import { register, registered } from './kit/registrations';

// A model carries the type of its documents: the one that it is declared with, and the methods of its schema.

const model = /^mongoose#(.*\bmodel\(\)|Model)$/;
const refines = /^(sort|limit|skip|select|populate|where|session|collation|orFail|exec)$/;

function documentOf(call: Expr, ev: Evaluation): Type {
  const [name, given] = call.args as (Expr | undefined)[];
  const named = !given && name?.kind === 'string' ? registered('mongoose model', name.name, ev) : [];
  const schema = given ?? named.find(({ value }) => inOneRepo(value.owner.file.path, call.owner.file.path))?.value;
  const decl = schema && ev.resolve(schema)?.members.at(0)?.decl;
  const declared = call.target?.kind === 'apply' ? [ev.typeNamedBy(call.target.args[0])] : [];
  return {
    is: 'intersection',
    of: [...(decl ? [instance(decl)] : []), ...declared, external('mongoose#Document', true)],
  };
}

const models: Provider = {
  declare(facts) {
    for (const { args } of callsNamed(facts, /^model$/))
      if (args.length > 1 && args[0].kind === 'string') register('mongoose model', args[0].name, args[1]);
  },
  typeOf(expr, ev, found) {
    const { kind, target, owner } = expr;
    if (kind === 'this') {
      const method = enclosing(owner, (decl) => decl.kind === 'method');
      const made = method?.parent?.values.at(0);
      const isOfSchema =
        method?.parent &&
        made?.kind === 'new' &&
        !has(method, Flag.Static) &&
        /^mongoose#Schema/.test(pathOf(ev.typeOf(made)));
      return isOfSchema && method.parent ? instance(method.parent) : undefined;
    }
    if (found.is !== 'external') return undefined;
    if (kind === 'call' && refines.test(target?.name ?? '') && target?.target) {
      const query = ev.typeOf(target.target);
      return query.is === 'instance' && query.decl.name === 'Promise' ? query : undefined;
    }
    if (!found.path.startsWith('mongoose#')) return undefined;
    if (kind === 'new') return known(carriedBy(target, model, ev));
    return kind === 'call' && model.test(found.path) ? carrying(found, documentOf(expr, ev)) : undefined;
  },
  resolve({ kind, name, target }, ev, found) {
    const isOfModel = kind === 'member' && found?.receiver && model.test(pathOf(found.receiver));
    const document = isOfModel ? carriedBy(target, model, ev) : unknown;
    const schema = document.is === 'intersection' ? document.of[0] : unknown;
    const member = schema.is === 'instance' ? ev.memberOf(staticOf(schema.decl), name, 'call') : undefined;
    return member?.members.some(({ decl }) => has(decl, Flag.Static) && !ev.isStandard(decl)) ? member : undefined;
  },
};

const pathOf = (type: Type): string => (type.is === 'external' ? type.path : '');
const known = (type: Type): Type | undefined => (type.is === 'unknown' ? undefined : type);

const queries = asyncQueries({
  rowOf: (receiver) => (receiver.is === 'external' && model.test(receiver.path) ? receiver.args?.at(0) : undefined),
  methods: {
    row: 'hydrate',
    one: 'create findOne findById findOneAndUpdate findByIdAndUpdate findOneAndDelete findByIdAndDelete findOneAndReplace',
    many: 'find insertMany',
  },
});

export const mongoose: Framework = { name: 'mongoose', languages: ['typescript'], providers: [models, queries] };
