import { lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { collectionOf, instance, resolution, unknown, type Type } from '../../languages/kit/types';
import type { Provider } from '../kit/framework';
import { derivesFrom } from '../kit/libraries';
import { register, registered } from '../kit/registrations';
import { attributeOf, classesOf, classNamed, classOf, memberNamed } from '../python/classes';
import { attributeEdges } from '../python/dotted-paths';
import { argumentOf, keywordOf, madeBy, partsOf, positionalOf, siteOf, textOf } from '../python/syntax';

// Mapped classes, and the relationships between them.

const mappedBase =
  /^(sqlalchemy#.*(Declarative\w+|(declarative|generate)_base\(\))|flask_sqlalchemy#.*Model|sqlmodel#SQLModel)$/;

const isMappedClass = (ev: Evaluation, decl: Decl): boolean =>
  derivesFrom(decl, mappedBase, ev) || memberNamed(decl, '__tablename__', ev) !== undefined;
export const isMapped = (decl: Decl | undefined, ev: Evaluation): decl is Decl =>
  decl?.kind === 'class' && !ev.isStandard(decl) && ev.remember(isMappedClass, decl, false);

function relationshipCall(field: Decl): Expr | undefined {
  const call = field.kind === 'field' ? madeBy(field) : undefined;
  return call && /^[rR]elationship$/.test(lastName(call)) ? call : undefined;
}

/** The class on the other side: the first argument, or the innermost name of `Mapped[list["Child"]]`. */
function targetOf(field: Decl, call: Expr, ev: Evaluation): Decl | undefined {
  let named = argumentOf(call, 0, 'argument') ?? field.type;
  while (named && named.kind !== 'call' && named.args.length > 0) named = named.args[0];
  if (named?.kind === 'decl') named = named.decl?.values.at(0);
  if (!named) return undefined;
  const imported = named.kind === 'string' ? undefined : classOf(ev.typeOf(named), ev);
  const name = named.name.slice(named.name.lastIndexOf('.') + 1);
  return imported ?? classNamed(name, field, (decl) => isMapped(decl, ev), ev);
}

/** Flask-SQLAlchemy makes a missing name from the class's. */
const tableOf = (model: Decl, ev: Evaluation): string =>
  textOf(attributeOf(model, '__tablename__', ev)) ?? model.name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();

function hasKeyTo(model: Decl, other: Decl, ev: Evaluation): boolean {
  const columns = classesOf(model, ev).flatMap((one) => ev.allMembers(one).flatMap((field) => madeBy(field) ?? []));
  const keys = columns.flatMap(positionalOf).filter((one) => one.kind === 'call' && lastName(one) === 'ForeignKey');
  return keys.some(({ args: [column] }) =>
    column?.kind === 'string'
      ? column.name.split('.').at(-2) === tableOf(other, ev)
      : lastName(column?.target) === other.name,
  );
}

/** Whether one side of a relationship holds one row. `options` is its own call, if it has one. */
function isSingle(model: Decl, other: Decl, options: Expr | undefined, ev: Evaluation): boolean {
  // The facts do not keep a boolean's value, but nobody writes the default of a collection.
  if (keywordOf(options, 'uselist')) return true;
  return model === other ? keywordOf(options, 'remote_side') !== undefined : hasKeyTo(model, other, ev);
}

const sideOf = (other: Decl, isOne: boolean, found: Type): Type =>
  isOne ? instance(other) : collectionOf(instance(other), found);

function backrefName(call: Expr): string | undefined {
  const backref = keywordOf(call, 'backref');
  return textOf(backref?.kind === 'call' ? backref.args[0] : backref);
}

export const relationships: Provider = {
  declare({ decls }) {
    for (const field of decls.filter(relationshipCall)) {
      const name = backrefName(field.values[0]);
      if (name) register('sqlalchemy backref', name, field);
    }
  },
  resolve(site, ev, found) {
    const model = site.kind === 'member' && site.use !== 'call' && site.target && classOf(ev.typeOf(site.target), ev);
    if (!model || !isMapped(model, ev)) return undefined;
    for (const {
      value: { decl: field },
    } of registered('sqlalchemy backref', site.name, ev)) {
      const call = field && relationshipCall(field);
      const target = call && targetOf(field, call, ev);
      if (!target || !field.parent || !classesOf(model, ev).includes(target)) continue;
      const isOne = !keywordOf(call, 'secondary') && isSingle(target, field.parent, keywordOf(call, 'backref'), ev);
      return resolution(
        [{ decl: field, env: new Map() }],
        undefined,
        sideOf(field.parent, isOne, found?.type ?? unknown),
      );
    }
    return undefined;
  },
  typeOfDecl(field, ev, found) {
    const call = relationshipCall(field);
    const target = call && isMapped(field.parent, ev) && targetOf(field, call, ev);
    if (!target || !field.parent) return undefined;
    const isOne = field.type
      ? !/^(WriteOnlyMapped|DynamicMapped)$/.test(lastName(field.type))
      : !keywordOf(call, 'secondary') && isSingle(field.parent, target, call, ev);
    return sideOf(target, isOne, found);
  },
  *edges({ decls }, ev) {
    for (const field of decls) {
      const call = relationshipCall(field);
      const to = call && isMapped(field.parent, ev) && targetOf(field, call, ev);
      if (!to) continue;
      const [named, otherSide] = [argumentOf(call, 0, 'argument'), keywordOf(call, 'back_populates')];
      if (named?.kind === 'string')
        yield { kind: 'references', site: partsOf(siteOf(named), /\./).at(-1) ?? named, to };
      if (otherSide?.kind === 'string') yield* attributeEdges(instance(to), [siteOf(otherSide)], ev);
    }
  },
};
