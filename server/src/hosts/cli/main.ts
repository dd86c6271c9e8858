import { CommanderError } from 'commander';
import { InputError } from '../../protocol/input-error';
import { codeOf, messageOf } from '../../workspace/errors';
import { exitStatus } from './output';
import { createProgram } from './program';

// A reader such as `head` may stop listening once it has enough.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') console.error(`clew: cannot write the result: ${messageOf(error)}`);
  process.exit(codeOf(error) === 'EPIPE' ? process.exitCode : exitStatus.failure);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : exitStatus.badInput;
      return;
    }
    const isBadInput = error instanceof InputError;
    console.error(`clew: ${messageOf(error)}`);
    if (!isBadInput) console.error(process.env.CLEW_DEBUG ? error : 'Set CLEW_DEBUG=1 to see where it failed.');
    process.exitCode = isBadInput ? exitStatus.badInput : exitStatus.failure;
  });
