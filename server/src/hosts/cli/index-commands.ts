import { Option, type Command } from 'commander';
import { plural } from '../../tools/shared/answer-writer';
import { describeSize } from '../../tools/shared/progress';
import { parseJson, readText } from '../read-input';
import { ask, withEngine } from './ask';
import { exportGraph } from './export-command';
import { printAnswer } from './output';
import { withQueryOptions, withRoots, workspaceOf, type WorkspaceOptions } from './workspace-options';

export function addIndexCommands(program: Command): void {
  withRoots(program.command('index'))
    .description('bring the index up to date')
    .option('--rebuild', 'parse every file again')
    .option('--json', 'print the structured result')
    .action((options: WorkspaceOptions & { rebuild?: boolean }) =>
      withEngine(options, async (engine) => {
        await (options.rebuild ? engine.rebuild() : engine.catchUp());
        // Closing writes the cache, and a failure to do so is one of the warnings.
        await engine.close();
        const status = engine.status();
        for (const warning of status.warnings) console.error(`clew: ${warning}`);
        const gaps = status.skipped + status.partial;
        const advice = gaps > 0 ? ` ${plural(gaps, 'file')} skipped or read in part: see clew status.` : '';
        const text = `Indexed ${describeSize(status)} in ${process.uptime().toFixed(1)} s.${advice}`;
        printAnswer({ text, data: { ...status } }, options.json);
      }),
    );

  withRoots(program.command('export'))
    .description('print the graph as JSON Lines, or as a SCIP index')
    .addOption(new Option('--format <format>', 'what to write').choices(['jsonl', 'scip']).default('jsonl'))
    .option('--out <file>', 'write to this file')
    .option('--json', 'accepted; jsonl is always JSON')
    .action(exportGraph);

  withQueryOptions(program.command('call'))
    .description('run one tool and print the text that an agent gets')
    .argument('<tool>', 'its name; clew tools lists them')
    .argument('[json]', 'its input, or - to read that from standard input', '{}')
    .action(async (tool: string, json: string, options: WorkspaceOptions) =>
      ask(tool, parseJson(json === '-' ? await readText(process.stdin) : json), options),
    );

  program
    .command('tools')
    .description('list the tools that clew call runs')
    .option('--json', 'print their input schemas too')
    .action(async ({ json }: WorkspaceOptions) => {
      const tools = (await import('../../protocol/tools/json-schema')).describeTools();
      const text = tools.map(({ name, description, inputSchema }) => {
        const names = Object.keys(inputSchema.properties).map((key) =>
          inputSchema.required?.includes(key) ? key : `${key}?`,
        );
        return `${name}(${names.join(', ')})\n  ${description}`;
      });
      printAnswer({ text: text.join('\n'), data: { tools } }, json);
    });

  withRoots(program.command('bench'))
    .description('time indexing and queries on these repositories, with a temporary cache')
    .option('--json', 'print the structured result')
    .action(async (options: WorkspaceOptions) => {
      const { bench } = await import('./bench');
      printAnswer(await bench(workspaceOf(options)), options.json);
    });
}
