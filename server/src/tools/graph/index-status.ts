import type { Engine, EngineStatus } from '../../engine/engine';
import type { SourceFile } from '../../graph/model';
import { gapsOf } from '../../lookup/gaps';
import { shellWord } from '../../protocol/agent-setup';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { indexStatus } from '../../protocol/tools/graph';
import { checkoutsOf } from '../../workspace/repositories';
import { hasPacks } from '../packs/service';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { describeProgress, describeSize } from '../shared/progress';
import { implementTool } from '../tool';

const watchingNotes: Record<EngineStatus['watching'], string> = {
  events: 'It follows changes as they happen.',
  polling: 'It polls for changes.',
  off: 'Each query catches up with the disk.',
};

/** The answer while the index is not current. `tool` names the call that was not run. */
export function progressAnswer(engine: Engine, tool?: string): ToolAnswer {
  const status = engine.status();
  const advice = tool === undefined ? '' : ` ${tool} was not run; call it again in a moment.`;
  const lines = [`The index is not ready: ${describeProgress(status)}.${advice}`, ...status.warnings];
  return { text: lines.join('\n'), data: { ...status, outcome: 'indexing' } };
}

function describeRepositories(engine: Engine) {
  const repositories = new Map(
    checkoutsOf(engine.repositories).map(({ name, root }) => [
      name,
      { name, root, tracked: engine.trackedRoots.includes(root), files: 0, languages: {} as Record<string, number> },
    ]),
  );
  for (const { repo, language } of engine.graph.files()) {
    const repository = repositories.get(repo);
    if (!repository) continue;
    repository.files++;
    repository.languages[language] = (repository.languages[language] ?? 0) + 1;
  }
  return [...repositories.values()];
}

const listCounts = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${name} ${count}`)
    .join(', ');

export const indexStatusTool = implementTool(indexStatus, async (engine, { budget }, signal) => {
  const packs = hasPacks(engine) ? await (await import('../packs/status')).packStatus(engine, signal) : undefined;
  const status = engine.status();
  const repositories = describeRepositories(engine);
  const { skipped, partial } = gapsOf(engine);
  const notes = [...new Set(engine.graph.files().flatMap((file) => file.notes.map((note) => note.text)))];

  const writer = new AnswerWriter(budget);
  const loaded = engine.mounts.all.size > 0 ? ` and ${plural(engine.mounts.all.size, 'pack')}` : '';
  const where = plural(repositories.length, 'repository', 'repositories') + loaded;
  writer.write(`The index is current: ${describeSize(status)} in ${where}. ${watchingNotes[status.watching]}`);
  if (repositories.length === 0) writer.add('No folder is open, so every answer is empty.');
  for (const warning of status.warnings) writer.add(`Warning: ${warning}`);
  for (const url of status.offeredCatalogues) {
    const command = `clew track ${shellWord(url, process.platform === 'win32')}`;
    writer.add(`This workspace suggests a catalogue of packs. Nothing is fetched unless the user agrees: ${command}`);
  }
  writer.list(repositories, ({ name, root, tracked, languages }) => {
    return `${name} (${root}${tracked ? ', tracked' : ''}): ${listCounts(languages) || 'no source files'}`;
  });
  if (packs) writer.list(packs.lines, String);
  if (Object.keys(status.unread).length > 0)
    writer.add(`In languages that Clew cannot read: ${listCounts(status.unread)}`);
  const explain = ({ key, reason }: SourceFile): string => `  ${key}: ${reason}`;
  const sections: [string, string[]][] = [
    [`Skipped ${plural(skipped.length, 'file')}:`, skipped.map(explain)],
    [`Read ${plural(partial.length, 'file')} in part:`, partial.map(explain)],
    ['Notes:', notes.map((note) => `  ${note}`)],
  ];
  const filled = sections.filter(([, lines]) => lines.length > 0);
  filled.forEach(([heading, lines], i) => {
    const spare = i + 1 < filled.length ? Math.floor(writer.remaining / 3) : 0;
    if (writer.add(heading)) writer.list(lines, String, undefined, spare);
  });
  if (skipped.length + partial.length === 0) writer.add('No source file was skipped or read in part.');

  const problems = [...skipped, ...partial].map(({ repo, path, status, reason }) => ({ repo, path, status, reason }));
  return { text: writer.toString(), data: { ...status, repositories, problems, notes, ...packs?.data } };
});
