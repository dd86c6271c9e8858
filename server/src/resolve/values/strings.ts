import { lastName, type Expr } from '../../facts/facts';
import { languageNamed } from '../../languages';
import { intrinsicIn } from '../../languages/kit/intrinsics';
import type { Values } from '.';
import { holeOf, isHole, isKnown, spell, textOf } from './model';
import type { Frame, Part, Text, Value } from './model';
import { isGiven } from './optional-parts';

/** Alternatives kept for one string; conditionals multiply them. */
export const maxAlternatives = 24;

/** Known text, an expression to evaluate, or alternatives that were evaluated already. */
export type Piece = string | Expr | readonly Text[];

/** Names of things that hold more of an address than one identifier. */
const addressName = /(path|url|uri|endpoint|route|resource|prefix|base|root|api|version|action|service|suffix)s?$/i;

export const isAddressName = (name: string): boolean => addressName.test(name);

/** Values as strings. A setting's value wins over its default, and a default over nothing. */
export function asTexts(values: readonly Value[], name: string): Text[] {
  const texts = values.flatMap((value): Text[] => {
    if (value.is === 'text') return [value];
    if (value.is !== 'outside') return [holeOf(name)];
    if (value.digits) return [{ is: 'text', parts: [{ text: value.digits, isNumber: true }] }];
    return [{ is: 'text', parts: [{ text: '', hole: name || value.name, from: value.from }] }];
  });
  const isSetting = (text: Text): boolean => text.parts.length === 1 && text.parts[0].setting === true;
  const isTelling = (text: Text): boolean => text.parts.some((part) => part.text !== '');
  const configured = texts.filter((text) => isSetting(text) && isKnown(text));
  const unset = texts.filter(isSetting);
  let kept = texts;
  if (configured.length > 0) kept = configured;
  else if (unset.length > 0) kept = texts.some(isTelling) ? texts.filter(isTelling) : unset;
  if (kept.length === 0) return [holeOf(name)];
  return kept.length === 1 ? kept : distinct(kept);
}

function distinct(texts: Text[]): Text[] {
  const keyOf = (text: Text): string => spell(text) + text.parts.map(({ from }) => from?.at ?? '').join();
  return [...new Map(texts.map((text) => [keyOf(text), text])).values()].slice(0, maxAlternatives);
}

export function concatenate(values: Values, pieces: readonly Piece[], frame: Frame | undefined): Text[] {
  let heads: Part[][] = [[]];
  for (const piece of pieces) {
    const before = spell({ is: 'text', parts: heads[0] });
    let tails: readonly Text[];
    if (typeof piece === 'string') tails = [textOf(piece)];
    else if (!('kind' in piece)) tails = piece;
    else {
      const given = before.includes('?') ? undefined : isGiven(piece, frame);
      if (given === false) return [];
      tails = textAfter(values, before, piece, frame);
      if (given)
        tails = tails.map(({ parts }) => ({ is: 'text', parts: parts.map((part) => ({ ...part, isGiven: given })) }));
    }
    heads = heads.flatMap((head) => tails.map((tail) => [...head, ...tail.parts])).slice(0, maxAlternatives);
  }
  return heads.map((parts) => ({ is: 'text', parts }));
}

/**
 * An expression that fills one segment of a path is treated as a path parameter, even if one caller or initial value
 * makes it a constant.
 */
function textAfter(values: Values, before: string, expr: Expr, frame: Frame | undefined): Text[] {
  const name = nameOf(expr);
  if (expr.kind === 'template') {
    // Its parts are placed as those of the whole are.
    const inner = concatenate(values, [before, ...expr.args], frame);
    return inner.map(({ parts }) => ({ is: 'text', parts: parts.slice(1) }));
  }
  if (before.includes('?') && expr.kind !== 'string') return [holeOf(name)];
  const fillsSegment = /[^/:]\/$/.test(before) && !addressName.test(name) && !isBareBase(before);
  if (!fillsSegment || expr.kind === 'string') return values.texts(expr, frame);
  // A parameter that defaults to nothing leaves its segment out for the callers that omit it.
  const isOptional =
    expr.decl?.kind === 'parameter' && expr.decl.values[0]?.kind === 'string' && expr.decl.values[0].name === '';
  if (isOptional)
    return values
      .texts(expr, frame)
      .map((text) => (spell(text) === '' || spell(text).includes('/') ? text : holeOf(name)));
  const constant = values.ifConstant(() => values.texts(expr, frame));
  const isPath = constant?.every((text) =>
    isKnown(text) ? spell(text) !== '' && !isNumber(text) : spell(text).includes('/'),
  );
  return constant && isPath ? constant : [{ is: 'text', parts: [{ text: '', hole: name, filler: { expr, frame } }] }];
}

