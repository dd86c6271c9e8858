import { describeSite, type Contract, type ContractReport } from '../../contracts/model';
import { printShape, trimmed } from '../../contracts/payloads/print';
import { alternativesOf, unknownShape, type Payloads } from '../../contracts/payloads/shape';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { AnswerWriter } from '../shared/answer-writer';
import { payloadIndexOf } from './service';
import { findingLines, findingRecord, isAlarm, linkRecord, narrower, recordOf } from './shared';

const maxSourceLength = 160;
/** Deeper levels of a shape are left out beyond this. */
const maxFields = 80;
/** An answer about more providers than these is a list, which shapes would crowd. */
const maxProvidersWithShapes = 12;

/** The shapes that are known of these providers, cut to what an answer can hold. */
function shapesOf(engine: Engine, providers: Contract[]): Map<Contract, Payloads> {
  const chosen = providers.length > maxProvidersWithShapes ? [] : providers;
  const all = payloadIndexOf(engine).payloadsOf(chosen);
  return new Map(
    chosen.flatMap((provider, i) => {
      const known = Object.entries(all[i] as Record<string, Payloads['request']>).flatMap(
        ([part, shape = unknownShape]) =>
          alternativesOf(shape).some(({ is }) => is !== 'unknown') ? [[part, trimmed(shape, maxFields)]] : [],
      );
      return known.length > 0 ? [[provider, Object.fromEntries(known) as Payloads]] : [];
    }),
  );
}

/** What one contract's code takes and sends, or else its specification. Providers that differ are told apart by site. */
function shapeLines(sides: Contract[], shapes: Map<Contract, Payloads>): string[] {
  const known = sides.filter((one) => shapes.has(one));
  const inCode = known.filter(({ origin }) => origin !== 'spec');
  const linesOf = (provider: Contract): string[] => {
    const [{ request, response, message } = {}, printed] = [shapes.get(provider), new Set<string>()];
    return Object.entries({ request, response, message }).flatMap(([part, shape]) =>
      shape ? `${part} ${printShape(shape, printed)}` : [],
    );
  };
  const distinct = [...groupBy(inCode.length > 0 ? inCode : known, (one) => linesOf(one).join()).values()];
  return distinct.flatMap(([first]) =>
    linesOf(first).map((line) => (distinct.length > 1 ? `${describeSite(first.site)} ${line}` : line)),
  );
}

export function show(
  engine: Engine,
  report: ContractReport,
  groups: [string, Contract[]][],
  writer: AnswerWriter,
): ToolAnswer {
  const ids = new Set(groups.map(([id]) => id));
  const links = report.links.filter(({ id, consumer }) => ids.has(id) || ids.has(consumer.id));
  const findings = report.findings.filter(({ id }) => ids.has(id));
  const contracts = groups.flatMap(([, sides]) => sides);
  const shapes = shapesOf(
    engine,
    contracts.filter(({ role, kind, origin }) => role === 'provider' && kind !== 'env' && origin !== 'test'),
  );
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
      ...shapeLines(sides, shapes),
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
      contracts: contracts.map((one) => ({ ...recordOf(one), payloads: shapes.get(one) })),
      links: links.map(linkRecord),
      findings: findings.map(findingRecord),
    },
  };
}
