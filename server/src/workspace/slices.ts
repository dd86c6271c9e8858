import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long the event loop is kept from serving requests. */
const sliceMs = 15;

/** Works through a list and lets other events in between. `onPause` is told how many items are done. */
export async function inSlices<Item>(
  items: readonly Item[],
  work: (item: Item) => void,
  onPause?: (done: number) => void,
): Promise<void> {
  let sliceEnd = performance.now() + sliceMs;
  for (let done = 0; done < items.length;) {
    work(items[done++]);
    if (performance.now() < sliceEnd) continue;
    onPause?.(done);
    await nextTurn();
    sliceEnd = performance.now() + sliceMs;
  }
}
