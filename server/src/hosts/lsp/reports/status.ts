import type { EngineStatus } from '../../../engine/status';
import type { Report, ReportSection } from '../../../protocol/report';
import { packOrigin, type PackRecord } from '../../../protocol/wording';
import { plural } from '../../../tools/shared/answer-writer';
import { describeSize } from '../../../tools/shared/progress';
import { code, counted, linkTo, say, type Reporter } from './reporter';

interface Status extends EngineStatus {
  repositories: { name: string; root: string; tracked: boolean; languages: Record<string, number> }[];
  problems: { repo: string; path: string; status: string; reason?: string }[];
  notes: string[];
  packSources?: { location: string; packs?: number }[];
  packs?: (PackRecord & { loaded: boolean; replacedBy?: string })[];
}

const listCounts = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${name} ${count}`)
    .join(', ');

function packSections(
  { packs = [], packSources = [], offeredCatalogues, warnings }: Status,
  reporter: Reporter,
): ReportSection[] {
  const packRows = packs.map(({ loaded, replacedBy, ...pack }) => {
    const state = replacedBy ? `the checkout ${replacedBy} is used instead` : loaded ? 'loaded' : 'loaded when needed';
    return say(code(pack.repo), ` ${packOrigin(pack)}; ${state}`);
  });
  const sourceRows = packSources.map(({ location, packs }) =>
    say(code(location), packs === undefined ? ' cannot be used' : ` has ${plural(packs, 'pack')}`),
  );
  return [
    counted('Warnings', reporter.notes(warnings)),
    counted('Packs', packRows),
    counted('Sources of packs', sourceRows),
    counted(
      'Suggested catalogues',
      offeredCatalogues.map((url) => say(code(url), ' waits for Clew: Track a Catalogue')),
    ),
  ];
}

export async function statusReport(reporter: Reporter): Promise<Report> {
  const status = await reporter.run<Status>('index_status', {});
  if (status.phase === 'failed')
    return { title: 'Index Status', summary: ['Indexing failed.'], sections: packSections(status, reporter) };
  const { repositories, problems } = status;
  const repositoryRows = repositories.map(({ name, root, tracked, languages }) =>
    say(code(name), ` ${listCounts(languages) || 'no source files'}; ${tracked ? 'tracked at' : 'in'} ${root}`),
  );
  const files = (wanted: string) =>
    problems.filter((one) => one.status === wanted).map((one) => ({ text: [one.reason ?? ''], link: linkTo(one) }));
  const unread = Object.entries(status.unread).map(([language, count]) => say(plural(count, `${language} file`)));
  return {
    title: 'Index Status',
    summary: [`The index is current: ${describeSize(status)}.`],
    sections: [
      counted('Repositories', repositoryRows),
      ...packSections(status, reporter),
      counted('Skipped files', files('skipped')),
      counted('Files read in part', files('partial')),
      { title: 'In languages that Clew cannot read', rows: unread },
      counted('Notes', reporter.notes(status.notes)),
    ],
  };
}

export async function packsReport(reporter: Reporter): Promise<Report> {
  const status = await reporter.run<Status>('index_status', {});
  const count = status.packs?.length ?? 0;
  const advice = 'Clew: Track a Repository adds a pack, and Clew: Track a Catalogue adds many.';
  const summary = `${count > 0 ? plural(count, 'pack is', 'packs are') : 'No pack is'} tracked. A pack is a read-only index of a repository that you have not cloned. ${advice}`;
  return { title: 'Packs', summary: [summary], sections: packSections(status, reporter) };
}
