/** Everything that bears one name in the workspace's source, and what each use of it means. */
import { Flag, has, isCallable, isClassLike, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { wordTest } from '../../facts/word-filter';
import type { SymbolRef } from '../../graph/model';
import { canName, familyOf } from '../../languages';
import { callOf } from '../../languages/kit/calls';
import type { Language } from '../../languages/kit/language';
import { namesType } from '../../languages/kit/scope';
import { alternativesOf, instance, type Resolution, type Type } from '../../languages/kit/types';
import { cached } from '../../protocol/cached';
import { Evaluator } from '../../resolve/evaluator';
import type { Program } from '../../resolve/program';
import { RecordedProject } from '../../resolve/project';
import { packOf } from '../../workspace/repositories';
import { Refusal } from '../plan';
import { counterpartOf } from './counterparts';
import { declaredIn, heldBy, type Held } from './held-types';
import type { RenameRules } from './rules';

export const isOwn = ({ file }: Decl): boolean => file.origin === 'workspace';
export const isAlias = ({ kind }: Decl): boolean => kind === 'import' || kind === 'export';
export const isMember = ({ kind, parent }: Decl): boolean =>
  kind !== 'parameter' &&
  kind !== 'typeParameter' &&
  parent !== undefined &&
  (isClassLike(parent.kind) || /^(?:extension|object|type)$/.test(parent.kind));

/** For a field that is declared by an assignment, such as `self.size = 1`. */
export const methodAround = (field: Decl): Decl | undefined =>
  field.parent?.children.find(
    (one) => one !== field && isCallable(one.kind) && one.start <= field.at && field.at < one.end,
  );

export function refuse(at: Decl | Expr, reason: string): never {
  throw new Refusal(('file' in at ? at : at.owner).file.path, at.line, reason);
}

export function declsOf(found: Resolution | undefined): Decl[] {
  return (found ? [found, ...(found.others ?? [])] : []).flatMap(({ members, type }) =>
    members.length === 0 && type?.is === 'static' ? [type.decl] : members.map(({ decl }) => decl),
  );
}

export class NameIndex {
  readonly files: FileFacts[];
  readonly decls: Decl[];
  /** Names, members and keyword arguments. */
  readonly sites: Expr[];
  private readonly meanings = new Map<Expr, Decl[]>();

  constructor(
    readonly program: Program,
    readonly language: Language,
    readonly rules: RenameRules,
    readonly name: string,
    readonly ev = new Evaluator(new RecordedProject(program)),
  ) {
    const mayHold = wordTest(name);
    this.files = program.graph
      .files()
      .filter((file) => file.words.length > 0 && canName(file.language, familyOf(language)) && mayHold(file.words))
      .filter(({ repo }) => !packOf(program.roots.repositories, repo))
      .flatMap(({ key }) => this.ev.project.facts(key) ?? []);
    this.decls = this.files.flatMap(({ decls }) =>
      decls.filter((decl) => decl.name === name && !/^(?:extension|registration|table|column)$/.test(decl.kind)),
    );
    this.sites = this.files.flatMap(({ exprs }) =>
      exprs.filter((expr) => expr.name === name && /^(?:name|member|keyword)$/.test(expr.kind)),
    );
  }

  /** As the object that this evaluator loaded. */
  declOf(symbol: SymbolRef): Decl | undefined {
    const { program, ev } = this;
    return ev.project.facts(program.graph.fileOf(symbol).key)?.decls[program.declOf(symbol)?.index ?? -1];
  }

  /** The declarations that a site may mean: several for overloads, or for a member of a union. */
  meaningOf(site: Expr): Decl[] {
    return cached(this.meanings, site, () => {
      if (site.kind === 'keyword') return this.filledBy(site);
      const found = declsOf(this.ev.resolve(site));
      const settled = found.every(isOwn) ? this.settledMeaningOf(site) : [];
      if (settled.length > 0) return [...new Set([...found, ...settled])];
      if (found.length === 0) return this.inSubclasses(site);
      const call = this.language.overloads && !found.every(isOwn) ? callOf(site) : undefined;
      const chosen = call && this.ev.overloadOf(call)?.decl;
      return chosen ? found.filter((decl) => isOwn(decl) === isOwn(chosen)) : found;
    });
  }

  /** What a member or an object's key names, if every type that its value may have is known. Otherwise nothing. */
  settledMeaningOf(part: Expr | Decl): Decl[] {
    const { ev, rules } = this;
    if (!('file' in part))
      return rules.dynamic && part.kind === 'member' && part.target?.kind !== 'super' && !namesType(part)
        ? this.membersOfAll(heldBy(ev, part.target))
        : [];
    const object = rules.assignsByShape && part.parent?.kind === 'object' ? part.parent.expr : undefined;
    return object ? this.membersOfAll(counterpartOf(ev, object)) : [];
  }

  membersOfAll(types: Held): Decl[] {
    const declared = declaredIn(this.ev, types, this.name)?.flatMap(declsOf);
    const lacking = types?.filter((type) => this.membersOf(type).length === 0) ?? [];
    return declared ? [...new Set([...declared, ...lacking.flatMap((type) => this.belowType(type))])] : [];
  }

  /** The type that a member belongs to. */
  ownerOf({ parent }: Decl): Decl | undefined {
    if (parent?.kind !== 'extension') return parent;
    const type = this.ev.typeNamedBy(parent.type);
    return type.is === 'instance' ? type.decl : parent;
  }

  /** A type, its other parts and its bases. */
  ancestryOf(type: Decl): Decl[] {
    return [type, ...this.ev.mro(type).flatMap((base) => (base.is === 'instance' ? base.decl : []))];
  }

  membersOf(type: Type, name = this.name): Decl[] {
    return alternativesOf(this.ev.bound(type))
      .flatMap((part) => (part.is === 'intersection' ? part.of : [part]))
      .flatMap((part) => declsOf(this.ev.memberOf(part, name, 'any')));
  }

  /** The parameter that a keyword argument fills, or the field in a class whose constructor is made from its fields. */
  private filledBy({ parent: call }: Expr): Decl[] {
    if (!call?.target || (call.kind !== 'call' && call.kind !== 'new')) return [];
    const { ev, name } = this;
    const type = ev.typeOf(call.target);
    const callees = [...declsOf(ev.resolve(call.target)), ...ev.signaturesOf(type).map(({ decl }) => decl)];
    const parameters = callees.flatMap(({ children }) =>
      children.filter((one) => one.kind === 'parameter' && one.name === name && !has(one, Flag.Rest)),
    );
    if (parameters.length > 0) return [...new Set(parameters)];
    const copied =
      /^_?(?:replace|evolve)$/.test(call.target.name) &&
      (call.args.find(({ kind }) => kind !== 'keyword') ?? call.target.target);
    const made = copied
      ? ev.typeOf(copied)
      : callees.some(({ kind }) => isClassLike(kind)) || type.is === 'static'
        ? ev.asInstance(type)
        : undefined;
    const fields = made ? this.membersOf(made).filter(({ kind }) => !isCallable(kind) || this.language.overloads) : [];
    // Only the fields in a class's body make a constructor.
    return fields.filter((field) => !methodAround(field));
  }

  /** Without declared types, a base class may use a member that only its subclasses have. */
  private inSubclasses({ kind, target }: Expr): Decl[] {
    if (kind !== 'member' || !target || target.kind === 'super' || !this.rules.dynamic) return [];
    return this.belowType(this.ev.bound(this.ev.typeOf(target)));
  }

  /** The members of a type's subclasses. */
  belowType(type: Type): Decl[] {
    if (type.is !== 'instance' || !isOwn(type.decl)) return [];
    return this.decls.filter((decl) => {
      const owner = isMember(decl) ? this.ownerOf(decl) : undefined;
      return owner !== undefined && this.ancestryOf(owner).includes(type.decl);
    });
  }

  has(type: Decl, name: string): boolean {
    return this.membersOf(instance(type), name).length > 0;
  }
}
