import { Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { assignmentsIn, calleeOf } from '../../resolve/values/usage';
import { comparison, constantsIn, labelsIn, switchLabels, switchLine, type Label } from './case-labels';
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

export interface Case extends Label {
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
      found.push(...this.testsIn(around, exprs));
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
    if (kind === 'name' || kind === 'decl') return this.heldIn(decl, expr.index);
    if (kind === 'member') return this.propertyOf(target, expr.name);
    if (kind === 'index') return this.propertyOf(target, args[0]?.kind === 'string' ? args[0].name : '');
    if (kind === 'call' || kind === 'new') return this.resultOf(expr);
    if (kind === 'union') return furthest(args.map((arg) => this.heldBy(arg)));
    return /^(await|cast|part|keyword)$/.test(kind) ? this.heldBy(target) : undefined;
  }

  /** What a variable holds after the assignments that come before an expression. */
  private heldIn(decl: Decl | undefined, before: number): Held | undefined {
    if (!decl || decl.kind === 'function') return undefined;
    const assigned = [...decl.values, ...assignmentsIn(decl.file, decl).map((one) => one.args[0])];
    return furthest([
      this.held.get(decl),
      ...assigned.filter(({ index }) => index < before).map((value) => this.heldBy(value)),
    ]);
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

  private testsIn(around: Decl, exprs: readonly Expr[]): Case[] {
    const text = this.scan.textOf(around.file).slice(around.start, around.end);
    const tags = exprs.filter((expr) => typeof this.heldBy(expr) === 'object');
    const casesOf = (start: number, end: number, subject: string, labels: () => Label[]): Case[] => {
      const variable = around.children.find(({ name }) => name === /^(\w+)[\s){:]*$/.exec(subject)?.[1]);
      const held = this.heldIn(variable, Infinity) ?? this.heldBy(tags.find(({ at }) => at >= start && at < end));
      return typeof held === 'object' ? labels().map((one) => ({ ...one, ...held })) : [];
    };
    const switched = [...text.matchAll(switchLine)].flatMap(({ 0: line, 1: subject, index }) => {
      const start = around.start + index;
      return casesOf(start, start + line.length, subject, () => switchLabels(this.scan, around, start));
    });
    const compared = [...text.matchAll(comparison)].flatMap(({ 0: whole, 1: subject, 2: labels, index }) => {
      const start = around.start + index;
      return casesOf(start, start + subject.length, subject, () =>
        labelsIn(this.scan, around, labels, start + whole.length - labels.length),
      );
    });
    return [...switched, ...compared];
  }

  private comparedWith(tag: Expr): Label[] {
    const { scan } = this;
    const { parent } = tag;
    if (parent?.kind === 'operator' && /^[=!]==?$/.test(parent.name))
      return constantsIn(
        scan,
        parent.args.find((arg) => arg !== tag),
      );
    if (parent?.kind === 'call' && lastName(parent) === 'equals') return constantsIn(scan, calleeOf(parent)?.target);
    if (parent?.kind === 'member' && parent.name === 'equals') return constantsIn(scan, parent.parent?.args[0]);
    // A table of handlers.
    if (parent?.kind === 'index' && parent.target !== tag)
      return scan.values
        .of(parent.target)
        .flatMap((table) => (table.is === 'decl' && table.decl.kind === 'object' ? table.decl.children : []))
        .flatMap((entry) => {
          const run = entry.kind === 'field' ? scan.functionIn(scan.values.of(entry.values[0])) : entry;
          return run && entry.name ? { name: entry.name, ...scan.atDecl(entry), handler: scan.symbolAround(run) } : [];
        });
    return [];
  }
}

/** The variable that one of Go's decoders writes its result to. */
export const filledBy = ({ owner, args }: Expr): Decl | undefined =>
  owner.file.dialect === 'go' && args.at(-1)?.decl?.kind === 'variable' ? args.at(-1)?.decl : undefined;

/** The parameters that a call's arguments fill. */
export const givenParameters = (callee: Decl): Decl[] =>
  parametersOf(callee).filter((parameter) => !has(parameter, Flag.Receiver));
