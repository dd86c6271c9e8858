import {
  endLabel,
  type ContractEnd,
  type ContractEntry,
  type ContractProblem,
} from '../../server/src/protocol/messages-explorer';
import { contractIcon } from '../../server/src/protocol/messages-icons';
import type { Flow } from './contract-flows';
import { button, html, icon, type Child } from './dom';
import { fileName, open, placeRow, placeText } from './view';

const mostContractsListed = 100;
const mostEndsListed = 20;
/** For an end outside any service. Its row names the file. */
const originWords: Record<string, string | undefined> = { test: 'Test', spec: 'Declared in' };

const weight = (entry: ContractEntry): number =>
  Math.max(0, ...entry.problems.map(({ severity }) => ['info', 'warning', 'error'].indexOf(severity)));

function endRows(role: 'Provided by' | 'Used by', ends: ContractEnd[]): Child[] {
  const inServices = ends.toSorted((a, b) => Number(a.service === undefined) - Number(b.service === undefined));
  const rows = inServices.slice(0, mostEndsListed).map((end) => {
    const outside = end.service === undefined ? originWords[end.origin] : undefined;
    const marks = [!outside && end.origin !== 'code' && end.origin, end.remote && 'remote'].filter(Boolean).join(', ');
    const label = `${outside ?? endLabel(role, end)}${marks && ` (${marks})`}`;
    return placeRow(role === 'Used by' ? 'call-outgoing' : 'server', label, end.spot);
  });
  return [...rows, ends.length > rows.length && html('p', { class: 'dim' }, `and ${ends.length - rows.length} more`)];
}

function remarkRow(iconName: string, { message, spot }: Pick<ContractProblem, 'message' | 'spot'>): HTMLElement {
  const attributes = { class: 'row problem', title: placeText(spot), 'data-key': `${message} ${placeText(spot)}` };
  return button(
    attributes,
    () => open(spot),
    icon(iconName),
    html('span', {}, `${message} `, html('span', { class: 'dim' }, `${fileName(spot.path)}:${spot.line}`)),
  );
}

const problemRows = (problems: ContractProblem[]): Child[] =>
  problems
    .slice(0, mostEndsListed)
    .flatMap((problem) => [
      remarkRow(problem.severity, problem),
      ...problem.related.map((other) => remarkRow('arrow-small-right', other)),
    ]);

function entryRows({ providers, consumers, problems }: ContractEntry, flow: Flow | undefined): Child[] {
  if (!flow) return [...problemRows(problems), ...endRows('Provided by', providers), ...endRows('Used by', consumers)];
  const calls = (end: ContractEnd): boolean => end.service === flow.consumer;
  const answers = (end: ContractEnd): boolean => end.service !== undefined && end.service === flow.provider;
  const others = [
    ...endRows(
      'Provided by',
      providers.filter((end) => !answers(end)),
    ),
    ...endRows(
      'Used by',
      consumers.filter((end) => !calls(end)),
    ),
  ];
  return [
    ...endRows('Used by', consumers.filter(calls)),
    ...endRows('Provided by', providers.filter(answers)),
    ...problemRows(problems),
    others.some(Boolean) && html('h4', {}, 'Elsewhere'),
    ...others,
  ];
}

/** The worst first. For an edge, each contract starts with the ends in the edge's two services. */
export function contractList(entries: ContractEntry[], flow?: Flow): Child[] {
  const listed = entries.toSorted((a, b) => weight(b) - weight(a)).slice(0, mostContractsListed);
  const sections = listed.map((entry) =>
    html(
      'section',
      { class: 'contract', 'aria-label': entry.label },
      html('h3', { title: entry.id }, icon(contractIcon(entry.kind)), html('span', {}, entry.label)),
      ...entryRows(entry, flow),
    ),
  );
  const rest = entries.length - listed.length;
  return [...sections, rest > 0 && html('p', { class: 'dim' }, `and ${rest} more: use the filter to find one`)];
}
