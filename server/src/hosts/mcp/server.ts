import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  RootsListChangedNotificationSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../../package.json';
import type { Progress } from '../../engine/status';
import { describeTools } from '../../protocol/tools/json-schema';
import { agentPatienceMs } from '../../tools/run-tool';
import { describeProgress } from '../../tools/shared/progress';
import { messageOf } from '../../workspace/errors';
import { Lifetime } from '../daemon/lifetime';
import { Session } from './session';

const instructions =
  'Clew keeps a current graph of the open repositories. Start a task with smart_context. ' +
  'Prefer get_callers, find_usages and get_symbol_source to grep and to reading whole files. ' +
  'Before finishing, call change_impact.';

export interface McpOptions {
  /** In place of the client's roots. */
  roots?: string[];
  /** Also send the structured result. Most clients then show the model that instead of the text, whatever the budget. */
  structured?: boolean;
}

const listTools = (): Tool[] =>
  describeTools().map(({ effect, ...tool }) => ({
    ...tool,
    annotations: { readOnlyHint: effect === 'reads', destructiveHint: effect === 'destroys', openWorldHint: false },
  }));

/** Serves the tools over standard input and output until the client goes. */
export async function startMcpServer({ roots, structured }: McpOptions): Promise<void> {
  // The SDK's high-level server would validate the input itself, and differently from the other hosts.
  const server = new Server({ name: 'clew', title: 'Clew', version }, { capabilities: { tools: {} }, instructions });
  const session = new Session(server, roots);
  const lifetime = new Lifetime(() => session.close());
  const running = new Set<Promise<unknown>>();

  server.oninitialized = () => session.followRoots();
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => session.followRoots());
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let steps = 0;
    const onProgress = (progress: Progress): void => {
      if (progressToken === undefined) return;
      const report = { progressToken, progress: ++steps, message: describeProgress(progress) };
      sendNotification({ method: 'notifications/progress', params: report }).catch(() => undefined);
    };
    const result: Promise<CallToolResult> = session
      .engine()
      .then((engine) => engine.call(params.name, params.arguments, { signal, onProgress, patienceMs: agentPatienceMs }))
      .then(
        ({ text, data }) => ({
          content: [{ type: 'text' as const, text }],
          ...(structured && { structuredContent: data }),
        }),
        (error: unknown) => ({ content: [{ type: 'text' as const, text: messageOf(error) }], isError: true }),
      )
      .finally(() => running.delete(result));
    running.add(result);
    return result;
  });
  server.onerror = (error) => console.error(`clew: ${error.message}`);
  server.onclose = () => lifetime.end();
  // A script may pipe its requests in and close the pipe; it still gets the answers.
  process.stdin.on('end', () =>
    setImmediate(async () => {
      await Promise.all(running);
      setImmediate(() => process.stdout.write('', () => lifetime.end()));
    }),
  );
  await server.connect(new StdioServerTransport());
}
