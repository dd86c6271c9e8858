/** How the routes, RPCs, root fields and messages that a workspace provides have changed, and their payloads. */
import { withoutNames } from '../contracts/addresses';
import { placeOfSite, type Contract, type ContractReport } from '../contracts/model';
import { alternativesOf, isObject, item, spellPath } from '../contracts/payloads/shape';
import type { Field, ObjectShape, Payloads, Shape } from '../contracts/payloads/shape';
import { groupBy } from '../protocol/group-by';
import { messageOf } from '../workspace/errors';
import { placeOfKey, type ApiChange } from './model';

export interface Provided {
  report: ContractReport;
  payloadsOf(providers: Contract[]): Payloads[];
}

interface FieldChange {
  change: ApiChange['change'];
  path: string[];
  field: Field;
  before?: string;
  after?: string;
}

const parts = ['request', 'response', 'message'] as const;

const describe = ({ id, kind }: Contract): string =>
  kind === 'http' ? id.replace(/^http::(\w+)::/, '$1 ') : id.replace('::', ' ').replaceAll('::', '.');

/** One for each contract of a repository: its code if there is any, or else its specification. */
function providersIn({ contracts }: ContractReport): Map<string, Contract> {
  const all = contracts.filter(
    ({ role, kind, origin }) => role === 'provider' && kind !== 'env' && (origin === 'code' || origin === 'spec'),
  );
  const groups = groupBy(all, ({ site, id }) => `${site.repo} ${withoutNames(id)}`);
  return new Map(Array.from(groups, ([key, some]) => [key, some.find(({ origin }) => origin === 'code') ?? some[0]]));
}

/** `isChanged` is asked about the keys of files, then and now. The places of what was removed are the old ones. */
export function wireChanges(
  before: Provided,
  now: Provided,
  isChanged: (key: string) => boolean,
): { changes: ApiChange[]; problems: string[] } {
  const [olds, news] = [providersIn(before.report), providersIn(now.report)];
  const only = (change: ApiChange['change'], own: typeof olds, others: typeof olds): ApiChange[] =>
    [...own].flatMap(([key, one]) =>
      others.has(key) ? [] : { change, kind: 'contract', name: describe(one), ...placeOfSite(one.site) },
    );
  const kept = [...news].flatMap(([key, provider]) => {
    const old = olds.get(key);
    return old?.origin === provider.origin ? { old, provider } : [];
  });
  const whole = [...only('removed', olds, news), ...only('added', news, olds)];
  let payloadsThen: Payloads[], payloadsNow: Payloads[];
  try {
    payloadsThen = before.payloadsOf(kept.map(({ old }) => old));
    payloadsNow = now.payloadsOf(kept.map(({ provider }) => provider));
  } catch (error) {
    return { changes: whole, problems: [`The fields of the public API could not be compared: ${messageOf(error)}`] };
  }
  const fields = kept.flatMap(({ provider }, i) =>
    parts.flatMap((part) =>
      fieldChanges(payloadsThen[i][part], payloadsNow[i][part], [], new Set(), part === 'request')
        // Otherwise it is only that more or less of the payload could be worked out.
        .filter(({ field }) => isChanged(field.source?.key ?? provider.site.key))
        .map((one) => ({ ...one, provider, payload: `the ${part} of ${describe(provider)}` })),
    ),
  );
  // A type's field is one change, however many payloads hold the type.
  const byDeclaration = groupBy(fields, ({ change, field: { name, source }, payload }) =>
    [change, name, ...(source ? [source.key, source.line] : [payload])].join(' '),
  );
  const ofFields = [...byDeclaration.values()].map((all): ApiChange => {
    const nearest = all.toSorted((a, b) => a.path.length - b.path.length);
    const [{ change, path, field, provider, before, after }] = nearest;
    const { key, line } = field.source ?? provider.site;
    const payloads = [...new Set(nearest.map(({ payload }) => payload))];
    const name = spellPath(path).replace(/^\[\]\./, '');
    return { change, kind: 'field', name, ...placeOfKey(key), line, before, after, payloads };
  });
  return { changes: [...whole, ...ofFields], problems: [] };
}

const objectsIn = (shape: Shape): ObjectShape[] =>
  alternativesOf(shape).flatMap((one) => (one.is === 'list' ? objectsIn(one.item) : isObject(one) ? one : []));

/** Empty where it is not known. */
function typeOf(shape: Shape): string {
  const types = alternativesOf(shape).map((one) =>
    one.is === 'scalar' ? (one.type ?? '') : one.is === 'unknown' ? '' : one.is,
  );
  return types.includes('') ? '' : [...new Set(types)].sort().join(' or ');
}

function fieldChanges(
  before: Shape | undefined,
  now: Shape | undefined,
  outer: string[],
  seen: Set<Shape>,
  isRequest: boolean,
): FieldChange[] {
  if (!before || !now || seen.size === seen.add(before).size) return [];
  const [olds, news] = [before, now].map(
    (shape) => new Map(objectsIn(shape).flatMap(({ fields }) => fields.map((field) => [field.name, field]))),
  );
  if (olds.size === 0 || news.size === 0) return [];
  const [wasOpen, isOpen] = [before, now].map(
    (shape) =>
      objectsIn(shape).some(({ isOpen }) => isOpen) || alternativesOf(shape).some(({ is }) => is === 'unknown'),
  );
  const steps = alternativesOf(now).some(({ is }) => is === 'list') ? [...outer, item] : outer;
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((name): FieldChange[] => {
    const [old, field, path] = [olds.get(name), news.get(name), [...steps, name]];
    // A field may have moved into the part of an object that cannot be seen, or out of it.
    if (!field) return old && (wasOpen || !isOpen) ? [{ change: 'removed', path, field: old }] : [];
    if (!old) return isOpen || !wasOpen ? [{ change: 'added', path, field }] : [];
    const [was, is] = [old, field].map(({ shape }) => typeOf(shape));
    if (was && is && was !== is) return [{ change: 'changed', path, field, before: was, after: is }];
    const inner = fieldChanges(old.shape, field.shape, path, seen, isRequest);
    // Only what asks more of the other side is worth a line.
    if (old.isOptional === field.isOptional || field.isOptional === isRequest) return inner;
    const [then, after] = [old, field].map(({ isOptional }) => (isOptional ? 'optional' : 'required'));
    return [{ change: 'changed', path, field, before: then, after }, ...inner];
  });
}
