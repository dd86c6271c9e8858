import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { collectionOf, instance } from '../../languages/kit/types';
import type { Provider } from '../kit/framework';
import { classesOf, handoffs } from '../kit/handoffs';
import { derivesFrom } from '../kit/libraries';
import { attributesOf, classNamed } from '../kit/php-classes';
import { isModel } from './models';

const makes = /^(create|make)(One|Many)?(Quietly)?$/;
const configures =
  /^(new|count|times|state|set|sequence|for\w*|has\w*|recycle|after(Making|Creating)|trashed|connection)$/;
const isFactory = (decl: Decl, ev: Evaluation): boolean =>
  derivesFrom(decl, /^#Illuminate\.Database\.Eloquent\.Factories\.Factory$/, ev);
const factoryAt = (site: Expr, ev: Evaluation): Decl | undefined =>
  classesOf(site.target, ev).find((decl) => isFactory(decl, ev));

function modelOf(factory: Decl, ev: Evaluation): Decl | undefined {
  const written = ev.ownMembers(factory, 'model').at(0)?.values.at(0);
  return written
    ? classesOf(written, ev).at(0)
    : classNamed(factory.name.replace(/Factory$/, ''), factory.file, ev, (decl) => isModel(decl, ev));
}

function factoryOf(model: Decl, ev: Evaluation): Decl | undefined {
  const written = attributesOf(model, 'UseFactory').at(0)?.args.at(0);
  return written
    ? classesOf(written, ev).at(0)
    : classNamed(`${model.name}Factory`, model.file, ev, (decl) => isFactory(decl, ev));
}

function makesMany(call: Expr | undefined): boolean {
  if (call?.kind !== 'call') return false;
  const name = call.target?.name ?? '';
  if (name.includes('One')) return false;
  return (
    /^(count|times)$|Many/.test(name) ||
    (name === 'factory' ? call.args.length > 0 && call.args[0].name !== '__Array' : makesMany(call.target?.target))
  );
}

const types: Provider = {
  typeOf(call, ev, found) {
    const site = call.kind === 'call' && call.target?.kind === 'member' ? call.target : undefined;
    if (!site) return undefined;
    const isMaking = makes.test(site.name);
    const model = site.name === 'factory' ? classesOf(site.target, ev).find((decl) => isModel(decl, ev)) : undefined;
    // A state may be declared to return the base class.
    const isState = found.is === 'external' && found.path.endsWith('.Factories.Factory');
    const factory = model
      ? factoryOf(model, ev)
      : isMaking || isState || configures.test(site.name)
        ? factoryAt(site, ev)
        : undefined;
    const made = factory && (isMaking ? modelOf(factory, ev) : factory);
    return made && (isMaking && makesMany(call) ? collectionOf(instance(made), found) : instance(made));
  },
};

export const factories: Provider[] = [
  types,
  handoffs([
    {
      callee: makes,
      handed: ({ target }, ev) => classesOf(target?.target, ev),
      accepts: (type, _, ev) => isFactory(type, ev),
      runs: ['definition'],
    },
  ]),
];
