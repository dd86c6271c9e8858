import { describeSite, type Contract, type ContractReport } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { AnswerWriter } from '../shared/answer-writer';
import { findingLines, findingRecord, isAlarm, linkRecord, narrower, recordOf } from './shared';

const maxSourceLength = 160;

export function show(
  engine: Engine,
  report: ContractReport,
  groups: [string, Contract[]][],
  writer: AnswerWriter,
): ToolAnswer {
  const ids = new Set(groups.map(([id]) => id));
  const links = report.links.filter(({ id, consumer }) => ids.has(id) || ids.has(consumer.id));
  const findings = report.findings.filter(({ id }) => ids.has(id));
  const linksFrom = groupBy(links, ({ consumer }) => consumer);
  const describe = (contract: Contract): string => {
    const { role, origin, site, symbol, handler, external, kind } = contract;
    const named = [handler, symbol].find((one) => one >= 0 && engine.graph.isListed(one));
    const head = `${role} ${describeSite(site)}${named === undefined ? '' : ` ${engine.graph.qualifiedName(named)}`}${origin === 'code' ? '' : ` (${origin})`}`;
    // The line that sets a variable, or gives it a default, may hold a secret.
    const source =
      kind === 'env' || origin === 'config'
        ? undefined
        : engine.readText(site.key)?.split('\n', site.line).at(-1)?.trim().slice(0, maxSourceLength);
    const ends = (linksFrom.get(contract) ?? []).map(
      ({ provider, confidence, gateway }) =>
        `-> ${describeSite(provider.site)} (${confidence})${gateway ? ` through ${describeSite(gateway)}` : ''}`,
    );
    return [
      head,
      ...(source ? [`${site.line}| ${source}`] : []),
      ...ends,
      ...(external ? [`-> ${external}, a third party`] : []),
    ].join('\n  ');
  };
  const blocks = groups.flatMap(([id, sides]) => {
    const others = links.filter((link) => link.id === id && link.consumer.id !== id).map(({ consumer }) => consumer);
    const ordered = [...new Set([...sides, ...others])].sort(
      (a, b) => Number(a.origin === 'test') - Number(b.origin === 'test'),
    );
    const about = findings.filter((finding) => finding.id === id);
    return [
      id,
      ...about.filter(isAlarm).map(findingLines),
      ...ordered.map(describe),
      ...about
        .filter((one) => !isAlarm(one))
        .slice(0, 1)
        .map(({ message }) => message),
    ];
  });
  writer.list(
    blocks,
    (block) => block,
    (left) => `… ${left} more; ${narrower}`,
  );
  return {
    text: writer.toString(),
    data: {
      contracts: groups.flatMap(([, sides]) => sides.map(recordOf)),
      links: links.map(linkRecord),
      findings: findings.map(findingRecord),
    },
  };
}
