import { parametersOf } from '../../facts/facts';
import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { matchSymbols } from '../../lookup/symbols';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { inlineSymbolDefinition, moveSymbolDefinition, renameSymbolDefinition } from '../../protocol/tools/refactor';
import { applyPlan } from '../../refactor/apply';
import { checkoutsOf } from '../../workspace/repositories';
import { reanchorMemories } from '../memory/service';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { findSymbol, namesField } from '../shared/find-symbol';
import { implementTool, type Tool } from '../tool';
import { needsLiteral, planInline, planMove, planRename, Refusal, type Plan } from './service';

const defaultBudget = 4000;
/** The diff matters more than the places that stay. The structured result has them all. */
const maxLeftShown = 12;

/** Writes to the disk, unless the language server replaces `write` with an edit in the editor. */
export const planWriter = (engine: Engine) => ({
  write: async (plan: Plan): Promise<void> => engine.filesChanged(applyPlan(engine, plan)),
});

export const refactorTools: Tool[] = [
  implementTool(moveSymbolDefinition, (engine, input) =>
    refactor(engine, input, (symbol) => planMove(engine, symbol, input.to)),
  ),
  implementTool(inlineSymbolDefinition, (engine, input) =>
    refactor(engine, input, (symbol) => planInline(engine, symbol, input.force)),
  ),
  implementTool(
    renameSymbolDefinition,
    (engine, input) => {
      const [symbol, parameter] = splitParameter(engine, input.symbol);
      return refactor(engine, { ...input, symbol }, (found) => planRename(engine, found, input.to, parameter));
    },
    {
      followsContracts: true,
      followsFields: (engine, { symbol }) => namesField(engine, symbol) || splitParameter(engine, symbol).length > 1,
    },
  ),
];

/** Parameters are not symbols, so `pay.amount` is looked up as `pay`. */
function splitParameter(engine: Engine, query: string): [symbol: string, parameter?: string] {
  const [, callable, name] = /^(.+)\.([^.#/]+)$/.exec(query) ?? [];
  const takesIt = (symbol: SymbolRef): boolean => {
    const decl = engine.program.declOf(symbol);
    return decl !== undefined && parametersOf(decl).some((one) => one.name === name);
  };
  const isParameter =
    callable && matchSymbols(engine, query).length === 0 && matchSymbols(engine, callable).some(takesIt);
  return isParameter ? [callable, name] : [query];
}

function writeLeftovers(writer: AnswerWriter, { left = [] }: Plan, advice: string): void {
  for (const mayBreak of [true, false]) {
    const places = left.filter((one) => one.mayBreak === mayBreak);
    if (places.length === 0) continue;
    writer.write(
      mayBreak
        ? `Warning: ${plural(places.length, 'unproved site')} may mean it, and would then break. ${advice}`
        : `Not changed: ${plural(places.length, 'mention')} of the name.`,
    );
    writer.list(places.slice(0, maxLeftShown), ({ key, line, text }) => `  ${key}:${line} ${text}`);
    if (places.length > maxLeftShown) writer.add(`  … ${places.length - maxLeftShown} more; find_usages lists them`);
  }
}

function leftoverRecords({ left }: Plan) {
  const records = (mayBreak: boolean) =>
    left?.filter((one) => one.mayBreak === mayBreak).map(({ key, line, text }) => ({ ...placeOfKey(key), line, text }));
  return left && { unproved: records(true), mentions: records(false) };
}

function refusalOf({ key, line, reason, message }: Refusal, budget: number, plan?: Plan): ToolAnswer {
  const writer = new AnswerWriter(budget);
  writer.write(`Refused, and nothing was changed. ${message}${reason === needsLiteral ? ' force allows that.' : ''}`);
  if (plan) writeLeftovers(writer, plan, 'Call again with force to rename the rest, then edit these by hand.');
  const refusal = { ...placeOfKey(key), line, reason };
  return {
    text: writer.toString(),
    data: { outcome: 'refused', refusal, ...(plan && leftoverRecords(plan)) },
    failed: true,
  };
}

async function refactor(
  engine: Engine,
  input: { symbol: string; apply?: boolean; force?: boolean; budget?: number },
  planFor: (symbol: SymbolRef) => Promise<Plan>,
): Promise<ToolAnswer> {
  const { apply = false, budget = defaultBudget } = input;
  const found = findSymbol(engine, input.symbol, budget);
  if (found.answer) return { ...found.answer, failed: true };
  let plan: Plan;
  try {
    plan = await planFor(found.symbol);
    const doubt = apply && !input.force ? plan.left?.find(({ mayBreak }) => mayBreak) : undefined;
    if (doubt)
      return refusalOf(
        new Refusal(doubt.key, doubt.line, 'this may depend on the old name, which could not be proved'),
        budget,
        plan,
      );
    if (apply) await engine.service(planWriter).write(plan);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusalOf(error, budget);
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

async function answerOf({ repositories }: Engine, plan: Plan, isApplied: boolean, budget: number): Promise<ToolAnswer> {
  const { createTwoFilesPatch } = await import('diff');
  const { title, files, notes } = plan;
  const diffs = files.map(({ key, before, after, renamedTo = key }) => {
    // With one repository, `git apply` takes the diff as it is.
    const [name, newName] = [key, renamedTo].map((one) =>
      checkoutsOf(repositories).length > 1 ? one : placeOfKey(one).path,
    );
    const patch = createTwoFilesPatch(
      before === undefined ? '/dev/null' : `a/${name}`,
      `b/${newName}`,
      before ?? '',
      after,
      undefined,
      undefined,
      { context: 2 },
    );
    const renaming =
      name === newName ? '' : `diff --git a/${name} b/${newName}\nrename from ${name}\nrename to ${newName}\n`;
    return renaming + patch.slice(patch.indexOf('--- '));
  });
  const writer = new AnswerWriter(budget);
  writer.write(
    `${title}: ${plural(files.length, 'file')} ${isApplied ? 'written.' : 'would change. Call again with apply to write.'}`,
  );
  writer.list(notes, (note) => note);
  writeLeftovers(writer, plan, isApplied ? 'Edit them by hand.' : 'They stay as they are, so apply needs force.');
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
  const changed = files.map(({ key, before, renamedTo }) => ({
    ...placeOfKey(renamedTo ?? key),
    created: before === undefined,
    ...(renamedTo && { renamedFrom: placeOfKey(key).path }),
  }));
  return {
    text: writer.toString(),
    data: {
      outcome: isApplied ? 'applied' : 'planned',
      files: changed,
      diff: diffs.join(''),
      notes,
      inPacks: plan.inPacks?.map(({ key, line }) => ({ ...placeOfKey(key), line })),
      ...leftoverRecords(plan),
    },
  };
}
