import { Flag, has, isCallable, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { union, type Instance, type Type } from '../../languages/kit/types';
import { cached } from '../../protocol/cached';
import { boundTypes, declareBinding, type Binding, type Injection } from './bindings';
import { callsIn, callsNamed, methodCalls } from './calls';
import { declNamedBy } from './constants';
import type { ProvidedEdge, Provider } from './framework';
import { calleeOf, externalPathOf } from './libraries';

export interface InjectionTable {
  registry: string;
  /** The modules that the decorators and the container come from. */
  library: RegExp;
  bindings?(facts: FileFacts): Iterable<Binding>;
  /** The decorators that take a token, and the one that takes a qualifier. */
  decorator: RegExp;
  qualifier?: string;
  /** The container's methods and the functions that take a token. */
  lookup: RegExp;
  /** What a container is called where its type is not known. */
  container: RegExp;
  /** Of these decorators and lookups, the ones that give a list. */
  lists?: RegExp;
}

const maxSteps = 6;
/** A token with more bindings is bound again in many child containers, and which one serves a class is not known. */
const maxAlternatives = 4;

const specifierOf = ({ values: [value] }: Decl): string =>
  (value?.kind === 'member' ? value.target : value)?.name ?? '';

/** A call through what a container injects reaches the method of the class that is bound to its token. */
export function injection(table: InjectionTable): Provider {
  const { registry, library } = table;

  function isFromLibrary(callee: Expr | undefined, ev: Evaluation): boolean {
    // A monorepo may pass the library on through a module of its own, which need not resolve.
    const imported =
      callee?.kind === 'name' && !callee.decl ? ev.ownMembers(callee.owner.file.decls[0], callee.name) : [];
    return (
      imported.some((one) => one.kind === 'import' && library.test(specifierOf(one))) ||
      library.test(externalPathOf(callee, ev))
    );
  }

  function lookedUp(call: Expr, ev: Evaluation): Injection | undefined {
    const callee = call.kind === 'call' && call.args.length > 0 ? calleeOf(call) : undefined;
    if (!callee || !table.lookup.test(callee.name)) return undefined;
    const { target } = callee;
    const isUntraced = target && table.container.test(lastName(target)) && ev.typeOf(target).is === 'unknown';
    if (!isUntraced && !isFromLibrary(callee, ev)) return undefined;
    return { token: call.args[0], qualifier: call.args.at(1), isList: table.lists?.test(callee.name) };
  }

  function decorated({ decorators }: Decl, ev: Evaluation): Injection | undefined {
    const mark = decorators.find((one) => one.args.length > 0 && table.decorator.test(lastName(one)));
    if (!mark || !isFromLibrary(calleeOf(mark), ev)) return undefined;
    const qualifier = decorators.find((one) => lastName(one) === table.qualifier)?.args.at(0);
    return { token: mark.args[0], qualifier, isList: table.lists?.test(lastName(mark)) };
  }

  function typesFor(request: Injection | undefined, ev: Evaluation): Instance[] {
    const types = request ? boundTypes(registry, request, request.token.owner.file, ev) : [];
    return request?.isList || types.length <= maxAlternatives ? types : [];
  }

  function typeFor(request: Injection | undefined, types: readonly Type[], ev: Evaluation): Type | undefined {
    if (!request || types.length === 0) return undefined;
    return request.isList
      ? ev.standard(ev.languageOf(request.token.owner.file), 'Array', [union(types)])
      : union(types);
  }

  /** Finds the injection behind a receiver in one file. */
  function tracer(facts: FileFacts, ev: Evaluation): (receiver: Expr) => Injection | undefined {
    const known = new Map<Decl, Injection | undefined>();
    const assignments = facts.exprs.filter(
      ({ kind, owner, args }) =>
        kind === 'assign' && owner.kind === 'constructor' && /^(name|call)$/.test(args[0]?.kind),
    );
    const assigned = new Map(assignments.map(({ target, args }) => [declNamedBy(target, ev), args.at(0)]));
    const byType = (decl: Decl): Injection | undefined => {
      const parameter =
        decl.kind === 'field'
          ? decl.parent?.children.find(({ kind }) => kind === 'constructor')?.children.find(({ at }) => at === decl.at)
          : decl;
      const type =
        parameter?.kind === 'parameter' && parameter.parent?.kind === 'constructor'
          ? parameter.parent.parent
          : undefined;
      const isManaged =
        decl.decorators.every(({ args }) => args.length === 0) &&
        type?.decorators.some((one) => isFromLibrary(calleeOf(one), ev));
      return isManaged && decl.type ? { token: decl.type } : undefined;
    };
    const ofDecl = (decl: Decl, steps: number): Injection | undefined => {
      const isHere = decl.file === facts;
      const call = decl.kind === 'parameter' ? decl.parent?.expr?.parent?.target : undefined;
      // In `all.forEach((one) => one.run())` the parameter is an item of the list.
      if (call?.kind === 'member' && decl.parent?.children[0] === decl) return itemOf(trace(call.target, steps));
      const value = decl.values.length === 1 && !isCallable(decl.kind) ? decl.values[0] : assigned.get(decl);
      return decorated(decl, ev) ?? (isHere ? byType(decl) : undefined) ?? trace(value, steps);
    };
    const itemOf = (list: Injection | undefined): Injection | undefined => (list?.isList ? list : undefined);
    const trace = (expr: Expr | undefined, steps: number): Injection | undefined => {
      if (!expr || steps++ > maxSteps) return undefined;
      if (expr.kind === 'call') return lookedUp(expr, ev);
      if (expr.kind === 'await' || expr.kind === 'cast') return trace(expr.target, steps);
      if (expr.kind === 'element' || expr.kind === 'index') return itemOf(trace(expr.target, steps));
      const decl = expr.kind === 'name' || expr.kind === 'member' ? declNamedBy(expr, ev) : undefined;
      return decl && cached(known, decl, () => ofDecl(decl, steps));
    };
    return (receiver) => trace(receiver, 0);
  }

  const isUsedIn = (facts: FileFacts): boolean =>
    facts.decls[0].children.some((one) => one.kind === 'import' && library.test(specifierOf(one))) ||
    [...methodCalls(facts, table.lookup)].some(([, receiver]) => table.container.test(lastName(receiver)));

  return {
    declare(facts) {
      for (const binding of [...(table.bindings?.(facts) ?? [])]) declareBinding(registry, binding);
    },
    typeOfDecl(decl, ev) {
      const request = decl.decorators.length > 0 ? decorated(decl, ev) : undefined;
      return typeFor(request, typesFor(request, ev), ev);
    },
    typeOf(call, ev) {
      const request = lookedUp(call, ev);
      const written = request && call.target?.kind === 'apply' ? ev.typeNamedBy(call.target.args[0]) : undefined;
      if (written?.is === 'instance') return typeFor(request, [written], ev);
      // What is bound to a class is at least that class.
      const named = request && ev.typeOf(request.token);
      const [carried] = named?.is === 'external' && /#InjectionToken\b/.test(named.path) ? (named.args ?? []) : [];
      if (carried?.is === 'instance') return carried;
      return typeFor(
        request,
        named?.is === 'static' && named.decl.kind === 'class' ? [ev.asInstance(named)] : typesFor(request, ev),
        ev,
      );
    },
    *edges(facts, ev): Iterable<ProvidedEdge> {
      if (!isUsedIn(facts)) return;
      const injectionOf = tracer(facts, ev);
      const byToken = new Map<Expr, Instance[]>();
      const boundTo = (request: Injection): Instance[] => cached(byToken, request.token, () => typesFor(request, ev));
      const requests = facts.decls.flatMap((decl) => (decl.decorators.length > 0 && decorated(decl, ev)) || []);
      for (const call of callsNamed(facts, table.lookup)) requests.push(...[lookedUp(call, ev) ?? []].flat());
      for (const call of callsIn(facts)) {
        const site = call.kind === 'call' ? calleeOf(call) : undefined;
        if (site?.kind !== 'member') continue;
        const request = site.target && injectionOf(site.target);
        const written = request && ev.resolve(site)?.members;
        const types = request ? boundTo(request) : [];
        const replacesDispatch = types.length === 1 && written?.some(({ decl }) => has(decl, Flag.Abstract));
        for (const type of types) {
          const members = ev.memberOf(type, site.name, 'call')?.members ?? [];
          const to = members.find(({ decl }) => !has(decl, Flag.Abstract))?.decl;
          if (to && !written?.some(({ decl }) => decl === to)) yield { kind: 'calls', site, to, replacesDispatch };
        }
      }
      for (const request of new Map(requests.map((one) => [one.token, one])).values()) {
        const { token } = request;
        for (const { decl } of token.name ? boundTo(request) : [])
          if (decl.kind === 'class' && decl !== declNamedBy(token, ev))
            yield { kind: 'references', site: token, to: decl };
      }
    },
  };
}
