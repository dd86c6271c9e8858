import {
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import { placeOfSite, siteAt, type ContractReport } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { settlesWithin } from '../../workspace/waiting';
import { InputError } from '../../protocol/input-error';
import type { ServerNotifications, ServerRequests } from '../../protocol/messages';
import { Refusal } from '../../refactor/plan';
import { contractsOf } from '../../tools/contracts/service';
import { keepingPacks, loadPacks } from '../../tools/packs/service';
import { messageOf } from '../../workspace/errors';
import { Places } from './places';

/** The editor waits for all providers of a feature, so Clew gives up on an update that takes longer than this. */
const patienceMs = 1500;
const contractPatienceMs = 400;
const packPatienceMs = 5000;

export type PackQuestion = Parameters<typeof loadPacks>[1];

/** One editor's connection and the engine that serves it. */
export class Session {
  readonly places: Places;
  /** Called when the contracts are ready after a feature had to answer without them. */
  onLateContracts = (): void => undefined;
  private lastGaps = '';
  private lateContracts: Promise<undefined> | undefined;

  constructor(
    readonly connection: Connection,
    readonly engine: Engine,
    /** Whether the client has Clew's own commands. */
    readonly hasCommands: boolean,
  ) {
    this.places = new Places(engine);
  }

  /** A setting by its name without `clew.`, such as `codeLens.callers`. */
  setting(name: string): unknown {
    const inside = (value: unknown, step: string): unknown => (value as Record<string, unknown> | null)?.[step];
    return name.split('.').reduce(inside, this.engine.settings);
  }

  isOn(name: string): boolean {
    return this.setting(name) !== false;
  }

  notify<Name extends keyof ServerNotifications>(name: Name, params: ServerNotifications[Name]): void {
    void this.connection.sendNotification(name, params);
  }

  onRequest<Name extends keyof ServerRequests>(
    name: Name,
    answer: (params: ServerRequests[Name][0], signal: AbortSignal) => Promise<ServerRequests[Name][1]>,
  ): void {
    this.connection.onRequest(name, async (params: ServerRequests[Name][0], token: CancellationToken) => {
      const signal = signalOf(token);
      try {
        return await answer(params, signal);
      } catch (error) {
        if (signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled');
        const link = error instanceof Refusal ? placeOfSite(siteAt(error.key, error.line)) : undefined;
        if (error instanceof InputError) throw new ResponseError(ErrorCodes.InvalidParams, error.message, { link });
        this.logError(error);
        throw new ResponseError(ErrorCodes.InternalError, messageOf(error));
      }
    });
  }

  /** Reads the graph once it is current, however long that takes. */
  async read<Result>(signal: AbortSignal | undefined, task: () => Result | Promise<Result>): Promise<Result> {
    await this.engine.catchUp(signal);
    return this.engine.read(task);
  }

  /** The same, with what a question needs of the packs. */
  readWithPacks<Result>(
    signal: AbortSignal | undefined,
    question: PackQuestion,
    task: () => Result | Promise<Result>,
  ): Promise<Result> {
    return keepingPacks((answered) =>
      this.read(signal, async () => {
        this.tellGaps(await loadPacks(this.engine, question, signal, answered));
        return task();
      }),
    );
  }

  /** The same, also with the calls between services. */
  readWithContracts<Result>(
    signal: AbortSignal | undefined,
    question: PackQuestion,
    task: (report: ContractReport) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.readWithPacks(signal, question, async () => task(await contractsOf(this.engine, signal)));
  }

  /**
   * Reads the graph for a feature in the code, with contracts if they can be had quickly. Null if its setting is off or
   * the index is busy.
   */
  async readPromptly<Result>(
    setting: string | undefined,
    task: () => Result | Promise<Result>,
    question?: PackQuestion,
  ): Promise<Result | null> {
    if (setting !== undefined && !this.isOn(setting)) return null;
    const signal = AbortSignal.timeout(patienceMs);
    try {
      await this.engine.catchUp(signal);
      return await keepingPacks(async (answered) => {
        if (question) {
          const loading = loadPacks(this.engine, question, undefined, answered);
          const isLoaded = await settlesWithin(loading, packPatienceMs);
          this.tellGaps(isLoaded ? await loading : ['Packs are still being fetched. Try again in a moment.']);
        }
        const linking = contractsOf(this.engine);
        if (!(await settlesWithin(linking, contractPatienceMs))) {
          this.lateContracts ??= linking
            .then(this.onLateContracts, () => undefined)
            .then(() => (this.lateContracts = undefined));
        }
        return this.engine.read(task);
      });
    } catch (error) {
      // The status bar reports a failed index; an error here would pop up at every hover.
      if (error !== signal.reason) this.logError(error);
      return null;
    }
  }

  /** A list of places has no room for a note. The same gaps are told only once in a row. */
  private tellGaps(gaps: string[]): void {
    const message = gaps.slice(0, 3).join(' ');
    if (message === this.lastGaps) return;
    this.lastGaps = message;
    // An editor makes a link of `[text](target)` in a message.
    const params = {
      type: MessageType.Warning,
      message: `Clew's answer is not complete. ${message.replaceAll('](', '] (')}`,
    };
    if (message) void this.connection.sendNotification(ShowMessageNotification.method, params);
  }

  logError(error: unknown): void {
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }
}

function signalOf(token: CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
