import { Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../facts/facts';
import { callOf } from '../languages/kit/calls';
import type { Resolution } from '../languages/kit/types';
import type { Evaluator } from './evaluator';
import { isTypeDecl, isVariable } from './resolutions';
import { isModule, wholeExportOf } from './modules';

// Which of a name's declarations a site's edge ends at.

const maxAliases = 8;

/** Looks through `const f = g` and `{ f: g }`, and through a module that is one function. */
export function throughAliases(ev: Evaluator, found: Resolution): Resolution {
  for (let step = 0; step < maxAliases; step++) {
    const next = aliased(ev, found);
    if (!next) break;
    found = next;
  }
  return found;
}

/** In `{ phase: Phase.First }` the value is only the first that the property holds, so a read of it is no use of that. */
export function isOnlyInitialValue(named: Resolution, found: Resolution): boolean {
  const [field, value] = [named, found].map(({ members }) => members.at(0)?.decl);
  return field?.kind === 'field' && value !== undefined && isVariable(value) && value.name !== field.name;
}

function aliased(ev: Evaluator, found: Resolution): Resolution | undefined {
  if (found.type?.is === 'static' && isModule(found.type.decl)) return wholeExportOf(ev, found.type.decl);
  const decl = found.members.find((member) => isVariable(member.decl))?.decl;
  if (!decl || decl.type || decl.values.length !== 1 || (decl.kind === 'field' && decl.parent?.kind !== 'object'))
    return undefined;
  const [value] = decl.values;
  const isNamed = value.kind === 'name' || value.kind === 'member' || value.kind === 'module' || value.kind === 'decl';
  const next = isNamed ? ev.resolve(value) : value.kind === 'call' ? ev.wrappedBy(value) : undefined;
  if (!next || has(decl, Flag.Hidden)) return next;
  // A listed variable is the best target there is, unless it stands for another listed declaration.
  const isListed = ({ decl: other }: { decl: Decl }): boolean => !has(other, Flag.Hidden) && !ev.isStandard(other);
  // `const { save } = useCart()` reaches it through the unlisted property of `return { save }`.
  const property = next.members.at(0)?.decl;
  const meant = (property?.kind === 'field' && has(property, Flag.Hidden) && aliased(ev, next)) || next;
  return meant.members.some(isListed) || meant.type?.is === 'static' ? meant : undefined;
}

export function targetOf(ev: Evaluator, site: Expr, found: Resolution): Decl | undefined {
  const { members } = found;
  if (members.length === 0) return found.type?.is === 'static' ? found.type.decl : undefined;
  const call = site.use === 'call' || site.use === 'new' ? callOf(site) : undefined;
  const first = members[0].decl;
  const { overloads, labelsNameFunctions } = ev.languageOf(site.owner.file);
  if (call && labelsNameFunctions && isCallable(first.kind) && !ev.overloadOf(call)) return undefined;
  if (call && overloads && (members.length > 1 || isTypeDecl(first))) {
    const { decl: chosen, isGuess } = ev.overloadOf(call) ?? {};
    // The site stays possible for each overload. That of a constructor is at least a use of its type.
    if (isGuess && chosen?.kind !== 'constructor') return undefined;
    const isMeant = chosen && (chosen.kind === 'constructor' || members.some(({ decl }) => decl === chosen));
    if (isMeant && !has(chosen, Flag.Hidden)) return chosen;
  }
  if (members.length === 1) return first;
  const prefer = (test: (decl: Decl) => boolean): Decl | undefined => members.find(({ decl }) => test(decl))?.decl;
  if (has(first, Flag.Getter | Flag.Setter))
    return prefer((decl) => has(decl, site.use === 'write' ? Flag.Setter : Flag.Getter)) ?? first;
  // Signatures of one function stand for its implementation.
  if (isCallable(first.kind) && !overloads)
    return prefer((decl) => isCallable(decl.kind) && !has(decl, Flag.Abstract | Flag.Prototype)) ?? first;
  if (site.parent?.kind === 'member' && site.parent.target === site) {
    const holder = ev.queries.ignoringInference(() => site.parent && ev.resolve(site.parent))?.members.at(0)
      ?.decl.parent;
    const owner = prefer((decl) => decl === holder);
    if (owner) return owner;
  }
  const named = site.use === 'type' && site.parent?.kind === 'apply' ? ev.typeNamedBy(site.parent) : undefined;
  return (
    prefer((decl) => named?.is === 'instance' && decl === named.decl) ??
    prefer((decl) => isClassLike(decl.kind)) ??
    prefer((decl) => decl.kind !== 'namespace') ??
    first
  );
}
