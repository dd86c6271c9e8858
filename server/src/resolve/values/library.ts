import { dottedName, lastName, type Expr } from '../../facts/facts';
import type { Values } from '.';
import { isKnown, spell, textOf, unknownValue, type Frame, type Text, type Value } from './model';
import { asTexts, concatenate, format, join, resolveReference } from './strings';
import { calleeOf } from './usage';

// What the standard functions on strings, lists and settings give, known by how they are written.

const set = (names: string): Set<string> => new Set(names.split(/\s+/));

const formatters = set(`fmt.Sprintf String.format string.Format String.Format MessageFormat.format util.format sprintf
  format format! std.format fmt.format string.format`);
const pathJoiners = set(
  'path.Join url.JoinPath path.join path.posix.join posixpath.join os.path.join urlJoin urlcat joinURL',
);
const resolvers = set('urljoin URL Uri parse.urljoin urllib.parse.urljoin URI.join url.resolve');
/** Their first argument, for our purposes. */
const converters =
  set(`await String str string URI URL Uri URI.create URI.parse url.Parse Url.parse Uri.parse url.parse String.from
  String.valueOf Object.freeze strings.TrimSuffix strings.TrimRight strings.TrimSpace rtrim trim aws.String encodeURI
  UriComponentsBuilder.fromHttpUrl UriComponentsBuilder.fromUriString UriComponentsBuilder.fromPath HttpUrl.parse
  StringBuilder URIBuilder Some Ok Objects.requireNonNull Optional.ofNullable ref readonly String.raw`);
const listMakers =
  set(`Arrays.asList List.of Set.of Collections.singletonList Collections.singleton listOf arrayOf setOf
  vec vec! array`);
/** Methods that leave an address as it is. */
const keepers =
  set(`toString ToString to_string to_owned as_str into clone String c_str to_s freeze trim Trim TrimEnd trimEnd
  strip rstrip chomp trimSuffix removesuffix removeSuffix replace Replace replaceAll encode decode build buildAndExpand
  toUri toUriString toURL toURI queryParam queryParams addParameter unwrap expect`);
const appenders = set('concat append Append path');
const defaulters = set('unwrap_or unwrap_or_else orElse orElseGet getOrElse');
const upperCasers = set('toUpperCase upper ToUpper uppercase upcase');

const environmentReader =
  /(^|\.)(os\.(Getenv|LookupEnv|getenv)|getenv|_?environ\.(get|setdefault|pop)|env\.var(_os)?|GetEnvironmentVariable|ENV\.fetch|System\.(get_env|fetch_env!?)|Deno\.env\.get|sys\.env\.(get|getOrElse))$/;
const environmentObject =
  /(^|\.)((process|Bun|meta|sys)\.env|environ|\$?_ENV|ENV|(Platform|processInfo)\.environment)$/;
const settingReader =
  /(config(uration)?(service)?|settings|env(ironment)?|viper)\.(get|getOrThrow|getProperty|getRequiredProperty|GetString|getString|GetValue|GetRequiredValue)$|^(env|config)$/i;
const settingsObject = /(^|\.)_?(config|configuration)$/i;

/** The expression that names the environment variable which this one reads. */
export function environmentKeyOf(expr: Expr): Expr | undefined {
  if (expr.kind === 'index') return isEnvironment(expr.target) ? expr.args[0] : undefined;
  if (expr.kind === 'member')
    return /(process|Bun|meta)\.env$/.test(writtenName(expr.target)) && expr.use === 'read' ? expr : undefined;
  if (expr.kind !== 'call') return undefined;
  const callee = calleeOf(expr);
  const reads =
    environmentReader.test(writtenName(callee)) ||
    (/^(get|getOrDefault)$/.test(callee?.name ?? '') && isEnvironment(callee?.target));
  return reads ? expr.args[0] : undefined;
}

const isEnvironment = (expr: Expr | undefined): boolean =>
  environmentObject.test(writtenName(expr)) ||
  (expr?.kind === 'call' && expr.args.length === 0 && writtenName(expr.target) === 'System.getenv');

/** Like `dottedName`, but a chain may start with anything. */
export function writtenName(expr: Expr | undefined): string {
  if (expr?.kind === 'builtin') return expr.name;
  return dottedName(expr) || (expr?.kind === 'member' ? `${writtenName(expr.target) || 'meta'}.${expr.name}` : '');
}

