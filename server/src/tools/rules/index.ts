import { rulesDefinition } from '../../protocol/tools/rules';
import { implementTool, type Tool } from '../tool';

export const rulesTools: Tool[] = [
  implementTool(rulesDefinition, async (engine, input) => {
    const { task, paths, section, base } = input;
    const action =
      input.action ?? (base !== undefined ? 'check' : section === undefined && (task || paths) ? 'match' : 'list');
    if (action === 'check') return (await import('./check-rules')).checkRules(engine, input);
    const { listRules, matchedRules } = await import('./show-rules');
    return action === 'list' ? listRules(engine, input) : matchedRules(engine, input);
  }),
];
