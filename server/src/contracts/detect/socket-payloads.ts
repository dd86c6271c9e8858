import { Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { lineFinder } from '../specs/spec';
import { assignmentsIn, calleeOf, sitesAt } from '../../resolve/values/usage';
import type { Located } from '../detections';
import { siteAt } from '../model';
import type { Scan } from './scan';

// Follows a message that a socket received to the places where code asks which kind it is.

/** The properties that say what kind of message an object is, the likeliest first. */
export const discriminators = [
  'type',
  'event',
  'action',
  'messageType',
  'message_type',
  'kind',
  'command',
  'cmd',
  'op',
];

/** What an expression holds: the frame's text, the object that was parsed from it, or a discriminator of that. */
export type Held = 'text' | 'object' | { key: string };

export interface Case extends Located {
  name: string;
  key: string;
}

const parser = /parse|loads|decode|unmarshal|deserializ|read(Value|Tree)|fromJson|^json$/i;
const frameContent = /^(data|utf8Data|payload)$/i;
/** Functions that one message is followed into. */
const maxFunctions = 24;

const rank = (held: Held | undefined): number =>
  held === undefined ? 0 : held === 'text' ? 1 : held === 'object' ? 2 : 3;
const furthest = (all: (Held | undefined)[]): Held | undefined => all.toSorted((a, b) => rank(b) - rank(a)).at(0);

export const exprsIn = ({ file, start, end }: Decl): Expr[] => file.exprs.filter(({ at }) => at >= start && at < end);

export class MessageFlow {
  private readonly held = new Map<Decl | Expr, Held>();
  private readonly known = new Map<Expr, Held | undefined>();
  private readonly functions = new Set<Decl>();

  constructor(private readonly scan: Scan) {}

  /** A parameter, a variable or the result of a call holds the message. */
  enter(holder: Decl | Expr, held: Held): void {
    this.held.set(holder, held);
    const around = 'owner' in holder ? holder.owner : holder.parent;
    if (around && this.functions.size < maxFunctions) this.functions.add(around);
    this.known.clear();
  }

  /** The constants that a discriminator is compared with, in the functions that the message is passed to. */
  cases(): Case[] {
    const found: Case[] = [];
    // The set grows while it is walked.
    for (const around of this.functions) {
      const exprs = exprsIn(around);
      for (const call of exprs.filter(({ kind }) => kind === 'call')) this.passOn(call);
      for (const expr of exprs) {
        const held = this.heldBy(expr);
        if (typeof held === 'object') for (const one of this.comparedWith(expr)) found.push({ ...one, key: held.key });
      }
    }
    return found;
  }

  private passOn(call: Expr): void {
    const given = call.args.map((arg) => this.heldBy(arg));
    if (!given.some(Boolean)) return;
    const filled = parser.test(lastName(call)) ? filledBy(call) : undefined;
    if (filled) return this.enter(filled, 'object');
    const callee = this.scan.functionIn(this.scan.values.of(call.target));
    const parameters = callee ? givenParameters(callee) : [];
    given.forEach((held, i) => {
      if (held && parameters[i] && !this.held.has(parameters[i])) this.enter(parameters[i], held);
    });
  }

  private heldBy(expr: Expr | undefined): Held | undefined {
    if (!expr) return undefined;
    // A variable may be assigned what is made of itself.
    if (!this.known.has(expr)) this.known.set(expr, undefined).set(expr, this.held.get(expr) ?? this.derive(expr));
    return this.known.get(expr);
  }

  private derive(expr: Expr): Held | undefined {
    const { kind, target, args, decl } = expr;
    if ((kind === 'name' || kind === 'decl') && decl) {
      const assigned = [...decl.values, ...assignmentsIn(decl.file, decl).map((one) => one.args[0])];
      const earlier = assigned.filter(({ index }) => index < expr.index && decl.kind !== 'function');
      return furthest([this.held.get(decl), ...earlier.map((value) => this.heldBy(value))]);
    }
    if (kind === 'member') return this.propertyOf(target, expr.name);
    if (kind === 'index') return this.propertyOf(target, args[0]?.kind === 'string' ? args[0].name : '');
    if (kind === 'call' || kind === 'new') return this.resultOf(expr);
    if (kind === 'union') return furthest(args.map((arg) => this.heldBy(arg)));
    return /^(await|cast|part|keyword)$/.test(kind) ? this.heldBy(target) : undefined;
  }

  private propertyOf(holder: Expr | undefined, name: string): Held | undefined {
    const held = this.heldBy(holder);
    if (held === 'text') return frameContent.test(name) ? held : undefined;
    const key = discriminators.find((one) => one.toLowerCase() === name.toLowerCase());
    return held === 'object' && key ? { key } : undefined;
  }

  private resultOf(call: Expr): Held | undefined {
    const [name, receiver] = [lastName(call), calleeOf(call)?.target];
    const [own, given] = [this.heldBy(receiver), furthest(call.args.map((arg) => this.heldBy(arg)))];
    if (typeof own === 'object') return /^(asText|getAsString|GetString|toString)$/.test(name) ? own : undefined;
    if (own === 'object')
      return this.propertyOf(receiver, call.args[0]?.kind === 'string' ? call.args[0].name : name.replace(/^get/, ''));
    if (own !== 'text' && (!given || typeof given === 'object')) return undefined;
    return parser.test(name) && name !== 'decode' ? 'object' : given === 'object' ? undefined : 'text';
  }

  private comparedWith(tag: Expr): Omit<Case, 'key'>[] {
    const { scan } = this;
    const { parent } = tag;
    const handler = scan.symbolAround(tag.owner);
    const constants = (expr: Expr | undefined): Omit<Case, 'key'>[] =>
      expr ? scan.values.strings(expr).map((name) => ({ name, ...scan.at(expr), handler })) : [];
    if (parent?.kind === 'operator' && /^[=!]==?$/.test(parent.name)) {
      const compared = constants(parent.args.find((arg) => arg !== tag));
      return [...compared, ...labelsOf(scan, tag, constants)];
    }
    if (parent?.kind === 'call' && lastName(parent) === 'equals') return constants(calleeOf(parent)?.target);
    if (parent?.kind === 'member' && parent.name === 'equals') return constants(parent.parent?.args[0]);
    // A table of handlers.
    if (parent?.kind === 'index' && parent.target !== tag)
      return scan.values
        .of(parent.target)
        .flatMap((table) => (table.is === 'decl' && table.decl.kind === 'object' ? table.decl.children : []))
        .flatMap((entry) => {
          const run = entry.kind === 'field' ? scan.functionIn(scan.values.of(entry.values[0])) : entry;
          return run && entry.name ? { name: entry.name, ...scan.atDecl(entry), handler: scan.symbolAround(run) } : [];
        });
    return labelsOf(scan, tag, constants);
  }
}

/** The variable that one of Go's decoders writes its result to. */
export const filledBy = ({ owner, args }: Expr): Decl | undefined =>
  owner.file.dialect === 'go' && args.at(-1)?.decl?.kind === 'variable' ? args.at(-1)?.decl : undefined;

/** The parameters that a call's arguments fill. */
export const givenParameters = (callee: Decl): Decl[] =>
  parametersOf(callee).filter((parameter) => !has(parameter, Flag.Receiver));

const label = /"[^"\n]*"|'[^'\n]*'|[\w.]+/g;
const caseLine = new RegExp(`^([ \\t]*case[ \\t]+)((?:(?:${label.source})(?:[ \\t]*[,|][ \\t]*|(?![\\w.]))){1,20})`);

