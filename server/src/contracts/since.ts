import type { PastFiles } from '../workspace/revision';
import { Comparison } from './comparison';
import { severities, type Finding } from './model';
import { fieldFindingsSince, withoutFields, type ComparedReport } from './payloads/findings';

/** The findings that were not there at `base`. A use that was served then and is not now is an error. */
export function findingsSince(
  base: string,
  before: ComparedReport,
  now: ComparedReport,
  { overlay, renamed }: PastFiles,
): Finding[] {
  const findings = [
    ...new Comparison(withoutFields(before), withoutFields(now), { base, overlay, renamed }).findings(),
    ...fieldFindingsSince(base, before, now, (key) => renamed.get(key) ?? key),
  ];
  return findings.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
