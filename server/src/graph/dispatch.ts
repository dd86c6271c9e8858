import { Flag, isClassLike } from '../facts/facts';
import type { Graph } from './graph';
import type { Edge, EdgeKind, SourceFile, SymbolRef } from './model';
import { Column } from './symbol-table';

/** A new one takes its place when a manifest changes, which need not change the graph. */
export interface Builds {
  /** Whether the code of two files can be part of one program. */
  canShareProgram(a: SourceFile, b: SourceFile): boolean;
}

/** The type hierarchy: who overrides or implements what, by declaration or by having the right methods. */
export class Dispatch {
  private version = -1;
  private builds: Builds | undefined;
  private readonly memos = new Map<string, unknown>();

  constructor(
    private readonly graph: Graph,
    private readonly currentBuilds: () => Builds,
  ) {}

  isVirtual(edge: Edge): boolean {
    return edge.kind === 'calls' && edge.to >= 0 && !edge.direct;
  }

  virtualCallsOf(method: SymbolRef): readonly Edge[] {
    return this.memo(`virtual ${method}`, () => this.graph.edgesTo(method).filter((edge) => this.isVirtual(edge)));
  }

  /** The symbols whose calls all run this one: its overload signatures, and a class together with its constructors. */
  sameCallee(symbol: SymbolRef): SymbolRef[] {
    const { graph } = this;
    const kind = graph.kindOf(symbol);
    if (isClassLike(kind))
      return [symbol, ...this.membersOf(symbol).filter((member) => graph.kindOf(member) === 'constructor')];
    if (!graph.hasFlag(symbol, Flag.Partial)) return [symbol];
    const nameId = graph.symbols.get(symbol, Column.Name);
    return graph.childrenOf(graph.parentOf(symbol)).filter((other) => graph.symbols.get(other, Column.Name) === nameId);
  }

  /** The type that a member belongs to, also through an extension; -1 if there is none. */
  ownerOf(member: SymbolRef): SymbolRef {
    const parent = this.graph.parentOf(member);
    if (parent < 0 || this.graph.kindOf(parent) === 'module') return -1;
    return this.graph.kindOf(parent) === 'extension' ? (this.targets(parent, ['belongs'])[0] ?? -1) : parent;
  }

  /** A type's own members, those in extensions included. */
  membersOf(type: SymbolRef): SymbolRef[] {
    return [type, ...this.sources(type, ['belongs'])].flatMap((part) => this.graph.childrenOf(part));
  }

  /** Every method that can run in place of this one. */
  implementationsOf(method: SymbolRef): SymbolRef[] {
    return this.memo(`down ${method}`, () =>
      this.reach(method, (base) => [
        ...this.sources(base, ['overrides']),
        ...this.structuralImplementations(base),
        ...this.inheritedImplementations(base),
      ]),
    );
  }

  /** Every base or interface method that this one can run in place of. */
  overriddenBy(method: SymbolRef): SymbolRef[] {
    return this.memo(`up ${method}`, () => {
      const declared = this.reach(method, (override) => this.targets(override, ['overrides']));
      const { graph } = this;
      const named =
        graph.kindOf(method) === 'method' ? graph.symbols.withName(graph.symbols.get(method, Column.Name)) : [];
      const inInterfaces = named.filter(
        (other) => graph.kindOf(other) === 'method' && graph.kindOf(graph.parentOf(other)) === 'interface',
      );
      const structural = graph
        .sorted(inInterfaces)
        .filter(
          (other) =>
            this.structuralImplementations(other).includes(method) ||
            this.inheritedImplementations(other).includes(method),
        );
      return [...new Set([...declared, ...structural])];
    });
  }

  /** The types that satisfy a structural interface without naming it. */
  implicitImplementers(contract: SymbolRef): SymbolRef[] {
    const { graph } = this;
    if (!graph.hasFlag(contract, Flag.Structural)) return [];
    return this.memo(`implicit ${contract}`, () => {
      const required = [...this.methodSet(contract).values()];
      if (required.length === 0) return [];
      const rarest = required.map((method) => this.namesakes(method)).reduce((a, b) => (b.length < a.length ? b : a));
      const owners = rarest.map((method) => this.ownerOf(method)).filter((owner) => owner >= 0);
      const embedders = owners.flatMap((owner) => this.reach(owner, (type) => this.sources(type, ['extends'])));
      const satisfies = (type: SymbolRef): boolean =>
        required.every((method) => this.sameShape(method, this.methodSet(type).get(graph.nameOf(method)))) &&
        this.currentBuilds().canShareProgram(graph.fileOf(contract), graph.fileOf(type));
      return graph.sorted(
        [...new Set([...owners, ...embedders])].filter((type) => graph.kindOf(type) !== 'interface' && satisfies(type)),
      );
    });
  }

