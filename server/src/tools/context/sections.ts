import type { TestFile } from '../../context/tests';
import type { Contract, ContractReport } from '../../contracts/model';
import type { Graph } from '../../graph/graph';
import type { Edge, SymbolRef } from '../../graph/model';
import { siteText } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { hopMarks } from '../graph/sites';
import { AnswerWriter, countedList, plural } from '../shared/answer-writer';
import { countTokens } from '../shared/tokens';

/** A titled list in an answer. */
export interface Section {
  title: string;
  rows: string[];
  /** Its claim on the budget, against the other sections'. */
  share: number;
  /** How many rows there are in all, if `rows` has only the first. */
  total?: number;
  /** The call that gets the rest. */
  more?: string;
}

/** The sections as blocks within `tokens` in all. What a short section leaves of its share goes to the others. */
export function fitSections(sections: Section[], tokens: number): string[] {
  const filled = sections.filter(({ rows }) => rows.length > 0);
  const needs = new Map(filled.map((section) => [section, needOf(section, tokens)]));
  const pressure = (section: Section): number => (needs.get(section) ?? 0) / section.share;
  const blocks = new Map<Section, string>();
  let shares = filled.reduce((sum, { share }) => sum + share, 0);
  for (const section of filled.toSorted((a, b) => pressure(a) - pressure(b))) {
    const block = fitSection(section, Math.floor((tokens * section.share) / shares));
    if (block) blocks.set(section, block);
    tokens -= block ? countTokens(block) + 2 : 0;
    shares -= section.share;
  }
  return filled.flatMap((section) => blocks.get(section) ?? []);
}

function needOf({ rows }: Section, limit: number): number {
  let need = 0;
  for (let i = 0; i < rows.length && need < limit; i++) need += countTokens(rows[i]) + 1;
  return need;
}

function fitSection({ title, rows, total = rows.length, more = 'raise budget' }: Section, tokens: number): string {
  const writer = new AnswerWriter(tokens - 2);
  const cut = (left: number): string => `… ${left + total - rows.length} more; ${more}`;
  if (!writer.add(title, 6)) return '';
  const spare = total > rows.length ? countTokens(cut(0)) + 1 : 0;
  if (writer.list(rows, String, cut, spare) === rows.length && spare > 0) writer.add(cut(0));
  return writer.toString();
}

/** Such as `shop/src/pay.ts:12 checkout: cart.total()`. */
export function siteRow(codebase: Codebase, edge: Edge): string {
  const { graph } = codebase;
  const inside = graph.kindOf(edge.from) === 'module' ? '' : ` ${graph.qualifiedName(edge.from)}`;
  return `${edge.file.key}:${edge.line}${inside}${hopMarks(graph, edge)}: ${siteText(codebase, edge)}`;
}

const maxNamedCases = 3;

export function testRow({ file, line, distance, cases }: TestFile): string {
  if (distance === undefined) return `${file.key} (by its name)`;
  const named = cases.length > 0 ? ` ${countedList(cases, maxNamedCases)}` : '';
  return `${file.key}:${line}${named} (${['changed', 'direct'][distance] ?? plural(distance, 'step')})`;
}

const maxNamedEnds = 3;

/** The contracts that the symbols serve or use, each once and with its other side. */
export function contractRowsOf(graph: Graph, { contracts, links }: ContractReport, symbols: SymbolRef[]): string[] {
  // A file's top level may register every route of a service.
  const wanted = new Set(symbols.filter((symbol) => graph.kindOf(symbol) !== 'module'));
  const reached = contracts.filter(
    ({ symbol, handler, origin }) => origin !== 'test' && (wanted.has(symbol) || wanted.has(handler)),
  );
  const placeOf = ({ site }: Contract): string => `${site.key}:${site.line}`;
  return Array.from(
    groupBy(reached, ({ id }) => id),
    ([id, all]) => {
      const isProvider = all.some(({ role }) => role === 'provider');
      const [role, otherRole] = isProvider ? (['provider', 'consumer'] as const) : (['consumer', 'provider'] as const);
      const own = all.filter((one) => one.role === role);
      const linked = links.filter((link) => own.includes(link[role]));
      const ends = linked.map(
        (link) => `${placeOf(link[otherRole])}${link.confidence === 'possible' ? ' (possible)' : ''}`,
      );
      const otherSide =
        ends.length > 0
          ? `${isProvider ? 'consumed' : 'provided'} at ${countedList([...new Set(ends)], maxNamedEnds)}`
          : own[0].external
            ? `goes to ${own[0].external}`
            : `no ${otherRole} found in the workspace`;
      const places = countedList([...new Set(own.map(placeOf))], maxNamedEnds);
      return `${isProvider ? 'provides' : 'consumes'} ${id} at ${places}; ${otherSide}`;
    },
  );
}
