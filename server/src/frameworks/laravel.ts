import { instance } from '../languages/kit/types';
import type { Framework } from './kit/framework';
import { derivesFrom } from './kit/libraries';
import { queries } from './kit/queries';

const eloquent = queries({
  isModel: (decl, ev) => derivesFrom(decl, /^#Illuminate\.(Database\.Eloquent\.|Foundation\.Auth\.User$)/, ev),
  one: /^(find|findOrFail|findOrNew|first|firstOrFail|firstOrNew|firstOrCreate|firstWhere|sole|create|forceCreate|make|updateOrCreate)$/,
  many: /^(query|all|get|cursor|lazy|findMany|(or)?[wW]here\w*|with\w*|has|orderBy\w*|latest|oldest|select|limit|take|skip|join|leftJoin|when)$/,
  added(model, name, ev) {
    const scope = ev.memberOf(instance(model), `scope${name[0].toUpperCase()}${name.slice(1)}`, 'call');
    return scope?.members.length ? scope : undefined;
  },
});

export const laravel: Framework = { name: 'laravel', languages: ['php'], providers: [eloquent] };
