import {
  childrenNamed,
  decoratorNamed,
  Flag,
  has,
  lastName,
  parametersOf,
  type Decl,
  type Expr,
} from '../../facts/facts';
import { isDeferred, substitute, type Instance, type Type } from '../../languages/kit/types';
import { cached } from '../../protocol/cached';
import type { Code } from './code';
import { Marks } from './marks';
import { serializers, strategyNamed, typeNames, type Direction, type Serializer } from './serializers';
import { anyObject, listOf, maxDepth, merged, nothing, objectOf, scalar, unionOf, unknownShape } from './shape';
import type { Field, Shape } from './shape';
import { nameOfCall } from './syntax';

/** One property of a type: its field, and the accessors and parameters whose annotations count for it too. */
interface Property {
  name: string;
  decls: Decl[];
  type: Type;
}

const springNaming = /property-?naming-?strategy\W+(?:[\w.]+[.$])?(\w+)/i;
const springConfiguration = /\/application[\w-]*\.(properties|ya?ml)$/;

export const simpleNameOf = (type: Type): string =>
  type.is === 'external' ? (/\w*$/.exec(type.path)?.[0] ?? '') : 'decl' in type ? type.decl.name : '';

/** Reads declared types as the serializers of one service do, in one direction. */
export class DeclaredShapes {
  private readonly known = new Map<Decl, Map<number, Shape>>();
  private readonly namings = new Map<Serializer, string>();

  constructor(
    private readonly code: Code,
    readonly direction: Direction,
    /** A file of the service, whose settings apply. */
    private readonly near: string,
  ) {}

  /** The shape of the type that an annotation names, or that is given as a value, as in `list[Boat]`. */
  named(expr: Expr | undefined, depth = 0): Shape {
    if (expr?.kind === 'instance') return this.named(expr.target?.args.at(0) ?? expr.target, depth);
    if (expr?.kind === 'special' && expr.name === '::class') return this.named(expr.target, depth);
    if (expr?.kind === 'index') {
      const isList = typeNames.list.test(lastName(expr.target));
      return isList ? listOf(this.named(expr.args[0], depth)) : this.named(expr.target, depth);
    }
    return expr ? this.of(this.code.ev.typeNamedBy(expr), depth) : unknownShape;
  }

  of(type: Type, depth = 0): Shape {
    if (depth > maxDepth) return unknownShape;
    if (isDeferred(type)) type = this.code.ev.bound(type);
    switch (type.is) {
      case 'null':
        return nothing;
      case 'union':
        return unionOf(type.of.map((part) => this.of(part, depth)));
      case 'intersection':
        return merged(type.of.map((part) => this.of(part, depth)));
      case 'external':
        return this.standard(type, type.args ?? [], depth);
      case 'instance': {
        const { decl, env } = type;
        if (!this.code.isOwn(decl)) return this.standard(type, [...env.values()], depth);
        if (env.size > 0) return this.ofOwn(type, depth);
        const byDepth = cached(this.known, decl, () => new Map<number, Shape>());
        return cached(byDepth, depth, () => this.ofOwn(type, depth));
      }
      default:
        return unknownShape;
    }
  }

  private standard(type: Type, args: readonly Type[], depth: number): Shape {
    const name = simpleNameOf(type);
    // Type arguments can nest without a field between them.
    const content = (): Shape => (args.length > 0 ? this.of(args[0], depth + 0.25) : unknownShape);
    if (typeNames.wrapper.test(name)) return content();
    if (typeNames.map.test(name)) return anyObject;
    if (typeNames.list.test(name))
      return args[0] && /^(byte|u8)$/i.test(simpleNameOf(args[0])) ? unknownShape : listOf(content());
    const kind = (['string', 'number', 'boolean'] as const).find((one) => typeNames[one].test(name));
    return kind ? scalar(kind) : unknownShape;
  }