export const isNumber = ({ parts }: Text): boolean =>
  parts.some((part) => part.isNumber) && parts.every((part) => part.isNumber ?? isHole(part));

/** Nothing in it names a resource yet, as in `{base}/api/v1/`. */
const isBareBase = (before: string): boolean =>
  /^(\w+:\/\/[^/]*|\{[^}]*\})?(\/(api|v\d+))*\/$/.test(before.replace(/^(api|v\d+)\//, '/'));

/** The name that a hole gets: `id` for `encodeURIComponent(user.id)`. */
export function nameOf(expr: Expr | undefined): string {
  if (expr?.kind === 'index' && expr.args[0]?.kind === 'string') return expr.args[0].name.replace(/\W/g, '');
  if (expr?.kind === 'call' && (expr.args.length === 1 || /^[lr]?trim$/.test(lastName(expr))))
    return nameOf(expr.args[0]) || lastName(expr);
  if (
    expr?.kind === 'call' &&
    intrinsicIn(languageNamed(expr.owner.file.dialect).intrinsics, `.${lastName(expr)}`) === 'stringify'
  )
    return nameOf(expr.target?.target);
  return lastName(expr).replace(/^[$@_]+/, '');
}

const percentField = /%(?:\((\w+)\)|(\d+)\$|\[(\d+)\])?[-+#0]*\d*(?:\.\d+)?[sdvqifxj]/g;
const braceField = /\{(\w*)(?:[:!,.][^{}]*)?\}/g;

/** Fills `%s` or `{}` fields. A field without an argument stays a hole. */
export function format(
  values: Values,
  patterns: readonly Text[],
  args: readonly Expr[],
  frame: Frame | undefined,
): Text[] {
  const positional = args.filter((arg) => arg.kind !== 'keyword');
  const named = (name: string): Expr | undefined =>
    args.find((arg) => arg.kind === 'keyword' && arg.name === name)?.target;
  return patterns.flatMap((pattern) => {
    const usesPercent = pattern.parts.some((part) => part.text.search(percentField) >= 0);
    let next = 0;
    const argumentFor = (field: RegExpExecArray): Expr | undefined => {
      const position = field[2] ?? field[3];
      if (position) return positional[Number(position) - 1];
      if (!field[1]) return positional[next++];
      return /^\d+$/.test(field[1]) ? positional[Number(field[1])] : named(field[1]);
    };
    const pieces = pattern.parts.flatMap((part): Piece[] => {
      const known = (text: string): Piece => [{ is: 'text', parts: [{ ...part, text }] }];
      if (isHole(part)) return [known('')];
      const found: Piece[] = [];
      let end = 0;
      for (const field of part.text.matchAll(usesPercent ? percentField : braceField)) {
        found.push(known(part.text.slice(end, field.index)), argumentFor(field) ?? [holeOf(field[1] ?? '')]);
        end = field.index + field[0].length;
      }
      return [...found, known(part.text.slice(end))];
    });
    return concatenate(values, pieces, frame);
  });
}

export function join(values: Values, items: readonly Piece[], separator: string, frame: Frame | undefined): Text[] {
  return concatenate(
    values,
    items.flatMap((item, i) => (i === 0 ? [item] : [separator, item])),
    frame,
  );
}

/** Resolves a reference against a base as browsers do: an absolute path replaces the base's. */
export function resolveReference(bases: readonly Text[], references: readonly Text[]): Text[] {
  return bases.flatMap((base) =>
    references.map((reference): Text => {
      const written = spell(reference);
      if (/^\w+:\/\//.test(written)) return reference;
      const origin = /^\w+:\/\/[^/]*/.exec(spell(base))?.[0];
      const head =
        written.startsWith('/') && origin && isKnown(base) ? [{ text: origin }] : [...base.parts, { text: '/' }];
      return { is: 'text', parts: [...head, ...reference.parts] };
    }),
  );
}

/** Replaces within the stretches that are known. */
export function replaceIn({ parts }: Text, search: string, { parts: replacement }: Text): Text {
  const replaced = parts.flatMap((part) =>
    isHole(part)
      ? part
      : part.text.split(search).flatMap((text, i) => [...(i === 0 ? [] : replacement), { ...part, text }]),
  );
  return { is: 'text', parts: replaced };
}

/** Without its first characters, if those are known. */
export function sliceFrom(text: Text, start: number): Text | undefined {
  const [first, ...rest] = text.parts.filter((part) => part.text !== '' || isHole(part));
  // Code drops one character only after it has seen a slash.
  if (start === 1 && first?.text && !first.text.startsWith('/')) return text;
  return first?.text.length >= start
    ? { is: 'text', parts: [{ ...first, text: first.text.slice(start) }, ...rest] }
    : undefined;
}
