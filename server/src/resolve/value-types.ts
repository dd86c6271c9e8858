import { enclosing, isClassLike, type Expr } from '../facts/facts';
import type { Language } from '../languages/kit/language';
import { nullType, union, unionOfFirst, unknown, type Type } from '../languages/kit/types';
import { basesOf } from './ancestry';
import { applyArguments, asStatic } from './annotations';
import { indexed, partOf } from './contents';
import { typeOfThis } from './declared-types';
import type { Evaluator } from './evaluator';
import { narrowed, typeAfterFlow } from './narrowing';
import { calleeOf } from './overloads';

/** The elements of a literal list that decide its type. */
const maxElements = 16;
const comparisons = new Set(['==', '!=', '===', '!==', '<', '>', '<=', '>=', '!', 'not', 'in', 'is', 'instanceof']);

const typeOfTarget = (ev: Evaluator, { target }: Expr): Type => (target ? ev.typeOf(target) : unknown);
const typesOfParts = (ev: Evaluator, { args }: Expr): Type[] => args.map((part) => ev.typeOf(part));

export function typeOf(ev: Evaluator, expr: Expr): Type {
  const language = ev.languageOf(expr.owner.file);
  const special = language.typeOf?.(expr, ev);
  if (special) return special;
  switch (expr.kind) {
    case 'name':
    case 'member':
      return expr.flow ? typeAfterFlow(ev, expr, expr.flow) : ev.typeOfResolution(ev.resolve(expr));
    case 'module':
      return ev.typeOfResolution(ev.resolve(expr));
    case 'call':
    case 'new':
      return ev.resultOf(calleeOf(ev, expr), expr);
    case 'apply':
      return applyArguments(
        ev,
        typeOfTarget(ev, expr),
        expr.args.map((argument) => ev.typeNamedBy(argument)),
      );
    case 'index':
      return indexed(ev, typeOfTarget(ev, expr), expr, language);
    case 'element':
      return ev.elementOf(typeOfTarget(ev, expr), language);
    case 'part':
      return partOf(ev, typeOfTarget(ev, expr), Number(expr.name), language);
    case 'await':
      return ev.awaited(typeOfTarget(ev, expr), language);
    case 'string':
    case 'template':
      return ev.standard(language, language.standard.string);
    case 'literal':
      return ev.standard(language, expr.name, expr.args.length > 0 ? [elementsOf(ev, expr, language)] : []);
    case 'builtin':
      return asStatic(ev.standard(language, expr.name));
    case 'null':
      return nullType;
    case 'operator':
      return typeOfOperator(ev, expr, language);
    case 'union':
      return union(typesOfParts(ev, expr));
    case 'intersection':
    case 'tuple':
      return { is: expr.kind, of: typesOfParts(ev, expr) };
    case 'cast':
      return ev.typeNamedBy(expr.args[0]);
    case 'narrow':
    case 'guard':
      return narrowed(ev, expr);
    case 'keyword':
    case 'spread':
    case 'typeof':
      return typeOfTarget(ev, expr);
    case 'assign':
      return expr.args.length > 0 ? ev.typeOf(expr.args[0]) : unknown;
    case 'this':
      return typeOfThis(ev, expr.owner);
    case 'super':
      return typeOfSuper(ev, expr);
    case 'decl':
      return expr.decl ? ev.typeOfDecl(expr.decl) : unknown;
    case 'instance':
      return ev.typeNamedBy(expr.target);
    default:
      return unknown;
  }
}

function elementsOf(ev: Evaluator, literal: Expr, language: Language): Type {
  const element = (part: Expr): Type =>
    part.kind === 'spread' ? ev.elementOf(ev.typeOf(part), language) : ev.typeOf(part);
  return unionOfFirst(literal.args, maxElements, element);
}

function typeOfOperator(ev: Evaluator, { name, args }: Expr, language: Language): Type {
  const { boolean, string } = language.standard;
  if (comparisons.has(name)) return boolean ? ev.standard(language, boolean) : unknown;
  if (args.length === 0) return unknown;
  if (name === '+' && args.some(({ kind }) => kind === 'string' || kind === 'template'))
    return ev.standard(language, string);
  if (name === '&&' || name === 'and') return ev.typeOf(args[args.length - 1]);
  if (name === '||' || name === 'or' || name === '??') return union(args.map((side) => ev.typeOf(side)));
  const left = ev.typeOf(args[0]);
  // A type of the workspace may define an operator to give anything.
  return args.length > 1 && left.is === 'instance' && !ev.isStandard(left.decl) && !left.decl.type ? unknown : left;
}

function typeOfSuper(ev: Evaluator, expr: Expr): Type {
  const self = typeOfThis(ev, expr.owner);
  const holder = enclosing(expr.owner, ({ kind }) => isClassLike(kind) || kind === 'extension');
  const subject = ev.bound(self);
  const decl = holder?.kind === 'extension' && 'decl' in subject ? subject.decl : holder;
  if (!decl) return unknown;
  const language = ev.languageOf(decl.file);
  const bases = basesOf(ev, decl);
  if (language.standard.root) bases.push(ev.standard(language, language.standard.root));
  const sides = self.is === 'static' ? bases.map(asStatic) : bases;
  return sides.length === 0 ? unknown : sides.length === 1 ? sides[0] : { is: 'intersection', of: sides };
}
