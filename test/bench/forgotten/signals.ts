import fs from 'node:fs';
import path from 'node:path';
import { logFormat, maxCommits, parseLog } from '../../../server/src/context/commit-log';
import { diffSince, type Diff } from '../../../server/src/context/diff';
import { candidatesOf } from '../../../server/src/context/forgotten/candidates';
import { editsOf } from '../../../server/src/context/forgotten/edits';
import type { Candidate } from '../../../server/src/context/forgotten/signals';
import { unfinishedIn } from '../../../server/src/context/impact';
import type { SymbolChange } from '../../../server/src/context/symbol-changes';
import { changeSourcesOf } from '../../../server/src/tools/change/service';
import { historiesOf } from '../../../server/src/tools/context/service';
import { contractIndexOf } from '../../../server/src/tools/contracts/service';
import { chore, isCode } from '../relevance/task-sets';
import { downloads } from '../timing/sources.mjs';
import { Replay } from './replay';
import heads from './repositories.json';

/** A commit with one file left out, and the signals of each file that might be it. */
export interface Example {
  source: string;
  commit: string;
  omitted: string;
  /** The examples of one commit add up to 1. */
  weight: number;
  candidates: { path: string; signals: Candidate['signals'] }[];
}

export const examplesFolder = path.join(downloads, 'forgotten-examples');
const commitsEach = 30;
const omissionsEach = 3;

/** The newest commits that modified two to eight files of code, the oldest first. */
function commitsOf(replay: Replay, head: string) {
  const logOf = (...more: string[]) =>
    parseLog(replay.git(['log', '--no-merges', `-n${maxCommits}`, ...logFormat, ...more, head]).toString());
  const sizes = new Map(logOf().map(({ hash, paths }) => [hash, paths.length]));
  return logOf('--diff-filter=M')
    .map(({ hash, message, paths }) => ({
      hash,
      subject: message.split('\n')[0],
      files: paths.filter((one) => isCode(one) || (one.endsWith('.html') && isCode(`${one}.erb`))),
    }))
    .filter(
      ({ hash, subject, files }) =>
        !chore.test(subject) && sizes.get(hash) <= 14 && files.length >= 2 && files.length <= 8,
    )
    .slice(0, commitsEach)
    .reverse();
}

/** `whole` is the diff of the entire commit, which spares asking git again for each omission. */
function candidatesWithout(replay: Replay, whole: Diff, omitted: string): Promise<Example['candidates']> {
  const { engine, name } = replay;
  const isKept = (key: string) => key !== `${name}/${omitted}`;
  const diff: Diff = {
    ...whole,
    keys: whole.keys.filter(isKept),
    changes: whole.changes.flatMap((change): SymbolChange[] => {
      const [before, after] = [change.before, change.after].map((one) => (one && isKept(one.key) ? one : undefined));
      if (before && after) return [change];
      return before ? [{ type: 'removed', before }] : after ? [{ type: 'added', after }] : [];
    }),
    oldLines: new Map([...whole.oldLines].filter(([key]) => isKept(key))),
    oldTexts: new Map([...whole.oldTexts].filter(([key]) => isKept(key))),
  };
  return replay.without(omitted, whole.oldTexts.get(`${name}/${omitted}`), async () => {
    await engine.derive([contractIndexOf(engine)]);
    const change = { ...editsOf(engine, diff), changes: diff.changes, unfinished: unfinishedIn(engine, diff) };
    const candidates = await candidatesOf(engine, changeSourcesOf(engine, await historiesOf(engine)), change);
    return candidates.map(({ key, signals }) => ({ path: key.slice(name.length + 1), signals }));
  });
}

/** Writes down what `fit` learns from. A repository that has its file already is skipped. */
export async function collectSignals() {
  fs.mkdirSync(examplesFolder, { recursive: true });
  for (const [source, head] of Object.entries(heads)) {
    const file = path.join(examplesFolder, `${source.replace('/', '+')}.json`);
    if (fs.existsSync(file)) continue;
    const [replay, start] = [new Replay(source), performance.now()];
    const examples: Example[] = [];
    for (const { hash: commit, files } of commitsOf(replay, head)) {
      await replay.moveTo(commit);
      const whole = await diffSince(replay.engine, 'HEAD');
      const first = parseInt(commit.slice(0, 4), 16) % files.length;
      const omissions = [...files.slice(first), ...files.slice(0, first)].slice(0, omissionsEach);
      // A mirror may lack a large file.
      for (const omitted of omissions.filter((one) => whole.oldTexts.has(`${replay.name}/${one}`)))
        examples.push({
          source,
          commit,
          omitted,
          weight: 1 / omissions.length,
          candidates: await candidatesWithout(replay, whole, omitted),
        });
    }
    await replay.engine.close();
    fs.writeFileSync(
      file,
      JSON.stringify(examples, (_, value) => (typeof value === 'number' ? +value.toPrecision(3) : value)),
    );
    console.log(`${source}: ${examples.length} examples in ${Math.round((performance.now() - start) / 1000)} s`);
  }
}
