import { commandsFor } from '../../context/tests';
import type { Engine } from '../../engine/engine';
import { compareText } from '../../graph/graph';
import { groupBy } from '../../protocol/group-by';
import { pastCommits } from '../../review/authors';
import { checkBase, isShallow } from '../../review/base';
import { codeOwnersAt } from '../../review/code-owners';
import { exportChanges } from '../../review/exported-api';
import { placeOfKey, type ApiChange, type Review } from '../../review/model';
import { countOwners, expertsOf, risksOf, type FileHistory } from '../../review/risk';
import { wireChanges } from '../../review/wire-api';
import { isGeneratedPath } from '../../workspace/file-roles';
import { GitError } from '../../workspace/git';
import { checkoutAround, checkoutsOf, pathWithin } from '../../workspace/repositories';
import { filesAt, type FileChange } from '../../workspace/revision';
import { changeRecords } from '../change/records';
import { reportChange, type ChangeReport } from '../change/report';
import { comparedContracts, contractsIn, payloadIndexOf } from '../contracts/service';
import { notebookOf } from '../memory/service';
import { describeOrigin, hasPacks, loadPacks, originRecord } from '../packs/service';
import { findingsOf } from './findings';
import { maxPartLength } from './sections';

/** Reviews the working trees against the commit where they left `base`. Throws `InputError` for a bad base. */
export async function reviewChange(engine: Engine, base: string): Promise<Review> {
  // Bad input is refused before a first index, which may take long.
  await checkBase(checkoutsOf(engine.repositories), engine.roots, base);
  await engine.catchUp();
  const packGaps = await loadPacks(engine, (loader, { linkChange }) => linkChange(loader, base));
  return engine.read(async () => {
    const payloads = payloadIndexOf(engine);
    await engine.derive([payloads]);
    const files = await filesAt(engine, base);
    const history = historyOf(engine, files.files);
    // A failure surfaces where it is awaited.
    history.catch(() => undefined);
    const report = await reportChange(engine, { base });
    const records = changeRecords(engine, report);
    const { memories: stale } = await (await notebookOf(engine)).query({ state: 'stale' });
    const now = { codebase: engine, contracts: comparedContracts(engine) };
    const { findings, api, onWire } = await engine.withOverlay(files.overlay, async (past) => {
      const { analysis, report: contracts } = await contractsIn(engine, past);
      const onWire = wireChanges(
        { report: contracts, payloadsOf: (providers) => analysis.payloadsOf(providers) },
        { report: now.contracts, payloadsOf: (providers) => payloads.payloadsOf(providers) },
        (key) => files.overlay.has(key),
      );
      return {
        onWire,
        findings: await findingsOf({ base, files, before: { codebase: past, contracts }, now }, report, stale),
        api: inOrder(
          [...onWire.changes, ...exportChanges(past, engine, [...files.overlay.keys()], now.contracts)],
          files.files,
        ),
      };
    });
    const { histories, owners, problems } = await history;
    const added = new Set(records.changes.flatMap((one) => (one.change === 'added' ? placeId(one) : [])));
    const edited = report.edited.filter((symbol) => {
      const { file, line } = engine.graph.info(symbol);
      return !added.has(placeId({ ...file, line }));
    });
    const sources = histories.filter(({ key }) => engine.graph.file(key));
    const checkout = checkoutAround(engine.roots[0]);
    const named = new Set(findings.flatMap((one) => [one, ...one.related]).map(({ repo }) => repo));
    const repositories = engine.repositories.filter(({ name, pack }) => !pack || named.has(name));
    const packs = repositories.flatMap(({ name, pack }) =>
      pack ? { ...originRecord(name, pack), description: describeOrigin(pack) } : [],
    );
    return {
      base,
      ...(hasPacks(engine) && { packs, packGaps }),
      repositories: repositories.map(({ name, root, pack }) => ({
        name,
        folder: !pack && checkout && checkoutAround(root) === checkout ? pathWithin(checkout, root) : undefined,
      })),
      changedFiles: files.files.length,
      findings,
      alsoCheck: report.alsoCheck.flatMap(({ isFirm, ...row }) =>
        isFirm && !findings.some(({ repo, path }) => repo === row.repo && path === row.path) ? row : [],
      ),
      api,
      tests: records.tests.map(({ repo, path }) => ({ repo, path })),
      testCommands: records.testCommands,
      bestTests: bestTestsOf(engine, report),
      untested: records.untested.flatMap(({ repo, path, line, name, possible }) =>
        possible ? [] : { repo, path, line, name },
      ),
      risks: risksOf(engine, edited, histories),
      experts: expertsOf(sources.length > 0 ? sources : histories),
      owners: countOwners(owners),
      problems: [...new Set([...packGaps, ...report.problems, ...files.unread, ...onWire.problems, ...problems])],
    };
  });
}

