import { afterEach } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type Files, type TestWorkspace, type WorkspaceOptions } from '../support/workspace';

export type Session = TestWorkspace & {
  call(tool: string, input?: object): Promise<{ text: string; data: any; failed?: boolean }>;
};

/** Gives a way to open workspaces that close after each test. */
export function sessions(): (files: Files, options?: WorkspaceOptions) => Promise<Session> {
  const opened: TestWorkspace[] = [];
  afterEach(async () => {
    for (const workspace of opened.splice(0)) await workspace.close();
  });
  return async (files, options) => {
    const workspace = await openWorkspace(files, options);
    opened.push(workspace);
    return Object.assign(workspace, { call: (tool: string, input = {}) => runTool(workspace.engine, tool, input) });
  };
}

export const total = `export function total(prices: number[], rate: number): number {
  const sum = prices.reduce((a, b) => a + b, 0);
  return Math.round(sum * (1 + rate));
}
`;

export const shop = {
  'shop/src/cart.ts': total,
  'shop/src/pay.ts': `import { total } from './cart';\nexport function pay() {\n  return total([1], 0.2);\n}\n`,
  'shop/src/banner.ts': `export function banner() {\n  return 'Welcome';\n}\n`,
};