  private ofOwn(type: Instance, depth: number): Shape {
    const { code, direction } = this;
    const { decl } = type;
    const language = code.languageOf(decl);
    const serializer = serializers[language];
    const ancestry = language === 'go' || decl.kind === 'object' ? [type] : code.ev.ancestry(type);
    if (decl.kind === 'enum' || ancestry.some((one) => /^(Str|Int)?Enum$/.test(simpleNameOf(one))))
      return language === 'rust' ? unknownShape : scalar();
    const custom = serializer?.customMethods?.[direction]?.source.match(/\w+/g) ?? [];
    const declares = (name: string): boolean =>
      code.ev.memberOf(type, name, 'call')?.members.some((one) => code.isOwn(one.decl)) === true;
    if (!serializer || custom.some(declares)) return unknownShape;
    if (language === 'go' && decl.type)
      return this.of(substitute(code.ev.typeNamedBy(decl.type), type.env), depth + 0.25);
    const own = ancestry.filter((one): one is Instance => one.is === 'instance' && code.isOwn(one.decl));
    const marks = new Marks(
      code,
      own.map((one) => one.decl),
    );
    const members = own.flatMap((one) => one.decl.children);
    const methods = new Marks(
      code,
      members.filter(({ kind }) => kind === 'method'),
    );
    const isInterface = decl.kind === 'trait' || (decl.kind === 'interface' && language !== 'typescript');
    if (isInterface || marks.has(serializer.custom) || methods.has(/^(JsonValue|model_serializer)$/))
      return unknownShape;
    const foreign = ancestry.filter((one) => !own.includes(one as Instance)).map(simpleNameOf);
    if (language === 'python' && decl.kind !== 'object' && !isModel(foreign, marks)) return unknownShape;

    const known = strategyNamed(marks.valueOf(serializer.naming) ?? this.serviceNaming(serializer));
    const strategy = known ?? strategyNamed(serializer.defaultNaming ?? '');
    const parts = own.toReversed().flatMap((one) => this.propertiesOf(one, language));
    const shape = merged(
      parts.map((property) => this.partFor(property, serializer, marks, strategy, depth)),
      decl.name || undefined,
    );
    const isLenient = direction === 'taken' && methods.valuesOf(serializer.prepares).some((mode) => mode !== 'after');
    shape.isOpen ||=
      foreign.some((name) => !serializer.plainBases?.test(name)) ||
      marks.valuesOf(serializer.open).some((value) => !/^(forbid|ignore)$/.test(value)) ||
      new Marks(code, members).has(serializer.open) ||
      members.some(({ name }) => name === '[]') ||
      // A query may add relations and counts to a model.
      decl.file.dialect === 'prisma' ||
      (decl.kind === 'object' && (decl.bases.length > 0 || !decl.children.some((one) => one.type))) ||
      (/^(java|kotlin)$/.test(language) && code.values.usage.subtypesOf(decl).length > 0);
    if (isLenient) shape.mayBeFilled = true;
    if (language === 'typescript') shape.isUnchecked = true;
    if (!known) shape.ignores = 'spelling';
    else if (serializer.ignoresCase && direction === 'taken') shape.ignores = 'case';
    return shape;
  }

  private propertiesOf({ decl, env }: Instance, language: string): Property[] {
    const { code } = this;
    const parameters = decl.children.filter(({ kind }) => kind === 'constructor').flatMap(parametersOf);
    const byName = new Map<string, Decl[]>();
    for (const member of decl.children) {
      const name = has(member, Flag.Static) ? undefined : propertyNameOf(member, language, this.direction);
      if (name) cached(byName, name, () => []).push(member);
    }
    const isCarried = (decls: Decl[]): boolean =>
      this.direction === 'sent' || !decls.every((one) => this.isComputed(one, language));
    const carried = [...byName].filter(([, decls]) => isCarried(decls));
    return carried.map(([name, decls]) => {
      const [first] = decls;
      const declared = first.kind === 'field' ? code.ev.typeOfDecl(first) : code.ev.typeNamedBy(first.type);
      return {
        name,
        decls: [...decls, ...parameters.filter((one) => one.name === name)],
        type: substitute(declared, env),
      };
    });
  }