/** The labels of the `switch` or `match` that an expression is the subject of. Facts do not keep them, so the text is read. */
function labelsOf(
  scan: Scan,
  subject: Expr,
  constants: (expr: Expr | undefined) => Omit<Case, 'key'>[],
): Omit<Case, 'key'>[] {
  const { file, end } = subject.owner;
  const text = scan.textOf(file);
  let first = subject;
  while (first.target) first = first.target;
  const lineStart = text.lastIndexOf('\n', first.at) + 1;
  const indent = /^([ \t]*)(switch|match)[ \t(]+$/.exec(text.slice(lineStart, first.at))?.[1].length;
  if (indent === undefined) return [];
  const [found, lineOf]: [Omit<Case, 'key'>[], (at: number) => number] = [[], lineFinder(text)];
  const symbol = scan.symbolAround(subject.owner);
  let depth: number | undefined;
  for (const { 0: line, index } of [...text.slice(lineStart, end).matchAll(/.*\S.*/g)].slice(1)) {
    const [, head, labels] = caseLine.exec(line) ?? [];
    if (line.search(/\S/) <= indent && !head && !/^\s*(\{|default\b|\/\/|#)/.test(line)) break;
    // A deeper label belongs to another switch.
    if (!head || (depth ??= line.search(/\S/)) !== line.search(/\S/)) continue;
    for (const { 0: written, index: offset } of labels.matchAll(label)) {
      const at = lineStart + index + head.length + offset;
      if (/^["']/.test(written))
        found.push({ name: written.slice(1, -1), site: siteAt(file.path, lineOf(at), at), symbol, handler: symbol });
      else found.push(...constants(sitesAt(file, at + written.lastIndexOf('.') + 1).at(0)));
    }
  }
  return found;
}
