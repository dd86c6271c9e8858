import { parametersOf, type Decl, type Expr, type FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { instance, type Type } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { calleeOf } from './kit/libraries';
import { addSpecial, declareMapped, typeOfMapped } from './kit/mapped-members';
import { bindThis, carriedBy, carrying, listProperties, markGetters, optionObject, optionType } from './kit/options';

const definition = /^(pinia#|#|#imports\.)defineStore\(\)$/;
const mappedStore = 'mapped store';

const isStoreOptions = (decl: Decl | undefined): decl is Decl =>
  decl?.kind === 'object' && decl.expr?.parent?.kind === 'call' && calleeOf(decl.expr.parent)?.name === 'defineStore';

const storeFrom = (options: Type, ev: Evaluation): Type =>
  options.is === 'function'
    ? ev.resultOf(options)
    : { is: 'intersection', of: ['actions', 'getters', 'state'].map((name) => optionType(options, name, ev)) };

function declare(facts: FileFacts): void {
  const all = new Set<Decl>();
  for (const call of callsNamed(facts, /^(defineStore|map(Actions|State|WritableState|Getters))$/)) {
    const options = call.args.map(({ decl }) => decl).find(isStoreOptions);
    if (options) all.add(options);
    else if (call.args.length === 2 && /^use[A-Z]/.test(call.args[0].name) && call.args[0].kind === 'name')
      declareMapped(call, (written) => addSpecial(written, mappedStore, [call.args[0]]));
  }
  for (const options of all) {
    listProperties(optionObject(options, 'state'));
    markGetters(optionObject(options, 'getters'));
  }
  bindThis(facts, all);
}

function typeOf(expr: Expr, ev: Evaluation, found: Type): Type | undefined {
  const { kind, name, decl, args } = expr;
  if (kind === 'this') return isStoreOptions(decl) ? storeFrom(instance(decl), ev) : undefined;
  if (kind === 'special') return name === mappedStore ? carriedBy(args[0], definition, ev) : undefined;
  if (kind !== 'call' || found.is !== 'external') return undefined;
  if (found.path.startsWith('pinia#map')) return typeOfMapped(expr);
  if (found.path.endsWith('defineStore()()')) return carriedBy(expr.target, definition, ev);
  if (args.length === 0) return undefined;
  if (/^(pinia#|#|#imports\.)storeToRefs\(\)$/.test(found.path)) return ev.typeOf(args[0]);
  return definition.test(found.path) ? carrying(found, storeFrom(ev.typeOf(args.at(1) ?? args[0]), ev)) : undefined;
}

const stores: Provider = {
  declare,
  typeOf,
  // A getter is given the state.
  typeOfDecl(decl, ev) {
    const getters = decl.kind === 'parameter' ? decl.parent?.parent?.parent : undefined;
    const isState = getters?.name === 'getters' && decl.parent && parametersOf(decl.parent)[0] === decl;
    return isState && isStoreOptions(getters.parent) ? optionType(instance(getters.parent), 'state', ev) : undefined;
  },
};

export const pinia: Framework = { name: 'pinia', languages: ['typescript'], providers: [stores] };
