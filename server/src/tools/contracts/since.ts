import { ContractAnalysis } from '../../contracts/analysis';
import { describeSite, severities, type ContractReport, type Finding } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import { InputError } from '../../protocol/input-error';
import { changedSince, forkPoint, GitError, textAt } from '../../workspace/git';
import { contractsOf } from './service';

/** Each is read from git by a process of its own. */
const maxChangedFiles = 5000;

export interface Since {
  findings: Finding[];
  /** The repositories that do not have the revision, and so count as unchanged. */
  unchanged: string[];
}

/** The findings that were not there at `base`. A use that was served then and is not now is an error. */
export async function findingsSince(engine: Engine, base: string, signal?: AbortSignal): Promise<Since> {
  const { overlay, renamed, unchanged } = await textsAt(engine, base, signal);
  if (overlay.size === 0) return { findings: [], unchanged };
  const earlier = engine.withOverlay(overlay);
  let before: ContractReport;
  try {
    await earlier.catchUp(signal);
    before = new ContractAnalysis(earlier, { saves: false }).report();
  } finally {
    await earlier.close();
  }
  const plain = (id: string): string => id.replace(/\{[^{}]*\}/g, '{}');
  const fileOf = (key: string): string => renamed.get(key) ?? key;
  // Lines move, so findings are told apart by file and counted.
  const identity = ({ type, id, site }: Finding): string => `${type} ${plain(id)} ${fileOf(site.key)}`;
  const old = groupBy(before.findings, identity);
  const linked = before.links.filter(({ confidence }) => confidence !== 'possible');
  const findings = contractsOf(engine)
    .findings.filter((finding) => !old.get(identity(finding))?.pop())
    .map((finding): Finding => {
      const { type, id, site } = finding;
      const lost = linked.find(({ consumer }) =>
        overlay.has(consumer.site.key)
          ? consumer.site.key === fileOf(site.key) && plain(consumer.id) === plain(id)
          : describeSite(consumer.site) === describeSite(site) && id.startsWith(consumer.kind),
      );
      if (!lost || (type !== 'orphan-consumer' && type !== 'mismatch')) return finding;
      const severity = lost.consumer.kind === 'env' && finding.severity === 'info' ? 'warning' : 'error';
      return {
        ...finding,
        severity,
        message: `${finding.message} At ${base}, ${describeSite(lost.provider.site)} provided it.`,
      };
    });
  return {
    findings: findings.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity)),
    unchanged,
  };
}

async function textsAt(engine: Engine, base: string, signal?: AbortSignal) {
  const overlay = new Map<string, string | undefined>();
  const renamed = new Map<string, string>();
  const refusals = new Map<string, string>();
  for (const { name, root } of engine.repositories) {
    const commit = await forkPoint(root, base).catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error;
      refusals.set(name, error.message);
    });
    if (!commit) continue;
    const changes = await changedSince(root, commit);
    if (changes.length > maxChangedFiles)
      throw new InputError(
        `${changes.length} files of ${name} changed since ${base}; the limit is ${maxChangedFiles}.`,
      );
    for (const { path, oldPath = path, status } of changes) {
      signal?.throwIfAborted();
      const [key, oldKey] = [`${name}/${path}`, `${name}/${oldPath}`];
      if (status !== 'deleted' && !engine.files.has(key)) continue;
      if (!overlay.has(key)) overlay.set(key, undefined);
      if (status !== 'added') overlay.set(oldKey, await textAt(root, commit, oldPath));
      if (key !== oldKey) renamed.set(key, oldKey);
    }
    // The other engine reads the disk, so an unsaved edit counts as a change by itself.
    for (const { key, repo, path } of engine.files.values())
      if (repo === name && !overlay.has(key) && engine.isUnsaved(key))
        overlay.set(key, await textAt(root, commit, path));
  }
  if (refusals.size === engine.repositories.length)
    throw new InputError(`${[...refusals.values()][0] ?? 'There is no repository'}.`);
  return { overlay, renamed, unchanged: [...refusals.keys()] };
}
