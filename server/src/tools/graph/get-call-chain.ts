import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { callsInto } from '../../graph/traversal';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { getCallChain } from '../../protocol/tools/graph';
import { findSymbol } from '../shared/find-symbol';
import { implementTool, type InputOf } from '../tool';
import { answerWithPath } from './call-path';
import { answerWithTrees } from './call-tree';

export const getCallChainTool = implementTool(getCallChain, answer, { followsContracts: true });

function answer(engine: Engine, input: InputOf<typeof getCallChain>): ToolAnswer {
  const { symbol, to, direction = 'down', depth, budget } = input;
  const start = findSymbol(engine, symbol, budget);
  if (start.answer) return start.answer;
  if (to === undefined) {
    return answerWithTrees(engine, start, direction === 'both' ? ['up', 'down'] : [direction], depth, budget);
  }
  const mayEndChain = (one: SymbolRef): boolean =>
    !/^(field|variable|constant)$/.test(engine.graph.kindOf(one)) || callsInto(engine, one).length > 0;
  const end = findSymbol(engine, to, budget, direction === 'up' ? undefined : mayEndChain);
  if (end.answer) return end.answer;
  const [caller, callee] = direction === 'up' ? [end, start] : [start, end];
  return answerWithPath(engine, caller, callee, depth, budget);
}
