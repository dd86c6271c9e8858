import type { Expr } from '../facts/facts';
import { alternativesOf, isDeferred, sameType, substitute, union, unknown, type Type } from '../languages/kit/types';
import { ancestorOf } from './ancestry';
import type { Evaluator } from './evaluator';

// What is known of a value after an assignment or a test. A `narrow` or `guard` named `!` says that the test failed,
// and a function that tests a type returns the `special` called `is`, with that type as its argument.

export function typeAfterFlow(ev: Evaluator, site: Expr, flow: Expr): Type {
  if (flow.kind === 'narrow' || flow.kind === 'guard') return ev.typeOf(flow);
  const found = ev.resolve(site);
  const decl = found?.members.at(0)?.decl;
  const language = ev.languageOf(site.owner.file);
  if (decl?.type && !language.assignmentNarrows && !isTest(flow)) {
    const declared = ev.typeOfResolution(found);
    if (declared.is !== 'union') return declared;
    const assigned = alternativesOf(ev.typeOf(flow));
    const possible = declared.of.filter((part) => assigned.some((type) => isSubtype(ev, type, part)));
    return possible.length > 0 ? union(possible) : declared;
  }
  const assigned = ev.typeOf(flow);
  const isVague = (type: Type): boolean =>
    type.is === 'unknown' || (type.is === 'instance' && ev.isStandard(type.decl));
  if (decl?.type && (assigned.is === 'null' || alternativesOf(assigned).some(isVague) || assigned.is === 'external')) {
    const declared = ev.typeOfResolution(found);
    if (declared.is !== 'unknown') return declared;
  }
  if (!language.staticallyTyped || flow.kind === 'union') ev.markInferred();
  return assigned.is === 'null' ? ev.typeOfResolution(found) : assigned;
}

const isTest = (flow: Expr): boolean =>
  flow.kind === 'narrow' || flow.kind === 'guard' || (flow.kind === 'union' && flow.args.some(isTest));

export function narrowed(ev: Evaluator, test: Expr): Type {
  const written = test.target ? ev.typeOf(test.target) : unknown;
  const original = isDeferred(written) ? ev.bound(written) : written;
  const tested = test.kind === 'narrow' ? ev.typeNamedBy(test.args[0]) : testedBy(ev, test.args[0]);
  if (!tested) return original;
  const passes = (part: Type): boolean => alternativesOf(tested).some((wanted) => isSubtype(ev, part, wanted));
  const alternatives = alternativesOf(original);
  if (test.name === '!') {
    const rest = alternatives.filter((part) => !passes(part));
    return rest.length > 0 ? union(rest) : original;
  }
  const kept = alternatives.filter(passes);
  if (kept.length > 0) return union(kept);
  const known = ev.bound(original);
  const isUnrelated = known.is === 'instance' && !alternativesOf(tested).every((part) => isSubtype(ev, part, known));
  if (!isUnrelated || ev.isStandard(known.decl)) return tested;
  // An anonymous type only adds to what is known.
  return {
    is: 'intersection',
    of: tested.is === 'instance' && tested.decl.name === '' ? [known, tested] : [tested, known],
  };
}

function testedBy(ev: Evaluator, call: Expr): Type | undefined {
  return ev.queries.ignoringInference(() => {
    const predicate = ev.overloadOf(call)?.decl.type;
    if (predicate?.kind !== 'special' || predicate.name !== 'is') return undefined;
    const signature = ev.signatureOf(call);
    return signature && substitute(ev.typeNamedBy(predicate.args[0]), signature.env);
  });
}

export function isSubtype(ev: Evaluator, type: Type, base: Type): boolean {
  const known = ev.bound(type);
  if (known.is === 'intersection') return known.of.some((part) => isSubtype(ev, part, base));
  if (known.is !== 'instance' || base.is !== 'instance') return known.is !== 'unknown' && sameType(known, base);
  return ancestorOf(ev, known, (decl) => decl === base.decl) !== undefined;
}
