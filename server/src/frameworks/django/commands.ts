import { inOneRepo } from '../../languages/kit/paths';
import { callsNamed } from '../kit/calls';
import { methodOf } from '../kit/handoffs';
import { namingStrings } from '../kit/strings';

/** `call_command` names a file in an application's `management/commands`. */
export const commands = namingStrings({
  kind: 'calls',
  strings: (facts) =>
    callsNamed(facts, /^call_command$/).flatMap(({ args }) => (args.at(0)?.kind === 'string' ? args[0] : [])),
  named({ name, owner: { file } }, ev) {
    const keys = ev.project
      .filesNamed(`${name}.py`)
      .filter((key) => key.endsWith(`/management/commands/${name}.py`) && inOneRepo(key, file.path));
    const module = keys.length === 1 ? ev.project.facts(keys[0])?.decls[0] : undefined;
    const command = module && ev.ownMembers(module, 'Command').find(({ kind }) => kind === 'class');
    return command && methodOf(command, 'handle', ev);
  },
});
