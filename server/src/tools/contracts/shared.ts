import type { z } from 'zod';
import {
  describeSite,
  kindOfId,
  placeOfSite,
  type Contract,
  type ContractReport,
  type Finding,
  type Link,
} from '../../contracts/model';
import { nearestId } from '../../contracts/select';
import type { Engine } from '../../engine/engine';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { contractsDefinition } from '../../protocol/tools/contracts';
import { plural, type AnswerWriter } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';

export type Input = z.output<typeof contractsDefinition.input>;

export const maxProblemsShown = 5;
export const narrower = 'narrow with id, kind or repo, or raise budget';

export function nothing(engine: Engine, report: ContractReport, { id, kind }: Input, writer: AnswerWriter): ToolAnswer {
  const nearest = id
    ? nearestId(
        id,
        report.contracts.map((one) => one.id),
      )
    : undefined;
  const unresolved = report.findings.filter(
    (one) => one.type === 'unresolved' && (!kind || kindOfId(one.id) === kind),
  ).length;
  writer.write(
    `No ${kind ? `${kind} ` : ''}contract${id ? ` matches ${JSON.stringify(id)}` : ' was found'}.${nearest ? ` The nearest is ${nearest}.` : ''}`,
  );
  if (unresolved > 0) writer.add(`${plural(unresolved, 'use')} could not be worked out: see action check.`);
  writer.add(coverageNote(engine));
  return { text: writer.toString(), data: { contracts: [], links: [], nearest } };
}

export const recordOf = ({ id, kind, role, origin, service, serviceName, site, external }: Contract) => ({
  id,
  kind,
  role,
  origin,
  service,
  serviceName,
  ...placeOfSite(site),
  external,
});
export const linkRecord = ({ id, consumer, provider, confidence }: Link) => ({
  id,
  consumer: placeOfSite(consumer.site),
  provider: placeOfSite(provider.site),
  confidence,
});
export const findingRecord = ({ type, severity, id, site, message, related, field }: Finding) => ({
  type,
  severity,
  id,
  ...placeOfSite(site),
  message,
  field,
  related: related.map((other) => ({ ...placeOfSite(other.site), message: other.message })),
});

export const isAlarm = ({ severity }: Finding): boolean => severity !== 'info';

export const findingLines = ({ severity, type, id, site, message, related }: Finding): string =>
  [
    `${severity} ${type} ${describeSite(site)} ${id}`,
    message,
    ...related.slice(0, 3).map((other) => `${describeSite(other.site)}: ${other.message}`),
  ].join('\n  ');
