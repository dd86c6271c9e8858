import type { Location } from 'vscode-languageserver';
import type { SymbolRef } from '../../graph/model';
import { callsInto } from '../../graph/traversal';
import { leadsToDefinition, otherSidesAt } from './contract-features';
import { atCursor } from './packs';
import { spotOf } from './places';
import type { Session } from './session';
import { cursorAt, namedAt, searchSymbols, symbolKindOf, usedAt } from './symbols';

const mostWorkspaceSymbols = 50;

/** Definitions, references and workspace symbols. The extension drops those that another provider has too. */
export function serveNavigation(session: Session): void {
  const { connection, engine, places } = session;
  const { graph } = engine;
  const declarationOf = (symbol: SymbolRef): Location => places.locationOf(spotOf(graph.info(symbol)));

  connection.onDefinition(({ textDocument, position }) =>
    session.readPromptly(
      'navigation.definitions',
      () => {
        const cursor = cursorAt(session, textDocument.uri, position);
        if (!cursor) return null;
        const symbol = usedAt(engine, cursor);
        return [
          ...(symbol === undefined ? [] : [declarationOf(symbol)]),
          ...otherSidesAt(session, cursor, leadsToDefinition),
        ];
      },
      atCursor(session, textDocument.uri, position),
    ),
  );

  connection.onReferences(({ textDocument, position, context }) =>
    session.readPromptly(
      'navigation.references',
      () => {
        const cursor = cursorAt(session, textDocument.uri, position);
        if (!cursor) return null;
        const symbol = namedAt(engine, cursor);
        if (symbol === undefined) return otherSidesAt(session, cursor);
        const uses = graph.edgesTo(symbol).filter((edge) => edge.kind !== 'belongs');
        const sites = new Map(
          [...uses, ...callsInto(engine, symbol)].map((edge) => [`${edge.at} ${edge.file.key}`, edge]),
        );
        const locations = [...sites.values()].map((site) => places.locationOf(spotOf(site)));
        return context.includeDeclaration ? [declarationOf(symbol), ...locations] : locations;
      },
      atCursor(session, textDocument.uri, position, true),
    ),
  );

  connection.onWorkspaceSymbol(({ query }) =>
    session.readPromptly('navigation.workspaceSymbols', async () =>
      (await searchSymbols(engine, query, mostWorkspaceSymbols)).map((symbol) => {
        const [name, qualified] = [graph.nameOf(symbol), graph.qualifiedName(symbol)];
        const containerName = qualified.slice(0, Math.max(0, qualified.length - name.length - 1));
        return { name, containerName, kind: symbolKindOf(graph.kindOf(symbol)), location: declarationOf(symbol) };
      }),
    ),
  );
}
