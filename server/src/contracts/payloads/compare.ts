import type { Expr } from '../../facts/facts';
import { siteAt, type Contract, type Site } from '../model';
import type { Code } from './code';
import { failureTest } from './failure-test';
import type { Flow } from './flow';
import type { Read } from './held';
import { kindOf } from './print';
import { alternativesOf, fieldNamed, isObject, isUnchecked, item, lookUp, spellPath, unionOf } from './shape';
import type { Field, FieldSource, Lookup, Shape } from './shape';

/** What is wrong with the use of a field. Only a sure one is reported without a base. */
export interface Fault {
  message: string;
  isSure: boolean;
  /** The code goes on without the value, or only a declaration is wrong. */
  isMild?: boolean;
  /** The field that may be meant, or the one that is demanded. */
  source?: FieldSource;
}

/** A field that a consumer reads or sends, or that it must send, and how that meets the other side. */
export interface FieldUse {
  consumer: Contract;
  provider: Contract;
  /** `declared` is a field of the type that the consumer gives the payload, whose reads may be of other values too. */
  kind: 'read' | 'declared' | 'sent' | 'required';
  /** As the consumer has it. */
  path: readonly string[];
  sites: readonly Site[];
  /** The whole payload on the provider's side. */
  shape: Shape;
  /** Where that has the field. */
  found?: { path: readonly string[]; source?: FieldSource };
  /** It is neither found nor ruled out. */
  isOpen?: boolean;
  /** Other values reach these sites too, or only a type says that the field is sent. */
  mayBeOfOther?: boolean;
  fault?: Fault;
}

export interface Sides {
  consumer: Contract;
  provider: Contract;
  shape: Shape;
  failure?: Shape;
  /** The consumer's paths are those on the wire, and nothing rewrites the provider's payloads. */
  isExact: boolean;
}

/** Error handlers, middleware and brokers add these, out of sight of the handler. */
const addedElsewhere = /^err|Err(or)?s?\b|_err|^(message|msg|detail|statusCode|Message|Records)$/;
/** These are taken for an error's too, where they are read together with one of those. */
const addedWithThem = /^(code|status|success|ok|reason|title|details)$/;
/** What clients and hooks wrap a body in, and what servers wrap a result in. */
const clientWrappers = /^(data|body|value|(response|data)\.(data|value))$/;
const envelopes = ['data', 'result'];
const maxDeclaredDepth = 3;

/** Looks a path up as it is, or else without a wrapper on either side, and in any spelling. */
function align({ shape, isExact }: Sides, path: readonly string[], ignoresCase?: boolean): Lookup {
  const exact = lookUp(shape, path, isExact ? (ignoresCase ? 'case' : undefined) : 'spelling');
  if (isExact || exact.is === 'found') return exact;
  const paths = [0, 1, 2]
    .filter((i) => i === 0 || (i < path.length && clientWrappers.test(path.slice(0, i).join('.'))))
    .map((i) => path.slice(i));
  const others = [...paths.slice(1), ...envelopes.flatMap((name) => paths.map((one) => [name, ...one]))];
  return others.map((one) => lookUp(shape, one, 'spelling')).find(({ is }) => is === 'found') ?? exact;
}

function useOf(
  sides: Sides,
  kind: FieldUse['kind'],
  path: readonly string[],
  sites: readonly Site[],
  lookup?: Lookup,
): FieldUse {
  const { consumer, provider, shape } = sides;
  const found = lookup?.is === 'found' ? { path: lookup.path, source: lookup.field?.source } : undefined;
  return { consumer, provider, kind, path, sites, shape, found, isOpen: lookup?.is === 'open' };
}

export const payloadNameOf = ({ kind }: Contract): string =>
  kind === 'topic' || kind === 'ws' ? 'message' : 'response';

export function namesIn(holder: Shape): string[] {
  return [
    ...new Set(alternativesOf(holder).flatMap((one) => (isObject(one) ? one.fields.map(({ name }) => name) : []))),
  ];
}

function describeHolder(holder: Shape): string {
  const names = namesIn(holder);
  if (!alternativesOf(holder).some(isObject)) return `is ${kindOf(holder)}`;
  return names.length === 0 ? 'has no fields' : `has ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', …' : ''}`;
}

