import { lastName, type Decl, type Expr } from '../../facts/facts';
import { hasUnknownOrigin, isKnown, isOutside, spell, stepsOf } from '../../resolve/values/model';
import type { Frame, Outside, Text, Value } from '../../resolve/values/model';
import { asTexts, nameOf } from '../../resolve/values/strings';
import { callAround, calleeOf } from '../../resolve/values/usage';
import { httpMethods, methodNamedBy } from '../addresses';
import type { Scan } from './scan';

/** A call, a `new` or an annotation, with what its parts evaluate to. */
export class Call {
  private knownCallees: Value[] | undefined;
  private knownReceivers: Value[] | undefined;

  constructor(
    readonly scan: Scan,
    readonly expr: Expr,
    readonly frame?: Frame,
  ) {}

  /** The library's own name for what is called, whatever it was imported as. */
  get name(): string {
    const written = lastName(this.expr);
    return (calleeOf(this.expr)?.kind !== 'member' && this.callee?.name.replace(/^default$/, '')) || written;
  }

  /** What is called, wherever that is not the workspace's own code. */
  get callees(): Outside[] {
    const { scan, expr, frame } = this;
    return (this.knownCallees ??= scan.callsOwnCode(expr) ? [] : scan.values.of(expr.target, frame)).filter(isOutside);
  }

  get callee(): Outside | undefined {
    return this.callees.find((callee) => !hasUnknownOrigin(callee)) ?? this.callees.at(0);
  }

  get path(): string {
    return this.callee?.path ?? '';
  }

  /** Nothing says what is called, so only names and arguments can. */
  get isUntraced(): boolean {
    return this.callee !== undefined && hasUnknownOrigin(this.callee);
  }

  get receivers(): Value[] {
    const callee = calleeOf(this.expr);
    return (this.knownReceivers ??= callee?.kind === 'member' ? this.scan.values.of(callee.target, this.frame) : []);
  }

  /** What the receiver is called and declared as, separated by spaces. */
  get receiverNames(): string {
    const callee = calleeOf(this.expr);
    const namesOf = (value: Value): readonly string[] =>
      value.is === 'outside' ? value.aliases : 'decl' in value ? [value.decl.name] : [];
    return [callee?.kind === 'member' ? lastName(callee.target) : '', ...this.receivers.flatMap(namesOf)].join(' ');
  }

  /** The declaration that this call decorates. */
  get decorated(): Decl | undefined {
    return this.expr.holder?.decorators.includes(this.expr) ? this.expr.holder : undefined;
  }

  get positional(): Expr[] {
    return this.expr.args.filter((arg) => arg.kind !== 'keyword');
  }

  /** Whether the last argument is a function, whoever the callers are. */
  get takesFunction(): boolean {
    return this.scan.values.ifConstant(() => this.scan.functionIn(this.valuesAt(-1))) !== undefined;
  }

  /** The calls that made the receiver, first to last. */
  get earlier(): Call[] {
    return this.callee ? callsAlong(this.scan, this.callee) : [];
  }

  /** The calls chained onto this one. */
  get later(): Call[] {
    const { parent } = this.expr;
    const next = parent?.kind === 'member' ? callAround(parent) : undefined;
    const call = next && new Call(this.scan, next, this.frame);
    return call ? [call, ...call.later] : [];
  }

  valuesAt(position: number): Value[] {
    return this.scan.values.of(this.positional.at(position), this.frame);
  }

  /** What is given under one of these names: as a named argument, or in an object or struct that is an argument. */
  option(...names: string[]): Value[] {
    const { values } = this.scan;
    const keyword = this.expr.args.find((arg) => arg.kind === 'keyword' && names.includes(arg.name));
    if (keyword) return values.of(keyword, this.frame);
    const holders = this.positional
      .filter((arg) => arg.kind !== 'string' && arg.kind !== 'template')
      .flatMap((arg) => values.of(arg, this.frame))
      .map((holder) =>
        holder.is === 'instance' && holder.call?.kind === 'call' ? values.asLibraryValue(holder) : holder,
      );
    return holders.flatMap((holder) => names.flatMap((name) => values.property(holder, name)));
  }

  /** Like `option`, but it looks at one argument only, so that a request's body is not taken for its options. */
  optionAt(position: number, ...names: string[]): Value[] {
    const keyword = this.expr.args.find((arg) => arg.kind === 'keyword' && names.includes(arg.name));
    if (keyword) return this.scan.values.of(keyword, this.frame);
    return this.valuesAt(position).flatMap((holder) =>
      names.flatMap((name) => this.scan.values.property(holder, name)),
    );
  }

  /** The strings given under one of these names, or else at the position; a list gives each of its items. */
  texts(position: number | undefined, ...names: string[]): Text[] {
    const keyword = this.expr.args.find((arg) => arg.kind === 'keyword' && names.includes(arg.name));
    const named =
      names.length === 0 ? [] : position === undefined ? this.option(...names) : this.optionAt(position, ...names);
    const argument = position === undefined || named.length > 0 ? undefined : this.positional.at(position);
    const given = this.scan.values.items(argument ? this.scan.values.of(argument, this.frame) : named);
    return given.length > 0 || argument ? asTexts(given, nameOf(keyword ?? argument)) : [];
  }

  strings(position: number | undefined, ...names: string[]): string[] {
    return this.texts(position, ...names)
      .filter(isKnown)
      .map(spell);
  }

  /** The HTTP methods among these values, as strings or as a library's constants. */
  methodsIn(values: readonly Value[]): string[] {
    const methods = this.scan.values.items(values).flatMap((value) => {
      if (value.is === 'text')
        return spell(value)
          .toUpperCase()
          .split(/[,|\s]+/)
          .filter((word) => httpMethods.includes(word));
      const name = value.is === 'outside' ? value.name : '';
      return /^(Method|METH_)?(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i.test(name) && /^[A-Z]/.test(name)
        ? (methodNamedBy(name.replace('METH_', '')) ?? [])
        : [];
    });
    return [...new Set(methods)];
  }
}

export const callsAlong = (scan: Scan, value: Outside): Call[] =>
  stepsOf(value).flatMap((step) => (step.call ? new Call(scan, step.call, step.frame) : []));
