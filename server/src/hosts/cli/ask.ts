import type { Engine } from '../../engine/engine';
import { isUrl } from '../../protocol/catalogue-url';
import { definitionOf, validateInput } from '../../tools/validate';
import { addressFor } from '../daemon/address';
import { callOwner } from '../daemon/attach';
import { projectAround, workspaceServing } from '../daemon/roots';
import { printAnswer, progressDelayMs, withProgress } from './output';
import { typedFolder } from './typed-paths';
import { workspaceOf, type WorkspaceOptions } from './workspace-options';

/** An aborted fetch goes on connecting for ten seconds, which would keep a command that has answered from ending. */
function exitOncePrinted(): void {
  setTimeout(() => process.stdout.write('', () => process.exit()), 100).unref();
}

/** Runs the command's last task on an engine of this process, showing its progress until the task ends. */
export async function withEngine(options: WorkspaceOptions, task: (engine: Engine) => Promise<void>): Promise<void> {
  const { Engine } = await import('../../engine/engine');
  const engine = await Engine.open(workspaceOf(options));
  try {
    await withProgress((show) => {
      // Each report counts the whole graph, so a quick query asks for none.
      const timer = setTimeout(() => process.stderr.isTTY && engine.onProgress(show), progressDelayMs);
      return task(engine).finally(() => clearTimeout(timer));
    });
  } finally {
    await engine.close();
    if (engine.packSources.some(isUrl)) exitOncePrinted();
  }
}

/** Runs a tool, on the workspace's running engine if there is one, and prints its answer. */
export async function ask(tool: string, input: unknown, options: WorkspaceOptions): Promise<void> {
  const definition = definitionOf(tool);
  // Bad input is refused before a first index, which may take long.
  const { root } = validateInput(definition, input);
  if (typeof root === 'string' && root !== '') {
    input = { ...(input as object), root: typedFolder(root) };
    // Outside any checkout, `root` chooses one.
    const checkout = options.root || projectAround('.') ? undefined : projectAround(root);
    if (checkout) options = { ...options, root: (await workspaceServing(checkout)).roots, tracked: true };
  }
  const address = options.standalone ? undefined : addressFor(workspaceOf(options));
  const answer = await withProgress((onProgress) => callOwner(address, definition, input, { onProgress }));
  if (answer) return printAnswer(answer, options.json);
  const { runTool } = await import('../../tools/run-tool');
  await withEngine(options, async (engine) => printAnswer(await runTool(engine, tool, input), options.json));
}
