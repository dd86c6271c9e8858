import type { Expr } from '../../facts/facts';
import { groupBy } from '../../protocol/group-by';
import type { Detection } from '../detections';
import type { Trace } from '../model';
import { declId, exprId, type Scan } from './scan';

/** Kept beside the detections during a search, in which another chain of callers must not make one look new. */
const traces = new WeakMap<Detection, Trace>();

/** Notes the call and the chain of wrappers that these were found with, from which their payloads can be followed. */
export function traced(scan: Scan, call: Expr, found: Detection[]): Detection[] {
  for (const one of found) {
    if (one.type !== 'request' && one.type !== 'named' && one.type !== 'route') continue;
    if (one.type === 'named' && one.id.startsWith('env::')) continue;
    const { calls } = scan.values.context.assumptions;
    traces.set(one, { call: exprId(call), wrappers: [...calls].map(([callee, by]) => [declId(callee), exprId(by)]) });
  }
  return found;
}

/** Many chains of callers say the same of one site. Its trace has the wrappers that they share. */
export function distinctWithTraces(found: readonly Detection[]): Detection[] {
  return [...groupBy(found, (one) => JSON.stringify(one)).values()].map((copies) => {
    const all = copies.flatMap((one) => traces.get(one) ?? []);
    if (all.length === 0) return copies[0];
    const same = all.filter(({ call }) => call === all[0].call);
    const wrappers = all[0].wrappers.filter(([, call]) =>
      same.every((other) => other.wrappers.some(([, by]) => by === call)),
    );
    return { ...copies[0], trace: { call: all[0].call, wrappers } };
  });
}
