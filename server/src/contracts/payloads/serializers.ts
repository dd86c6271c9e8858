import { oneOf, pascalCase, snakeCase } from '../../frameworks/kit/spelling';
import type { Sign } from './code';

export type Direction = 'sent' | 'taken';
type ByDirection = Partial<Record<Direction, RegExp>>;

/** How a language's serializers turn a declared type into JSON. Each pattern is for the names of `Marks`. */
export interface Serializer {
  /** Gives a field its name on the wire. */
  rename?: ByDirection;
  aliases?: RegExp;
  skip?: ByDirection;
  /** The fields of this field's value are the holder's own. */
  flatten?: RegExp;
  /** A sent field may be left out. */
  omits?: RegExp;
  /** A taken field must be there. Without this pattern it must unless it has a default or is optional. */
  required?: RegExp;
  /** Gives a field, or all fields of a type, a default. */
  defaulted?: RegExp;
  /** The value, or the whole type, is written by code of its own. */
  custom?: RegExp;
  /** Methods that make the whole type unknown. */
  customMethods?: ByDirection;
  /** The type has fields that it does not declare. */
  open?: RegExp;
  /** On a method: what is taken is changed before it is checked. */
  prepares?: RegExp;
  /** On a type: names a naming strategy. */
  naming?: RegExp;
  /** Where a whole service names one, which is the pattern's first group. */
  serviceNaming?: Sign;
  defaultNaming?: string;
  /** Library types that add no fields to those that inherit from them. */
  plainBases?: RegExp;
  /** Names that are taken match in any case. */
  ignoresCase?: boolean;
  /** Scalars that are taken are converted to the declared type. */
  coerces?: boolean;
}

const both = (pattern: RegExp): ByDirection => ({ sent: pattern, taken: pattern });

const jvm: Serializer = {
  rename: both(oneOf('JsonProperty JsonGetter SerialName SerializedName JsonbProperty Json.name')),
  aliases: oneOf('JsonAlias JsonNames SerializedName.alternate'),
  skip: both(oneOf('JsonIgnore JsonBackReference JsonbTransient')),
  flatten: oneOf('JsonUnwrapped'),
  omits: oneOf('JsonInclude Nullable'),
  required: oneOf('NotNull NotBlank NotEmpty JsonProperty.required'),
  custom: oneOf(
    'JsonSerialize.using JsonDeserialize.using JsonValue JsonRawValue Serializable.with JsonFormat JsonAdapter',
  ),
  open: oneOf('JsonAnyGetter JsonAnySetter JsonTypeInfo JsonSubTypes JsonRootName JsonIdentityInfo'),
  naming: oneOf('JsonNaming'),
  serviceNaming: {
    words: ['PropertyNamingStrategies', 'PropertyNamingStrategy', 'JsonNamingStrategy', 'FieldNamingPolicy'],
    pattern: /(?:[nN]amingStrategy|NamingPolicy)\s*[(=]\s*(?:new )?\w+\.(\w+)/,
  },
  plainBases: oneOf('Object Record Any Serializable Comparable Cloneable Parcelable'),
  coerces: true,
};

export const serializers: Partial<Record<string, Serializer>> = {
  go: {
    rename: both(oneOf('json')),
    skip: both(oneOf('json.-')),
    omits: oneOf('json.omitempty json.omitzero'),
    required: oneOf('binding.required validate.required'),
    custom: oneOf('json.string'),
    customMethods: { sent: oneOf('MarshalJSON MarshalText'), taken: oneOf('UnmarshalJSON UnmarshalText') },
    ignoresCase: true,
  },
  java: jvm,
  kotlin: { ...jvm, required: undefined, skip: both(oneOf('JsonIgnore Transient')) },
  csharp: {
    rename: both(oneOf('JsonPropertyName JsonProperty JsonProperty.PropertyName DataMember.Name')),
    skip: both(oneOf('JsonIgnore IgnoreDataMember')),
    omits: oneOf('JsonIgnore.Condition JsonProperty.NullValueHandling'),
    required: oneOf('JsonRequired'),
    custom: oneOf('JsonConverter'),
    open: oneOf('JsonExtensionData JsonDerivedType JsonPolymorphic'),
    naming: oneOf('JsonObject.NamingStrategyType'),
    serviceNaming: {
      words: ['PropertyNamingPolicy', 'ContractResolver'],
      pattern: /(?:PropertyNamingPolicy|ContractResolver)\s*=\s*(?:new )?(?:JsonNamingPolicy\.)?(\w+)/,
    },
    defaultNaming: 'CamelCase',
    plainBases: /^(Object|ValueType|I[A-Z]\w+)$/,
    ignoresCase: true,
    coerces: true,
  },
  rust: {
    rename: {
      sent: oneOf('serde.rename serde.rename.serialize'),
      taken: oneOf('serde.rename serde.rename.deserialize'),
    },
    aliases: oneOf('serde.alias'),
    skip: { sent: oneOf('serde.skip serde.skip_serializing'), taken: oneOf('serde.skip serde.skip_deserializing') },
    flatten: oneOf('serde.flatten'),
    omits: oneOf('serde.skip_serializing_if'),
    defaulted: oneOf('serde.default'),
    custom: oneOf('serde.(de)?serialize_with serde.with serde.transparent serde.(try_)?from serde.into serde_as'),
    customMethods: { sent: oneOf('serialize'), taken: oneOf('deserialize') },
    open: oneOf('serde.tag'),
    naming: oneOf('serde.rename_all serde.rename_all.serialize'),
    plainBases: /./,
  },
  python: {
    rename: {
      sent: oneOf('Field.serialization_alias Field.alias'),
      taken: oneOf('Field.validation_alias Field.alias'),
    },
    skip: { sent: oneOf('Field.exclude') },
    defaulted: /^([fF]ield\.default(_factory)?|Relationship)\b/,
    custom: oneOf('model_serializer PlainSerializer BeforeValidator'),
    customMethods: { sent: oneOf('dict model_dump') },
    open: oneOf('Config.extra'),
    prepares: oneOf('model_validator.mode root_validator.pre'),
    naming: /^Config\.alias_generator(\(\))?$/,
    plainBases: oneOf('object BaseModel GenericModel Generic SQLModel Schema TypedDict ABC Protocol Struct'),
    coerces: true,
  },
  typescript: {
    rename: both(oneOf('Expose.name')),
    skip: { sent: oneOf('Exclude') },
    // Types are not checked at run time, and class-validator's decorators are.
    required: /^(Is(?!Optional|Empty)[A-Z]\w*|Length|MinLength|MaxLength|Min|Max|Matches|ArrayNotEmpty)$/,
    defaulted: oneOf('IsOptional ValidateIf'),
    custom: oneOf('Transform Type'),
    customMethods: { sent: oneOf('toJSON') },
    plainBases: oneOf('Object'),
  },
};

const lowerCamel = (name: string): string =>
  name.includes('_')
    ? name.slice(0, 1).toLowerCase() + pascalCase(name).slice(1)
    : name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (head) => head.toLowerCase());