  /** A class may implement an interface with a method that it inherits from one that does not. */
  private inheritedImplementations(method: SymbolRef): SymbolRef[] {
    const { graph } = this;
    const owner = graph.parentOf(method);
    if (owner < 0 || graph.kindOf(owner) !== 'interface') return [];
    return this.memo(`inherited ${method}`, () => {
      const isInterface = (type: SymbolRef): boolean => graph.kindOf(type) === 'interface';
      const interfaces = [owner, ...this.reach(owner, (type) => this.sources(type, ['extends']).filter(isInterface))];
      const types = interfaces.flatMap((one) => this.sources(one, ['implements']));
      return types.flatMap((type) => {
        const found = isClassLike(graph.kindOf(type)) ? this.methodFor(type, method) : undefined;
        return found !== undefined && this.ownerOf(found) !== type && found !== method ? [found] : [];
      });
    });
  }

  /** The method, own or inherited, with which a type satisfies an interface's. */
  private methodFor(type: SymbolRef, required: SymbolRef): SymbolRef | undefined {
    const { graph } = this;
    const name = graph.nameOf(required);
    const nearest = this.methodSet(type).get(name);
    if (nearest === undefined || this.sameShape(required, nearest)) return nearest;
    // The shapes may differ only because types are omitted or spelled differently. If there is no overload, a concrete
    // class can implement the method with nothing else.
    const replaced = this.reach(nearest, (override) => this.targets(override, ['overrides']));
    const others = [type, ...this.reach(type, (one) => this.targets(one, ['extends']))]
      .flatMap((one) => this.membersOf(one))
      .filter((member) => graph.nameOf(member) === name && member !== nearest && !replaced.includes(member));
    if (others.length > 0) return others.find((other) => this.sameShape(required, other));
    return graph.hasFlag(required, Flag.Abstract) && !graph.hasFlag(type, Flag.Abstract) ? nearest : undefined;
  }

  private structuralImplementations(method: SymbolRef): SymbolRef[] {
    const owner = this.graph.parentOf(method);
    if (owner < 0 || !this.graph.hasFlag(owner, Flag.Structural)) return [];
    const name = this.graph.nameOf(method);
    const found = this.implicitImplementers(owner).flatMap((type) => this.methodSet(type).get(name) ?? []);
    return found.filter((other) => !this.graph.hasFlag(other, Flag.Abstract));
  }

  /** Own and embedded methods by name, the shallowest winning. */
  private methodSet(type: SymbolRef): Map<string, SymbolRef> {
    return this.memo(`methods ${type}`, () => {
      const methods = new Map<string, SymbolRef>();
      const levels = new Set([type]);
      for (const level of levels) {
        for (const member of this.membersOf(level)) {
          const name = this.graph.nameOf(member);
          if (this.graph.kindOf(member) === 'method' && !methods.has(name)) methods.set(name, member);
        }
        for (const embedded of this.targets(level, ['extends'])) levels.add(embedded);
      }
      return methods;
    });
  }

  private namesakes(method: SymbolRef): SymbolRef[] {
    const { graph } = this;
    const { language } = graph.fileOf(method);
    const named = graph.symbols.withName(graph.symbols.get(method, Column.Name));
    return graph.sorted(
      named.filter((other) => this.sameShape(method, other) && graph.fileOf(other).language === language),
    );
  }

  private sameShape(method: SymbolRef, other: SymbolRef | undefined): boolean {
    if (other === undefined || this.graph.kindOf(other) !== 'method') return false;
    return this.graph.symbols.get(method, Column.Shape) === this.graph.symbols.get(other, Column.Shape);
  }

  private sources(symbol: SymbolRef, kinds: EdgeKind[]): SymbolRef[] {
    return this.graph.edgesTo(symbol).flatMap((edge) => (kinds.includes(edge.kind) ? [edge.from] : []));
  }

  private targets(symbol: SymbolRef, kinds: EdgeKind[]): SymbolRef[] {
    return this.graph.edgesFrom(symbol).flatMap((edge) => (edge.to >= 0 && kinds.includes(edge.kind) ? [edge.to] : []));
  }

  private reach(start: SymbolRef, next: (symbol: SymbolRef) => SymbolRef[]): SymbolRef[] {
    const seen = new Set([start]);
    for (const symbol of seen) for (const other of next(symbol)) seen.add(other);
    seen.delete(start);
    return this.graph.sorted([...seen]);
  }

  private memo<Value>(key: string, compute: () => Value): Value {
    const builds = this.currentBuilds();
    if (this.version !== this.graph.version || this.builds !== builds) this.memos.clear();
    this.builds = builds;
    this.version = this.graph.version;
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as Value;
  }
}
