import { Flag, has, isCallable, parametersOf, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { wordTest } from '../../facts/word-filter';
import type { Edge, SymbolRef } from '../../graph/model';
import { repoOf } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import type { Replica } from '../../resolve/codebase';
import { Evaluator } from '../../resolve/evaluator';
import { RecordedProject } from '../../resolve/project';
import { Values } from '../../resolve/values';
import { calleeOf, sitesAt, spellingOf } from '../../resolve/values/usage';
import { isTestPath } from '../../workspace/file-roles';
import { conventions } from '../detect/conventions';
import { siteAt, type Contract, type Site } from '../model';
import { textOrSketchOf } from '../sketch';
import type { Topology } from '../topology';
import type { FieldSource } from './shape';
import { callOf, indexOf, isInside } from './syntax';

/** One call being followed. It gives the parameters of `callee` their values. */
export interface Frame {
  callee: Decl;
  call: Expr;
  /** Where the arguments are evaluated. */
  caller?: Frame;
  /** The frame in which a lambda was made. */
  outer?: Frame;
}

/** Words of a library or a setting, and what the text of a file with one of them must match. */
export interface Sign {
  words: string[];
  pattern?: RegExp;
}

const isTestKey = (key: string): boolean => isTestPath(key.slice(key.indexOf('/') + 1));

/** The questions that payloads ask of the workspace. Valid until the graph changes. */
export class Code {
  readonly ev: Evaluator;
  readonly values: Values;
  /** For each wrapper of the current contract, the call of it that leads there. */
  wrappers: ReadonlyMap<Decl, Expr> = new Map();
  private readonly symbols = new Map<string, SymbolRef>();
  private readonly callees = new Map<Expr, Decl[]>();
  private readonly uses = new Map<Decl, Expr[]>();
  private readonly signs = new Map<Sign, [key: string, match: RegExpExecArray | undefined][]>();
  private readonly reads = new Map<string, Site[]>();
  private readonly texts = new Map<string, string>();

  constructor(
    readonly codebase: Replica,
    readonly topology: Topology,
  ) {
    this.ev = new Evaluator(new RecordedProject(codebase.program));
    this.values = new Values(codebase, this.ev, conventions, {
      setting: () => undefined,
      counts: (key) => !isTestKey(key),
      isOpaque: () => false,
    });
  }

  /** Starts on a contract, and gives the call that makes it. */
  enter({ trace, site }: Contract): Expr | undefined {
    const { project } = this.ev;
    project.log.cut(0);
    const facts = project.facts(site.key);
    this.ev.setCurrentFile(facts);
    const find = <Part>(id: string, parts: (facts: FileFacts) => Part[]): Part | undefined => {
      const [, key, index] = /^(.*)[:#](\d+);$/s.exec(id) ?? [];
      const holder = project.facts(key);
      return holder && parts(holder)[Number(index)];
    };
    const exprAt = (id: string): Expr | undefined => find(id, ({ exprs }) => exprs);
    const pairs = (trace?.wrappers ?? []).flatMap(([callee, call]): [Decl, Expr][] => {
      const [decl, expr] = [find(callee, ({ decls }) => decls), exprAt(call)];
      return decl && expr ? [[decl, expr]] : [];
    });
    const named = facts && site.at !== undefined ? sitesAt(facts, site.at).at(-1) : undefined;
    const own = named && callOf(named);
    const call = trace ? exprAt(trace.call) : own;
    // The call that supplies the path is one of the wrappers' calls, also where the trace ends before it.
    const outermost = pairs.at(-1)?.[1] ?? call;
    const supplied = own && own !== outermost ? this.functionIn(calleeOf(own)) : undefined;
    if (own && supplied && outermost && isInside(outermost.owner, supplied)) pairs.push([supplied, own]);
    this.wrappers = new Map(pairs);
    this.values.context.enter({ calls: this.wrappers, items: new Map() });
    return call;
  }

  languageOf(decl: Decl): string {
    return this.ev.languageOf(decl.file).name;
  }

  languageOfFile(key: string): string | undefined {
    const facts = this.ev.project.facts(key);
    return facts && this.languageOf(facts.decls[0]);
  }

  /** Whether its values are what their declared types say, and no more. */
  isNominal(decl: Decl): boolean {
    return !/^(typescript|python|php|ruby|elixir|lua)$/.test(this.languageOf(decl));
  }

  isOwn(decl: Decl): boolean {
    return decl.file.origin === 'workspace';
  }

  textOf(key: string): string {
    return cached(this.texts, key, () => textOrSketchOf(this.codebase, key));
  }

  /** A literal or a name as it is written, such as `404`, `False` or `StatusOK`. */
  spelled(expr: Expr | undefined): string {
    if (!expr) return '';
    if (expr.kind === 'keyword' || expr.kind === 'instance') return this.spelled(expr.target);
    if (expr.kind === 'apply') return this.spelled(expr.args.at(-1));
    if (expr.kind !== 'literal') return expr.kind === 'null' ? 'null' : expr.name;
    return /^[\w.]*/.exec(this.textOf(expr.owner.file.path).slice(expr.at, expr.at + 12))?.[0] ?? '';
  }

  /** The workspace's declaration that a name or a member means. */
  declOf(expr: Expr | undefined): Decl | undefined {
    if (expr?.decl && expr.decl.kind !== 'import') return expr.decl;
    if (expr?.kind !== 'name' && expr?.kind !== 'member') return undefined;
    const decl = this.ev.resolve(expr)?.members.at(0)?.decl;
    return decl && this.isOwn(decl) ? decl : undefined;
  }

  declOfSymbol(symbol: SymbolRef): Decl | undefined {
    const { graph, program } = this.codebase;
    const index = symbol < 0 ? undefined : program.declOf(symbol)?.index;
    return index === undefined ? undefined : this.ev.project.facts(graph.fileOf(symbol).key)?.decls[index];
  }

  /** The workspace's function that an expression is or names. */
  functionIn(expr: Expr | undefined): Decl | undefined {
    let decl = this.declOf(expr?.kind === 'keyword' ? expr.target : expr);
    if (decl && !isCallable(decl.kind) && decl.values.length === 1) decl = this.declOf(decl.values[0]);
    return decl && isCallable(decl.kind) ? decl : undefined;
  }

  /** The workspace's functions that a call runs. */
  calleesOf(call: Expr): Decl[] {
    const known = [...this.wrappers].flatMap(([callee, by]) => (by === call ? callee : []));
    if (known.length > 0) return known;
    return cached(this.callees, call, () => {
      const members = call.kind === 'call' && call.target ? this.ev.resolve(calleeOf(call) as Expr)?.members : [];
      const chosen = members && members.length > 1 ? this.ev.signatureOf(call)?.decl : undefined;
      const decl = chosen && !has(chosen, Flag.Abstract) ? chosen : this.functionIn(calleeOf(call));
      return decl && this.isOwn(decl) && decl.kind !== 'constructor' ? [decl] : [];
    });
  }

  callsOf(callee: Decl): readonly Expr[] {
    return this.values.usage.callsOf(callee, (expr) => this.functionIn(expr) === callee);
  }

  /** The path of the library function that a call runs, such as `axios#create().get`. */
  libraryOf(call: Expr): string {
    return this.values.of(call.target).flatMap((value) => (value.is === 'outside' ? value.path : []))[0] ?? '';
  }

  /** The argument for a parameter, and the frame that it is evaluated in. Undefined if no call is being followed. */
  argumentFor(parameter: Decl, frame: Frame | undefined): { expr?: Expr; frame?: Frame } | undefined {
    const callee = parameter.parent as Decl;
    while (frame && frame.callee !== callee) frame = frame.outer;
    const call = frame?.call ?? this.wrappers.get(callee);
    if (!call || has(parameter, Flag.Rest)) return undefined;
    if (has(parameter, Flag.Receiver)) return { expr: calleeOf(call)?.target, frame: frame?.caller };
    const named = call.args.find((arg) => arg.kind === 'keyword' && arg.name === parameter.name);
    const positional = call.args.filter((arg) => arg.kind !== 'keyword');
    if (!named && positional.some((arg) => arg.kind === 'spread')) return undefined;
    return { expr: named?.target ?? positional.at(givenParameters(callee).indexOf(parameter)), frame: frame?.caller };
  }

  /** The names and members that mean a variable, a parameter or a field, outside tests. */
  usesOf(decl: Decl): readonly Expr[] {
    const index = indexOf(decl.file);
    if (has(decl, Flag.Local) && decl.kind !== 'field') return index.locals.get(decl) ?? [];
    return cached(this.uses, decl, () => {
      const elsewhere = this.edgesTo(this.codebase.program.symbolOf(decl)).flatMap(({ file, at }) => {
        const facts = file.key === decl.file.path ? undefined : this.ev.project.facts(file.key);
        return (facts && sitesAt(facts, at).at(-1)) ?? [];
      });
      return [...(index.named.get(decl.name) ?? []).filter((expr) => this.declOf(expr) === decl), ...elsewhere];
    });
  }

  /** The members of a file that are written as this one is, such as a `this.rows` that nothing declares. */
  spelledLike(member: Expr): Expr[] {
    const spelling = spellingOf(member);
    const namesakes = indexOf(member.owner.file).named.get(member.name) ?? [];
    return spelling ? namesakes.filter((expr) => spellingOf(expr) === spelling) : [];
  }

  edgesTo(symbol: SymbolRef): Edge[] {
    const edges = symbol < 0 ? [] : this.codebase.graph.edgesTo(symbol);
    return edges.filter(({ kind, file }) => kind !== 'imports' && kind !== 'belongs' && !isTestPath(file.path));
  }

  /** Where the consumer's repository reads a field of its own type. */
  readsOf(source: FieldSource | undefined, { site }: Contract): Site[] {
    const symbol = this.symbolOf(source);
    return cached(this.reads, `${symbol} ${site.repo}`, () =>
      this.edgesTo(symbol)
        .filter(({ writes, file }) => !writes && file.repo === site.repo)
        .map(({ file, line, at }) => siteAt(file.key, line, at)),
    );
  }

  symbolAround(key: string, at: number): SymbolRef {
    const facts = this.ev.project.facts(key);
    const owner =
      facts && (sitesAt(facts, at).at(0)?.owner ?? facts.decls.findLast((one) => one.start <= at && at < one.end));
    return owner ? this.codebase.program.symbolAround(owner) : -1;
  }

  siteOf(expr: Expr): Site {
    return siteAt(expr.owner.file.path, expr.line, expr.at);
  }

  sourceOf(decl: Decl): FieldSource {
    this.symbols.set(`${decl.file.path}:${decl.at}`, this.codebase.program.symbolOf(decl));
    return { key: decl.file.path, line: decl.line, at: decl.at, name: decl.name };
  }

  /** -1 for a field that is no symbol, such as one of a literal. */
  symbolOf(source: FieldSource | undefined): SymbolRef {
    return this.symbols.get(`${source?.key}:${source?.at}`) ?? -1;
  }

  /** The files with a sign that are in the repository and language of a file, those of its service first. */
  find(sign: Sign, near: string): { isInService: boolean; match: RegExpExecArray | undefined }[] {
    const { graph } = this.codebase;
    const found = cached(this.signs, sign, () => {
      const tests = sign.words.map(wordTest);
      const pattern = sign.pattern ?? new RegExp(`\\b(${sign.words.join('|')})\\b`);
      return graph
        .files()
        .filter((file) => tests.some((test) => test(file.words)) && !isTestPath(file.path))
        .map(({ key }): [string, RegExpExecArray | undefined] => [key, pattern.exec(this.textOf(key)) ?? undefined])
        .filter(([, match]) => match);
    });
    const { services } = this.topology;
    const familyOf = (key: string): string | undefined => this.languageOfFile(key)?.replace('kotlin', 'java');
    return found
      .filter(([key]) => repoOf(key) === repoOf(near) && familyOf(key) === familyOf(near))
      .map(([key, match]) => ({ isInService: services.of(key) === services.of(near), match }))
      .sort((a, b) => Number(b.isInService) - Number(a.isInService));
  }
}

export const givenParameters = (callee: Decl): Decl[] => parametersOf(callee).filter((one) => !has(one, Flag.Receiver));
