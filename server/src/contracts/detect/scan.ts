import {
  classAround,
  enclosing,
  Flag,
  isCallable,
  isClassLike,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import { isCall, type Edge, type SymbolRef } from '../../graph/model';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import type { Replica } from '../../resolve/codebase';
import type { Values } from '../../resolve/values';
import { acrossCallers, choicesOf } from '../../resolve/values/callers';
import { isAddressName } from '../../resolve/values/strings';
import { isKnown, spell, type Frame, type Text, type Value } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import type { Detection, Located, Named } from '../detections';
import { siteAt, type ContractKind, type Role } from '../model';
import type { Services } from '../services';
import type { ContractSettings } from '../settings';
import { textOrSketchOf } from '../sketch';
import type { ProtoIndex } from '../specs/proto-index';
import type { Call } from './call';

/** Finds one family of contracts in a file's facts. */
export interface Detector {
  kind: ContractKind;
  /** A file is read if it imports or calls something outside the workspace whose path matches… */
  libraries?: RegExp;
  /** …or if its text or its path does. It runs over whole files, so what it repeats must have a bound. */
  prefilter?: RegExp;
  /** The only languages whose text is searched with the prefilter. */
  languages?: string[];
  paths?: RegExp;
  /** Only the text of tests is searched with the prefilter. */
  isForTests?: boolean;
  /** The names of the calls that `inCall` is given, once for each chain of wrappers that matters. */
  calls?: RegExp;
  inCall?(call: Call): Detection[];
  /** Whether a first argument makes it worth asking the callers what an untyped receiver is. */
  isTypical?(text: string): boolean;
  inFile?(scan: Scan): Detection[];
}

/** What detectors know of the whole workspace. */
export interface WorkspaceContext {
  codebase: Replica;
  services: Services;
  protos: ProtoIndex;
  settings: ContractSettings;
  /** Whether the manifest of a service, or of a folder above it, matches. */
  dependsOn(service: string, library: RegExp): boolean;
}

/** One file being searched. */
export class Scan {
  readonly key: string;
  readonly service: string;
  private readonly choices = new Map<Expr, Text[]>();
  private callEdges: Map<number, Edge[]> | undefined;

  constructor(
    readonly facts: FileFacts,
    readonly values: Values,
    readonly workspace: WorkspaceContext,
  ) {
    this.key = facts.path;
    this.service = workspace.services.of(this.key);
  }

  textOf(facts = this.facts): string {
    return textOrSketchOf(this.workspace.codebase, facts.path);
  }

  /** Whether one of the file's import lines names a library. */
  imports(library: RegExp): boolean {
    return library.test(
      this.textOf()
        .match(/^[ \t]*(import|using|global using|use|require|from)\b.*/gm)
        ?.join('\n') ?? '',
    );
  }

  /** Whether the graph proves that a call runs the workspace's own code, which spares evaluating its callee. */
  callsOwnCode(call: Expr): boolean {
    const { graph } = this.workspace.codebase;
    const { to = -1 } = this.edgeOf(call) ?? {};
    if (to < 0 || graph.hasFlag(to, Flag.Getter) || this.values.isOpaque(graph.fileOf(to).key)) return false;
    // A library's object may stand behind an interface of the workspace.
    return isClassLike(graph.kindOf(to)) || (isCallable(graph.kindOf(to)) && !graph.hasFlag(to, Flag.Abstract));
  }

  /** The path of the library function that the graph says a call runs. */
  libraryCalledBy(call: Expr): string | undefined {
    return this.edgeOf(call)?.external;
  }

  /** Undefined unless the call is in this file and has one meaning. */
  private edgeOf(call: Expr): Edge | undefined {
    const { graph } = this.workspace.codebase;
    const file = graph.file(this.key);
    this.callEdges ??= groupBy(file ? graph.edgesIn(file).filter(isCall) : [], ({ at }) => at);
    const callee = calleeOf(call);
    const isNamed = call.owner.file === this.facts && (callee?.kind === 'name' || callee?.kind === 'member');
    const edges = isNamed ? this.callEdges.get(callee.at) : undefined;
    return edges?.length === 1 ? edges[0] : undefined;
  }

  /** What `evaluate` finds at a site in each chain of its callers. Those of a site that gives nothing are visited only if `mayMatter`. */
  acrossCallers(site: Expr, evaluate: () => Detection[], mayMatter: boolean): Detection[] {
    const seen = new Set<string>();
    const isNew = (one: Detection): boolean => isSettled(one) && seen.size < seen.add(JSON.stringify(one)).size;
    return acrossCallers(this.values, site, {
      evaluate,
      isWorthFollowing: (found) => found.length > 0 || mayMatter,
      isNew: (found) => found.filter(isNew).length > 0,
    }).flat();
  }

  choicesOf(expr: Expr, frame: Frame | undefined): Text[] {
    const find = (): Text[] => choicesOf(this.values, expr, frame);
    return frame ? find() : cached(this.choices, expr, find);
  }

  /** A call is placed at its name. */
  at(expr: Expr): Located {
    const { line, at } = ((expr.kind === 'call' || expr.kind === 'new') && calleeOf(expr)) || expr;
    const decorated = expr.holder?.decorators.includes(expr) ? expr.holder : undefined;
    this.values.reads.files.add(expr.owner.file.path);
    return { site: siteAt(expr.owner.file.path, line, at), symbol: this.symbolAround(decorated ?? expr.owner) };
  }

  atDecl(decl: Decl): Located {
    const symbol = this.symbolAround(decl);
    return { site: siteAt(decl.file.path, decl.line, decl.at), symbol, handler: symbol };
  }

  /** Where the telling part of a path or name was written: at the call, or at a call of a wrapper around it. */
  supplierOf(text: Text, call: Expr): Located {
    const query = text.parts.findIndex((part) => part.text.includes('?'));
    const parts = query < 0 ? text.parts : text.parts.slice(0, query + 1);
    const telling =
      // The base's code is the same for all subclasses.
      (this.values.readsSubclasses ? parts.findLast((part) => part.from && part.text !== '') : undefined) ??
      parts.findLast((part) => /^[^?]*[a-z]/i.test(part.text)) ??
      parts.findLast((part) => isAddressName(part.hole ?? '')) ??
      (parts.length === 1 ? parts[0] : undefined);
    const from = telling?.from;
    // A constructor's argument is a base address, unless it is all there is.
    const isBase = from && this.values.isAssumedConstruction(from) && parts.some((part) => part.from !== from);
    // A class's member that its own method reads, through a base's helper, is like any constant.
    const isMember = from?.holder?.kind === 'field' || from?.parent?.kind === 'assign';
    const type =
      isMember && ![...this.values.context.assumptions.calls.values()].includes(from) && classAround(from.owner);
    return this.at(from && !isBase && !(type && type === classAround(call.owner)) ? from : call);
  }

  /** A contract for each name that is known, and an unresolved one for each that is not. */
  named(kind: ContractKind, role: Role, names: readonly Text[], call: Expr, extra: Partial<Named> = {}): Detection[] {
    return names.flatMap((name): Detection[] => {
      const [located, written] = [this.supplierOf(name, call), spell(name)];
      if (written === '') return [];
      const isPattern = kind !== 'env' && /^[^{]*[a-z]{2}[.:/_-]\{/i.test(written);
      if (!isKnown(name) && !isPattern)
        return extra.isTentative ? [] : [{ type: 'unresolved', kind, role, written, ...located }];
      return [{ type: 'named', id: `${kind}::${written}`, role, ...located, ...extra }];
    });
  }

  symbolAround(decl: Decl): SymbolRef {
    this.values.reads.files.add(decl.file.path);
    return this.workspace.codebase.program.symbolAround(decl);
  }

  /** The function among these values, looking through wrappers such as `authenticated(handler)`. */
  functionIn(values: readonly Value[], depth = 0): Decl | undefined {
    for (const value of values) {
      if (value.is === 'decl' && isCallable(value.decl.kind)) return value.decl;
      const wrapped = value.is === 'outside' && depth < 3 ? value.call?.args.toReversed() : undefined;
      const inner =
        wrapped &&
        this.functionIn(
          wrapped.flatMap((arg) => this.values.of(arg, value.is === 'outside' ? value.frame : undefined)),
          depth + 1,
        );
      if (inner) return inner;
    }
    return undefined;
  }

  /** The symbol of the function that an argument names or wraps. */
  handlerIn(expr: Expr | undefined): SymbolRef | undefined {
    // The workspace's own middleware returns a closure, which says less than the function it was given.
    const inner =
      expr?.kind === 'call' ? this.functionIn(expr.args.toReversed().flatMap((arg) => this.values.of(arg))) : undefined;
    const handler = inner ?? this.functionIn(this.values.of(expr));
    return handler && this.symbolAround(handler);
  }
}

/** Whether a detection names something, as a request to an unknown address does not. */
const isSettled = (detection: Detection): boolean =>
  detection.type === 'request'
    ? /\w/.test(detection.url.replace(/\{[^{}]*\}|^\w+:/g, ''))
    : detection.type !== 'unresolved';

/** Names an expression or a declaration across files, for as long as its file stays the same. */
export const exprId = (expr: Expr): string => `${expr.owner.file.path}:${expr.index};`;
export const declId = (decl: Decl): string => `${decl.file.path}#${decl.index};`;

export const namedFunctionAround = (decl: Decl): Decl | undefined =>
  enclosing(decl, (one) => isCallable(one.kind) && one.name !== '');
