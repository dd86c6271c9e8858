import type { Engine } from '../../engine/engine';
import { isCallable } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { callsInto, valueUsesOf } from '../../graph/traversal';
import { mostSearchResults } from '../../protocol/messages';
import { centralityOf } from '../../tools/context/service';
import { agentPatienceMs, runTool } from '../../tools/run-tool';
import { plural } from '../../tools/shared/answer-writer';
import { definitionOf } from '../../tools/validate';
import { orderSites, possibleCalls } from '../../usages/sites';
import { isTestPath } from '../../workspace/file-roles';
import { callGraphOf } from './call-graph';
import { contractEntries } from './contract-map';
import { isGenerated, marksOf } from './marks';
import { asFor, atCursor, callGraphAt, callsAt, namedBy, packsOf } from './packs';
import { keyOfSpot, spotOf, summaryOf } from './places';
import type { Session } from './session';
import { around, cursorAt, gapsNote, namedAt, searchSymbols, symbolWithId } from './symbols';

const mostSuggestions = 8;

/** The functions that the most files use. */
function mostUsed(engine: Engine): SymbolRef[] {
  const { graph } = engine;
  const centrality = centralityOf(engine);
  return graph
    .files()
    .filter(({ key, path }) => !engine.files.get(key)?.isPacked && !isTestPath(path) && !isGenerated(path))
    .flatMap(({ symbols }) => [...symbols.filter((one) => graph.isListed(one) && isCallable(graph.kindOf(one)))])
    .map((symbol) => ({ symbol, users: centrality.usingFiles(symbol) }))
    .filter(({ users }) => users > 0)
    .sort((a, b) => b.users - a.users)
    .slice(0, mostSuggestions)
    .map(({ symbol }) => symbol);
}

/** Answers the requests that the extension's tools, commands and explorer make. */
export function serveRequests(session: Session): void {
  const { engine, places } = session;
  const summaries = (symbols: SymbolRef[]) =>
    symbols.map((symbol) => ({ ...summaryOf(engine, symbol), ...marksOf(engine, engine.graph.fileOf(symbol)) }));

  session.onRequest('clew/runTool', async ({ name, input, isAgent, maxBytes }, signal) => {
    const answer = await runTool(engine, name, input, {
      signal,
      maxBytes,
      patienceMs: isAgent ? agentPatienceMs : undefined,
    });
    if (definitionOf(name).effect !== 'reads') session.notify('clew/changed', {});
    return answer;
  });

  session.onRequest('clew/report', async (question, signal) => {
    const answer = await (await import('./reports')).reportOn(engine, question, signal);
    if (question.kind === 'remember') session.notify('clew/changed', {});
    return answer;
  });

  session.onRequest('clew/symbolAt', ({ uri, position }, signal) =>
    session.readWithPacks(signal, atCursor(session, uri, position), () => {
      const cursor = cursorAt(session, uri, position);
      const symbol = cursor && (namedAt(engine, cursor) ?? around(engine, cursor));
      return symbol === undefined ? null : summaryOf(engine, symbol);
    }),
  );

  session.onRequest('clew/search', ({ query }, signal) =>
    session.readWithPacks(signal, namedBy(query), async () =>
      summaries(await searchSymbols(engine, query, mostSearchResults)),
    ),
  );

  session.onRequest('clew/suggestions', (_, signal) => session.read(signal, async () => summaries(mostUsed(engine))));

  session.onRequest('clew/callGraph', (query, signal) =>
    session.readWithContracts(signal, callGraphAt(query), () => callGraphOf(engine, query)),
  );

  session.onRequest('clew/callers', ({ id }, signal) =>
    session.readWithContracts(signal, callsAt(id, 'from'), () => {
      const symbol = symbolWithId(engine, id);
      const proved = callsInto(engine, symbol);
      const others =
        proved.length > 0 ? [] : [valueUsesOf(engine, symbol), possibleCalls(engine, { symbol, symbols: [symbol] })];
      const [asValue = [], possible = []] = others;
      const note = [
        proved.length === 0 && `${engine.graph.qualifiedName(symbol)} has no proved callers.`,
        asValue.length > 0 && `It is used as a value in ${plural(asValue.length, 'place')}.`,
        possible.length > 0 && `${plural(possible.length, 'call')} with its name could not be traced.`,
        proved.length === 0 && gapsNote(engine),
      ];
      const sites = orderSites([...proved, ...asValue, ...possible]);
      return { locations: sites.map((site) => places.locationOf(spotOf(site))), note: note.filter(Boolean).join(' ') };
    }),
  );

  session.onRequest('clew/contracts', (_, signal) =>
    session.readWithContracts(signal, asFor('contracts', { action: 'list' }), (report) =>
      contractEntries(report, (site) => marksOf(engine, site).remote),
    ),
  );

  session.onRequest('clew/locate', (spot, signal) =>
    session.readWithPacks(signal, packsOf(spot.repo), () =>
      engine.files.has(keyOfSpot(spot)) ? places.locationOf(spot) : null,
    ),
  );

  session.onRequest('clew/rebuild', () => engine.rebuild());
}
