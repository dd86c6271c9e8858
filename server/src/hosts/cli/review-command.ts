import { Option, type Command } from 'commander';
import { hasErrors, type Review } from '../../review/model';
import type { Format } from '../../tools/review/formats';
import { withEngine } from './ask';
import { exitStatus } from './output';
import { withRoots, type WorkspaceOptions } from './workspace-options';

const formatNames: Format[] = ['text', 'markdown', 'sarif', 'github', 'json'];

export function addReviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('review the changes since a revision, as for a pull request; exits with 1 for a proved problem')
    .requiredOption('--base <rev>', 'the branch that the change is for, such as origin/main')
    .addOption(new Option('--format <name>', 'how to write it').choices(formatNames).default('text'))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--standalone', 'accepted; a review never uses a running engine');
  withRoots(command).action(async (options: WorkspaceOptions & { base: string; format: Format }) => {
    const { reviewChange } = await import('../../tools/review/review');
    const { formats } = await import('../../tools/review/formats');
    const print = (review: Review): void => {
      if (hasErrors(review)) process.exitCode = exitStatus.checkFailed;
      process.stdout.write(`${formats[options.json ? 'json' : options.format](review)}\n`);
    };
    await withEngine(options, async (engine) => print(await reviewChange(engine, options.base)));
  });
}