  /** A getter with a body and no way to set it takes nothing from a payload. */
  private isComputed(member: Decl, language: string): boolean {
    if (member.kind === 'method')
      return /^(get|is)[A-Z]/.test(member.name) && !has(member, Flag.Abstract) && member.decorators.length === 0;
    if (member.kind !== 'field' || !/^(csharp|kotlin)$/.test(language)) return false;
    const written = this.code.textOf(member.file.path).slice(member.at, member.end);
    return /^\w+\s*=>|\bget\s*(\(\)|=>|\{)/.test(written) && !/\b(set|init|field)\b/.test(written);
  }

  /** What a property adds to its holder: one field, none, or those of its value. */
  private partFor(
    { name, decls, type }: Property,
    serializer: Serializer,
    holder: Marks,
    strategy: ((name: string) => string) | undefined,
    depth: number,
  ): Shape {
    const { code, direction } = this;
    const [decl] = decls;
    const language = code.languageOf(decl);
    const marks = new Marks(code, decls);
    if (marks.has(serializer.skip?.[direction]) && !marks.has(/^JsonIgnore\.Condition$/)) return objectOf([], false);
    const renamed = marks.valuesOf(serializer.rename?.[direction]).find(Boolean);
    const isEmbedded = language === 'go' && has(decl, Flag.Hidden) && decl.parent?.bases.includes(decl.type as Expr);
    if (marks.has(serializer.flatten) || (isEmbedded && !renamed)) return this.of(type, depth + 0.25);
    if (language === 'go' && !/^\p{Lu}/u.test(name)) return objectOf([], false);
    const [value] = language === 'python' ? decl.values : [];
    const maker = value?.kind === 'call' && decl.kind === 'field' ? code.calleesOf(value).at(0) : undefined;

    let shape = marks.has(serializer.custom) ? unknownShape : this.of(type, Math.floor(depth) + 1);
    if (shape.is === 'scalar' && direction === 'taken' && serializer.coerces) shape = { ...shape, coerces: true };
    const field: Field = {
      name: renamed ?? strategy?.(name) ?? name,
      shape,
      isOptional: false,
      source: code.sourceOf(decl),
    };
    if (direction === 'sent') field.isOptional = has(decl, Flag.Optional) || marks.has(serializer.omits);
    else {
      field.isOptional = !this.isRequired(decls, serializer, marks, holder);
      const aliases = [
        ...marks.valuesOf(serializer.aliases),
        ...(holder.has(/^Config\.(populate_by_name|validate_by_name|allow_population_by_field_name)$/) ? [name] : []),
      ];
      if (aliases.length > 0) field.aliases = aliases;
    }
    // The application's own function may give the field any name.
    return objectOf([field], maker?.name.endsWith('Field') === true);
  }

  private isRequired(decls: Decl[], serializer: Serializer, marks: Marks, holder: Marks): boolean {
    const { code } = this;
    const [decl] = decls;
    const language = code.languageOf(decl);
    const written = code.textOf(decl.file.path).slice(decl.start, decl.end);
    if (marks.has(serializer.defaulted) || holder.has(serializer.defaulted)) return false;
    if (language === 'csharp' && /\brequired\s/.test(written)) return true;
    const hasDefault = decls.some(({ values }) => values.some((value) => isDefault(value, code)));
    if (hasDefault || marks.has(/\.(validation_alias\(\)|groups)$/)) return false;
    // A number that is left out is zero, which `Required` accepts.
    if (language === 'csharp' && marks.has(/^Required$/)) return lastName(decl.type) === 'String';
    if (serializer.required) return marks.has(serializer.required);
    if (language === 'kotlin') return decls.length > 1 && !/\?\s*$/.test(written);
    const optional = language === 'rust' ? /^Option$/ : /^NotRequired$/;
    return !optional.test(lastName(decl.type)) && !marks.has(serializer.custom);
  }

  /** The name of the naming strategy; `?` if another service of the repository sets one, and may share it. */
  private serviceNaming(serializer: Serializer): string {
    return cached(this.namings, serializer, () => {
      const { code, near } = this;
      if (!serializer.serviceNaming) return '';
      const found = code.find(serializer.serviceNaming, near);
      const names = new Set(found.map(({ match }) => match?.[1] ?? ''));
      if (found.length > 0) return names.size === 1 && found[0].isInService ? [...names][0] : '?';
      const service = code.topology.services.of(near);
      const configured = [...(serializer.defaultNaming ? [] : code.codebase.files.keys())]
        .filter((key) => springConfiguration.test(key) && code.topology.services.of(key) === service)
        .sort()
        .flatMap((key) => springNaming.exec(code.textOf(key))?.[1] ?? []);
      return configured.at(0) ?? serializer.defaultNaming ?? '';
    });
  }
}

const isModel = (bases: string[], marks: Marks): boolean =>
  marks.has(/^dataclass$/) ||
  bases.some((name) => /^(BaseModel|GenericModel|SQLModel|Schema|TypedDict|Struct)$/.test(name));

/** Whether an initialiser is a value, and not `...` or a `Field()` that gives none. */
function isDefault(value: Expr, code: Code): boolean {
  if (value.kind === 'call' && /^[fF]ield$/.test(nameOfCall(value)))
    return value.args.some((arg) => arg.kind !== 'keyword' && isDefault(arg, code));
  return value.kind !== 'special' || value.name !== '...';
}

/** The name of the property that a member declares, if it is one that is serialized. */
function propertyNameOf(member: Decl, language: string, direction: Direction): string | undefined {
  const { kind, name } = member;
  if (language === 'python') {
    if (kind !== 'field') return direction === 'sent' && decoratorNamed(member, /^computed_field$/) ? name : undefined;
    const isDeclared = member.parent?.kind === 'object' || (member.type && lastName(member.type) !== 'ClassVar');
    return isDeclared && !/^(_|model_config$)/.test(name) ? name : undefined;
  }
  if (kind === 'field') return /^(csharp|kotlin)$/.test(language) && has(member, Flag.Private) ? undefined : name;
  if (kind !== 'method' || has(member, Flag.Private)) return undefined;
  if (language === 'typescript') return decoratorNamed(member, /^Expose$/) ? name : undefined;
  if (!/^(java|kotlin)$/.test(language)) return undefined;
  const count = parametersOf(member).length;
  if (count === 0 && member.parent && childrenNamed(member.parent, name).length > 1) return name;
  const [, verb, rest] = /^(get|is|set)([A-Z]\w*)$/.exec(name) ?? [];
  if (verb === 'set' ? count !== 1 || direction === 'sent' : !verb || count > 0)
    return decoratorNamed(member, /^JsonProperty$/) ? name : undefined;
  return rest.replace(/^[A-Z]+/, (head) => head.toLowerCase());
}
