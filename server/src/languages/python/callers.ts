import { enclosing, Flag, has, lastName, none, parametersOf } from '../../facts/facts';
import type { Decl, Expr, FileFacts } from '../../facts/facts';
import { isRecordedUse } from '../../facts/surface';
import { groupBy } from '../../protocol/group-by';
import { callOf } from '../kit/calls';
import type { Evaluation } from '../kit/evaluation';
import { alternativesOf, instance, sameType, type Type } from '../kit/types';

// A parameter without a type takes the one that all its callers pass.

/** A name that more files use is too common for its callers to be known. Each of them has to be loaded. */
const maxFiles = 40;
/** Subclasses and aliases that are followed to find the callers of one function. */
const maxNames = 12;
const maxNesting = 3;

/** These leave a function's callers and arguments as they are. Any other may call it with anything. */
const plainDecorators =
  /^(staticmethod|classmethod|abstractmethod|override|final|(async)?contextmanager|(lru_)?cache)$/;
/** These look at a class without making an instance. */
const inspectsClass = /^(isinstance|issubclass|raises|assertRaises\w*|assertIsInstance)$/;

const sitesByName = new WeakMap<FileFacts, Map<string, Expr[]>>();

function sitesIn(facts: FileFacts, name: string): readonly Expr[] {
  let sites = sitesByName.get(facts);
  if (!sites) sitesByName.set(facts, (sites = groupBy(facts.exprs.filter(isRecordedUse), (site) => site.name)));
  return sites.get(name) ?? none;
}

/** Files are loaded one at a time, since most searches end early. Undefined stands for sites that cannot be listed. */
function* sitesNamed(name: string, ev: Evaluation): Generator<Expr | undefined> {
  const keys = ev.project.filesUsing(name, maxFiles);
  if (!keys) yield undefined;
  for (const key of keys ?? none) {
    const facts = ev.project.facts(key);
    if (facts) yield* sitesIn(facts, name);
  }
}

/** The calls of a name inside one declaration. */
function callsInside(holder: Decl, name: string, ev: Evaluation): Expr[] {
  // Only for its record: a call may be added anywhere in the declaration.
  ev.project.filesUsing(name, 0);
  const sites = sitesIn(holder.file, name).filter(({ owner }) => enclosing(owner, (decl) => decl === holder));
  for (const { owner } of sites) ev.project.useBody(owner);
  return sites.flatMap((site) => callOf(site) ?? []);
}

const isReceiver = (expr: Expr | undefined): boolean => expr?.decl !== undefined && has(expr.decl, Flag.Receiver);

/** Where a class makes its own instances: `cls()`, `self.__class__()` and `type(self)()`. */
const ownConstructions = (type: Decl, ev: Evaluation): Expr[] => [
  ...callsInside(type, 'cls', ev).filter(({ target }) => isReceiver(target)),
  ...callsInside(type, '__class__', ev).filter(({ target }) => isReceiver(target?.target)),
  ...callsInside(type, 'type', ev).flatMap((call) => (isReceiver(call.args[0]) && callOf(call)) || []),
];

const classesOf = (type: Decl, ev: Evaluation): Decl[] =>
  ev.ancestry(instance(type)).flatMap((one) => (one.is === 'instance' && !ev.isStandard(one.decl) ? one.decl : []));

/** Whether a site means the declaration, may mean it, or means something else. */
function meaningOf(site: Expr, wanted: Decl, ev: Evaluation): 'same' | 'maybe' | 'other' {
  const found = ev.resolve(site);
  if (!found) return 'maybe';
  const holder = wanted.kind === 'method' ? wanted.parent : undefined;
  let meaning: 'maybe' | 'other' = 'other';
  for (const { members, type, receiver } of [found, ...(found.others ?? none)]) {
    if (members.some(({ decl }) => decl === wanted)) return 'same';
    const base = members.at(0)?.decl.parent;
    const dispatches = holder && base && site.target?.kind !== 'super' && classesOf(holder, ev).includes(base);
    if (dispatches || type?.is === 'unknown' || (receiver?.is === 'external' && receiver.open)) meaning = 'maybe';
  }
  return meaning;
}

function onlyInspects(site: Expr): boolean {
  const whole = site.parent?.kind === 'tuple' || site.parent?.kind === 'union' ? site.parent : site;
  const { parent } = whole;
  if (parent?.kind === 'call') return inspectsClass.test(parent.target?.name ?? '');
  return parent?.kind === 'member' || parent?.kind === 'instance' || parent?.kind === 'narrow';
}

interface Callers {
  calls: Expr[];
  /** Calls of its name on a value of unknown type. They prove nothing, but must not disagree. */
  possible: Expr[];
}

