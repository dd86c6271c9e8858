import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

type Found = vscode.Location | vscode.LocationLink | vscode.SymbolInformation;

function placeOf(found: Found): { uri: vscode.Uri; range: vscode.Range } {
  if ('targetUri' in found) return { uri: found.targetUri, range: found.targetSelectionRange ?? found.targetRange };
  return 'location' in found ? found.location : found;
}

const lineOf = (found: Found): string => `${placeOf(found).uri.toString()} ${placeOf(found).range.start.line}`;
const listOf = <Item>(result: Item | Item[] | null | undefined): Item[] => (result ? ([result].flat() as Item[]) : []);

/**
 * Keeps of Clew's results those that no other provider gives. The editor has no way to ask only the others, so Clew
 * asks them all and stays silent for that one question.
 */
export function withoutDoubles(): Middleware {
  const echoes = new Map<string, object>();

  async function onlyNew<Item extends Found>(
    command: string,
    args: unknown[],
    own: () => vscode.ProviderResult<Item | Item[]>,
    isDouble: (mine: Item, others: Found[]) => boolean,
  ): Promise<Item[]> {
    const question = JSON.stringify([
      command,
      ...args.map((arg) => (arg instanceof vscode.Uri ? arg.toString() : arg)),
    ]);
    if (echoes.delete(question)) return [];
    const mine = listOf(await own());
    if (mine.length === 0) return mine;
    const echo = {};
    echoes.set(question, echo);
    try {
      const others = listOf(await vscode.commands.executeCommand<Found[]>(command, ...args));
      return mine.filter((found) => !isDouble(found, others));
    } finally {
      if (echoes.get(question) === echo) echoes.delete(question);
    }
  }

  const lines = new WeakMap<Found[], Set<string>>();
  function onSameLine(mine: Found, others: Found[]): boolean {
    if (!lines.has(others)) lines.set(others, new Set(others.map(lineOf)));
    return lines.get(others)?.has(lineOf(mine)) ?? false;
  }

  /** Providers disagree on where in a file a definition is: an overload, a decorator, a constructor or its class. */
  const inSameFile = (mine: Found, others: Found[]): boolean =>
    others.some((other) => placeOf(other).uri.toString() === placeOf(mine).uri.toString());

  /** Some give a symbol's whole range, which may start at a comment or decorator, and some add `()` to its name. */
  const isSameSymbol = (mine: vscode.SymbolInformation, others: Found[]): boolean =>
    others.some((other) => 'name' in other && other.name.includes(mine.name) && inSameFile(mine, [other]));

  return {
    provideDefinition: (document, position, token, next) =>
      onlyNew(
        'vscode.executeDefinitionProvider',
        [document.uri, position],
        () => next(document, position, token) as vscode.ProviderResult<vscode.Location[]>,
        inSameFile,
      ),
    provideReferences: (document, position, options, token, next) =>
      onlyNew(
        'vscode.executeReferenceProvider',
        [document.uri, position],
        () => next(document, position, options, token),
        onSameLine,
      ),
    provideWorkspaceSymbols: (query, token, next) =>
      onlyNew('vscode.executeWorkspaceSymbolProvider', [query], () => next(query, token), isSameSymbol),
  };
}