export function compareReads(code: Code, sides: Sides, flow: Flow): FieldUse[] {
  const reads = flow.reads.filter(({ path }) => !path.some((_, i) => flow.written.has(path.slice(0, i + 1).join())));
  const types = new Map(flow.types.map((type) => [type.shape, type]));
  const declared = [...types.values()].flatMap(({ path, shape, isSure }) =>
    compareDeclared(code, sides, path, shape, isSure),
  );
  const readsError = reads.some(({ path }) => addedElsewhere.test(path[0]));
  const mayBeOfError = ({ path }: Read): boolean =>
    addedElsewhere.test(path[0]) || path.includes('__typename') || (readsError && addedWithThem.test(path[0]));
  return [...reads.flatMap((read) => compareRead(code, sides, read, mayBeOfError(read))), ...declared];
}

function compareRead(code: Code, sides: Sides, read: Read, mayBeOfError: boolean): FieldUse[] {
  const { path, expr, isAsList, ignoresCase } = read;
  const lookup = path.length === 0 ? lookUp(sides.shape, path) : align(sides, path, ignoresCase);
  const use = useOf(
    sides,
    'read',
    isAsList ? [...path, item] : path,
    [code.siteOf(expr)],
    isAsList ? undefined : lookup,
  );
  const whole = `the ${payloadNameOf(sides.provider)}`;
  const nameOf = (part: readonly string[]): string =>
    part.length === 0 ? whole : part.join() === item ? `an item of ${whole}` : `${spellPath(part)} in ${whole}`;
  let isSure = read.isSure && sides.isExact && !mayBeOfError;
  use.mayBeOfOther = !read.isSure;
  if (isAsList) {
    const all = lookup.is === 'found' ? alternativesOf(lookup.shape) : [];
    if (all.length === 0 || !all.every((one) => isObject(one) && !one.isOpen && !one.isUnchecked))
      return [{ ...use, isOpen: true }];
    const message = `This takes ${nameOf(path)} for a list, but it is an object that ${describeHolder(unionOf(all))}.`;
    return [{ ...use, fault: { message, isSure } }];
  }
  if (lookup.is !== 'missing') return [use];
  // The read of the part that is missing has the finding.
  if (lookup.step < path.length - 1 && sides.isExact) return [];
  if (sides.failure && lookUp(sides.failure, path).is === 'found') return [{ ...use, isOpen: true }];
  const { parent } = expr;
  const hasFallback = parent?.kind === 'operator' && /^(\|\||\?\?|or)$/.test(parent.name);
  // One of several names that are tried in turn.
  const isOneOfSeveral =
    hasFallback && parent.args.some((other) => other !== expr && /^(member|name|operator|index)$/.test(other.kind));
  const message = `${spellPath(path)} is read, but never sent: ${nameOf(path.slice(0, -1))} ${describeHolder(lookup.holder)}.`;
  // A type that nothing enforces may lack a field, and is known to be wrong about lists too.
  if (isUnchecked(lookup.holder)) isSure &&= alternativesOf(lookup.holder).every(isObject);
  const isMild = isUnchecked(lookup.holder) || hasFallback || (expr.kind === 'call' && expr.args.length > 1);
  return [{ ...use, fault: { message, isSure: isSure && !isOneOfSeveral && !isAfterFailure(code, expr), isMild } }];
}

/** Whether an expression is in a block that is entered when the status is that of an error. */
function isAfterFailure(code: Code, { owner, at }: Expr): boolean {
  const before = code.textOf(owner.file.path).slice(owner.start, at);
  const test = [...before.matchAll(failureTest)].at(-1);
  if (!test) return false;
  const [lines, indent] = [
    before.slice(before.lastIndexOf('\n', test.index) + 1).split('\n'),
    (line: string) => line.search(/\S|$/),
  ];
  return lines
    .slice(1)
    .every(
      (line, i) =>
        (line.trim() === '' && i < lines.length - 2) || line.trim() === '{' || indent(line) > indent(lines[0]),
    );
}