/** Undefined if the function or its class is also used as a value, so that anything may call it. */
function callersOf(ev: Evaluation, callee: Decl): Callers | undefined {
  const callers: Callers = { calls: [], possible: [] };
  const made = callee.kind === 'constructor' ? callee.parent : undefined;
  const named = made ?? callee;
  const names: [name: string, meant: Decl][] = [[named.name, named]];
  if (made) {
    const [, ...bases] = classesOf(made, ev);
    callers.calls.push(...ownConstructions(made, ev));
    callers.possible.push(...bases.flatMap((base) => ownConstructions(base, ev)));
  }
  for (const [name, meant] of names) {
    for (const site of has(meant, Flag.Local) ? sitesIn(meant.file, name) : sitesNamed(name, ev)) {
      if (!site || names.length > maxNames) return undefined;
      const alias = site.use === 'import' ? site.holder?.name : undefined;
      if (alias === name || site.use === 'write') continue;
      if (meant.kind === 'method' && site.kind === 'name' && site.owner.file !== meant.file) continue;
      ev.project.useBody(site.owner);
      const meaning = meaningOf(site, meant, ev);
      const call = callOf(site);
      if (meaning === 'other') {
        // It overrides a method of a library, which calls it too.
        if (site.target?.kind === 'super' && site.owner === callee && !ev.resolve(site)?.members.length)
          return undefined;
      } else if (call) (meaning === 'same' ? callers.calls : callers.possible).push(call);
      else if (alias) {
        if (!names.some(([other, decl]) => other === alias && decl === meant)) names.push([alias, meant]);
      } else if (made && site.use === 'extends') {
        const subclass = site.owner;
        if (ev.ownMembers(subclass, callee.name).length === 0) {
          names.push([subclass.name, subclass]);
          callers.calls.push(...ownConstructions(subclass, ev));
        } else
          callers.calls.push(
            ...callsInside(subclass, callee.name, ev).filter(
              ({ target }) => target && meaningOf(target, callee, ev) === 'same',
            ),
          );
      } else if (!made || !onlyInspects(site)) return undefined;
    }
  }
  return callers;
}

/** What a call passes for a parameter: its argument, the default, or undefined if that cannot be told. */
function argumentFor(parameter: Decl, callee: Decl, call: Expr, ev: Evaluation): Expr | 'default' | undefined {
  const named = call.args.find(({ kind, name }) => kind === 'keyword' && name === parameter.name);
  if (named) return named.target;
  const onClass = call.target?.name === callee.name && call.target.target;
  const passesReceiver = onClass && onClass.kind !== 'super' && ev.typeOf(onClass).is === 'static';
  const position = parametersOf(callee)
    .filter((one) => !has(one, Flag.Receiver) || (passesReceiver && !has(one, Flag.Static)))
    .indexOf(parameter);
  const given = call.args.filter(({ kind }) => kind !== 'keyword');
  const isPositional = !has(parameter, Flag.Keyword) && position < given.length;
  if (given.slice(0, isPositional ? position + 1 : undefined).some(({ kind }) => kind === 'spread')) return undefined;
  return isPositional ? given[position] : 'default';
}

/** Whether it is or holds something of the workspace. Only such a type can prove an edge. Any other would only rule some out, on weak evidence. */
function isOwn(type: Type, ev: Evaluation, depth = 0): boolean {
  if (depth > maxNesting) return false;
  if (type.is === 'external') return type.element !== undefined;
  if (type.is === 'function') return !ev.isStandard(type.overloads[0].decl);
  if (type.is === 'tuple') return type.of.some((part) => isOwn(part, ev, depth + 1));
  if (type.is !== 'instance' && type.is !== 'static') return false;
  return !ev.isStandard(type.decl) || [...type.env.values()].some((part) => isOwn(part, ev, depth + 1));
}

const agrees = (a: Type, b: Type): boolean =>
  a.is === 'function' && b.is === 'function' ? a.overloads[0].decl === b.overloads[0].decl : sameType(a, b);

function agreedType(parameter: Decl, callee: Decl, ev: Evaluation): Type | undefined {
  ev.project.useBody(callee);
  const isImplicit = callee.kind === 'method' && callee.name.startsWith('__') && callee.name.endsWith('__');
  if (isImplicit || !callee.decorators.every((one) => plainDecorators.test(lastName(one)))) return undefined;
  const callers = ev.remember(callersOf, callee, undefined);
  if (!callers) return undefined;
  let agreed: Type | undefined;
  for (const call of [...callers.calls, ...callers.possible]) {
    if (!agreed && callers.possible.includes(call)) return undefined;
    const given = argumentFor(parameter, callee, call, ev);
    if (!given) return undefined;
    // A call that lacks a required argument is not this function's.
    const value = given === 'default' ? parameter.values.at(0) : given;
    if (!value || (value.decl === parameter && !value.flow && parameter.values.length < 2)) continue;
    for (const passed of alternativesOf(ev.typeOf(value))) {
      const type = ev.bound(passed);
      if (type.is === 'null') continue;
      if (!isOwn(type, ev) || !agrees((agreed ??= type), type)) return undefined;
    }
  }
  return agreed;
}

export function passedType(parameter: Decl, ev: Evaluation): Type | undefined {
  const callee = parameter.parent;
  if (!callee?.name || parameter.type || has(parameter, Flag.Receiver | Flag.Rest)) return undefined;
  // A runner finds tests by their names.
  if (callee.file.origin !== 'workspace' || callee.name.startsWith('test_')) return undefined;
  const type = ev.ignoringInference(() => agreedType(parameter, callee, ev));
  if (type) ev.markInferred();
  return type;
}
