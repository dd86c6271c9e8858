import { lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { derivesFrom } from '../kit/libraries';
import { register, registered } from '../kit/registrations';
import { classesOf, classOf, memberNamed } from '../python/classes';
import { madeBy, positionalOf } from '../python/syntax';
import { isModel } from './models';

// A model's own manager and queryset classes.

const managerName = /(Manager|Query[sS]et)/;
const managerBase =
  /^(django|mptt|treebeard|polymorphic|model_utils|django_\w+)#.*(Manager|QuerySet|from_queryset\(\))$/;

const derivesFromManager = (ev: Evaluation, decl: Decl): boolean =>
  derivesFrom(decl, managerBase, ev) || classesOf(decl, ev).some(({ bases }) => bases.some(isFromQuerySet));
export const isManager = (decl: Decl, ev: Evaluation): boolean =>
  !ev.isStandard(decl) && ev.remember(derivesFromManager, decl, false);

const isFromQuerySet = (expr: Expr): boolean => expr.kind === 'call' && expr.target?.name === 'from_queryset';

/** The names of the classes in `Rows.as_manager()`, `Manager.from_queryset(Rows)()` or `Manager()`. */
function namesIn(expr: Expr | undefined): Expr[] {
  if (!expr) return [];
  if (expr.kind !== 'call') return expr.kind === 'name' || expr.kind === 'member' ? [expr] : [];
  if (isFromQuerySet(expr)) return [...namesIn(expr.target?.target), ...positionalOf(expr).slice(0, 1)];
  return namesIn(expr.target?.name === 'as_manager' ? expr.target.target : expr.target);
}

function managerCall(field: Decl): Expr | undefined {
  const call = field.kind === 'field' ? madeBy(field) : undefined;
  const isNamed = call && (field.name === 'objects' || namesIn(call).some(({ name }) => managerName.test(name)));
  return isNamed || call?.target?.name === 'as_manager' ? call : undefined;
}

export const holdsManager = (field: Decl, ev: Evaluation): boolean => {
  const call = field.kind === 'field' ? madeBy(field) : undefined;
  const made = call && classOf(ev.typeOf(call), ev);
  return managerCall(field) !== undefined || (made !== undefined && isManager(made, ev));
};

/** The classes that give a manager its methods, with those of the querysets that it makes. */
function classesIn(call: Expr, ev: Evaluation): Decl[] {
  const classes = new Set<Decl>();
  const names = new Set(namesIn(call));
  for (const name of names) {
    const decl = ev.resolve(name)?.members.at(0)?.decl;
    if (!decl || ev.isStandard(decl)) continue;
    const made = decl.kind === 'class' ? classesOf(decl, ev).flatMap(({ bases }) => bases) : decl.values;
    for (const one of made.filter(isFromQuerySet).flatMap(namesIn)) names.add(one);
    if (decl.kind !== 'class') continue;
    classes.add(decl);
    const rows = classOf(
      ev.resultOf(ev.typeOfResolution(ev.memberOf(ev.asInstance(ev.typeOfDecl(decl)), 'get_queryset'))),
      ev,
    );
    if (rows) classes.add(rows);
  }
  return [...classes];
}

function managersOf(ev: Evaluation, model: Decl): Decl[] {
  const fields = classesOf(model, ev).flatMap((one) => ev.allMembers(one).filter((field) => holdsManager(field, ev)));
  return fields
    .filter((field) => memberNamed(model, field.name, ev) === field)
    .flatMap((field) => classesIn(field.values[0], ev));
}

/** A method that the model's own managers or querysets add. */
export const managerMethod = (model: Decl, name: string, ev: Evaluation): Decl | undefined =>
  ev
    .remember(managersOf, model, [])
    .map((manager) => memberNamed(manager, name, ev))
    .find(Boolean);

export function declareManagers({ decls }: FileFacts): void {
  for (const field of decls.slice())
    for (const name of namesIn(managerCall(field))) register('django manager', lastName(name), field, name);
}

function onlyModelOf(ev: Evaluation, manager: Decl): Decl | undefined {
  const models = registered('django manager', manager.name, ev)
    .filter(({ subject }) => subject && ev.resolve(subject)?.members.at(0)?.decl === manager)
    .flatMap(({ value }) => value.decl?.parent ?? []);
  return new Set(models).size === 1 && isModel(models[0], ev) ? models[0] : undefined;
}

/** The model of a manager or queryset class, if only one uses it. */
export const modelOfManager = (manager: Decl, ev: Evaluation): Decl | undefined =>
  isManager(manager, ev) ? ev.remember(onlyModelOf, manager, undefined) : undefined;
