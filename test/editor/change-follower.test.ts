import { expect, onTestFinished, test, vi } from 'vitest';
import { Emitter } from 'vscode-languageserver';
import { Follower } from '../../client/src/change/follower';

// An editor cannot show what is not asked of the server, so here both are stood in for.
vi.mock('vscode', async () => ({
  CancellationTokenSource: (await import('vscode-languageserver')).CancellationTokenSource,
  CancellationError: Error,
  workspace: { onDidChangeTextDocument: () => ({ dispose: () => undefined }) },
}));

function follow() {
  vi.useFakeTimers();
  const changed = new Emitter<void>();
  const asked: { name: string; token: any; resolve(result: unknown): void; reject(error: Error): void }[] = [];
  const server: any = {
    status: { phase: 'ready', repositories: [] },
    onChange: changed.event,
    onStatus: new Emitter().event,
    ask: (name, _, options) => new Promise((resolve, reject) => asked.push({ name, ...options, resolve, reject })),
  };
  const follower = new Follower(server, { get: (_, usual) => usual } as any, () => undefined);
  onTestFinished(() => {
    follower.dispose();
    vi.useRealTimers();
  });
  async function answer(result: unknown) {
    await vi.advanceTimersByTimeAsync(200);
    asked.at(-1)?.resolve(result);
    await vi.advanceTimersByTimeAsync(0);
  }
  return { follower, asked, answer, edit: () => changed.fire() };
}

const outline = { files: { total: 1 } };

test('nothing is asked while the view is hidden, and a burst of edits is one update', async () => {
  const { follower, asked, edit } = follow();
  edit();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(asked).toEqual([]);
  follower.watch(true);
  for (let i = 0; i < 5; i++) edit();
  await vi.advanceTimersByTimeAsync(1000);
  expect(asked).toHaveLength(1);
  follower.watch(false);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(asked.map(({ token }) => token.isCancellationRequested)).toEqual([true]);
});

test('the outline shows first, an outdated answer never does, and a failure is kept', async () => {
  const { follower, asked, answer, edit } = follow();
  follower.watch(true);
  await answer({ commits: 'a' });
  await answer(outline);
  expect(follower.state).toMatchObject({ outline, pending: 'details' });
  const late = asked[2];
  edit();
  late.resolve(outline);
  await answer({ commits: 'a' });
  expect(follower.state).toMatchObject({ details: undefined, pending: 'all' });
  asked.at(-1)?.reject(new Error('git failed'));
  await vi.advanceTimersByTimeAsync(0);
  expect(follower.state.failure).toBe('git failed');
  expect(follower.state.outline).toBeUndefined();
});