/** The fields of the consumer's own type that its code reads anywhere. */
function compareDeclared(
  code: Code,
  sides: Sides,
  at: readonly string[],
  shape: Shape,
  isSure: boolean,
  depth = 0,
): FieldUse[] {
  return alternativesOf(shape).flatMap((one) => {
    if (one.is === 'list') return compareDeclared(code, sides, [...at, item], one.item, isSure, depth);
    if (!isObject(one) || depth >= maxDeclaredDepth) return [];
    return one.fields.flatMap((field) => {
      const path = [...at, field.name];
      const lookup = align(sides, path, one.ignores !== undefined);
      const sites = code.readsOf(field.source, sides.consumer);
      if (sites.length === 0) return [];
      const use: FieldUse = { ...useOf(sides, 'declared', path, sites, lookup), mayBeOfOther: true };
      if (lookup.is !== 'found') return [use];
      if (!fits(lookup.shape, field.shape)) {
        const message = `${spellPath(path)} is declared as ${kindOf(field.shape)}, but ${kindOf(lookup.shape)} is sent.`;
        const isScalar = field.shape.is === 'scalar' && lookup.shape.is === 'scalar';
        const isMild = isScalar && /\.(tsx?|vue|svelte|py)$/.test(sides.consumer.site.path);
        use.fault = {
          message,
          isSure: isSure && sides.isExact && !isUnchecked(lookup.shape),
          isMild,
          source: lookup.field?.source,
        };
      }
      return [use, ...compareDeclared(code, sides, path, field.shape, isSure, depth + 1)];
    });
  });
}

/** False only if no alternative that is sent can be one that is taken. */
function fits(sent: Shape, taken: Shape): boolean {
  const [given, wanted] = [alternativesOf(sent), alternativesOf(taken)];
  const fitsOne = (a: Shape, b: Shape): boolean => {
    if (a.is === 'unknown' || b.is === 'unknown') return true;
    // An enumeration may be written as an object.
    if ((a.is === 'scalar' && !a.type) || (b.is === 'scalar' && !b.type)) return true;
    if (a.is !== 'scalar' || b.is !== 'scalar') return a.is === b.is;
    return a.type === b.type || (b.coerces === true && !a.isWord);
  };
  return given.length === 0 || wanted.length === 0 || given.some((a) => wanted.some((b) => fitsOne(a, b)));
}

export function compareRequest(
  sides: Sides,
  sent: Shape,
  taken = sides.shape,
  at: string[] = [],
  wire: string[] = [],
): FieldUse[] {
  const { site } = sides.consumer;
  const sites = [siteAt(site.key, site.line, site.at)];
  const given = alternativesOf(sent);
  if (taken.is === 'list') {
    const items = given.flatMap((one) => (one.is === 'list' ? one.item : []));
    return items.length > 0 ? compareRequest(sides, unionOf(items), taken.item, [...at, item], [...wire, item]) : [];
  }
  const objects = given.filter(isObject);
  if (!isObject(taken) || objects.length === 0) return [];
  const isClosed = given.every((one) => isObject(one) && !one.isOpen);
  const isExact = sides.isExact && !taken.mayBeFilled;
  const fields = [...new Map(objects.flatMap((one) => one.fields.map((field) => [field.name, field]))).values()];
  const ignores = sides.isExact ? objects.find((one) => one.ignores)?.ignores : 'spelling';
  const met = new Set<Field>();
  const uses = fields.flatMap((field) => {
    const [path, other] = [[...at, field.name], fieldNamed(taken, field.name, ignores ?? taken.ignores)];
    const use: FieldUse = { ...useOf(sides, 'sent', path, sites), mayBeOfOther: isUnchecked(sent) };
    if (!other) return [use];
    met.add(other);
    use.found = { path: [...wire, other.name], source: other.source };
    use.sites = field.source ? [...sites, siteAt(field.source.key, field.source.line, field.source.at)] : sites;
    const shape = unionOf(objects.flatMap((one) => fieldNamed(one, field.name)?.shape ?? []));
    if (!fits(shape, other.shape)) {
      const message = `${spellPath(path)} is sent as ${kindOf(shape)}, but the handler takes ${kindOf(other.shape)}.`;
      use.fault = { message, isSure: isExact, source: other.source };
    }
    return [use, ...compareRequest({ ...sides, isExact }, shape, other.shape, path, [...wire, other.name])];
  });
  const lacking = isClosed ? taken.fields.filter((field) => !field.isOptional && !met.has(field)) : [];
  return [
    ...uses,
    ...lacking.map((field): FieldUse => {
      const path = [...at, field.name];
      const message = `The request lacks ${spellPath(path)}, which the handler requires: ${at.length > 0 ? spellPath(at) : 'its body'} ${describeHolder(sent)}.`;
      return {
        ...useOf(sides, 'required', path, sites),
        fault: { message, isSure: isExact && !isUnchecked(sent), source: field.source },
      };
    }),
  ];
}
