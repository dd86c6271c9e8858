import type { CodeLens, Command } from 'vscode-languageserver';
import type { Engine } from '../../engine/engine';
import { isCallable } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { callsInto, valueUsesOf } from '../../graph/traversal';
import { clientCommands } from '../../protocol/messages';
import { hasPacks } from '../../tools/packs/service';
import { plural } from '../../tools/shared/answer-writer';
import { possibleCalls } from '../../usages/sites';
import { contractLenses } from './contract-features';
import { spotOf, summaryOf } from './places';
import type { Session } from './session';

/** A function without proved callers may well run, so the lens never shows a bare zero. */
function callersTitle(engine: Engine, symbol: SymbolRef): string {
  const calls = callsInto(engine, symbol);
  const count = new Set(calls.map((call) => call.from)).size;
  const repos = new Set(calls.map((call) => call.file.repo));
  const possible = possibleCalls(engine, { symbol, symbols: [symbol] }).length;
  const where = repos.size > 1 ? ` in ${repos.size} repos` : '';
  // A lens fetches nothing. Its command does.
  const unasked = hasPacks(engine) ? '; click to ask packs' : '';
  const unproved = (possible > 0 ? `, ${possible} possible` : '') + unasked;
  if (count > 0) return `${plural(count, 'caller')}${where}${unproved}`;
  return `${valueUsesOf(engine, symbol).length > 0 ? 'used as a value' : 'no proved callers'}${unproved}`;
}

function callerLenses({ engine: { graph }, places }: Session, key: string): CodeLens[] {
  const functions = graph.file(key)?.symbols.filter((one) => graph.isListed(one) && isCallable(graph.kindOf(one)));
  return [...(functions ?? [])].map((symbol) => ({
    range: places.rangeOf(spotOf(graph.info(symbol))),
    data: graph.idOf(symbol),
  }));
}

export function serveLenses(session: Session): void {
  const { connection, engine, places } = session;

  connection.onCodeLens(({ textDocument }) =>
    session.readPromptly(undefined, () => {
      const key = places.keyOf(textDocument.uri);
      if (key === undefined) return [];
      return [
        ...(session.isOn('codeLens.callers') ? callerLenses(session, key) : []),
        ...(session.isOn('codeLens.contracts') ? contractLenses(session, key) : []),
      ];
    }),
  );

  connection.onCodeLensResolve(async (lens) => {
    const command = await session.readPromptly(undefined, (): Command | undefined => {
      const symbol = engine.graph.byId(String(lens.data));
      if (symbol === undefined) return undefined;
      const title = callersTitle(engine, symbol);
      return { title, command: clientCommands.peekCallers, arguments: [summaryOf(engine, symbol)] };
    });
    return { ...lens, command: command ?? { title: '…', command: '' } };
  });
}
