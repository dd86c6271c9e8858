import * as vscode from 'vscode';
import { uncommitted, type ChangeState } from '../../../server/src/protocol/messages-change';
import type { Server } from '../server';

/** The server has waited for a pause already, before it says that something changed. */
const restMs = 150;
/** Longer than the server's own wait, so that its word usually comes first and there is one update, not two. */
const typingRestMs = 900;
/** A commit or a reset changes no file that is watched. */
const commitPollMs = 3000;
const baseKey = 'changeBase';

type Found = Pick<ChangeState, 'pending' | 'obstacle' | 'failure' | 'outline' | 'details'>;

/** Keeps what is known of the change current while a view shows it, and asks nothing otherwise. */
export class Follower implements vscode.Disposable {
  private found: Found = { pending: 'all' };
  private isWatched = false;
  private commits: string | undefined;
  private work: vscode.CancellationTokenSource | undefined;
  private rest: NodeJS.Timeout | undefined;
  private poll: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly memento: vscode.Memento,
    private readonly show: (state: ChangeState) => void,
  ) {
    let { phase } = server.status;
    this.subscriptions = [
      server.onChange(() => this.outdate(restMs)),
      server.onStatus((status) => {
        const wasDown = phase === 'starting' || phase === 'failed' || phase === 'empty';
        const isNew = phase !== status.phase;
        ({ phase } = status);
        if (isNew && wasDown) this.outdate(restMs);
        else if (this.isWatched && (isNew || !this.found.outline)) this.show(this.state);
      }),
      // Work for the old text would hold up the index's update, and with it every other feature.
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document.uri.scheme === 'file' && contentChanges.length > 0) this.outdate(typingRestMs);
      }),
    ];
  }

  get base(): string {
    return this.memento.get(baseKey, uncommitted);
  }

  get state(): ChangeState {
    const { status } = this.server;
    const loneRepository = status.repositories.length === 1 ? status.repositories[0].name : undefined;
    return { ...this.found, base: this.base, index: status, loneRepository };
  }

  async setBase(base: string): Promise<void> {
    await this.memento.update(baseKey, base);
    this.found = {};
    this.outdate(0);
  }

  watch(isWatched: boolean): void {
    if (isWatched === this.isWatched) return;
    this.isWatched = isWatched;
    clearInterval(this.poll);
    if (isWatched) this.poll = setInterval(() => void this.lookForCommits(), commitPollMs);
    this.outdate(0);
  }

  /** Drops the work under way, and starts again after a pause. */
  outdate(pauseMs: number): void {
    clearTimeout(this.rest);
    this.work?.cancel();
    this.commits = undefined;
    if (this.found.pending !== 'all') this.note({ ...this.found, pending: 'all' });
    if (this.isWatched) this.rest = setTimeout(() => void this.update(), pauseMs);
  }

  dispose(): void {
    this.watch(false);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private note(found: Found): void {
    this.found = found;
    if (this.isWatched) this.show(this.state);
  }

  /** The outline comes first, since the rest waits for the contracts. */
  private async update(): Promise<void> {
    const { server, base } = this;
    const { token } = (this.work = new vscode.CancellationTokenSource());
    const current = async <Result>(asking: Promise<Result>): Promise<Result> => {
      const result = await asking;
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return result;
    };
    try {
      const { commits, obstacle } = await current(server.ask('clew/changeComparability', { base }, { token }));
      this.commits = commits;
      if (obstacle) return this.note({ obstacle });
      const outline = await current(server.ask('clew/changeOutline', { base }, { token }));
      if (outline?.files.total === 0) return this.note({ outline });
      if (outline) this.note({ outline, details: this.found.details, pending: 'details' });
      const details = await current(server.ask('clew/changeDetails', { base }, { token }));
      this.note({ outline: details, details });
    } catch (error) {
      if (!token.isCancellationRequested) this.note({ failure: (error as Error).message });
    }
  }

  private async lookForCommits(): Promise<void> {
    const { commits, base } = this;
    if (commits === undefined || this.found.pending) return;
    const now = await this.server.ask('clew/changeComparability', { base }).catch(() => undefined);
    if (now && this.commits === commits && now.commits !== commits) this.outdate(0);
  }
}
