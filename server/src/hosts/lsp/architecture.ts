import { Level } from '../../architecture/level';
import { repoOf } from '../../languages/kit/paths';
import type { Directory } from '../../packs/directory';
import type { ArchitectureQuery } from '../../protocol/messages-architecture';
import { forbiddenImportsOf } from '../../rules';
import { contractIndexOf } from '../../tools/contracts/service';
import type { PackQuestion, Session } from './session';

/** Answers the Architecture view. The only pack that it loads is the one that is looked into. */
export function serveArchitecture(session: Session): void {
  const { engine } = session;

  function withLevel<Result>(query: ArchitectureQuery, signal: AbortSignal, task: (level: Level) => Result) {
    let directory: Directory | undefined;
    const question: PackQuestion = (loader) => {
      ({ directory } = loader);
      const pack = directory.packs.get(repoOf(query.scope));
      return pack && loader.load([pack]);
    };
    return session.readWithContracts(signal, question, (contracts) => {
      const services = contractIndexOf(engine).topology?.services;
      if (!services) throw new Error('The services are not known yet.');
      return task(new Level({ codebase: engine, services, contracts, directory }, query));
    });
  }

  session.onRequest('clew/architecture', async (query, signal) =>
    withLevel(query, signal, async (level) => level.summary(await forbiddenImportsOf(engine))),
  );
  session.onRequest('clew/architectureSites', (query, signal) =>
    withLevel(query, signal, (level) => level.sites(query)),
  );
}
