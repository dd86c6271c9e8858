// What keeps a report about the change: not about namesakes, and not about what was broken before.
import { withoutNamesakes, type LostMember } from '../../context/common-names';
import type { Diff } from '../../context/diff';
import type { Unfinished } from '../../context/unfinished';
import type { Finding } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { sourceOf } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import { isCommonWord } from '../../lookup/common-word';
import type { Mentions } from '../../usages/mentions';
import type { Subject } from '../../usages/parsed-names';
import { comparedContracts, contractsSince } from '../contracts/service';
import { plural } from '../shared/answer-writer';

/** The contract errors that involve a changed file and were not there at the base. */
export async function contractsBrokenBy(
  engine: Engine,
  diff: Diff,
  base: string,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const [report, changed] = [comparedContracts(engine), new Set(diff.keys)];
  const errors = report.findings.filter(
    ({ severity, site, related }) =>
      severity === 'error' && [site, ...related.map((other) => other.site)].some(({ key }) => changed.has(key)),
  );
  // The past is analysed only when there is something to excuse.
  if (errors.length === 0) return [];
  const identityOf = ({ id, site, field = '' }: Finding): string => `${id} ${field} ${site.key}:${site.line}`;
  const fresh = new Set((await contractsSince(engine, report, base, signal)).findings.map(identityOf));
  return errors.filter((finding) => fresh.has(identityOf(finding)));
}

/** Leaves out the lines that only a common name ties to a lost member, and says how many they are. */
export function withoutCommonNames(engine: Engine, unfinished: Unfinished[], mentions: Mentions, subjects: Subject[]) {
  const isCommon = ({ name, owner }: LostMember): boolean =>
    owner !== '' && (isCommonWord(name) || engine.graph.hasNamed(name));
  const lost = groupBy(
    subjects.filter(({ isGone }) => isGone),
    ({ name }) => name,
  );
  const sites = withoutNamesakes(unfinished, ({ file, line, isCertain, lost: member }) => ({
    members: member && !isCertain && isCommon(member) ? [member] : [],
    text: () => `${file.path} ${sourceOf(engine, file.key).line(line)}`,
  }));
  const written = withoutNamesakes(mentions.found, ({ file, name, kind, excerpt }) => ({
    members: kind === 'code' && lost.get(name)?.every(isCommon) ? (lost.get(name) ?? []) : [],
    text: () => `${file.path} ${excerpt}`,
  }));
  const notes = Array.from(
    groupBy([...sites.leftOut, ...written.leftOut], ({ name }) => name),
    ([name, some]) => `Not listed: ${plural(some.length, 'line')} with ${name} and no sign of ${some[0].owner}.`,
  );
  return { unfinished: sites.kept, mentions: { ...mentions, found: written.kept }, notes };
}
