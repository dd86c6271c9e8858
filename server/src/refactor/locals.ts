/**
 * Which local a name means, or would mean, at a place in a draft. The language's own rules bind them, as for the facts.
 * The stored facts cannot say: they keep no scopes, and know nothing of edits or of names that are yet to be written.
 */
import { enclosing, type Decl, type Expr, type Use } from '../facts/facts';
import { Reader } from '../languages/kit/reader';
import type { Scope } from '../languages/kit/scope';
import type { SyntaxNode } from '../languages/kit/syntax-node';
import { cached } from '../protocol/cached';
import { contains, lineage } from './syntax';

export class ScopeRecorder extends Reader {
  /** The scope at each node that a rule read, and the index that its expression would have. */
  private readonly places = new Map<SyntaxNode, { scope: Scope; owner: Decl; index: number }>();
  private readonly classBodies = new Map<Decl | undefined, Decl[]>();

  localAt(at: SyntaxNode, name: string, use: Use): Decl | undefined {
    if (this.places.size === 0) this.readFile();
    let place = this.places.get(at);
    for (let outer = at.parent; !place && outer; outer = outer.parent) place = this.places.get(outer);
    if (!place) return undefined;
    const { scope, owner, index } = place;
    const body = enclosing(owner, ({ kind, bodyStart }) => kind !== 'field' && bodyStart <= at.start);
    // A class's body reads the outer name until it has bound its own, and its comprehensions always do.
    const members = scope.kind === 'block' ? undefined : this.classBodies.get(body);
    const member = members?.findLast((one) => one.name === name && (one.end <= at.start || one.at === at.start));
    return member ?? scope.lookUp({ name, use, index, at: at.start, owner }, this.language);
  }

  override visit(node: SyntaxNode | undefined): Expr | undefined {
    if (node) this.record(node);
    return super.visit(node);
  }

  override expr(...parts: Parameters<Reader['expr']>): Expr {
    this.record(parts[1]);
    return super.expr(...parts);
  }

  /** The facts leave members to the evaluator, but here they hide the file's names as locals do. */
  override declare(...[kind, name, node, options]: Parameters<Reader['declare']>): Decl {
    const { scope, owner } = this;
    const decl = super.declare(kind, name, node, options);
    if (scope.kind === 'members' && kind !== 'export' && !options?.memberOf) {
      if (owner.kind === 'namespace' || owner.kind === 'enum') scope.bind(decl, 0);
      else if (owner.kind === 'class' && this.language.classBodyScope)
        cached(this.classBodies, owner, () => []).push(decl);
    }
    if (typeof name === 'object') this.record(name);
    this.record(node);
    return decl;
  }

  private record(node: SyntaxNode): void {
    if (!this.places.has(node))
      this.places.set(node, { scope: this.scope, owner: this.owner, index: this.facts.exprs.length });
  }
}

/** By the root of each tree that a draft has parsed. */
export const recorders = new WeakMap<SyntaxNode, ScopeRecorder>();

export const localAt = (at: SyntaxNode, name: string, use: Use = 'read'): Decl | undefined =>
  (recorders.get(lineage(at).at(-1) ?? at) as ScopeRecorder).localAt(at, name, use);

/** The function, type or file around `at` that declares a local. */
export const holderOf = (at: SyntaxNode, { parent }: Decl): SyntaxNode =>
  lineage(at).find((node) => !node.parent || (parent && contains(node, { start: parent.at, end: parent.end }))) ?? at;
