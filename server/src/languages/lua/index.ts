import { Flag, has } from '../../facts/facts';
import type { Language } from '../kit/language';
import { folderOf, foldersUp, repoOf } from '../kit/paths';
import { external, staticOf } from '../kit/types';
import { respellings } from './respellings';
import { rules } from './rules';

const sourceFolders = ['', '/lua', '/src', '/lib'];

export const lua: Language = {
  name: 'lua',
  contractsByEdges: true,
  dialects: [{ name: 'lua', grammar: 'lua', extensions: ['.lua'], respellings }],
  rules,
  explicitExports: true,
  staticallyTyped: true,
  intrinsics: { format: 'string.format', upperCase: '.upper' },
  standard: { string: 'string' },
  packageOf: (key) => repoOf(key),
  choosePackageMembers(candidates, _, ev) {
    // A global is whatever the last file to run made it.
    ev.markInferred();
    const globals = candidates.filter((decl) => !has(decl, Flag.Private));
    return globals.length === 1 ? globals : [];
  },
  resolveModule(specifier, from, project) {
    const path = specifier.replaceAll('.', '/');
    const roots = foldersUp(folderOf(from.path))
      .reverse()
      .flatMap((folder) => sourceFolders.map((inner) => folder + inner));
    const key = roots
      .flatMap((root) => [`${root}/${path}.lua`, `${root}/${path}/init.lua`])
      .find((other) => other !== from.path && project.hasFile(other));
    const facts = key && project.facts(key);
    return facts ? staticOf(facts.decls[0]) : external(specifier);
  },
  typeOf({ kind, target, args }, ev) {
    if (kind !== 'call' || target?.name !== 'setmetatable' || args.length < 2) return undefined;
    const metatable = ev.typeOf(args[1]);
    const fallback = ev.memberOf(metatable, '__index');
    ev.markInferred();
    return { is: 'intersection', of: [ev.typeOf(args[0]), fallback ? ev.typeOfResolution(fallback) : metatable] };
  },
};
