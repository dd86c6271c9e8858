import { createConnection } from 'vscode-languageserver/node';

/** Serves the Language Server Protocol on the transport that the command line names, such as `--stdio`. */
export function startLanguageServer(): void {
  const connection = createConnection();
  connection.onInitialize(() => ({ capabilities: {}, serverInfo: { name: 'Clew' } }));
  connection.listen();
}
