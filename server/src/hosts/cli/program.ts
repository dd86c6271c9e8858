import { Command } from 'commander';
import { version } from '../../../../package.json';
import { addIndexCommands } from './index-commands';

export function createProgram(): Command {
  const program = new Command('clew')
    .description('A live, local graph of your repositories.')
    .version(version)
    .showHelpAfterError('Add --help to see what it takes.')
    .exitOverride();
  addIndexCommands(program);
  program
    .command('lsp')
    .description('run the language server: clew lsp --stdio')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => (await import('../lsp/server')).startLanguageServer());
  return program;
}
