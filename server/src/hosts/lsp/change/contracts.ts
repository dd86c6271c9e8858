// The contracts that a change has broken, as `clew review` finds them.
import type { Finding } from '../../../contracts/model';
import type { ComparedReport } from '../../../contracts/payloads/findings';
import type { Engine } from '../../../engine/engine';
import { groupBy } from '../../../protocol/group-by';
import type { ChangeItem, ChangePlace } from '../../../protocol/messages-change';
import { contractLabel } from '../../../protocol/messages-explorer';
import { comparedContracts, contractsIn } from '../../../tools/contracts/service';
import { hasPacks } from '../../../tools/packs/service';
import { contractsBrokenSince } from '../../../tools/review/findings';
import { filesAt, type PastFiles } from '../../../workspace/revision';
import { listOf, mostPlaces, plainSentence, quoted, spotAt } from './items';

const createKeptPast = (): { inputs: unknown[]; report?: ComparedReport } => ({ inputs: [] });

/** No edit changes the base, so its contracts are found once. */
async function contractsAtBase(engine: Engine, past: PastFiles, commits: string, signal?: AbortSignal) {
  const kept = engine.service(createKeptPast);
  const folders = engine.repositories.map(({ root }) => root).join('\0');
  // What has no past of its own is taken as it is today.
  const today = past.unchanged.length + past.unread.length > 0 ? engine.version : undefined;
  const inputs = [commits, folders, engine.settings, today];
  if (kept.report && !hasPacks(engine) && inputs.every((input, i) => input === kept.inputs[i])) return kept.report;
  const { report } = await engine.withOverlay(past.overlay, (before) => contractsIn(engine, before, signal), signal);
  // That function would keep the past's whole graph in memory.
  Object.assign(kept, { inputs: hasPacks(engine) ? [] : inputs, report: { ...report, lookalikesSince: () => [] } });
  return report;
}

/** `commits` identifies the base. The caller holds the read lock, and has derived the payloads. */
export async function brokenSince(engine: Engine, base: string, commits: string, signal?: AbortSignal) {
  const past = await filesAt(engine, base, signal);
  if (past.overlay.size === 0) return { findings: [], before: undefined, limits: past.unread };
  const before = await contractsAtBase(engine, past, commits, signal);
  return { findings: contractsBrokenSince(base, before, comparedContracts(engine), past), before, limits: past.unread };
}

export function contractItems(engine: Engine, findings: Finding[]): ChangeItem[] {
  return Array.from(groupBy(findings, ({ id, message }) => `${id} ${message}`).values(), (same) => {
    const [{ id, message, severity, related }] = same;
    const sites = listOf(same, ({ site }) => quoted(engine, site), mostPlaces);
    const others = related.map(({ site, message }): ChangePlace => ({
      spot: spotAt(site),
      label: plainSentence(engine, message),
    }));
    return {
      title: contractLabel(id),
      detail: plainSentence(engine, message),
      severity: severity === 'error' ? 'error' : 'warning',
      places: { rows: [...sites.rows, ...others], total: sites.total + others.length },
    };
  });
}
