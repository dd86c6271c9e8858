import { Flag, has, parametersOf, type Decl, type Expr } from '../facts/facts';
import { languageNamed } from '../languages';
import { doubtfulCost } from '../languages/kit/evaluation';
import { sameType, substitute, unknown, type Signature, type Type } from '../languages/kit/types';
import { asStatic } from './annotations';
import type { Evaluator } from './evaluator';

/** A function that takes any number of arguments loses to one that takes exactly these. */
const restCost = 100;

export const parameterType = (ev: Evaluator, parameter: Decl): Type =>
  parameter.type ? ev.typeNamedBy(parameter.type) : unknown;

/** What a call or `new` invokes. */
export function calleeOf(ev: Evaluator, call: Expr): Type {
  const { target } = call;
  if (!target) return unknown;
  if (target.kind === 'super' || target.kind === 'this') {
    const self = ev.bound(ev.typeOf(target));
    return asStatic(self.is === 'intersection' ? self.of[0] : self);
  }
  return ev.typeOf(target);
}

export function overloadOf(ev: Evaluator, call: Expr): Signature | undefined {
  return chooseOverload(ev, ev.signaturesOf(calleeOf(ev, call)), call);
}

/** A method that is called on its class takes its receiver first, as does an extension method called by its name alone. */
export function passesReceiver({ decl, receiver }: Signature, call: Expr): boolean {
  const callee = call.target?.kind === 'apply' ? call.target.target : call.target;
  return (
    decl.kind !== 'constructor' && (receiver?.is === 'static' || (has(decl, Flag.Static) && callee?.kind === 'name'))
  );
}

/** The parameters that a call's arguments fill. */
function openParameters(signature: Signature, call: Expr): Decl[] {
  const { decl } = signature;
  const isUnbound = passesReceiver(signature, call);
  return parametersOf(decl).filter(
    (parameter) => !has(parameter, Flag.Receiver) || (isUnbound && !has(parameter, Flag.Static)),
  );
}

/** The parameter of each argument. If `strictly`, undefined when there are too many or too few. */
export function matchArguments(signature: Signature, call: Expr, strictly = false): (Decl | undefined)[] | undefined {
  const parameters = openParameters(signature, call);
  const positional = parameters.filter((parameter) => !has(parameter, Flag.Keyword));
  let next = 0;
  const placed = languageNamed(call.owner.file.dialect).placeArguments?.(parameters, call);
  const matched =
    placed ??
    call.args.map((argument) => {
      if (argument.kind === 'keyword') {
        const named = parameters.find((parameter) => parameter.name === argument.name && !has(parameter, Flag.Rest));
        return named ?? parameters.find((parameter) => has(parameter, Flag.Keyword) && has(parameter, Flag.Rest));
      }
      const parameter = positional.at(next);
      if (parameter && !has(parameter, Flag.Rest)) next++;
      return parameter;
    });
  if (!strictly || call.args.some(({ kind }) => kind === 'spread')) return matched;
  const isRequired = (parameter: Decl): boolean => !has(parameter, Flag.Optional | Flag.Rest);
  const isComplete = parameters.every((parameter) => !isRequired(parameter) || matched.includes(parameter));
  return isComplete && !matched.includes(undefined) ? matched : undefined;
}

interface Candidate {
  signature: Signature;
  types: Type[];
  cost: number;
  isDoubtful: boolean;
}

export function chooseOverload(ev: Evaluator, signatures: readonly Signature[], call: Expr): Signature | undefined {
  const language = ev.languageOf(call.owner.file);
  if (language.labelsNameFunctions) {
    signatures = signatures.filter((signature) => signature.decl.name === '' || matchArguments(signature, call, true));
  }
  if (signatures.length < 2) return signatures.at(0);
  const special = language.chooseOverload?.(signatures, call, ev);
  if (special) return special;
  const fitting = signatures.filter((signature) => matchArguments(signature, call, true));
  if (fitting.length < 2) {
    if (fitting.length === 0 && language.overloads) ev.markInferred();
    return fitting.at(0) ?? signatures[0];
  }
  const rate = (): Candidate[] => fitting.map((signature) => rated(ev, signature, call));
  if (!language.overloads)
    return (ev.queries.ignoringInference(rate).find(({ cost }) => cost < Infinity) ?? { signature: fitting[0] })
      .signature;
  const candidates = rate();
  const possible = candidates.filter(({ cost }) => cost < Infinity);
  const fits = (a: Candidate, b: Candidate): boolean =>
    a.types.every((type, i) => ev.conversionCost(type, b.types[i], language) < doubtfulCost);
  const isMoreSpecific = (a: Candidate, b: Candidate): boolean => fits(a, b) && !fits(b, a);
  const best = possible.reduce(
    (a, b) => (b.cost < a.cost || (b.cost === a.cost && isMoreSpecific(b, a)) ? b : a),
    possible[0] ?? candidates[0],
  );
  // An override has the parameters of what it overrides, so it does not make the choice ambiguous.
  const rivals = possible.filter(
    (other) => other !== best && !(other.signature.decl.parent !== best.signature.decl.parent && fits(other, best)),
  );
  if (best.cost === Infinity || (best.isDoubtful && rivals.length > 0)) ev.markInferred();
  const isTied = ({ cost, types }: Candidate): boolean =>
    cost === best.cost && types.some((type, i) => !sameType(type, best.types[i]));
  return best.isDoubtful && rivals.some(isTied) ? { ...best.signature, isGuess: true } : best.signature;
}

function rated(ev: Evaluator, signature: Signature, call: Expr): Candidate {
  const language = ev.languageOf(call.owner.file);
  const parameters = matchArguments(signature, call) ?? [];
  const candidate: Candidate = { signature, types: [], cost: 0, isDoubtful: false };
  if (language.overloads && parametersOf(signature.decl).some((parameter) => has(parameter, Flag.Rest)))
    candidate.cost = restCost;
  call.args.forEach((argument, i) => {
    const parameter = parameters[i];
    const wanted = parameter ? substitute(parameterType(ev, parameter), signature.env) : unknown;
    const given = argument.kind === 'spread' ? unknown : ev.typeOf(argument);
    let cost = ev.conversionCost(given, wanted, language);
    if (cost === Infinity && parameter && has(parameter, Flag.Rest) && language.overloads) {
      cost = ev.conversionCost(ev.elementOf(given, language), wanted, language);
      if (language.standard.list === undefined || !ev.argumentsAs(given, language.standard.list)) cost = Infinity;
    }
    candidate.types.push(wanted);
    candidate.cost += cost;
    candidate.isDoubtful ||=
      given.is === 'unknown' || (given.is === 'external' && cost >= doubtfulCost) || wanted.is === 'unknown';
  });
  return candidate;
}
