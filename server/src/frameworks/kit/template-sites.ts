import { Flag, has, isCallable, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { languageNamed } from '../../languages';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, union, unknown, type Resolution, type Type } from '../../languages/kit/types';
import type { ProvidedEdge } from './framework';
import { wholeContext, type Given } from './renderings';
import { nodeOf, type NodeKind } from './template-expressions';

/** What a name in a template means. */
export interface Meaning {
  decls: readonly Decl[];
  type: Type;
  /** It may also, or instead, mean any symbol of its name. */
  isUnproved: boolean;
}

export const unproved: Meaning = { decls: [], type: unknown, isUnproved: true };
/** Something of the template language or of a library. */
export const builtIn: Meaning = { decls: [], type: unknown, isUnproved: false };

export interface TemplateSemantics {
  /** The dialect whose symbols the templates name. */
  host: string;
  given(template: Decl, name: string, ev: Evaluation): Given;
  /** Undefined if nothing of that name is known. A variable that no renderer gives is offered here too. */
  helper(kind: NodeKind, name: string, node: Expr, ev: Evaluation): Meaning | undefined;
  /** Naming a method calls it. */
  callsMethods?: boolean;
  /** The members that a name may stand for, in order. */
  spellings?(name: string): string[];
  /** A member that a framework adds to a type. */
  addedMember?(type: Type, name: string, ev: Evaluation): Meaning | undefined;
  /** The type of a filter's result or of a call, where the language's own rules do not know it. */
  resultOf?(name: string, subject: Type, ev: Evaluation): Type | undefined;
}

const namingKinds = /^(variable|member|write|function|filter|test|tag)$/;

/** The meaning of helpers that are these declarations. Several that disagree prove nothing. */
export function meaningOfDecls(decls: readonly Decl[], ev: Evaluation): Meaning {
  const [first, ...others] = new Set(decls);
  if (others.length > 0) return unproved;
  return first ? { decls: [first], type: ev.typeOfDecl(first), isUnproved: false } : builtIn;
}

function joined(meanings: Meaning[]): Meaning {
  const type = union(meanings.map((one) => one.type));
  return {
    decls: [...new Set(meanings.flatMap(({ decls }) => decls))],
    type: type.is === 'null' ? unknown : type,
    isUnproved: meanings.some(({ isUnproved }) => isUnproved),
  };
}

/** Evaluates the nodes of a `TemplateReader` with the types of the host language. */
export function templateSites(semantics: TemplateSemantics) {
  const meaningOf = (node: Expr, ev: Evaluation): Meaning => ev.remember(evaluate, node, unproved);
  const typeOf = (node: Expr | undefined, ev: Evaluation): Type => {
    if (!node || node.kind === 'unknown') return unknown;
    return nodeOf(node).kind ? meaningOf(node, ev).type : ev.typeOf(node);
  };
  const isCalled = (node: Expr): boolean => node.parent?.target === node && nodeOf(node.parent).kind === 'call';
  const typed = (type: Type): Meaning => ({ ...builtIn, type });

  function memberOf(holder: Type, name: string, ev: Evaluation): Meaning {
    const type = ev.bound(holder);
    if (type.is === 'union') return joined(type.of.map((part) => memberOf(part, name, ev)));
    let found: Resolution | undefined;
    for (const spelling of semantics.spellings?.(name) ?? [name]) {
      const next = ev.memberOf(type, spelling, 'any');
      // A private property is read through its getter.
      const isHidden = semantics.spellings && next?.members.every(({ decl }) => has(decl, Flag.Private));
      if (!found?.members.length || (next?.members.length && !isHidden)) found = next ?? found;
      if (next?.members.length && !isHidden) break;
    }
    if (found?.members.length)
      return { decls: [found.members[0].decl], type: ev.typeOfResolution(found), isUnproved: false };
    const added = semantics.addedMember?.(type, name, ev);
    if (added) return added;
    // A name on a map is a key.
    const isOpen =
      type.is === 'instance' && ev.isStandard(type.decl)
        ? false
        : found?.receiver?.is !== 'external' || found.receiver.open;
    const known = type.is === 'external' ? semantics.resultOf?.(name, type, ev) : undefined;
    return { decls: [], type: known ?? found?.type ?? unknown, isUnproved: isOpen && !known };
  }

  function variable(node: Expr, name: string, ev: Evaluation): Meaning {
    const { types, holders } = semantics.given(node.owner, name, ev);
    const members = name === wholeContext ? holders.map(typed) : holders.map((holder) => memberOf(holder, name, ev));
    const isGiven = members.some(({ decls }) => decls.length > 0) || types.some(({ is }) => is !== 'unknown');
    return (
      (isGiven ? undefined : semantics.helper('variable', name, node, ev)) ?? joined([...types.map(typed), ...members])
    );
  }

  function itemOf(container: Type, ev: Evaluation): Type {
    return union(
      alternativesOf(ev.bound(container)).map(
        (type) => semantics.resultOf?.('[]', type, ev) ?? ev.elementOf(type, languageNamed(semantics.host)),
      ),
    );
  }

  function evaluate(ev: Evaluation, node: Expr): Meaning {
    const { kind, name } = nodeOf(node);
    const subject = typeOf(node.target, ev);
    if (kind === 'item') return typed(itemOf(subject, ev));
    if (kind === 'either') return joined(node.args.map((one) => typed(typeOf(one, ev))));
    if (kind === 'call') return typed(semantics.resultOf?.('()', subject, ev) ?? ev.resultOf(subject));
    if (!kind || !namingKinds.test(kind)) return builtIn;
    const isHelper = kind !== 'variable' && kind !== 'member' && kind !== 'write';
    const meaning = isHelper
      ? (semantics.helper(kind, name, node, ev) ?? unproved)
      : node.target
        ? memberOf(subject, name, ev)
        : variable(node, name, ev);
    if (kind === 'filter' && meaning.decls.length === 0)
      return { ...meaning, type: semantics.resultOf?.(name, subject, ev) ?? unknown };
    if (isCalled(node) || !(isHelper || semantics.callsMethods)) return meaning;
    const results = alternativesOf(meaning.type).map((type) => (type.is === 'function' ? ev.resultOf(type) : type));
    return { ...meaning, type: union(results) };
  }

  function* edges(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge> {
    for (const node of facts.exprs) {
      const { kind, name } = nodeOf(node);
      if (!kind || !namingKinds.test(kind)) continue;
      const { decls, isUnproved } = meaningOf(node, ev);
      const site = { name, line: node.line, at: node.at, owner: node.owner };
      const invokes = isCalled(node) || !/^(variable|member|write)$/.test(kind);
      for (const to of decls) {
        const isMethod = isCallable(to.kind) && !has(to, Flag.Getter | Flag.Setter);
        const calls = isMethod ? invokes || semantics.callsMethods : false;
        yield { kind: calls ? 'calls' : 'references', site, to, writes: kind === 'write' };
      }
      if (isUnproved) yield { kind: invokes || semantics.callsMethods ? 'calls' : 'references', site, to: undefined };
    }
  }

  return { typeOf, edges };
}
