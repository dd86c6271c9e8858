import type { Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { readText } from '../read-input';
import { ask } from './ask';
import { typedFolder, typedNewFile, typedPath, typedSymbol } from './typed-paths';
import { collect, wholeNumber, withQueryOptions, type WorkspaceOptions } from './workspace-options';

/** How what was typed becomes a tool's argument. `words` joins them, and reads standard input for `-`. */
type Reading = 'text' | 'words' | 'number' | 'path' | 'newFile' | 'folder' | 'symbol';

interface Parameter {
  /** As commander writes it: `<symbol>`, `[paths...]` or `--depth <n>`. */
  usage: string;
  help: string;
  /** The tool's argument. */
  sets: string;
  reading: Reading;
  /** An option that may be repeated, and sets a list. */
  repeats?: boolean;
}

export const parameter = (usage: string, sets: string, help: string, reading: Reading = 'text'): Parameter => ({
  usage,
  sets,
  help,
  reading,
});

export const repeated = (one: Parameter): Parameter => ({ ...one, help: `${one.help}; repeatable`, repeats: true });

export interface Verb {
  name: string;
  help: string;
  tool: string;
  parameters: Parameter[];
  /** Arguments that the verb itself implies. */
  fixed?: Record<string, unknown>;
  isDefault?: boolean;
}

const pathReaders = { path: typedPath, newFile: typedNewFile, folder: typedFolder, symbol: typedSymbol };

async function read(value: unknown, reading: Reading, options: WorkspaceOptions): Promise<unknown> {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return undefined;
  if (reading === 'text' || reading === 'number') return value;
  if (reading === 'words') {
    const text = [value].flat().join(' ');
    return text === '-' ? readText(process.stdin) : text;
  }
  const locate = (typed: unknown): string => pathReaders[reading](String(typed), options);
  return Array.isArray(value) ? value.map(locate) : locate(value);
}

/** Adds a command that fronts a tool. */
export function addVerb(parent: Command, { name, help, tool, parameters, fixed, isDefault }: Verb): void {
  const command = parent.command(name, { isDefault }).description(help);
  // A default verb gets the words that name no other verb.
  command.allowExcessArguments(isDefault ?? false);
  const getters = parameters.map(({ usage, help, reading, repeats }) => {
    if (!usage.startsWith('-')) {
      const position = command.argument(usage, help).registeredArguments.length - 1;
      return (): unknown => command.processedArgs[position];
    }
    const option = command.createOption(usage, help);
    if (repeats) option.argParser(collect);
    if (reading === 'number') option.argParser(wholeNumber);
    command.addOption(option);
    return (): unknown => command.getOptionValue(option.attributeName());
  });
  withQueryOptions(command).action(async () => {
    if (isDefault && command.args.length > 0) {
      const verbs = parent.commands.map((verb) => verb.name()).join(', ');
      throw new InputError(
        `${JSON.stringify(command.args[0])} is unknown here. One of ${verbs} comes right after "${parent.name()}".`,
      );
    }
    const options = command.opts<WorkspaceOptions>();
    const input = { ...fixed };
    for (const [i, { sets, reading }] of parameters.entries())
      input[sets] ??= await read(getters[i](), reading, options);
    await ask(tool, input, options);
  });
}
