/** An answer as a person reads it, in no format. The editor draws it as a page or in chat. */
import type { SymbolSummary } from './messages-explorer';

/** A file, or a line of it. */
export interface Link {
  repo: string;
  path: string;
  line?: number;
}

export type Span = string | { code: string } | { link: Link };

export interface ReportRow {
  text: Span[];
  severity?: 'error' | 'warning';
  /** Where the row leads. */
  link?: Link;
  /** The line of code there. */
  code?: string;
  rows?: ReportRow[];
  /** How many rows below this one were cut. */
  more?: number;
}

export interface ReportSection {
  title: string;
  rows: ReportRow[];
  more?: number;
  /** The rows are steps. */
  isOrdered?: boolean;
  /** Few readers want it, so it starts closed. */
  isMinor?: boolean;
}

export interface Report {
  title: string;
  summary: Span[];
  sections: ReportSection[];
  /** What the answer may have missed. */
  limits?: ReportRow[];
  /** What it is about, for showing in the graph. */
  symbol?: SymbolSummary;
  /** Nothing was found. */
  isEmpty?: boolean;
}

/** What a person can ask, by kind. */
export interface ReportQuestions {
  callers: { symbol: string };
  chain: { symbol: string; to?: string; depth?: number };
  impact: { symbols?: string[]; base?: string };
  contractCheck: object;
  contractList: object;
  contract: { id: string };
  ruleCheck: object;
  rules: { task?: string };
  unused: object;
  text: { pattern: string; literal: boolean; ignoreCase: boolean };
  status: object;
  packs: object;
  context: { task: string };
  remember: { text: string; anchors: string[] };
}

export type ReportQuestion = {
  [Kind in keyof ReportQuestions]: { kind: Kind } & ReportQuestions[Kind];
}[keyof ReportQuestions];

const countRows = (rows: ReportRow[] = []): number =>
  rows.reduce((sum, row) => sum + 1 + (row.more ?? 0) + countRows(row.rows), 0);

/** Keeps `most` rows of a section, the shallowest first, and counts the rest where they were. */
export function cutSection(section: ReportSection, most: number): ReportSection {
  const queue = [...section.rows];
  for (let i = 0; i < queue.length && queue.length < most; i++) for (const row of queue[i].rows ?? []) queue.push(row);
  const kept = new Set(queue.slice(0, most));
  function cut<Parent extends Pick<ReportRow, 'rows' | 'more'>>(parent: Parent): Parent {
    const { rows = [], more = 0 } = parent;
    const lost = countRows(rows.filter((row) => !kept.has(row)));
    return { ...parent, rows: rows.filter((row) => kept.has(row)).map(cut), more: more + lost };
  }
  return cut(section);
}

export const moreText = (count: number): string => `… ${count.toLocaleString('en')} more not shown`;
export const limitsTitle = 'What this may miss';
