import { dottedName, none, type Expr } from '../../facts/facts';

/** Beyond this many, the oldest are forgotten; every branch copies them. */
const maxFlows = 64;

/** What variables and members are known to hold at the point being read, by their dotted names. */
export class Flows {
  private known = new Map<string, Expr>();
  private shared = false;

  get isEmpty(): boolean {
    return this.known.size === 0;
  }

  of(expr: Expr): Expr | undefined {
    return this.isEmpty ? undefined : this.known.get(dottedName(expr));
  }

  /** After a type test. */
  narrow(subject: Expr, value: Expr): void {
    this.set(dottedName(subject), value);
  }

  /** After an assignment, which also outdates what was known of the members. */
  assign(name: string, value: Expr | undefined): void {
    for (const key of this.isEmpty ? none : this.known.keys()) {
      if (key.startsWith(name) && (key.length === name.length || key[name.length] === '.')) this.own().delete(key);
    }
    if (value) this.set(name, value);
  }

  /** Reads code whose findings do not outlast it, such as a function's body. */
  apart<Result>(read: () => Result, inherit = true): Result {
    const before = this.known;
    if (!inherit && before.size > 0) this.known = new Map();
    this.shared = true;
    const result = read();
    this.known = before;
    this.shared = true;
    return result;
  }

  /** Reads alternatives from one starting point. Each returns true if it never reaches the code after them. */
  branch(alternatives: (() => boolean | void)[], join: (values: Expr[]) => Expr): void {
    const outcomes: Map<string, Expr>[] = [];
    for (const read of alternatives) this.apart(() => read() === true || outcomes.push(this.known));
    if (outcomes.length === 0) return;
    this.known = outcomes[0];
    if (outcomes.every((outcome) => outcome === outcomes[0])) return;
    for (const key of outcomes[0].keys()) {
      const values = [...new Set(outcomes.map((outcome) => outcome.get(key)))];
      if (values.includes(undefined)) this.own().delete(key);
      else if (values.length > 1) this.own().set(key, join(values as Expr[]));
    }
  }

  private set(key: string, value: Expr): void {
    if (key === '') return;
    const known = this.own().set(key, value);
    if (known.size > maxFlows) known.delete(known.keys().next().value as string);
  }

  private own(): Map<string, Expr> {
    if (this.shared) this.known = new Map(this.known);
    this.shared = false;
    return this.known;
  }
}
