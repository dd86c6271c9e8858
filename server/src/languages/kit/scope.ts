import { isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Semantics } from './language';

type Site = Pick<Expr, 'name' | 'use' | 'index' | 'at' | 'owner'>;

interface Binding {
  decl: Decl;
  /** The first expression that can see it. */
  from: number;
  earlier: Binding | undefined;
}

const holdsValue = (decl: Decl): boolean =>
  decl.kind === 'variable' || decl.kind === 'parameter' || decl.kind === 'constant';
const isOnlyType = ({ kind }: Decl): boolean => kind === 'type' || kind === 'interface' || kind === 'typeParameter';
export const namesType = (expr: Site): boolean =>
  expr.use === 'type' || expr.use === 'extends' || expr.use === 'implements';

export const namesOnlyType = (expr: Site, { typesAreValues, basesAreValues }: Semantics): boolean =>
  namesType(expr) && !typesAreValues && !(basesAreValues && expr.use === 'extends' && expr.owner.kind === 'class');

/** Whether a site sees a later declaration. A signature never sees the body's, nor a decorator the parameters. */
function isSeenEarly(decl: Decl, { at }: Site, scope: Scope, semantics: Semantics): boolean {
  const { parent } = decl;
  if (decl.kind === 'typeParameter') return true;
  if (holdsValue(decl) ? !semantics.hoistsVariables : semantics.declaresInOrder) return false;
  if (!parent || scope.kind !== 'function') return true;
  return at >= (decl.at < parent.bodyStart && !semantics.typesAreValues ? parent.at : parent.bodyStart);
}

/** Locals, parameters and type parameters. Members and a file's top-level names are looked up when resolving. */
export class Scope {
  private bindings: Map<string, Binding> | undefined;

  constructor(
    readonly outer: Scope | undefined,
    /** `members` is the body of a file, namespace or type. */
    readonly kind: 'members' | 'function' | 'block',
  ) {}

  bind(decl: Decl, from: number, name = decl.name): void {
    this.bindings ??= new Map();
    this.bindings.set(name, { decl, from, earlier: this.bindings.get(name) });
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
  lookUp(expr: Site, semantics: Semantics): Decl | undefined {
    const wantsType = namesOnlyType(expr, semantics);
    const skipsValues =
      wantsType || (semantics.callsSkipVariables === true && (expr.use === 'call' || expr.use === 'new'));
    let hoisted: Decl | undefined;
    for (let binding = this.bindings?.get(expr.name); binding; binding = binding.earlier) {
      const { decl } = binding;
      if (holdsValue(decl) ? skipsValues : wantsType && isCallable(decl.kind)) continue;
      if (semantics.erasesTypes && !namesType(expr) && isOnlyType(decl)) continue;
      if (binding.from <= expr.index) return decl;
      if (isSeenEarly(decl, expr, this, semantics)) hoisted = decl;
    }
    return hoisted ?? this.outer?.lookUp(expr, semantics);
  }
}
