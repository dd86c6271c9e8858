import { isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Semantics } from './language';

interface Binding {
  decl: Decl;
  /** The first expression that can see it. */
  from: number;
  earlier: Binding | undefined;
}

const holdsValue = (decl: Decl): boolean =>
  decl.kind === 'variable' || decl.kind === 'parameter' || decl.kind === 'constant';
export const namesType = (expr: Expr): boolean =>
  expr.use === 'type' || expr.use === 'extends' || expr.use === 'implements';

export const namesOnlyType = (expr: Expr, { typesAreValues, basesAreValues }: Semantics): boolean =>
  namesType(expr) && !typesAreValues && !(basesAreValues && expr.use === 'extends' && expr.owner.kind === 'class');

/** Locals, parameters and type parameters. Members and a file's top-level names are looked up when resolving. */
export class Scope {
  private bindings: Map<string, Binding> | undefined;

  constructor(
    readonly outer: Scope | undefined,
    /** `members` is the body of a file, namespace or type. */
    readonly kind: 'members' | 'function' | 'block',
  ) {}

  bind(decl: Decl, from: number): void {
    this.bindings ??= new Map();
    this.bindings.set(decl.name, { decl, from, earlier: this.bindings.get(decl.name) });
  }

  own(name: string): Decl | undefined {
    return this.bindings?.get(name)?.decl;
  }

  names(): Iterable<string> {
    return this.bindings?.keys() ?? [];
  }

  /** The latest binding so far, here or further out. */
  visible(name: string): Decl | undefined {
    return this.own(name) ?? this.outer?.visible(name);
  }

  /** What a name means, once the whole file has been read. */
  lookUp(expr: Expr, semantics: Semantics): Decl | undefined {
    const wantsType = namesOnlyType(expr, semantics);
    const skipsValues =
      wantsType || (semantics.callsSkipVariables === true && (expr.use === 'call' || expr.use === 'new'));
    let hoisted: Decl | undefined;
    for (let binding = this.bindings?.get(expr.name); binding; binding = binding.earlier) {
      const { decl } = binding;
      if (holdsValue(decl) ? skipsValues : wantsType && isCallable(decl.kind)) continue;
      if (binding.from <= expr.index) return decl;
      if (semantics.hoistsVariables || !holdsValue(decl)) hoisted = decl;
    }
    return hoisted ?? this.outer?.lookUp(expr, semantics);
  }
}
