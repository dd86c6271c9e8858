import {
  CodeActionKind,
  CodeLensRefreshRequest,
  createConnection,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { version } from '../../../../package.json';
import { Engine } from '../../engine/engine';
import type { Settings } from '../../engine/settings';
import type { InitializationOptions } from '../../protocol/messages';
import { serveArchitecture } from './architecture';
import { shareEngine } from '../daemon/share';
import { followBuffers } from './buffers';
import { offerCallHierarchy, serveCallHierarchy } from './call-hierarchy';
import { serveChange } from './change/requests';
import { diagnosticsPublisher } from './diagnostics';
import { serveHover } from './hover';
import { serveLenses } from './lenses';
import { serveNavigation } from './navigation';
import { pathOfUri } from './places';
import { serveRefactoring } from './refactoring';
import { serveRequests } from './requests';
import { Session } from './session';
import { reportStatus } from './status';

/** Typing changes the graph many times a second; views and diagnostics follow once it pauses. */
const settleMs = 300;

const pathsOf = (uris: string[]): string[] => uris.flatMap((uri) => pathOfUri(uri) ?? []);

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return pathsOf(workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []));
}

const registersCallHierarchy = (client: ClientCapabilities): boolean =>
  client.textDocument?.callHierarchy?.dynamicRegistration ?? false;

function capabilitiesOf({ hasCommands }: Session, client: ClientCapabilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    definitionProvider: true,
    referencesProvider: true,
    workspaceSymbolProvider: true,
    hoverProvider: true,
    callHierarchyProvider: !registersCallHierarchy(client),
    codeActionProvider: hasCommands && {
      codeActionKinds: [CodeActionKind.RefactorMove, CodeActionKind.RefactorInline],
    },
    codeLensProvider: hasCommands ? { resolveProvider: true } : undefined,
  };
}

function followFolders({ connection, engine, places }: Session, first: string[], client: ClientCapabilities): void {
  let folders = first;
  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    const gone = pathsOf(removed.map(({ uri }) => uri));
    folders = [...folders.filter((folder) => !gone.includes(folder)), ...pathsOf(added.map(({ uri }) => uri))];
    places.setFolders(folders);
    engine.setRoots(folders);
  });
}

function announceChanges(session: Session, client: ClientCapabilities): void {
  const { connection, engine } = session;
  const publishDiagnostics = diagnosticsPublisher(session);
  const refreshLenses = (): void => {
    if (client.workspace?.codeLens?.refreshSupport) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
  };
  session.onLateContracts = refreshLenses;
  const timer = setTimeout(() => {
    publishDiagnostics().catch((error) => session.logError(error));
    session.notify('clew/changed', {});
    refreshLenses();
  }, settleMs);
  engine.onChange(() => timer.refresh());
}

/** Serves the Language Server Protocol on the transport that the command line names, such as `--stdio`. */
export function startLanguageServer(): void {
  const connection = createConnection();
  connection.onInitialize(async (params) => {
    const { settings, hasCommands = false } = (params.initializationOptions ?? {}) as InitializationOptions;
    const { capabilities: client } = params;
    const roots = foldersOf(params);
    const engine = await Engine.open({ roots, settings, watch: true, tracked: true });
    const session = new Session(connection, engine, hasCommands);
    session.places.setFolders(roots);

    const documents = followBuffers(session);
    if (hasCommands) serveRefactoring(session, () => documents.keys());
    for (const serve of [
      serveRequests,
      serveArchitecture,
      serveChange,
      serveNavigation,
      serveCallHierarchy,
      serveLenses,
      serveHover,
    ])
      serve(session);
    connection.onDidChangeConfiguration(({ settings }) => {
      const { clew } = (settings ?? {}) as { clew?: Settings };
      if (clew) engine.setSettings(clew);
    });
    connection.onInitialized(() => {
      followFolders(session, roots, client);
      if (registersCallHierarchy(client)) offerCallHierarchy(session);
      reportStatus(session);
      announceChanges(session, client);
    });
    const sharing = shareEngine(engine);
    connection.onShutdown(async () => {
      await (await sharing).close();
      await engine.close();
    });
    return { capabilities: capabilitiesOf(session, client), serverInfo: { name: 'Clew', version } };
  });
  connection.listen();
}
