import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { alternativesOf, union, unknown, type Type } from '../kit/types';
import { indexName } from './flags';

// TypeScript's types that are computed from other types.

export function typeNamedBy(expr: Expr, ev: Evaluation): Type | undefined {
  if (expr.kind === 'apply') return utilityType(expr, ev);
  if (expr.kind !== 'special') return undefined;
  const language = ev.languageOf(expr.owner.file);
  if (expr.name === 'is') return ev.standard(language, 'Boolean');
  const subject = ev.typeNamedBy(expr.target);
  const [key] = expr.args;
  if (expr.name === 'element' || key?.name === 'Number') {
    const position =
      key?.kind === 'literal' && subject.is === 'tuple' ? subject.of.at(Number(key.target?.name)) : undefined;
    return position ?? ev.elementOf(subject, language);
  }
  if (key?.kind === 'string') return ev.typeOfFound(ev.memberOf(subject, key.name, 'value'));
  return ev.resultOf(ev.typeOfFound(ev.memberOf(subject, indexName, 'call')));
}

function utilityType({ target, args, owner }: Expr, ev: Evaluation): Type | undefined {
  if (target?.kind !== 'name') return undefined;
  const language = ev.languageOf(owner.file);
  switch (target.name) {
    case 'Awaited':
      return ev.awaited(ev.typeNamedBy(args[0]), language);
    case 'ReturnType':
    case 'InstanceType':
      return ev.resultOf(ev.typeNamedBy(args[0]));
    case 'Parameters': {
      const signature = ev.signaturesOf(ev.typeNamedBy(args[0])).at(0);
      const parameters = signature?.decl.children.filter(({ kind }) => kind === 'parameter');
      return parameters ? { is: 'tuple', of: parameters.map((parameter) => ev.typeOfDecl(parameter)) } : unknown;
    }
    default:
      return undefined;
  }
}

/** The types of a union that are left after comparing their tag with a value. */
export function narrowByTag(test: Expr, ev: Evaluation): Type | undefined {
  const [comparison] = test.args;
  if (comparison.kind !== 'special' || !comparison.target || !test.target) return undefined;
  const original = ev.typeOf(test.target);
  if (original.is !== 'union') return original;
  const [tagName, value] = [comparison.target.name, comparison.args[0]];
  const left = alternativesOf(original).filter((part) => {
    const tag = ev.memberOf(part, tagName, 'value')?.members.at(0)?.decl;
    const written = tag?.type ?? tag?.values.at(0);
    const allowed = written?.kind === 'either' ? written.args : written ? [written] : [];
    if (allowed.length === 0 || allowed.some(({ kind }) => kind !== value.kind)) return true;
    return test.name === '!'
      ? allowed.some(({ name }) => name !== value.name)
      : allowed.some(({ name }) => name === value.name);
  });
  return left.length > 0 ? union(left) : original;
}
