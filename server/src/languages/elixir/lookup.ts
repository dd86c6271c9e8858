import { childrenNamed, Flag, has, isCallable, none, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { callOf } from '../kit/calls';
import type { Evaluation } from '../kit/evaluation';
import { inOneRepo } from '../kit/paths';
import { resolution, resolvedToDecls, resolvedToType, unknown, type Resolution, type Type } from '../kit/types';
import {
  CallbackFlag,
  clausesOf,
  declaredIn,
  directivesOf,
  expansionsOf,
  isModuleName,
  moduleAround,
  moduleName,
  moduleNamed,
  optionOf,
  takesCount,
} from './modules';

// What `use`, protocols and behaviours add to the shared rules. Macros are not run, so what they give is inferred.

function inferred(found: Resolution | undefined, ev: Evaluation): Resolution | undefined {
  if (found) ev.markInferred();
  return found;
}

function findAliases(ev: Evaluation, module: Decl): ReadonlyMap<string, string> {
  const aliases = expansionsOf(module, ev).flatMap((holder) => directivesOf(holder, 'alias'));
  return new Map(aliases.map(({ target, args }) => [args[0].name, target?.name ?? '']));
}

/** A module whose name starts with an alias that `use` has brought in. */
export function broughtModule(name: string, owner: Decl, ev: Evaluation): Resolution | undefined {
  const [head, ...rest] = name.split('.');
  for (let module = moduleAround(owner); module; module = module.parent && moduleAround(module.parent)) {
    const alias = module.decorators.length > 0 && ev.remember(findAliases, module, new Map<string, string>()).get(head);
    if (!alias) continue;
    const full = [alias, ...rest].join('.');
    const decl = moduleNamed(full, owner.file, ev);
    return inferred(decl ? resolvedToDecls([decl]) : resolvedToType({ is: 'package', name: full }, true), ev);
  }
  return undefined;
}

export function resolve(site: Expr, ev: Evaluation): Resolution | undefined {
  if (isModuleName(site)) return broughtModule(site.name, site.owner, ev);
  if (site.kind !== 'name') return undefined;
  // Quoted functions see each other before they see the module that quotes them.
  for (let holder: Decl | undefined = site.owner; holder && isCallable(holder.kind); holder = holder.parent) {
    const quoted = resolvedToDecls(childrenNamed(holder, site.name));
    if (quoted) return quoted;
  }
  return undefined;
}

function lets(directive: Expr, name: string): boolean {
  const lists = (list: Expr): boolean => list.args.some(({ args }) => args.some((pair) => pair.name === name));
  const [only, except] = [optionOf(directive, 'only'), optionOf(directive, 'except')];
  return (only?.kind !== 'literal' || lists(only)) && !(except && lists(except));
}

/** A function that an import in a function gives, or that `use` defines or imports. */
export function broughtFunction(site: Expr, owner: Decl, ev: Evaluation): Resolution | undefined {
  const { name } = site;
  const count = callOf(site)?.args.length;
  const fitting = (decls: readonly Decl[]): Resolution | undefined =>
    resolvedToDecls(decls.filter((decl) => count === undefined || takesCount(decl, count)));
  for (let holder: Decl | undefined = owner; holder; holder = holder.parent) {
    if (holder.decorators.length === 0) continue;
    const defined = holder === moduleAround(owner) ? fitting(clausesOf(holder, name, ev)) : undefined;
    if (defined) return inferred(defined, ev);
    for (const source of expansionsOf(holder, ev)) {
      for (const directive of directivesOf(source, 'import').filter((one) => lets(one, name))) {
        const offered = declaredIn(directive.target?.name ?? '', name, source.file, ev);
        const found = fitting(offered.filter((decl) => !has(decl, Flag.Private | CallbackFlag)));
        if (found) return source === holder ? found : inferred(found, ev);
      }
    }
  }
  return undefined;
}

/** So many libraries' modules have these that a call on an unknown one says little. */
const commonNames =
  /^(init|call|new|get|put|all|one|run|start|stop|start_link|child_spec|changeset|insert|update|delete|render|encode|decode|name|type|config)$/;

/** The callback that a call on a module in a variable runs: that of the behaviour around it, or the only one of its name. */
function callbackCalledBy(site: Expr, ev: Evaluation): Resolution | undefined {
  const { name, owner } = site;
  const count = callOf(site)?.args.length ?? 0;
  const fitting = ev
    .symbolsNamed(ev.languageOf(owner.file), name)
    .filter((one) => has(one, CallbackFlag) && inOneRepo(one.key, owner.file.path))
    .flatMap((one) => one.load() ?? [])
    .filter((decl) => takesCount(decl, count));
  const own = fitting.filter(({ parent }) => moduleName(parent) === moduleName(owner));
  if (own.length > 0) return inferred(resolvedToDecls(own), ev);
  const only = fitting.length === 1 && !commonNames.test(name) ? resolvedToDecls(fitting) : undefined;
  return only && resolution(only.members, undefined, undefined, false, [resolvedToType(unknown)]);
}

export function missingMember(type: Type, name: string, ev: Evaluation, site?: Expr): Resolution | undefined {
  if (site?.kind !== 'member' || isModuleName(site)) return undefined;
  if (type.is !== 'package') return site.target?.kind === 'module' ? undefined : callbackCalledBy(site, ev);
  const module = moduleNamed(type.name, site.owner.file, ev);
  const given = module ? clausesOf(module, name, ev).filter((decl) => !has(decl, Flag.Private)) : none;
  return inferred(resolvedToDecls(given), ev);
}

/** The callback or the protocol's function that a function implements. */
export function overridden(decl: Decl, ev: Evaluation): readonly Decl[] {
  const { parent, name, file } = decl;
  if (!parent || parent.decorators.length === 0 || !isCallable(decl.kind) || has(decl, Flag.Private | CallbackFlag))
    return none;
  return expansionsOf(parent, ev)
    .flatMap((holder) => directivesOf(holder, 'behaviour'))
    .flatMap(({ target }) => {
      const type = target && ev.typeOf(target);
      const asked = type?.is === 'package' ? declaredIn(type.name, name, file, ev) : none;
      const callbacks = asked.filter((one) => has(one, CallbackFlag));
      return callbacks.length > 0 ? callbacks : asked.filter((one) => has(one, Flag.Abstract));
    })
    .filter((asked) => takesCount(decl, parametersOf(asked).length));
}
