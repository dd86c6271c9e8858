import { unknown, type Type } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, externalPathOf } from './kit/libraries';
import { carriedBy, carrying, listProperties, objectBehind, optionObject, optionType } from './kit/options';
import { functionIn } from './kit/wrappers';

const slice = /^@reduxjs\/toolkit#createSlice\(\)$/;
const api = /^@reduxjs\/toolkit\/query(\/react)?#createApi\(\)(\.(inject|enhance)Endpoints\(\))*$/;
const hookName = /^use(?:Lazy)?([A-Z]\w*?)(?:Query|InfiniteQuery|Mutation)$/;
const optionOfMember = new Map(
  Object.entries({ actions: 'reducers', caseReducers: 'reducers', selectors: 'selectors' }),
);

/** A slice's actions are named after its reducers. */
const slices: Provider = {
  declare(facts) {
    for (const { args } of callsNamed(facts, /^createSlice$/))
      listProperties(optionObject(objectBehind(args.at(0)), 'reducers'));
  },
  typeOf(expr, ev, found) {
    if (found.is !== 'external' || !found.path.startsWith('@reduxjs/')) return undefined;
    if (expr.kind === 'call' && slice.test(found.path) && expr.args.length > 0)
      return carrying(found, ev.typeOf(expr.args[0]));
    const option = expr.kind === 'member' && optionOfMember.get(expr.name);
    return option ? optionType(carriedBy(expr.target, slice, ev), option, ev) : undefined;
  },
};

/** A thunk runs its payload creator. One that is written in place is already part of the thunk's constant. */
const thunks: Provider = {
  *edges(facts, ev) {
    for (const call of callsNamed(facts, /^createAsyncThunk$/)) {
      const site = call.args.at(1);
      const to = site?.use === 'read' ? functionIn(site, ev)?.members.at(0)?.decl : undefined;
      if (site && to && externalPathOf(calleeOf(call), ev).startsWith('@reduxjs/')) yield { kind: 'calls', site, to };
    }
  },
};

/** RTK Query's hooks are named after its endpoints. */
const endpoints: Provider = {
  declare(facts) {
    for (const { args } of callsNamed(facts, /^(createApi|injectEndpoints)$/))
      listProperties(optionObject(objectBehind(args.at(0)), 'endpoints'));
  },
  typeOf(expr, ev, found): Type | undefined {
    if (found.is !== 'external' || !found.path.startsWith('@reduxjs/')) return undefined;
    if (expr.kind === 'member' && expr.name === 'endpoints') return carriedBy(expr.target, api, ev);
    if (expr.kind !== 'call' || !api.test(found.path)) return undefined;
    const added = expr.args.length > 0 ? optionType(ev.typeOf(expr.args[0]), 'endpoints', ev) : unknown;
    const earlier = carriedBy(calleeOf(expr)?.target, api, ev);
    return carrying(found, {
      is: 'intersection',
      of: calleeOf(expr)?.name === 'enhanceEndpoints' ? [earlier] : [added, earlier],
    });
  },
  resolve({ kind, name, target }, ev) {
    const endpoint = kind === 'member' && hookName.exec(name)?.[1];
    if (!endpoint) return undefined;
    const all = carriedBy(target, api, ev);
    return ev.memberOf(all, endpoint[0].toLowerCase() + endpoint.slice(1)) ?? ev.memberOf(all, endpoint);
  },
};

export const redux: Framework = { name: 'redux', languages: ['typescript'], providers: [slices, thunks, endpoints] };
