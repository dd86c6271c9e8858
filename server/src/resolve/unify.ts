import { Flag, has, isClassLike, parametersOf, type Decl } from '../facts/facts';
import { isDeferred, substitute, union, type Instance, type Signature, type Type } from '../languages/kit/types';
import { ancestorOf } from './ancestry';
import { asInstance } from './annotations';
import type { Evaluator } from './evaluator';
import { parameterType } from './overloads';

const maxDepth = 6;
/** Members of a structural type that are compared. */
const maxMembers = 12;

/** Binds the type parameters in `pattern` to the matching parts of `actual`. The first binding of each stays. */
export function unify(ev: Evaluator, pattern: Type, actual: Type, env: Map<Decl, Type>, depth = 0): void {
  if (depth > maxDepth || actual.is === 'unknown' || actual.is === 'null') return;
  const deeper = (inner: Type, given: Type | undefined): void => given && unify(ev, inner, given, env, depth + 1);
  if (pattern.is === 'variable') {
    if (!env.has(pattern.decl) && !isClassLike(pattern.decl.kind)) env.set(pattern.decl, actual);
    return;
  }
  if (isDeferred(pattern)) return;
  if (pattern.is === 'union' || pattern.is === 'intersection') {
    // In `T | Promise<T>`, the bare parameter takes only what the others do not.
    for (const part of pattern.of) if (part.is !== 'variable') deeper(part, actual);
    if (pattern.is === 'union' && pattern.of.some((part) => wraps(ev, part, actual))) return;
    for (const part of pattern.of) if (part.is === 'variable') deeper(part, actual);
    return;
  }
  const known = ev.bound(actual);
  if (known.is === 'union' || known.is === 'intersection') return known.of.forEach((part) => deeper(pattern, part));
  if (pattern.is === 'tuple' && known.is === 'tuple') pattern.of.forEach((part, i) => deeper(part, known.of[i]));
  else if (pattern.is === 'external' && known.is === 'external' && pattern.path === known.path) {
    pattern.args?.forEach((part, i) => deeper(part, known.args?.[i]));
  } else if (pattern.is === 'function') unifySignatures(ev, pattern.overloads[0], known, deeper);
  else if (pattern.is === 'instance' && (pattern.env.size > 0 || pattern.decl.name === ''))
    unifyInstance(ev, pattern, known, deeper, depth);
}

/** Whether a value is of this generic type or function type, even if what it holds or gives is unknown. */
function wraps(ev: Evaluator, pattern: Type, actual: Type): boolean {
  if (pattern.is === 'function')
    return actual.is === 'function' && mentionsVariable(ev.returnTypeOf(pattern.overloads[0]));
  if (pattern.is !== 'instance' || actual.is !== 'instance' || !mentionsVariable(pattern)) return false;
  return ancestorOf(ev, actual, (decl) => decl === pattern.decl) !== undefined;
}

type Deeper = (pattern: Type, actual: Type | undefined) => void;

function unifyInstance(ev: Evaluator, pattern: Instance, actual: Type, deeper: Deeper, depth: number): void {
  const language = ev.languageOf(pattern.decl.file);
  const ancestor = actual.is === 'instance' ? ancestorOf(ev, actual, (decl) => decl === pattern.decl) : undefined;
  if (ancestor) return pattern.env.forEach((part, key) => deeper(part, ancestor.env.get(key)));
  const [content] = pattern.env.values();
  const isStandard = ev.isStandard(pattern.decl);
  if (isStandard && content && actual.is === 'tuple') return deeper(content, union(actual.of));
  // A class given for `Class<T>`.
  if (isStandard && pattern.env.size === 1 && actual.is === 'static') return deeper(content, asInstance(actual));
  if (actual.is === 'function' || actual.is === 'static')
    return unifySignatures(ev, ev.signaturesOf(pattern).at(0), actual, deeper);
  const isIterable = content && isStandard && language.standard.iterables?.includes(pattern.decl.name);
  if (isIterable && actual.is === 'external') return deeper(content, actual.element);
  if (actual.is !== 'instance') return;
  if (isIterable) return deeper(content, ev.elementOf(actual, language));
  if (!language.structuralTypes || isStandard || depth > 1) return;
  for (const member of ev.allMembers(pattern.decl).slice(0, maxMembers)) {
    const given = member.kind === 'field' || member.kind === 'method' ? ev.memberOf(actual, member.name) : undefined;
    if (given && given.members.length > 0)
      deeper(substitute(ev.typeOfDecl(member), pattern.env), ev.typeOfResolution(given));
  }
}

function unifySignatures(ev: Evaluator, pattern: Signature | undefined, actual: Type, deeper: Deeper): void {
  if (!pattern) return;
  const result = ev.returnTypeOf(pattern);
  if (actual.is === 'static' && isClassLike(actual.decl.kind)) return deeper(result, asInstance(actual));
  const given = ev.signaturesOf(actual).at(0);
  if (!given) return;
  const open = ({ decl }: Signature): Decl[] =>
    parametersOf(decl).filter((parameter) => !has(parameter, Flag.Receiver));
  const offered = open(given);
  open(pattern).forEach((parameter, i) => {
    if (offered[i]?.type)
      deeper(
        substitute(parameterType(ev, parameter), pattern.env),
        substitute(parameterType(ev, offered[i]), given.env),
      );
  });
  const [wantedTest, givenTest] = [pattern.decl.type, given.decl.type].map((type) =>
    type?.kind === 'special' && type.name === 'is' ? type.args[0] : undefined,
  );
  if (wantedTest && givenTest)
    deeper(substitute(ev.typeNamedBy(wantedTest), pattern.env), substitute(ev.typeNamedBy(givenTest), given.env));
  else if (mentionsVariable(result)) deeper(result, ev.returnTypeOf(given));
}

function mentionsVariable(type: Type): boolean {
  if ('of' in type) return type.of.some(mentionsVariable);
  if (type.is === 'instance') return type.decl.name === '' || [...type.env.values()].some(mentionsVariable);
  return type.is === 'variable' || type.is === 'function' || (type.is === 'external' && type.args !== undefined);
}
