import type { Expr } from '../../facts/facts';
import type { Language } from '../kit/language';
import { chooseByRepository } from '../kit/repositories';
import { resolvedToDecls, resolvedToType, unknown } from '../kit/types';
import { translateBlade } from './blade';
import { readManifest, requires } from './composer';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { libraries } from './installed';
import { magicMethod } from './magic-methods';
import { typeOfMagicProperty } from './magic-properties';
import { respellings } from './respellings';

/** `$a->b`, `A::$b` or `A::B`, which never means a method of that name. */
const isProperty = ({ kind, use, target }: Expr): boolean =>
  kind === 'member' && (use === 'read' || use === 'write') && target?.kind !== 'typeof' && target?.kind !== 'module';

export const php: Language = {
  name: 'php',
  ecosystem: { name: 'composer', manifests: ['composer.json'], readManifest, libraries },
  dialects: [
    { name: 'php', grammar: 'php', extensions: ['.php', '.phtml'], respellings },
    { name: 'blade', grammar: 'php', extensions: ['.blade.php'], translate: translateBlade, respellings },
  ],
  rules: { ...declarationRules, ...expressionRules },
  hoistsVariables: true,
  callsSkipVariables: true,
  qualifiedNames: true,
  intrinsics: { identity: 'ltrim rtrim', join: 'implode', key: 'foreachKey', list: 'array' },
  standard: { string: 'string', list: '__Array', iterables: ['__Array'] },
  protocols: { call: '__invoke' },
  packageOf: (_, namespace) => namespace,
  resolveModule: (specifier) => ({ is: 'package', name: specifier === '.' ? '' : specifier }),
  choosePackageMembers: (candidates, from, ev) =>
    chooseByRepository(candidates, from, ev, (key) => requires(ev.project, from, key)),
  resolve(site, ev) {
    const { kind, name, decl, use, target } = site;
    if (target && isProperty(site))
      return ev.memberOf(ev.typeOf(target), name, 'value', site) ?? resolvedToType(unknown);
    // A variable's name is no function's, so calling one is never a site.
    return kind === 'name' && name.startsWith('$') && !decl && use !== 'none'
      ? resolvedToType({ is: 'null' })
      : undefined;
  },
  // A framework may run a method when a property is read.
  invokes: isProperty,
  missingMember: magicMethod,
  missingName({ name, use, owner: { file } }, ev) {
    if (name.startsWith('$')) return resolvedToType(unknown);
    // Functions and constants fall back on the global namespace, and classes do not.
    const isGlobal = ev
      .packageMembers(php, '', name)
      .filter(({ kind }) => kind === (use === 'call' ? 'function' : 'constant'));
    return resolvedToDecls(php.choosePackageMembers?.(isGlobal, file, ev) ?? []);
  },
  // The prelude cannot write a type parameter in PHP, so the class stands for its own items.
  typeParametersOf: (decl, ev) => (ev.isStandard(decl) && decl.name === '__Array' ? [decl] : undefined),
  typeOf(expr, ev) {
    if (isProperty(expr)) return typeOfMagicProperty(expr, ev);
    // Containers give an instance of the class that they are asked for.
    const asked =
      expr.kind === 'call' && /^(app|resolve|make|makeWith|get)$/.test(expr.target?.name ?? '')
        ? expr.args.at(0)
        : undefined;
    const type = asked && !asked.name.startsWith('$') ? ev.typeOf(asked) : undefined;
    if (type?.is !== 'static') return undefined;
    ev.markInferred();
    return ev.asInstance(type);
  },
};
