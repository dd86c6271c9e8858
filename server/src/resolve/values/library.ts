import { lastName, type Expr } from '../../facts/facts';
import type { Values } from '.';
import { resultOf } from './declarations';
import { holeOf, isKnown, spell, textOf, type Frame, type Text, type Value } from './model';
import { asTexts, concatenate, format, join, nameOf, replaceIn, resolveReference, sliceFrom } from './strings';
import { viewsOf, type TableView } from './tables';
import { calleeOf, writtenName } from './usage';

/** The result of an intrinsic function or method; undefined for any other call. */
export function libraryCall(values: Values, call: Expr, frame: Frame | undefined): Value[] | undefined {
  const { args, owner } = call;
  const [first, second] = args;
  const intrinsic = values.intrinsicOf(writtenName(calleeOf(call)), owner);
  if (intrinsic === 'list') return [{ is: 'list', items: args, frame }];
  switch (first && intrinsic) {
    case 'identity':
      return values.of(first, frame);
    case 'entries':
    case 'keys':
    case 'values':
      return viewsOf(values.of(first, frame), intrinsic as TableView);
    case 'merge':
      return args.flatMap((arg) => values.of(arg, frame));
    case 'format':
      return format(values, values.texts(first, frame), args.slice(1), frame);
    case 'joinPath':
      return join(values, args, '/', frame);
    case 'join': {
      // PHP takes the separator first.
      const [list, separator] = first.kind === 'string' ? [second, first] : [first, second];
      return joinList(values, values.of(list, frame), values.strings(separator, frame)[0]);
    }
    case 'resolve':
    case 'resolveAgainst': {
      if (!second || values.intrinsicOf(lastName(second.target), owner) === 'option') return values.of(first, frame);
      const [base, reference] = intrinsic === 'resolve' ? [first, second] : [second, first];
      return resolveReference(values.texts(base, frame), values.texts(reference, frame));
    }
    default:
      return methodCall(values, call, frame);
  }
}

function methodCall(values: Values, call: Expr, frame: Frame | undefined): Value[] | undefined {
  const callee = calleeOf(call);
  const intrinsic = callee?.kind === 'member' && values.intrinsicOf(`.${callee.name}`, call.owner);
  if (!intrinsic || intrinsic === 'each' || intrinsic === 'content') return undefined;
  // A fold over a path fills in its parameters.
  if (intrinsic === 'fold') return call.args[1]?.kind === 'name' ? values.of(call.args[1], frame) : undefined;
  const receivers = values.of(callee.target, frame);
  if (intrinsic === 'bind') return receivers.some((value) => value.is === 'decl') ? receivers : undefined;
  if (intrinsic === 'entries' || intrinsic === 'keys' || intrinsic === 'values') return viewsOf(receivers, intrinsic);
  if (receivers[0]?.is === 'list' && intrinsic === 'join')
    return joinList(values, receivers, values.strings(call.args[0], frame)[0]);
  if (!receivers.some((value) => value.is === 'text')) return undefined;
  const texts = asTexts(receivers, lastName(callee.target));
  if (intrinsic === 'identity' || intrinsic === 'stringify') return texts;
  if (intrinsic === 'upperCase') return texts.map((text) => (isKnown(text) ? textOf(spell(text).toUpperCase()) : text));
  if (intrinsic === 'lowerCase') return texts.map((text) => (isKnown(text) ? textOf(spell(text).toLowerCase()) : text));
  if (intrinsic === 'replace') return replaced(values, texts, call.args, frame);
  if (intrinsic === 'slice') {
    const start = call.args.length === 1 ? Number(values.strings(call.args[0], frame).at(0)) : NaN;
    return texts.map((text) => sliceFrom(text, start) ?? holeOf(lastName(callee.target)));
  }
  if (intrinsic === 'concat') return concatenate(values, [texts, ...call.args], frame);
  if (intrinsic === 'joinPath') return join(values, [texts, ...call.args], '/', frame);
  if (intrinsic === 'format') return format(values, texts, call.args, frame);
  if (!call.args[0]) return undefined;
  const argument = values.of(call.args[0], frame);
  if (intrinsic === 'join') return joinList(values, argument, spell(texts[0]));
  const fallbacks = argument.flatMap((value) => (value.is === 'decl' ? resultOf(values, value, call, frame) : value));
  return [...texts, ...fallbacks];
}

/** A pattern that is no plain string mostly trims slashes, so it changes nothing. */
function replaced(values: Values, texts: Text[], [pattern, given]: readonly Expr[], frame: Frame | undefined): Text[] {
  const [search] = values.ifConstant(() => values.strings(pattern, frame)) ?? [];
  if (!search || !given || search.length < 2) return texts;
  const [constant] = values.ifConstant(() => values.texts(given, frame).filter(isKnown)) ?? [];
  return texts.map((text) => replaceIn(text, search, constant ?? holeOf(nameOf(given))));
}

function joinList(values: Values, lists: readonly Value[], separator = ','): Text[] | undefined {
  const texts = lists.flatMap((list) => (list.is === 'list' ? join(values, list.items, separator, list.frame) : []));
  return texts.length > 0 ? texts : undefined;
}
