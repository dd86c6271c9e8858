import type { Expr } from '../../facts/facts';
import { wordTest } from '../../facts/word-filter';
import { camelCase } from '../../frameworks/kit/spelling';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { spellingOf } from '../../resolve/values/usage';
import { isGeneratedPath, isTestPath } from '../../workspace/file-roles';
import { describeSite, siteAt, type Contract, type Finding } from '../model';
import type { Code } from './code';
import {
  alternativesOf,
  folded,
  isObject,
  item,
  spellPath,
  successorsOf,
  type Field,
  type ObjectShape,
  type Shape,
} from './shape';
import { assignedAt, callOf } from './syntax';

// A payload that goes into a store or a library's component cannot be followed. When one of its fields is lost, its
// readers can still be known by the other fields that they read of the same value.

/** What the providers of a consumer take and send. */
export interface LinkedShapes {
  consumer: Contract;
  provider: Contract;
  request: Shape;
  response: Shape;
}

interface Lost {
  link: LinkedShapes;
  path: string[];
  field: Field;
  /** The fields that its object had. */
  names: Set<string>;
  added: string[];
  successors: string[];
}

/** Other fields of the object that a value must be read for, unless the lost name has several words. */
const minSiblings = 2;
/** The share of a value's members that must be the object's. */
const minShare = 0.6;
const maxLostFields = 50;
const maxReadsPerField = 5;

const objectsIn = (shape: Shape): ObjectShape[] =>
  alternativesOf(shape).flatMap((one) => (one.is === 'list' ? objectsIn(one.item) : isObject(one) ? one : []));
const stepsInto = (shape: Shape): string[] => (alternativesOf(shape).some(({ is }) => is === 'list') ? [item] : []);

function lostIn(link: LinkedShapes, before: Shape, now: Shape, path: string[], seen: Set<Shape>): Lost[] {
  if (seen.size === seen.add(before).size) return [];
  const [old, current] = [before, now].map((shape) => objectsIn(shape).flatMap(({ fields }) => fields));
  const added = current.map(({ name }) => name).filter((name) => !old.some((one) => one.name === name));
  const isClosed = objectsIn(now).length > 0 && objectsIn(now).every(({ isOpen }) => !isOpen);
  return old.flatMap((field) => {
    const own = [...path, ...stepsInto(before), field.name];
    const kept = current.find(({ name }) => name === field.name);
    if (kept) return lostIn(link, field.shape, kept.shape, own, seen);
    const successors = successorsOf(
      field.name,
      old.map(({ name }) => name),
      current.map(({ name }) => name),
    );
    const isReplaced = successors.length > 0 && objectsIn(before).some(({ isOpen }) => isOpen);
    return isClosed || isReplaced
      ? { link, path: own, field, names: new Set(old.map(({ name }) => folded(name))), added, successors }
      : [];
  });
}

/** The field names of every object in these shapes. */
function nameSetsOf(shapes: readonly Shape[], seen = new Set<Shape>()): Set<string>[] {
  return shapes.flatMap(objectsIn).flatMap((object) => {
    if (seen.size === seen.add(object).size) return [];
    const inner = nameSetsOf(
      object.fields.map(({ shape }) => shape),
      seen,
    );
    return [new Set(object.fields.map(({ name }) => folded(name))), ...inner];
  });
}

