import type { Framework, Provider } from './kit/framework';
import { hasPath } from './kit/libraries';

const isClient = hasPath(/\b(BackgroundJob|RecurringJob|I?BackgroundJobClient(V2)?|I?RecurringJobManager(V2)?)\.\w+$/);

/** In `Enqueue<Mailer>(mailer => mailer.Send())` the lambda is given the type argument. */
const jobs: Provider = {
  typeOfDecl({ kind, parent }, ev) {
    const passed = kind === 'parameter' ? parent?.expr?.parent : undefined;
    const callee = (passed?.kind === 'keyword' ? passed.parent : passed)?.target;
    if (callee?.kind !== 'apply' || !/^(Enqueue|Schedule|ContinueJobWith|AddOrUpdate)$/.test(callee.target?.name ?? ''))
      return undefined;
    return isClient(callee.target, ev) ? ev.typeNamedBy(callee.args[0]) : undefined;
  },
};

export const hangfire: Framework = { name: 'hangfire', languages: ['csharp'], providers: [jobs] };
