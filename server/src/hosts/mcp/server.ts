import { PassThrough } from 'node:stream';
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  inputRequired,
  inputResponse,
  Server,
  type CallToolResult,
  type JSONRPCMessage,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { version } from '../../../../package.json';
import type { Progress } from '../../engine/status';
import { clientNamed } from '../../protocol/agent-clients';
import { agentInstructions } from '../../protocol/instructions';
import { describeTools } from '../../protocol/tools/json-schema';
import { definitionOf } from '../../tools/validate';
import { agentPatienceMs } from '../../tools/run-tool';
import { describeProgress } from '../../tools/shared/progress';
import { messageOf } from '../../workspace/errors';
import { Lifetime } from '../daemon/lifetime';
import { projectAround } from '../daemon/roots';
import { Session, type ClientRoots } from './session';

const rootsTimeoutMs = 5000;
/** Claude Code shows its model only the names of other tools, until the model searches for them. */
const alwaysLoaded = ['smart_context', 'search_text', 'find_usages', 'get_symbol_source', 'change_impact'];

export interface McpOptions {
  /** In place of the client's roots. */
  roots?: string[];
  /** Also send the structured result. Most clients then show the model that instead of the text, whatever the budget. */
  structured?: boolean;
}

interface Connection extends McpOptions {
  session: Session;
  clientName: string;
  running: Set<Promise<unknown>>;
}

const listTools = (): Tool[] =>
  describeTools().map(({ effect, inputSchema, ...tool }) => ({
    ...tool,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'destroys',
      openWorldHint: definitionOf(tool.name).reachesOut ?? false,
    },
    ...(alwaysLoaded.includes(tool.name) && { _meta: { 'anthropic/alwaysLoad': true } }),
  }));

/** Serves the tools over standard input and output until the client goes. */
export function startMcpServer(options: McpOptions): void {
  const connection: Connection = {
    ...options,
    session: new Session(options.roots),
    clientName: '',
    running: new Set(),
  };
  const lifetime = new Lifetime(() => connection.session.close());
  // A script may pipe its requests in and close the pipe. It still gets the answers, which the SDK would drop.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  process.stdin.on('end', () =>
    setImmediate(async () => {
      await Promise.all(connection.running);
      setImmediate(() => process.stdout.write('', () => lifetime.end()));
    }),
  );
  const onerror = (error: Error): void => console.error(`clew: ${error.message}`);
  serveStdio(({ era }) => createServer(connection, era === 'modern'), { transport, onerror });
  const { onmessage, onclose } = transport;
  // The instructions depend on the client, and the SDK wants them before it has read the client's name.
  transport.onmessage = (message) => {
    connection.clientName ||= clientNameIn(message);
    onmessage?.(message);
  };
  transport.onclose = () => {
    onclose?.();
    lifetime.end();
  };
}

function clientNameIn(message: JSONRPCMessage): string {
  const params = 'params' in message ? message.params : undefined;
  const info = (params?.clientInfo ?? params?._meta?.[CLIENT_INFO_META_KEY]) as { name?: unknown } | undefined;
  return typeof info?.name === 'string' ? info.name : '';
}

/** From the revision of 2026-07-28, `isStateless`, there is no handshake, and a server sends no requests of its own. */
function createServer(connection: Connection, isStateless: boolean): Server {
  const { session, running } = connection;
  const instructions = agentInstructions(clientNamed(connection.clientName).naming);
  // The SDK's high-level server would validate the input itself, and differently from the other hosts.
  const server = new Server({ name: 'clew', title: 'Clew', version }, { capabilities: { tools: {} }, instructions });
  const listRoots = async (): Promise<ClientRoots> => {
    if (isStateless || !server.getClientCapabilities()?.roots) return [];
    return (await server.listRoots(undefined, { timeout: rootsTimeoutMs }).catch(() => ({ roots: [] }))).roots;
  };
  const asksForRoots = ({ mcpReq }: ServerContext): boolean => {
    const envelope = mcpReq.envelope as Partial<Record<string, { roots?: object }>> | undefined;
    return isStateless && !connection.roots && envelope?.[CLIENT_CAPABILITIES_META_KEY]?.roots !== undefined;
  };

  server.oninitialized = () => session.followRoots(listRoots);
  server.setNotificationHandler('notifications/roots/list_changed', () => session.followRoots(listRoots));
  server.setRequestHandler('tools/list', (_, context) => {
    // Roots come only with a call here, but they are likely to be the checkout that the server was started in.
    if (isStateless && !session.hasStarted && (!asksForRoots(context) || projectAround('.')))
      session.followRoots(listRoots);
    return { tools: listTools() };
  });
  server.setRequestHandler('tools/call', ({ params }, context) => {
    if (asksForRoots(context)) {
      const { inputResponses, droppedInputResponseKeys } = context.mcpReq;
      if (!inputResponses && !droppedInputResponseKeys)
        return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const response = inputResponse(inputResponses, 'roots');
      session.followRoots(() => (response.kind === 'roots' ? response.roots : []));
    } else if (!session.hasStarted) session.followRoots(listRoots);
    const result = callTool(connection, params.name, params.arguments, context).finally(() => running.delete(result));
    running.add(result);
    return result;
  });
  return server;
}

async function callTool(
  { session, clientName, structured }: Connection,
  name: string,
  input: Record<string, unknown> | undefined,
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let steps = 0;
  const onProgress = (progress: Progress): void => {
    if (progressToken === undefined) return;
    const report = { progressToken, progress: ++steps, message: describeProgress(progress) };
    mcpReq.notify({ method: 'notifications/progress', params: report }).catch(() => undefined);
  };
  // A model that names a budget has asked for a result of that size.
  const maxBytes = input?.budget ? undefined : clientNamed(clientName).maxBytes;
  try {
    const options = { signal: mcpReq.signal, onProgress, patienceMs: agentPatienceMs, maxBytes };
    const { text, data } = await session.call(name, input, options);
    return { content: [{ type: 'text', text }], ...(structured && { structuredContent: data }) };
  } catch (error) {
    return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
  }
}
