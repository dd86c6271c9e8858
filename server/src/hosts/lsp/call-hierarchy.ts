import {
  CallHierarchyPrepareRequest,
  type CallHierarchyItem,
  type Disposable,
  type DocumentSelector,
  type Range,
} from 'vscode-languageserver';
import type { Edge, SymbolRef } from '../../graph/model';
import { callsInto, callsOutOf } from '../../graph/traversal';
import { languages } from '../../languages';
import { groupBy } from '../../protocol/group-by';
import { atCursor, callsAt } from './packs';
import { spotOf } from './places';
import type { Session } from './session';
import { around, cursorAt, namedAt, symbolKindOf } from './symbols';

/** An editor uses one provider, that of the closest selector: a pattern ties with a language, and `*` loses to it. */
function selectorFor(mode: unknown): DocumentSelector {
  if (mode === 'fallback') return [{ language: '*' }];
  const endings = languages.flatMap(({ dialects }) => dialects.flatMap(({ extensions }) => extensions));
  return [{ scheme: 'file', pattern: `**/*{${endings.join(',')}}` }];
}

/** Registers the provider as the setting says, and again when that changes. */
export function offerCallHierarchy(session: Session): void {
  let mode: unknown;
  let registration: Promise<Disposable> | undefined;
  function register(): void {
    const wanted = session.setting('navigation.callHierarchy') ?? 'prefer';
    if (wanted === mode) return;
    mode = wanted;
    void registration?.then((old) => old.dispose());
    const options = { documentSelector: selectorFor(mode) };
    registration =
      mode === 'off' ? undefined : session.connection.client.register(CallHierarchyPrepareRequest.type, options);
  }
  session.engine.onChange(register);
  register();
}

export function serveCallHierarchy(session: Session): void {
  const { engine, places } = session;
  const { graph } = engine;
  const { callHierarchy } = session.connection.languages;

  function itemOf(symbol: SymbolRef, edges: Edge[] = []): CallHierarchyItem {
    const info = graph.info(symbol);
    const range = places.range(info.file.key, info.start, info.end);
    const name = places.rangeOf(spotOf(info));
    const holdsName = info.kind !== 'module' && info.start <= info.at && info.at + info.name.length <= info.end;
    const [how] = edges.map((edge) => edge.contract ?? edge.via);
    return {
      name: graph.qualifiedName(symbol),
      kind: symbolKindOf(info.kind),
      detail: how ? `${info.file.key} (${how})` : info.file.key,
      uri: places.uriOf(info.file.key),
      range,
      selectionRange: holdsName ? name : { start: range.start, end: range.start },
      data: graph.idOf(symbol),
    };
  }

  function callsOf(item: CallHierarchyItem, end: 'from' | 'to'): Promise<[CallHierarchyItem, Range[]][]> {
    return session.readWithContracts(undefined, callsAt(String(item.data), end), () => {
      const symbol = graph.byId(String(item.data));
      if (symbol === undefined) return [];
      const edges = end === 'from' ? callsInto(engine, symbol) : callsOutOf(engine, symbol);
      return [...groupBy(edges, (edge) => edge[end])].map(([other, sites]) => [
        itemOf(other, sites),
        sites.map((site) => places.rangeOf(spotOf(site))),
      ]);
    });
  }

  callHierarchy.onPrepare(({ textDocument, position }) =>
    session.readWithPacks(undefined, atCursor(session, textDocument.uri, position), () => {
      const cursor = cursorAt(session, textDocument.uri, position);
      const symbol = cursor && (namedAt(engine, cursor) ?? around(engine, cursor));
      return symbol === undefined ? null : [itemOf(symbol)];
    }),
  );
  callHierarchy.onIncomingCalls(async ({ item }) =>
    (await callsOf(item, 'from')).map(([from, fromRanges]) => ({ from, fromRanges })),
  );
  callHierarchy.onOutgoingCalls(async ({ item }) =>
    (await callsOf(item, 'to')).map(([to, fromRanges]) => ({ to, fromRanges })),
  );
}
