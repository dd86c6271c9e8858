import { isModuleName, optionOf } from '../languages/elixir/modules';
import type { Framework } from './kit/framework';
import { moduleCallbacks } from './kit/module-callbacks';

const worker = { adopts: /^Oban\.(Pro\.)?Workers?\b/, runs: ['perform', 'process'] };

export const oban: Framework = {
  name: 'oban',
  languages: ['elixir'],
  providers: [
    moduleCallbacks([
      {
        ...worker,
        callee: /(^|\.)new$/,
        modules: ({ target }) => (target?.kind === 'name' || isModuleName(target?.target) ? [target?.target] : []),
        orOwn: true,
      },
      { ...worker, callee: /^Oban\.Job\.new$/, modules: (call) => [optionOf(call, 'worker')] },
      { ...worker, callee: /^perform_job$/, modules: ({ args }) => [args.at(0)] },
    ]),
  ],
};
