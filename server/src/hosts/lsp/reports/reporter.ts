import type { Engine } from '../../../engine/engine';
import { gapsOf } from '../../../lookup/gaps';
import { lacksSource, sourceOf } from '../../../lookup/source';
import { cutSection } from '../../../protocol/report';
import type { Link, Report, ReportRow, ReportSection, Span } from '../../../protocol/report';
import { packOrigin, type PackRecord } from '../../../protocol/wording';
import { runTool } from '../../../tools/run-tool';
import { plural } from '../../../tools/shared/answer-writer';

/** A person can scroll, but each row may cost a file's text. */
const mostRows = 1000;

/** What any tool's result may carry. */
interface Common {
  packs?: PackRecord[];
  packGaps?: string[];
  changedWorktrees?: string[];
}

export const code = (text: string): Span => ({ code: text });
export const linkTo = ({ repo, path, line }: Link): Link => ({ repo, path, line });
export const say = (...text: Span[]): ReportRow => ({ text });

/** A section whose title counts its rows. */
export const counted = (title: string, rows: ReportRow[], isMinor = false): ReportSection => ({
  title: `${title} (${rows.length.toLocaleString('en')})`,
  rows,
  isMinor,
});

/** Runs the tools for one report, and adds what all reports share: lines of code, cuts, and the packs that were used. */
export class Reporter {
  /** The same answer as an agent reads it. */
  agentText = '';
  private common: Common = {};
  private readonly quoted = new WeakSet<Link>();

  constructor(
    private readonly engine: Engine,
    private readonly signal?: AbortSignal,
  ) {}

  async run<Data>(tool: string, input: object): Promise<Data> {
    const { text, data } = await runTool(this.engine, tool, input, { signal: this.signal });
    this.agentText = text;
    // The status lists every tracked pack, where other tools give those that the answer draws on.
    this.common = tool === 'index_status' ? {} : data;
    return data as Data;
  }

  /** A row that shows the code at its place. */
  quote(place: Link, ...text: Span[]): ReportRow {
    const link = linkTo(place);
    this.quoted.add(link);
    return { text, link };
  }

  /** A result's message, with the code that it puts in backticks set apart and the files that it names as links. */
  prose(message: string): Span[] {
    return message.split(/`([^`]+)`/).flatMap((part, i): Span[] => (i % 2 === 1 ? [code(part)] : this.linked(part)));
  }

  notes(messages: readonly string[]): ReportRow[] {
    return messages.map((message) => say(...this.prose(message)));
  }

  /** The source that no answer covers. */
  coverage(): ReportRow[] {
    const { skipped, partial, unread } = gapsOf(this.engine);
    const count = skipped.length + partial.length + [...unread.values()].flat().length;
    const note = `${plural(count, 'source file')} could not be read in full. Clew: Show Index Status says which.`;
    return count > 0 ? [say(note)] : [];
  }

  finish(report: Report): Promise<Report> {
    const { packs = [], packGaps = [], changedWorktrees = [] } = this.common;
    const used = packs.map((pack) => say(code(pack.repo), ` ${packOrigin(pack)}`));
    const sections = [...report.sections, { title: 'From read-only packs', rows: used }]
      .filter(({ rows }) => rows.length > 0)
      .map((section) => cutSection(section, mostRows));
    const limits = [
      ...this.notes(packGaps),
      ...changedWorktrees.map((folder) =>
        say('This is about the main checkout, not the changes in ', code(folder), '.'),
      ),
      ...(report.limits ?? []),
    ];
    return this.engine.read(() => {
      for (const { rows } of sections) this.addCode(rows);
      return { ...report, sections, limits };
    });
  }

  private linked(text: string): Span[] {
    return text.split(/([^\s("',;]+[^\s)"',;.:])/).reduce<Span[]>((spans, word) => {
      const [, repo, path, line] = /^([^/]+)\/(.+?)(?::(\d+))?$/.exec(word) ?? [];
      const last = spans.at(-1);
      if (this.engine.files.has(`${repo}/${path}`))
        spans.push({ link: { repo, path, line: Number(line) || undefined } });
      else if (typeof last === 'string') spans[spans.length - 1] = last + word;
      else spans.push(word);
      return spans;
    }, []);
  }

  private addCode(rows: ReportRow[] = []): void {
    for (const row of rows) {
      const { link } = row;
      const key = `${link?.repo}/${link?.path}`;
      if (link?.line && this.quoted.has(link) && this.engine.files.has(key) && !lacksSource(this.engine, key))
        row.code = sourceOf(this.engine, key).excerptOfLine(link.line);
      this.addCode(row.rows);
    }
  }
}
