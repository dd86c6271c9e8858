import * as vscode from 'vscode';
import { CloseAction, ErrorAction, ErrorCodes, LanguageClient, type Executable } from 'vscode-languageclient/node';
import {
  applyRefactoringRequest,
  type InitializationOptions,
  type ServerRequests,
  type ServerStatus,
} from '../../server/src/protocol/messages';
import type { ToolAnswer } from '../../server/src/protocol/tool-definition';
import { withoutDoubles } from './doubles';
import { applyRefactoring } from './refactoring-edit';
import { readSettings } from './settings';

/** More crashes than this within the window, and Clew stops until it is asked to restart. */
const mostCrashes = 4;
const crashWindowMs = 3 * 60_000;
const debugPort = 6009;
/** The client would send a missing token as a second parameter. */
const neverCancelled = new vscode.CancellationTokenSource().token;

const idleStatus = (phase: ServerStatus['phase'], message: string): ServerStatus => ({
  phase,
  message,
  done: 0,
  total: 0,
  files: 0,
  symbols: 0,
  skipped: 0,
  warnings: [],
  repositories: [],
});

/** The language server's process: starts it, asks it, and starts it again when it dies. */
export class Server {
  status = idleStatus('starting', 'Starting…');
  private readonly statusChanged = new vscode.EventEmitter<ServerStatus>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onStatus = this.statusChanged.event;
  /** Earlier answers may be out of date. */
  readonly onChange = this.changed.event;
  private running: Promise<LanguageClient>;
  private crashes: number[] = [];
  private isStopped = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    readonly log: vscode.LogOutputChannel,
  ) {
    this.running = this.launch();
    context.subscriptions.push(
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('clew') && this.sendSettings()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      context.secrets.onDidChange(() => this.sendSettings()),
    );
  }

  /** A request that only reads is asked once more if the server dies under it. */
  async ask<Name extends keyof ServerRequests>(
    name: Name,
    params: ServerRequests[Name][0],
    { token = neverCancelled, repeatable = true }: { token?: vscode.CancellationToken; repeatable?: boolean } = {},
  ): Promise<ServerRequests[Name][1]> {
    const running = this.running;
    const send = async (): Promise<ServerRequests[Name][1]> => (await this.running).sendRequest(name, params, token);
    try {
      return await send();
    } catch (error) {
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      if (!(await this.wasReplaced(running, error))) throw error;
      if (repeatable) return send();
      throw new Error('Clew restarted during this change. Check whether it was made before trying again.', {
        cause: error,
      });
    }
  }

  /** For a person, who waits until the index is current. */
  async runTool<Data>(name: string, input: object, token?: vscode.CancellationToken): Promise<ToolAnswer<Data>> {
    return (await this.ask('clew/runTool', { name, input }, { token })) as ToolAnswer<Data>;
  }

  async restart(): Promise<void> {
    this.crashes = [];
    this.running = this.launch(this.running);
    await this.running;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await close(this.running);
  }

  /** A write to a dead process can fail a moment before its end is noticed. */
  private async wasReplaced(running: Promise<LanguageClient>, error: unknown): Promise<boolean> {
    const isBrokenPipe = (error as { code?: unknown }).code === ErrorCodes.MessageWriteError;
    await new Promise((resolve) => setTimeout(resolve, isBrokenPipe ? 500 : 0));
    return running !== this.running;
  }

  private launch(previous?: Promise<LanguageClient>): Promise<LanguageClient> {
    this.setStatus(idleStatus('starting', 'Starting…'));
    const running: Promise<LanguageClient> = (async () => {
      if (previous) await close(previous);
      const client = this.createClient(await readSettings(this.context), () => this.onClosed(running));
      client.onNotification('clew/status', (status: ServerStatus) => this.setStatus(status));
      client.onNotification('clew/changed', () => this.changed.fire());
      client.onRequest(applyRefactoringRequest, applyRefactoring);
      await client.start();
      this.log.info(`The server runs as process ${client.serverProcess?.pid}.`);
      return client;
    })();
    running.catch(
      (error: Error) => running === this.running && this.fail(`The server did not start: ${error.message}`),
    );
    return running;
  }

  private createClient(settings: InitializationOptions['settings'], onClosed: () => void): LanguageClient {
    const run = (...flags: string[]): Executable => ({
      command: process.execPath,
      args: [...flags, this.context.asAbsolutePath('dist/clew.js'), 'lsp', '--stdio'],
      options: { cwd: this.context.extensionPath, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
    });
    const isDebugged = this.context.extensionMode === vscode.ExtensionMode.Development;
    return new LanguageClient('clew', 'Clew', isDebugged ? run(`--inspect=${debugPort}`) : run(), {
      documentSelector: [{ scheme: 'file' }],
      outputChannel: this.log,
      initializationOptions: { settings, hasCommands: true } satisfies InitializationOptions,
      middleware: withoutDoubles(),
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed() {
          onClosed();
          return { action: CloseAction.DoNotRestart, handled: true, message: 'The server ended unexpectedly.' };
        },
      },
    });
  }

  private onClosed(running: Promise<LanguageClient>): void {
    if (this.isStopped || running !== this.running) return;
    this.crashes = [...this.crashes.filter((time) => time > Date.now() - crashWindowMs), Date.now()];
    if (this.crashes.length <= mostCrashes) this.running = this.launch();
    else this.fail(`The server ended ${this.crashes.length} times in three minutes.`);
  }

  private fail(reason: string): void {
    const message = `${reason} The log has the details; the command "Clew: Restart" tries again.`;
    this.log.error(reason);
    this.running = Promise.reject(new Error(message));
    this.running.catch(() => undefined);
    this.setStatus(idleStatus('failed', message));
  }

  private async sendSettings(): Promise<void> {
    const client = await this.running.catch(() => undefined);
    const clew = await readSettings(this.context);
    if (client?.isRunning()) await client.sendNotification('workspace/didChangeConfiguration', { settings: { clew } });
  }

  private setStatus(status: ServerStatus): void {
    this.status = status;
    this.statusChanged.fire(status);
  }
}

/** A server that does not answer in time is killed by the client. */
const close = (running: Promise<LanguageClient>): Promise<void> =>
  running.then((client) => client.dispose(4000)).catch(() => undefined);
