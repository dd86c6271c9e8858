import type { ExplorerEvent, ExplorerRequests } from '../../server/src/protocol/messages-explorer';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

const api = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastId = 0;

export const savedState = (): unknown => api.getState();
export const saveState = (state: unknown): void => api.setState(state);

export function ask<Name extends keyof ExplorerRequests>(
  name: Name,
  params: ExplorerRequests[Name][0],
): Promise<ExplorerRequests[Name][1]> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve: resolve as (result: unknown) => void, reject });
    api.postMessage({ id: lastId, name, params });
  });
}

export function listen(handle: (event: Exclude<ExplorerEvent, { type: 'answer' }>) => void): void {
  window.addEventListener('message', ({ data }: MessageEvent<ExplorerEvent>) => {
    if (data.type !== 'answer') return handle(data);
    const asker = waiting.get(data.id);
    waiting.delete(data.id);
    if (data.error === undefined) asker?.resolve(data.result);
    else asker?.reject(new Error(data.error));
  });
}