const strategies: [RegExp, (name: string) => string][] = [
  [/^(null|DefaultContractResolver|IDENTITY)?$/, (name) => name],
  [/screaming.?kebab|kebab.?case.?upper/i, (name) => snakeCase(name).replaceAll('_', '-').toUpperCase()],
  [/screaming|upper.?snake|snake.?case.?upper/i, (name) => snakeCase(name).toUpperCase()],
  [/snake|with.?underscores/i, snakeCase],
  [/kebab|with.?dashes/i, (name) => snakeCase(name).replaceAll('_', '-')],
  [/pascal|upper.?camel/i, pascalCase],
  [/camel/i, lowerCamel],
  [/^lower.?case/i, (name) => name.toLowerCase()],
  [/^upper.?case/i, (name) => name.toUpperCase()],
];

/** The naming strategy that a name such as `SNAKE_CASE`, `to_camel` or `kebab-case` stands for. */
export const strategyNamed = (name: string): ((name: string) => string) | undefined =>
  strategies.find(([pattern]) => pattern.test(name))?.[1];

/** Standard and library types, by their simple names. */
export const typeNames = {
  string: oneOf('[sS]tring str EmailStr UUID Uuid Guid'),
  number: /^(u?int\d*|float\d*|[uif](8|16|32|64|size)|Number|Integer|U?Int(16|32|64)?|Long|Short|Double|Float|Single)$/,
  boolean: oneOf('bool Boolean'),
  list: oneOf(`Array slice list List ArrayList MutableList Set set HashSet Collection Iterable Sequence Vec Flux Flow
    IEnumerable IList ICollection IReadOnlyList IReadOnlyCollection IAsyncEnumerable`),
  map: oneOf('table Map HashMap BTreeMap dict Dict Dictionary IDictionary Record'),
  /** These stand for their first type argument. */
  wrapper:
    oneOf(`Promise Observable Awaitable Task ValueTask ActionResult Ok Created ResponseEntity HttpResponse Mono Uni
    CompletableFuture CompletionStage Optional Option Nullable Result Json Box Arc Rc Annotated Required NotRequired`),
};
