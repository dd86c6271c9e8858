import type { Engine } from '../../engine/engine';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { changeImpact } from '../../protocol/tools/context';
import { notesFor } from '../memory/service';
import { namesField } from '../shared/find-symbol';
import { implementTool, type InputOf } from '../tool';
import { changeRecords } from './records';
import { renderChange } from './render';
import { reportChange } from './report';

export const changeImpactTool = implementTool(changeImpact, answer, {
  followsContracts: true,
  followsFields: (engine, { symbols = [], base }) =>
    base !== undefined || symbols.length === 0 || symbols.some((name) => namesField(engine, name)),
});

async function answer(engine: Engine, input: InputOf<typeof changeImpact>, signal?: AbortSignal): Promise<ToolAnswer> {
  const report = await reportChange(engine, input, signal);
  const memories = await notesFor(engine, { symbols: [...report.given, ...report.edited] });
  const text = renderChange(engine, report, memories, input.budget);
  return { text, data: { ...changeRecords(engine, report), memories } };
}
