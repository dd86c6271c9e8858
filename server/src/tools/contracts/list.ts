import { describeService, kindOfId, onlyDeclares, type Contract, type ContractReport } from '../../contracts/model';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { plural, type AnswerWriter } from '../shared/answer-writer';
import { narrower, recordOf } from './shared';

/** The services on one side. Specifications and tests are named only where there is nothing else. */
function servicesOf(sides: Contract[], role: string): string {
  const all = sides.filter((one) => one.role === role && !onlyDeclares(one));
  const real = all.filter(({ origin }) => origin !== 'test' && origin !== 'spec');
  const nameOf = (one: Contract): string =>
    one.origin === 'test' ? 'only tests' : describeService(one) + (one.origin === 'spec' ? ' (spec)' : '');
  const chosen = [real, all.filter(({ origin }) => origin === 'spec')].find((some) => some.length > 0) ?? all;
  const names = [...new Set(chosen.map(nameOf))];
  return names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
}

export function list({ findings }: ContractReport, groups: [string, Contract[]][], writer: AnswerWriter): ToolAnswer {
  const counts = [...groupBy(groups, ([id]) => kindOfId(id))].map(([kind, some]) => `${some.length} ${kind}`);
  const broken = new Set(findings.filter(({ severity }) => severity === 'error').map(({ id }) => id));
  const unresolved = findings.filter(({ type }) => type === 'unresolved').length;
  writer.write(`${plural(groups.length, 'contract')}: ${counts.join(', ')}. Each line: id, providers <- consumers.`);
  if (broken.size + unresolved > 0)
    writer.footer(`${broken.size} broken, ${plural(unresolved, 'use')} unresolved: see action check.`);
  const line = ([id, sides]: [string, Contract[]]): string => {
    const provider = servicesOf(sides, 'provider') || (sides.find(({ external }) => external)?.external ?? 'none');
    return `${id}  ${provider} <- ${servicesOf(sides, 'consumer') || 'none'}${broken.has(id) ? '  BROKEN' : ''}`;
  };
  writer.list(groups, line, (left) => `… ${left} more; ${narrower}`);
  return { text: writer.toString(), data: { contracts: groups.flatMap(([, sides]) => sides.map(recordOf)) } };
}
