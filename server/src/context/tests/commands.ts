// Command lines that run the selected tests. They are only ever printed.
import { join, quote } from 'shlex';
import { cached } from '../../protocol/cached';
import type { Codebase } from '../../resolve/codebase';
import { checkoutsOf } from '../../workspace/repositories';
import type { Runner, Target } from './runner';
import { runners } from './runners';

type Tests = Omit<Target, 'path'>[];

/** Keeps a command well within the systems' limits on the length of arguments. */
const maxFilesPerCommand = 100;

/** A path that starts with a dash reads as an option, and to pytest one with `@` as a file of arguments. */
const asArgument = (path: string): string => (/^\w/.test(path) ? path : `./${path}`);

/**
 * Commands for a POSIX shell, the one with the best test first. They start in the repository's root; if several
 * repositories are open, each goes to its folder by itself. `without` has the tests that no command runs.
 */
export function commandsFor(codebase: Codebase, tests: Tests): { commands: string[]; without: Tests } {
  const groups = new Map<string, { runner: Runner; folder: string; targets: Target[] }>();
  const without = tests.filter(({ file, only }) => {
    // No quoting makes a line break or an escape sequence safe to paste into a terminal.
    if (/\p{Cc}/u.test(file.key)) return true;
    for (const [i, runner] of runners.entries()) {
      const folder = runner.folderFor(file, codebase);
      if (folder === undefined) continue;
      const path = asArgument(file.key.slice(folder.length + 1));
      const target = { file, path, only: only?.some(({ name }) => /\p{Cc}/u.test(name)) ? undefined : only };
      const group = `${i}\n${folder}\n${runner.groupOf?.(target, codebase)}`;
      cached(groups, group, () => ({ runner, folder, targets: [] })).targets.push(target);
      return false;
    }
    return true;
  });
  const commands = [...groups.values()].flatMap(({ runner, folder, targets }) =>
    Array.from({ length: Math.ceil(targets.length / maxFilesPerCommand) }, (_, i) => {
      const some = targets.slice(i * maxFilesPerCommand, (i + 1) * maxFilesPerCommand);
      return inFolder(codebase, folder, join(runner.command(some, folder, codebase)));
    }),
  );
  return { commands, without };
}

function inFolder(codebase: Codebase, folder: string, command: string): string {
  const [, ...steps] = folder.split('/');
  // The parentheses leave the shell where it was, for the next command.
  if (checkoutsOf(codebase.repositories).length > 1)
    return `(cd ${quote(codebase.absolutePath(folder))} && ${command})`;
  return steps.length > 0 ? `(cd ${quote(asArgument(steps.join('/')))} && ${command})` : command;
}
