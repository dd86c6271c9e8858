import { Level, type Sources } from '../../architecture/level';
import { repoOf } from '../../languages/kit/paths';
import { InputError } from '../../protocol/input-error';
import type { ArchitectureQuery } from '../../protocol/messages-architecture';
import { forbiddenImportsOf } from '../../rules';
import { contractIndexOf } from '../../tools/contracts/service';
import type { PackQuestion, Session } from './session';

/** Answers the Architecture view. The only pack that it loads is the one that is looked into. */
export function serveArchitecture(session: Session): void {
  const { engine } = session;

  function withLevel<Result>(query: ArchitectureQuery, signal: AbortSignal, task: (level: Level) => Result) {
    let packs: Pick<Sources, 'directory' | 'gaps'> = { gaps: [] };
    const question: PackQuestion = async (loader) => {
      const pack = loader.directory.packs.get(repoOf(query.scope));
      if (pack) await loader.load([pack]);
      packs = { directory: loader.directory, gaps: [...loader.gaps] };
      if (pack && !engine.mounts.all.has(pack.repo))
        throw new InputError([`The pack ${pack.repo} could not be loaded.`, ...loader.gaps].join(' '));
    };
    return session.readWithContracts(signal, question, (contracts) => {
      const services = contractIndexOf(engine).topology?.services;
      if (!services) throw new Error('The services are not known yet.');
      return task(new Level({ codebase: engine, services, contracts, ...packs }, query));
    });
  }

  session.onRequest('clew/architecture', async (query, signal) =>
    withLevel(query, signal, async (level) => level.summary(await forbiddenImportsOf(engine))),
  );
  session.onRequest('clew/architectureSites', (query, signal) =>
    withLevel(query, signal, (level) => level.sites(query)),
  );
}