/** The value of an expression that reads the environment or the configuration, with its default. */
export function settingRead(values: Values, expr: Expr, frame: Frame | undefined): Value[] | undefined {
  const readsSettings =
    expr.kind === 'index'
      ? settingsObject.test(writtenName(expr.target))
      : expr.kind === 'call' && settingReader.test(writtenName(calleeOf(expr)));
  const key = environmentKeyOf(expr) ?? (readsSettings ? expr.args[0] : undefined);
  if (!key) return undefined;
  const names = key === expr ? [expr.name] : values.strings(key, frame);
  const fallback = expr.kind === 'call' && expr.args[1] ? values.of(expr.args[1], frame) : [];
  return [values.setting(names[0] ?? '', expr), ...fallback];
}

/** The result of a standard function; undefined for any other call. */
export function libraryCall(values: Values, call: Expr, frame: Frame | undefined): Value[] | undefined {
  const callee = calleeOf(call);
  const [first, second] = call.args;
  const written = writtenName(callee).replace(/^(java\.\w+|System|std)\.(?=\w+\.\w|[A-Z])/, '');
  if (listMakers.has(written)) return [{ is: 'list', items: call.args, frame }];
  if (first) {
    if (formatters.has(written)) return format(values, values.texts(first, frame), call.args.slice(1), frame);
    if (pathJoiners.has(written) || /(combine|join)_?(ur[il]|path)s?$/i.test(written))
      return join(values, call.args, '/', frame);
    if (written === 'strings.Join') return joinList(values, values.of(first, frame), values.strings(second, frame)[0]);
    if (resolvers.has(written) && second && !/Kind$/.test(lastName(second.target))) {
      const [base, reference] =
        written === 'URL' && !call.owner.file.path.endsWith('.java') ? [second, first] : [first, second];
      return resolveReference(values.texts(base, frame), values.texts(reference, frame));
    }
    if (converters.has(written)) return values.of(first, frame);
  }
  return callee?.kind === 'member' && callee.target
    ? methodCall(values, call, callee.name, callee.target, frame)
    : undefined;
}

function methodCall(
  values: Values,
  call: Expr,
  name: string,
  subject: Expr,
  frame: Frame | undefined,
): Value[] | undefined {
  const isOnText = keepers.has(name) || appenders.has(name) || defaulters.has(name) || upperCasers.has(name);
  if (!isOnText && !/^(format|formatted|join|joinToString|pathSegment|bind)$/.test(name)) return undefined;
  const receivers = values.of(subject, frame);
  if (name === 'bind') return receivers.some((value) => value.is === 'decl') ? receivers : undefined;
  if (receivers[0]?.is === 'list' && name.startsWith('join'))
    return joinList(values, receivers, values.strings(call.args[0], frame)[0]);
  if (!receivers.some((value) => value.is === 'text')) return undefined;
  const texts = asTexts(receivers, lastName(subject));
  if (keepers.has(name)) return texts;
  if (upperCasers.has(name)) return texts.map((text) => (isKnown(text) ? textOf(spell(text).toUpperCase()) : text));
  if (appenders.has(name)) return concatenate(values, [texts, ...call.args], frame);
  if (name === 'pathSegment') return join(values, [texts, ...call.args], '/', frame);
  if (name.startsWith('format')) return format(values, texts, call.args, frame);
  if (!call.args[0]) return undefined;
  const argument = values.of(call.args[0], frame);
  if (name === 'join') return joinList(values, argument, spell(texts[0]));
  return [
    ...texts,
    ...argument.flatMap((value) => (value.is === 'decl' ? values.resultOf(value, call, frame) : value)),
  ];
}

function joinList(values: Values, lists: readonly Value[], separator = ','): Text[] | undefined {
  const texts = lists.flatMap((list) => (list.is === 'list' ? join(values, list.items, separator, list.frame) : []));
  return texts.length > 0 ? texts : undefined;
}

const joiners = new Set(['+', '.', '..', '<>', '+=', '.=']);
const choosers = new Set(['||', '??', 'or', '?:']);

export function operation(values: Values, { name, args }: Expr, frame: Frame | undefined): Value[] {
  if (args.length === 1) return name === '&' || name === '*' ? values.of(args[0], frame) : [unknownValue('')];
  if (choosers.has(name)) return args.flatMap((arg) => values.of(arg, frame));
  if (name === '&&' || name === 'and') return values.of(args[1], frame);
  if (name === '%' && args.length === 2)
    return format(values, values.texts(args[0], frame), args[1].kind === 'tuple' ? args[1].args : [args[1]], frame);
  if (!joiners.has(name)) return [unknownValue('')];
  const operands = (expr: Expr): readonly Expr[] =>
    expr.kind === 'operator' && expr.name === name && expr.args.length === 2 ? expr.args.flatMap(operands) : [expr];
  return concatenate(values, args.flatMap(operands), frame);
}
