import { groupBy } from '../../../protocol/group-by';
import { contractLabel } from '../../../protocol/messages-explorer';
import type { Report, ReportQuestions, ReportRow, ReportSection, Span } from '../../../protocol/report';
import type { Place } from '../../../protocol/tool-definition';
import { targetLabel } from '../../../protocol/wording';
import { plural } from '../../../tools/shared/answer-writer';
import type { SymbolRecord } from '../../../tools/shared/describe';
import { isGeneratedPath } from '../../../workspace/file-roles';
import { code, counted, linkTo, say, type Reporter } from './reporter';

const defaultDepth = 3;

interface How {
  confidence?: string;
  via?: string;
  contract?: string;
  kind?: string;
}
type Branch = SymbolRecord & { depth: number; parent?: string; sites: (Place & How)[] };
type Hop = How & { from: SymbolRecord; to: SymbolRecord; site: Place };
type Unmatched = { outcome: 'ambiguous' | 'unknown'; query: string; candidates: SymbolRecord[] };

interface Callers {
  symbol: SymbolRecord;
  callers: (Place & How & { id: string })[];
  valueUses: Place[];
  mentions: (Place & { kind: string })[];
  mentionsComplete: boolean;
  implementationCalls: number;
  caveats: string[];
}
interface Trees {
  symbol: SymbolRecord;
  up: Branch[];
  down: Branch[];
  complete: boolean;
  unproved: { up: number; down: number };
  caveats: string[];
}
interface Path {
  found: boolean;
  hops: Hop[];
  reverseHops?: Hop[];
  complete: boolean;
  caveats: string[];
}

export const nameOf = ({ id }: { id: string }): Span => code(targetLabel(id));
const summaryOf = (one: SymbolRecord) => ({ id: one.id, name: targetLabel(one.id), kind: one.kind, spot: { ...one } });

/** How a hop differs from a plain, proved call. */
export function howOf({ via, contract, confidence, kind }: How): Span[] {
  const doubt = confidence === 'possible' && via ? [' (possibly)'] : [];
  if (contract) return [' over ', code(contractLabel(contract)), ...doubt];
  if (via) return [via === 'dispatch' ? ' through an interface or base method' : ` through ${via}`, ...doubt];
  return kind === 'references' ? [' as a value'] : [];
}

function unmatchedReport({ outcome, query, candidates }: Unmatched, reporter: Reporter): Report {
  const rows = candidates.map((one) => ({ text: [nameOf(one)], link: linkTo(one) }));
  if (outcome === 'unknown') {
    const summary = ['No symbol is named ', code(query), '.'];
    return { title: 'No Match', summary, sections: [{ title: 'Nearest names', rows }], limits: reporter.coverage() };
  }
  const example = code(`${candidates[0].path}:${candidates[0].line}`);
  const advice = ['Put the cursor on one and leave out the name, or write its place, as in ', example, '.'];
  const summary = [code(query), ` names ${plural(rows.length, 'symbol')}. `, ...advice];
  return { title: 'Several Matches', summary, sections: [{ title: 'Matches', rows }] };
}

export async function callersReport(reporter: Reporter, { symbol }: ReportQuestions['callers']): Promise<Report> {
  const data = await reporter.run<Callers | Unmatched>('get_callers', { symbol });
  if ('outcome' in data) return unmatchedReport(data, reporter);
  const isProved = ({ confidence, asValue }: How & { asValue?: boolean }): boolean =>
    confidence !== 'possible' && !asValue;
  const [proved, possible] = [data.callers.filter(isProved), data.callers.filter((one) => !isProved(one))];
  const row = (one: Callers['callers'][number]): ReportRow => reporter.quote(one, nameOf(one), ...howOf(one));
  const files = plural(new Set(proved.map(({ repo, path }) => `${repo}/${path}`)).size, 'file');
  const count = proved.length > 0 ? `${plural(proved.length, 'call')} in ${files}` : 'no proved call';
  const places = (some: Place[]): ReportRow[] => some.map((one) => reporter.quote(one));
  const bypassing = plural(data.implementationCalls, 'direct call');
  return {
    title: `Callers of ${targetLabel(data.symbol.id)}`,
    summary: [nameOf(data.symbol), ' ', { link: linkTo(data.symbol) }, ` has ${count}.`],
    sections: [
      counted('Calls', proved.map(row)),
      counted('Possible calls, not proved', possible.map(row)),
      counted('Used as a value', places(data.valueUses)),
      counted(
        'Other mentions of the name',
        places(data.mentions.filter(({ kind }) => kind === 'code')),
        proved.length > 0,
      ),
    ],
    limits: [
      ...reporter.notes(data.caveats),
      ...(data.implementationCalls > 0 ? [say(`Not listed: ${bypassing} of its implementations.`)] : []),
      ...(data.mentionsComplete ? [] : [say('Not every file was searched for mentions.')]),
      ...reporter.coverage(),
    ],
    symbol: summaryOf(data.symbol),
  };
}