/** The reads of fields that responses have lost since `base`, by values that look like those responses. */
export function lookalikeFindings(
  code: Code,
  base: string,
  before: readonly LinkedShapes[],
  now: readonly LinkedShapes[],
): Finding[] {
  const identity = ({ consumer, provider }: LinkedShapes): string =>
    `${consumer.service} ${provider.origin} ${provider.id}`;
  const old = groupBy(before, identity);
  const lost = [...groupBy(now, identity)].flatMap(([key, [link]]) => {
    const then = old.get(key)?.[0];
    return then ? lostIn(link, then.response, link.response, [], new Set()) : [];
  });
  const distinct = groupBy(
    lost,
    ({ link, field }) => `${link.consumer.service} ${field.source?.key} ${field.source?.line} ${field.name}`,
  );
  const remaining = new Map<string, Set<string>[]>();
  return [...distinct.values()].slice(0, maxLostFields).flatMap(([one]) => {
    const { link, path, field, added, successors } = one;
    const { service } = link.consumer;
    const others = cached(remaining, service, () =>
      nameSetsOf(
        now
          .filter(({ consumer }) => consumer.service === service)
          .flatMap(({ request, response }) => [request, response]),
      ),
    );
    // A client that knows the new name has been changed too, and may keep the old one for itself.
    if (added.some((name) => readsNamed(code, link, name).length > 0)) return [];
    const reads = readsNamed(code, link, field.name).filter((read) => looksLike(read, one, others));
    const declared = field.source ? siteAt(field.source.key, field.source.line) : link.provider.site;
    const news = successors.length > 0 ? ` In its place: ${successors.slice(0, 5).join(', ')}.` : '';
    return reads.slice(0, maxReadsPerField).map((read) => ({
      ...{ type: 'mismatch', severity: 'error', id: link.provider.id, site: code.siteOf(read), field: spellPath(path) },
      message: `${field.name} is read of what looks like this response, but is no longer sent. At ${base}, ${describeSite(declared)} had it.${news}`,
      related: [{ site: link.provider.site, message: 'The response is sent from here' }],
    }));
  });
}

const nameOf = (expr: Expr): string =>
  expr.kind === 'member'
    ? expr.name
    : expr.kind === 'index' && expr.args[0]?.kind === 'string'
      ? expr.args[0].name
      : '';
const isRead = (expr: Expr): boolean => nameOf(expr) !== '' && !callOf(expr) && assignedAt(expr).length === 0;

/** The members of this name in the consumer's service that no type declares. */
function readsNamed(code: Code, { consumer, provider }: LinkedShapes, name: string): Expr[] {
  const { graph } = code.codebase;
  const spellings = [name, camelCase(name)];
  const tests = spellings.map(wordTest);

  // In one service the server's own code reads such names too, of its rows.
  const isClient = (path: string): boolean =>
    consumer.service !== provider.service || /\.([jt]sx|vue|svelte|html)$/.test(path);
  return graph
    .files()
    .filter(
      ({ key, path, words }) =>
        tests.some((test) => test(words)) &&
        isClient(path) &&
        !isTestPath(path) &&
        !isGeneratedPath(path) &&
        code.topology.services.of(key) === consumer.service,
    )
    .filter(({ key }) => code.languageOfFile(key) === code.languageOfFile(consumer.site.key))
    .flatMap(({ key }) => code.ev.project.facts(key)?.exprs ?? [])
    .filter((expr) => spellings.includes(nameOf(expr)) && isRead(expr))
    .filter((expr) => {
      const holder = code.declOf(expr)?.parent;
      return !holder || (holder.kind === 'object' && !holder.children.some(({ type }) => type));
    });
}

/** Whether the other members that are read of a read's value fit the object that lost the field, and no present one. */
function looksLike(read: Expr, { field, names }: Lost, others: readonly Set<string>[]): boolean {
  const { target } = read;
  if (!target || target.kind === 'this') return false;
  const [spelling, root] = [spellingOf(target), rootDeclOf(target)];
  const isSame = (other: Expr | undefined): boolean =>
    other === target ||
    (other !== undefined && spelling !== '' && spellingOf(other) === spelling && rootDeclOf(other) === root);
  const all = [
    ...new Set(
      read.owner.file.exprs.filter((expr) => isRead(expr) && isSame(expr.target)).map((expr) => folded(nameOf(expr))),
    ),
  ];
  const fitting = all.filter((name) => names.has(name));
  const hasWords = /[a-z][A-Z_.-][a-zA-Z]/.test(field.name);
  if (
    fitting.length < all.length * minShare ||
    (!hasWords && fitting.length - 1 < Math.min(minSiblings, names.size - 1 || 1))
  )
    return false;
  return !others.some((other) => fitting.every((name) => other.has(name)));
}

function rootDeclOf(expr: Expr): Expr['decl'] {
  while (expr.target) expr = expr.target;
  return expr.decl;
}
