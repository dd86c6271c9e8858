import { Command } from 'commander';
import { version } from '../../../../package.json';
import { addGrepVerb } from './grep-verb';
import { addIndexCommands } from './index-commands';
import { addPackCommands } from './pack-commands';
import { addReviewCommand } from './review-command';
import { addServerCommands } from './server-commands';
import { addVerb } from './tool-verb';
import { queryVerbs, verbGroups } from './verbs';

export function createProgram(): Command {
  const program = new Command('clew')
    .description('A live, local graph of your repositories. Every query first catches up with the disk.')
    .version(version)
    .showHelpAfterError('Add --help to see what it takes.')
    .exitOverride();
  program.commandsGroup('Ask:');
  addGrepVerb(program);
  for (const verb of queryVerbs) addVerb(program, verb);
  for (const { name, help, verbs } of verbGroups) {
    const group = program.command(name).description(help);
    for (const verb of verbs) addVerb(group, verb);
  }
  addReviewCommand(program);
  addIndexCommands(program.commandsGroup('Scripts:'));
  addPackCommands(program);
  addServerCommands(program.commandsGroup('Servers:'));
  return program;
}