const placeId = ({ repo, path, line }: { repo: string; path: string; line: number }): string =>
  `${repo}/${path}:${line}`;

/** Part of a command is no use, so long ones give way to those for the best files. */
function bestTestsOf(engine: Engine, { tests, testCommands }: ChangeReport): Review['bestTests'] {
  let [count, commands] = [tests.length, testCommands];
  while (commands.some(({ length }) => length > maxPartLength)) {
    count >>= 1;
    commands = commandsFor(engine, tests.slice(0, count)).commands;
  }
  return { count: count - commandsFor(engine, tests.slice(0, count)).without.length, commands };
}

/** What can break others comes first. What was removed gets the line at which its file now has the gap. */
function inOrder(changes: ApiChange[], files: FileChange[]): ApiChange[] {
  const byOldKey = new Map(files.map((file) => [file.oldKey, file]));
  const placed = changes.map((one) => {
    const file = one.change === 'removed' ? byOldKey.get(`${one.repo}/${one.path}`) : undefined;
    if (!file || file.status === 'deleted') return one;
    const hunk = file.hunks.findLast(({ oldStart }) => oldStart <= one.line);
    const past = hunk ? one.line - hunk.oldStart - Math.max(1, hunk.oldLines) : 0;
    const line = !hunk ? one.line : past < 0 ? hunk.newStart : hunk.newStart + Math.max(1, hunk.newLines) + past;
    return { ...one, ...placeOfKey(file.key), line: Math.max(1, line) };
  });
  const rank = ({ change }: ApiChange): number => ['removed', 'changed', 'added'].indexOf(change);
  return placed.sort((a, b) => rank(a) - rank(b) || compareText(a.kind, b.kind));
}

/** The past commits and the owners of the changed files. */
async function historyOf(engine: Engine, changed: FileChange[]) {
  const [histories, owners, problems]: [FileHistory[], string[], string[]] = [[], [], []];
  for (const [{ root, commit }, files] of groupBy(changed, ({ revision }) => revision)) {
    const { repo } = placeOfKey(files[0].key);
    // Source comes first, in case there are too many files to ask about.
    const existed = files
      .map(({ key, oldKey, status }) => ({ key, path: placeOfKey(oldKey).path, status }))
      .filter(({ path, status }) => status !== 'added' && !isGeneratedPath(path))
      .sort((a, b) => Number(!engine.graph.file(a.key)) - Number(!engine.graph.file(b.key)));
    try {
      const commits = await pastCommits(
        root,
        commit,
        existed.map(({ path }) => path),
      );
      const byPath = groupBy(
        commits.flatMap((one) => one.paths.map((path) => ({ path, one }))),
        ({ path }) => path,
      );
      for (const { key, path } of existed)
        histories.push({ key, commits: byPath.get(path)?.map(({ one }) => one) ?? [] });
      const checkout = checkoutAround(root) ?? root;
      const ownersOf = await codeOwnersAt(checkout, commit);
      for (const { key } of files) owners.push(...ownersOf(pathWithin(checkout, engine.absolutePath(key)) ?? ''));
      if (await isShallow(root)) problems.push(`${repo} is a shallow clone, so only part of its history was read.`);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      problems.push(`The history of ${repo} could not be read: ${error.message}.`);
    }
  }
  return { histories, owners, problems };
}
