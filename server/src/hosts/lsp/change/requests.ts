import { checkBase } from '../../../review/base';
import { hasPacks, keepingPacks, loadPacks } from '../../../tools/packs/service';
import { checkoutsOf } from '../../../workspace/repositories';
import { keyOfSpot } from '../places';
import type { Session } from '../session';
import { basesOf, comparabilityOf, textAtBase } from './bases';
import { detailsOf, reachSteps } from './details';
import { quickOutline } from './outline';

/** Answers the requests of the My Change view. */
export function serveChange(session: Session): void {
  const { engine, places } = session;
  const check = (base: string) => checkBase(checkoutsOf(engine.repositories), engine.roots, base);

  session.onRequest('clew/changeBases', () => basesOf(engine));
  session.onRequest('clew/changeComparability', ({ base }) => comparabilityOf(engine, base));

  session.onRequest('clew/changeOutline', async ({ base }, signal) => {
    await check(base);
    return session.read(signal, () => (hasPacks(engine) ? null : quickOutline(engine, base, signal)));
  });

  // The view has room for the gaps, so they are no message as they are for other requests.
  session.onRequest('clew/changeDetails', ({ base }, signal) =>
    keepingPacks((answered) =>
      session.read(signal, async () => {
        const gaps = await loadPacks(
          engine,
          (loader, all) => all.linkChange(loader, base, reachSteps),
          signal,
          answered,
        );
        const details = await detailsOf(engine, base, signal);
        return { ...details, limits: [...gaps, ...details.limits] };
      }),
    ),
  );

  session.onRequest('clew/changeBefore', ({ base, spot }, signal) =>
    session.read(signal, async () => {
      const key = keyOfSpot(spot);
      return { text: await textAtBase(engine, base, key), uri: engine.files.has(key) ? places.uriOf(key) : undefined };
    }),
  );
}
