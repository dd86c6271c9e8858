/** How to start `clew mcp`. */
export interface ServerCommand {
  command: string;
  /** With the verb, such as `['/path/to/clew.js', 'mcp']`. */
  args: string[];
  env?: Record<string, string>;
}

export interface AgentSetup {
  id: 'claude' | 'cursor' | 'codex';
  label: string;
  /** What to do with the text, as a sentence. */
  where: string;
  text: string;
}

function shellWord(word: string, isWindows: boolean): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  // No path on Windows holds a double quote.
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The configuration that connects each agent to Clew. Clew never writes it into their files itself. */
export function agentSetups(server: ServerCommand, isWindows = process.platform === 'win32'): AgentSetup[] {
  const { command, args } = server;
  const variables = Object.entries(server.env ?? {});
  const env = variables.length > 0 ? server.env : undefined;
  const claudeWords = [
    ...['claude', 'mcp', 'add', 'clew', '--scope', 'user'],
    ...variables.flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ...['--', command, ...args],
  ];
  // A JSON string is a TOML string too.
  const quote = (text: string): string => JSON.stringify(text);
  const codexLines = [
    '[mcp_servers.clew]',
    `command = ${quote(command)}`,
    `args = [${args.map(quote).join(', ')}]`,
    ...(env ? [`env = { ${variables.map(([name, value]) => `${name} = ${quote(value)}`).join(', ')} }`] : []),
  ];
  return [
    {
      id: 'claude',
      label: 'Claude Code',
      where: 'Run this in a terminal.',
      text: claudeWords.map((word) => shellWord(word, isWindows)).join(' '),
    },
    {
      id: 'cursor',
      label: 'Cursor',
      where: 'Add this to ~/.cursor/mcp.json.',
      text: JSON.stringify({ mcpServers: { clew: { command, args, env } } }, undefined, 2),
    },
    { id: 'codex', label: 'Codex', where: 'Add this to ~/.codex/config.toml.', text: codexLines.join('\n') },
  ];
}