/** `branches` go one level past `depth`, which tells a chain that ends from one that is cut. */
function treeOf(title: string, noun: string, branches: Branch[], depth: number): ReportSection {
  const children = groupBy(branches, (one) => (one.depth === 1 ? '' : `${one.depth} ${one.parent}`));
  const expanded = new Set(branches.map(({ parent }) => parent));
  function rowsBelow(key: string): ReportRow[] {
    const found = children.get(key) ?? [];
    // A symbol that recurs is followed once.
    children.delete(key);
    // A message's generated getters would crowd out the calls that matter.
    const isStub = (one: Branch): boolean =>
      isGeneratedPath(one.path) && !expanded.has(one.id) && !one.sites[0].contract;
    const stubs = found.filter(isStub).length;
    const listed = found
      .filter((one) => stubs < 2 || !isStub(one))
      .map((one) => {
        const below = `${one.depth + 1} ${one.id}`;
        const next = children.get(below)?.length ?? 0;
        const rows = rowsBelow(below);
        const row = { text: [nameOf(one), ...howOf(one.sites[0])], link: linkTo(one.sites[0]) };
        if (next === 0 && expanded.has(one.id)) row.text.push(' (followed elsewhere in this list)');
        else if (next > 0 && one.depth === depth) row.text.push(` (goes on to ${plural(next, noun)})`);
        return one.depth < depth ? { ...row, rows } : row;
      });
    return stubs < 2 ? listed : [...listed, say(`and ${plural(stubs, noun)} in generated code`)];
  }
  return { title, rows: rowsBelow('') };
}

async function treesReport(reporter: Reporter, symbol: string, depth: number): Promise<Report> {
  const data = await reporter.run<Trees | Unmatched>('get_call_chain', { symbol, direction: 'both', depth: depth + 1 });
  if ('outcome' in data) return unmatchedReport(data, reporter);
  const { up, down, unproved } = data;
  const count = (branches: Branch[], noun: string): string =>
    plural(new Set(branches.flatMap((one) => (one.depth <= depth ? one.id : []))).size, `proved ${noun}`);
  const isCut = [...up, ...down].some((one) => one.depth > depth);
  const within = ` has ${count(up, 'caller')} and ${count(down, 'callee')} within ${plural(depth, 'hop')}.`;
  const further = [' The chain goes on: add ', code(`depth ${depth + 2}`), ' to see further.'];
  return {
    title: `Calls Around ${targetLabel(data.symbol.id)}`,
    summary: [nameOf(data.symbol), ' ', { link: linkTo(data.symbol) }, within, ...(isCut ? further : [])],
    sections: [treeOf('Callers', 'caller', up, depth), treeOf('Callees', 'callee', down, depth)],
    limits: [
      ...(data.complete ? [] : [say('There are too many calls to follow, so the deepest levels are incomplete.')]),
      ...(unproved.up > 0 ? [say(`${plural(unproved.up, 'call')} with its name could not be traced.`)] : []),
      ...(unproved.down > 0 ? [say(`${plural(unproved.down, 'call')} that it makes could not be traced.`)] : []),
      ...reporter.notes(data.caveats),
      ...reporter.coverage(),
    ],
    symbol: summaryOf(data.symbol),
  };
}

async function pathReport(reporter: Reporter, symbol: string, to: string, depth?: number): Promise<Report> {
  const data = await reporter.run<Path | Unmatched>('get_call_chain', { symbol, to, depth });
  if ('outcome' in data) return unmatchedReport(data, reporter);
  const { found, complete, reverseHops = [] } = data;
  const hops = found ? data.hops : reverseHops;
  const [start, end] = [code(targetLabel(symbol)), code(targetLabel(to))];
  const rows = hops.map((hop) => reporter.quote(hop.site, nameOf(hop.from), ' → ', nameOf(hop.to), ...howOf(hop)));
  const unfound = [
    ...(complete ? [] : [say('The search stopped at its limit, so a longer path may exist.')]),
    say('Calls that match only by name are not followed.'),
    ...reporter.coverage(),
  ];
  return {
    title: 'Call Path',
    summary: found
      ? [start, ' reaches ', end, ` in ${plural(hops.length, 'hop')}.`]
      : ['No proved path leads from ', start, ' to ', end, '.'],
    sections: [{ title: found ? 'Path' : 'The other way round', rows, isOrdered: true }],
    limits: [...reporter.notes(data.caveats), ...(found ? [] : unfound)],
    symbol: hops.length > 0 ? summaryOf(hops[0].from) : undefined,
  };
}

export const chainReport = (reporter: Reporter, { symbol, to, depth }: ReportQuestions['chain']): Promise<Report> =>
  to === undefined ? treesReport(reporter, symbol, depth ?? defaultDepth) : pathReport(reporter, symbol, to, depth);
