import type { Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { plural } from '../../tools/shared/answer-writer';
import { describeSize } from '../../tools/shared/progress';
import { messageOf } from '../../workspace/errors';
import { ask, withEngine } from './ask';
import { printAnswer, printRecords } from './output';
import { withRoots, type WorkspaceOptions } from './workspace-options';

const maxInputBytes = 1 << 20;

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > maxInputBytes) throw new InputError('The input is over the limit of 1 MB.');
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell writes UTF-16. The decoder drops a byte order mark.
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`The input is not JSON: ${messageOf(error)}`);
  }
}

export function addIndexCommands(program: Command): void {
  withRoots(program.command('index'))
    .description('bring the index up to date')
    .option('--rebuild', 'parse every file again')
    .option('--json', 'print the structured result')
    .action((options: WorkspaceOptions & { rebuild?: boolean }) =>
      withEngine(options, async (engine) => {
        if (options.rebuild) await engine.rebuild();
        const status = engine.status();
        for (const warning of status.warnings) console.error(`clew: ${warning}`);
        const gaps = status.skipped + status.partial;
        const advice = gaps > 0 ? ` ${plural(gaps, 'file')} skipped or read in part: see clew status.` : '';
        const text = `Indexed ${describeSize(status)} in ${process.uptime().toFixed(1)} s.${advice}`;
        printAnswer({ text, data: { ...status } }, options.json);
      }),
    );

  withRoots(program.command('export'))
    .description('print the graph as JSON Lines')
    .option('--json', 'accepted; the export is always JSON')
    .action(async (options: WorkspaceOptions) => {
      const { exportRecords } = await import('../../tools/graph/export');
      await withEngine(options, (engine) => printRecords(exportRecords(engine)));
    });

  withRoots(program.command('call'))
    .description('run one tool and print the text that an agent gets')
    .argument('<tool>', 'its name; clew tools lists them')
    .argument('[json]', 'its input, or - to read that from standard input', '{}')
    .option('--json', 'print the structured result')
    .action(async (tool: string, json: string, options: WorkspaceOptions) =>
      ask(tool, parseJson(json === '-' ? await readStandardInput() : json), options),
    );
}
