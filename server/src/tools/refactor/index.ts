import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { inlineSymbolDefinition, moveSymbolDefinition } from '../../protocol/tools/refactor';
import { applyPlan } from '../../refactor/apply';
import { reanchorMemories } from '../memory/service';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { findSymbol } from '../shared/find-symbol';
import { implementTool, type Tool } from '../tool';
import { planInline, planMove, Refusal, type Plan } from './service';

const defaultBudget = 4000;

/** Writes to the disk, unless the language server replaces `write` with an edit in the editor. */
export const planWriter = (engine: Engine) => ({
  write: async (plan: Plan): Promise<void> => engine.filesChanged(applyPlan(engine, plan)),
});

export const refactorTools: Tool[] = [
  implementTool(moveSymbolDefinition, (engine, input) =>
    refactor(engine, input, (symbol) => planMove(engine, symbol, input.to)),
  ),
  implementTool(inlineSymbolDefinition, (engine, input) =>
    refactor(engine, input, (symbol) => planInline(engine, symbol)),
  ),
];

async function refactor(
  engine: Engine,
  input: { symbol: string; apply?: boolean; budget?: number },
  planFor: (symbol: SymbolRef) => Promise<Plan>,
): Promise<ToolAnswer> {
  const { apply = false, budget = defaultBudget } = input;
  const found = findSymbol(engine, input.symbol, budget);
  if (found.answer) return { ...found.answer, failed: true };
  let plan: Plan;
  try {
    plan = await planFor(found.symbol);
    if (apply) await engine.service(planWriter).write(plan);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = { ...placeOfKey(error.key), line: error.line, reason: error.reason };
    return {
      text: `Refused, and nothing was changed. ${error.message}`,
      data: { outcome: 'refused', refusal },
      failed: true,
    };
  }
  if (apply) {
    await engine.catchUp();
    await reanchorMemories(engine, plan.moves);
  }
  return answerOf(engine, plan, apply, budget);
}

const placeOfKey = (key: string): { repo: string; path: string } => ({
  repo: key.split('/', 1)[0],
  path: key.slice(key.indexOf('/') + 1),
});

async function answerOf(
  { repositories }: Engine,
  { title, files, notes }: Plan,
  isApplied: boolean,
  budget: number,
): Promise<ToolAnswer> {
  const { createTwoFilesPatch } = await import('diff');
  const diffs = files.map(({ key, before, after }) => {
    // With one repository, `git apply` takes the diff as it is.
    const name = repositories.length > 1 ? key : placeOfKey(key).path;
    const patch = createTwoFilesPatch(
      before === undefined ? '/dev/null' : `a/${name}`,
      `b/${name}`,
      before ?? '',
      after,
      undefined,
      undefined,
      { context: 2 },
    );
    return patch.slice(patch.indexOf('--- '));
  });
  const writer = new AnswerWriter(budget);
  writer.write(
    `${title}: ${plural(files.length, 'file')} ${isApplied ? 'written.' : 'would change. Call again with apply to write.'}`,
  );
  writer.list(notes, (note) => note);
  const keysFrom = (left: number): string =>
    files
      .slice(-left)
      .slice(0, 10)
      .map(({ key }) => key)
      .join(', ');
  writer.list(
    diffs,
    (diff) => diff.replace(/\n$/, ''),
    (left) => `… ${plural(left, 'more file')}; raise budget to see ${keysFrom(left)}`,
  );
  const changed = files.map(({ key, before }) => ({ ...placeOfKey(key), created: before === undefined }));
  return {
    text: writer.toString(),
    data: { outcome: isApplied ? 'applied' : 'planned', files: changed, diff: diffs.join(''), notes },
  };
}
