import type { Engine } from '../../engine/engine';
import { definitionOf, validateInput } from '../../tools/validate';
import { printAnswer, withProgress } from './output';
import { workspaceOf, type WorkspaceOptions } from './workspace-options';

/** Runs a task on an engine of this process that has caught up with the disk. */
export async function withEngine(
  options: WorkspaceOptions,
  task: (engine: Engine) => Promise<void> | void,
): Promise<void> {
  const { Engine } = await import('../../engine/engine');
  const engine = await Engine.open(workspaceOf(options));
  try {
    await withProgress((show) => {
      const stop = engine.onProgress(show);
      return engine.catchUp().finally(stop);
    });
    await task(engine);
  } finally {
    await engine.close();
  }
}

/** Runs a tool and prints its answer. */
export async function ask(tool: string, input: unknown, options: WorkspaceOptions): Promise<void> {
  // Bad input is refused before a first index, which may take long.
  validateInput(definitionOf(tool), input);
  const { runTool } = await import('../../tools/run-tool');
  await withEngine(options, async (engine) => printAnswer(await runTool(engine, tool, input), options.json));
}
