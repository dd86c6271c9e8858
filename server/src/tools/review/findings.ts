/** What a change has broken, from each capability's own result. */
import type { Unfinished } from '../../context/unfinished';
import { placeOfSite, type Finding } from '../../contracts/model';
import type { ComparedReport } from '../../contracts/payloads/findings';
import { findingsSince } from '../../contracts/since';
import { shorten, sourceOf } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { Note } from '../../protocol/tools/memory';
import type { Codebase } from '../../resolve/codebase';
import { fingerprinted, type Draft } from '../../review/fingerprints';
import { madeStale } from '../../review/memories';
import { placeOfKey, type ReviewFinding } from '../../review/model';
import { newViolations } from '../../review/new-violations';
import type { PastFiles } from '../../workspace/revision';
import type { ChangeReport } from '../change/report';
import { contractSitesIn } from '../memory/open-notebook';
import { placeOf } from '../shared/describe';

const maxMemoryLength = 200;

export interface Moment {
  codebase: Codebase;
  contracts: ComparedReport;
}

export interface Compared {
  base: string;
  files: PastFiles;
  before: Moment;
  now: Moment;
}

type Found = Omit<Draft, 'source' | 'related'> & Partial<Draft>;

/** Errors first. `stale` are all of today's stale memories. */
export async function findingsOf(compared: Compared, report: ChangeReport, stale: Note[]): Promise<ReviewFinding[]> {
  const { before, now, files } = compared;
  const violations = (await newViolations(before.codebase, now.codebase, files.files)).map(
    ({ severity: level, repo, path, line, message, name, rule }): Found => ({
      ...{ check: 'rule', level, repo, path, line, message, identity: `${name} ${rule.text}` },
      related: [{ repo: rule.repo, path: rule.path, line: rule.line, message: 'The rule is here' }],
    }),
  );
  const all = [
    ...unfinishedFindings(now.codebase, report.unfinished),
    ...contractFindings(compared),
    ...violations,
    ...(await memoryFindings(compared, stale)),
  ];
  const drafts = all.map((one) => ({
    ...one,
    source: one.source ?? sourceOf(now.codebase, `${one.repo}/${one.path}`).excerptOfLine(one.line),
    related: one.related ?? [],
  }));
  return fingerprinted(drafts).sort((a, b) => Number(b.level === 'error') - Number(a.level === 'error'));
}

/** Each proved site is a finding. The doubtful sites of one cause are one together. */
function unfinishedFindings({ graph }: Codebase, unfinished: Unfinished[]): Found[] {
  // A doubtful use of a name that something else still has is most likely a use of that.
  const all = unfinished.filter(({ isCertain, lost }) => isCertain || !lost || !graph.hasNamed(lost.name));
  return [...groupBy(all, (one) => (one.isCertain ? one : one.message)).values()].map(([first, ...others]) => ({
    ...{ check: 'unfinished', level: first.isCertain ? 'error' : 'warning', ...placeOf(first) },
    ...{ message: first.message, identity: first.type },
    related: others.map((one) => ({ ...placeOf(one), message: 'Also here' })),
  }));
}

/** The errors and warnings that were not there at the base. */
export function contractsBrokenSince(base: string, before: ComparedReport, now: ComparedReport, files: PastFiles) {
  // That a value only looks like a response proves nothing.
  const lookalikesSince: ComparedReport['lookalikesSince'] = (...given) =>
    now.lookalikesSince(...given).map((one): Finding => ({ ...one, severity: 'warning' }));
  return findingsSince(base, before, { ...now, lookalikesSince }, files).filter(({ severity }) => severity !== 'info');
}

function contractFindings({ base, before, now, files }: Compared): Found[] {
  return contractsBrokenSince(base, before.contracts, now.contracts, files).map(
    ({ severity, type, id, field, site, message, related }): Found => ({
      ...{ check: 'contract', ...placeOfSite(site), message, identity: `${type} ${id} ${field ?? ''}` },
      level: severity === 'error' ? 'error' : 'warning',
      // A line of configuration may hold a secret.
      source: now.codebase.graph.file(site.key) ? undefined : '',
      related: related.map((one) => ({ ...placeOfSite(one.site), message: one.message })),
    }),
  );
}

async function memoryFindings({ before, now }: Compared, stale: Note[]): Promise<Found[]> {
  const sites = contractSitesIn(before.contracts);
  const found = await madeStale(stale, { codebase: before.codebase, sitesOf: (id) => sites.get(id) ?? [] });
  return found.map(({ note, anchor: { repo, path, line = 1 }, reason }) => {
    const own = { ...placeOfKey(now.codebase.keyOf(note.file) ?? `${note.repo}/${note.id}`), line: 1 };
    const place = repo && path ? { repo, path, line } : own;
    return {
      ...{ check: 'memory', level: 'warning', ...place, source: '', identity: note.id },
      message: `Memory ${note.id} may no longer hold, since ${reason}. It says: ${shorten(note.text, maxMemoryLength)}`,
      related: place === own ? [] : [{ ...own, message: 'The memory is here' }],
    };
  });
}
