import { Flag, has, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { sameType, substitute, type Type } from '../kit/types';

// What a decorator's annotations say about the function under it.

interface Decoration {
  takes: Type;
  gives: Type;
}

function decorationOf(decorator: Expr, ev: Evaluation): Decoration | undefined {
  const type = ev.typeOf(decorator);
  const signatures = type.is === 'union' ? [] : ev.signaturesOf(type);
  const signature = signatures.at(0);
  const parameter = signature && parametersOf(signature.decl).find((one) => !has(one, Flag.Receiver));
  if (!parameter) return undefined;
  const takes = substitute(ev.typeNamedBy(parameter.type), signature.env);
  // The first overload is the one that runs only if it takes a function.
  if (signatures.length > 1 && ev.signaturesOf(takes).length === 0) return undefined;
  return { takes, gives: ev.resultOf(type) };
}

/** The first of these decorators that does not hand the function back as it is. */
function firstChange(decorators: readonly Expr[], ev: Evaluation): Decoration | undefined {
  for (const decorator of decorators) {
    const found = ev.ignoringInference(() => decorationOf(decorator, ev));
    if (found?.gives.is !== 'variable' || !sameType(found.takes, found.gives)) return found;
  }
  return undefined;
}

const ofProgram = (type: Type | undefined, ev: Evaluation): Type | undefined => {
  if (type?.is !== 'instance' || ev.isStandard(type.decl)) return undefined;
  ev.markInferred();
  return type;
};

/** The object that a function's name holds once it is decorated, such as a command. */
export function decoratedObject(decl: Decl, ev: Evaluation): Type | undefined {
  if (decl.kind !== 'function') return undefined;
  ev.project.useBody(decl);
  return ofProgram(firstChange(decl.decorators, ev)?.gives, ev);
}

/** The type of a parameter that a decorator fills, as with `Callable[Concatenate[Context, P], R]`. */
export function suppliedType(parameter: Decl, ev: Evaluation): Type | undefined {
  const { parent } = parameter;
  if (parent?.kind !== 'function' || parameter.type || has(parameter, Flag.Rest | Flag.Keyword)) return undefined;
  ev.project.useBody(parent);
  const takes = firstChange(parent.decorators.toReversed(), ev)?.takes;
  return takes && ofProgram(ev.argumentsAs(takes, 'Callable')?.at(1 + parametersOf(parent).indexOf(parameter)), ev);
}
