import { Flag, has } from '../../facts/facts';
import type { Language } from '../kit/language';
import { inOneRepo } from '../kit/paths';
import { external } from '../kit/types';
import { translateEex, translateSigils } from './heex';
import { broughtFunction, missingMember, overridden, resolve } from './lookup';
import { CallbackFlag, takesCount } from './modules';
import { rules } from './rules';

export const elixir: Language = {
  name: 'elixir',
  ecosystem: { name: 'hex', manifests: ['mix.exs'] },
  dialects: [
    { name: 'elixir', grammar: 'elixir', extensions: ['.ex', '.exs'], translate: translateSigils },
    { name: 'heex', grammar: 'elixir', extensions: ['.heex'], translate: translateEex(true) },
    { name: 'eex', grammar: 'elixir', extensions: ['.eex', '.leex'], translate: translateEex(false) },
  ],
  rules,
  overloads: true,
  // Macros bring in functions that no file declares.
  openGlobals: true,
  intrinsics: { identity: 'URI.parse' },
  standard: { string: 'String' },
  packageOf: () => '',
  resolveModule: (specifier) => (specifier === '.' ? { is: 'package', name: '' } : external(specifier)),
  choosePackageMembers(candidates, from, ev) {
    const visible = candidates.filter(
      (decl) => !has(decl, CallbackFlag) && (decl.file === from || !has(decl, Flag.Private)),
    );
    const own = visible.filter(({ file }) => inOneRepo(file.path, from.path));
    if (own.length === 0 && visible.length > 0) ev.markInferred();
    return own.length > 0 ? own : visible;
  },
  // A function is known by its name and its number of arguments.
  chooseOverload: (overloads, { args }) => overloads.find(({ decl }) => takesCount(decl, args.length)),
  resolve,
  missingName: (site, ev) => broughtFunction(site, site.owner, ev),
  missingMember,
  overridden,
};
