/** How libraries and frameworks build addresses and read settings, for constant evaluation. */
import { lastName, type Decl, type Expr } from '../../facts/facts';
import { intrinsicIn, type Intrinsics } from '../../languages/kit/intrinsics';
import type { Conventions, Values } from '../../resolve/values';
import { isKnown, type Frame, type Part, type Text, type Value } from '../../resolve/values/model';
import { calleeOf, writtenName } from '../../resolve/values/usage';
import { propsRead, propValue } from './component-props';

const intrinsics: Intrinsics = {
  identity: `await trim aws.String ref readonly UriComponentsBuilder.fromHttpUrl UriComponentsBuilder.fromUriString
    UriComponentsBuilder.fromPath HttpUrl.parse URIBuilder cpr.Url .trim .clone .encode .decode .build .buildAndExpand
    .toUri .toUriString .queryParam .queryParams .addParameter
    withDefaults toRefs useCallback React.useCallback useEffectEvent useMemoizedFn useDebouncedCallback debounce throttle _.debounce _.throttle`,
  format: 'format sprintf .format',
  replace: '.replace',
  concat: '.concat .append .path',
  join: '.join',
  joinPath: 'urlJoin urlcat .pathSegment',
  each: '.forEach .map .each',
  content: '.value .name',
};

export const conventions: Conventions = {
  intrinsicOf: (name) => (/(combine|join)_?(ur[il]|path)s?$/i.test(name) ? 'joinPath' : intrinsicIn(intrinsics, name)),
  valueOf: (values, expr, frame) => propsRead(values, expr) ?? settingRead(values, expr, frame),
  injected: (values, decl, use) => propValue(values, decl) ?? injected(values, decl, use),
  // Unknown options may hold anything; only the method changes what a request is.
  isDecisive: (property) => property === 'method',
};

const environmentReader =
  /(^|\.)(os\.(Getenv|LookupEnv|getenv)|getenv|_?environ\.(get|setdefault|pop)|env\.var(_os)?|GetEnvironmentVariable|ENV\.fetch|System\.(get_env|fetch_env!?)|Deno\.env\.get|sys\.env\.(get|getOrElse))$/;
/** `?.env` is how `import.meta.env` is written. */
const environmentObject =
  /(^|\.)((process|Bun|meta|\?|sys)\.env|environ|\$?_ENV|ENV|(Platform|processInfo)\.environment)$/;
const settingReader =
  /(config(uration)?(service)?|settings|env(ironment)?|viper)\.(get|getOrThrow|getProperty|getRequiredProperty|GetString|getString|GetValue|GetRequiredValue)$|^env$/i;
const settingsObject = /(^|\.)_?(config|configuration)$/i;

/** The expression that names the environment variable which this one reads. */
export function environmentKeyOf(expr: Expr): Expr | undefined {
  if (expr.kind === 'index') return isEnvironment(expr.target) ? expr.args[0] : undefined;
  if (expr.kind === 'member')
    return /(process|Bun|meta|\?)\.env$/.test(writtenName(expr.target)) && expr.use === 'read' ? expr : undefined;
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

/** The value of an expression that reads the environment or the configuration, with its default. */
function settingRead(values: Values, expr: Expr, frame: Frame | undefined): Value[] | undefined {
  const callee = expr.kind === 'call' ? writtenName(calleeOf(expr)) : '';
  // With a capital it is a class, as in Starlette's `Config(".env")`.
  const readsSettings =
    expr.kind === 'index'
      ? settingsObject.test(writtenName(expr.target))
      : callee === 'config' || settingReader.test(callee);
  const key = environmentKeyOf(expr) ?? (readsSettings ? expr.args[0] : undefined);
  if (!key) return undefined;
  const names = key === expr ? [expr.name] : values.strings(key, frame);
  const fallback = expr.kind === 'call' && expr.args[1] ? values.of(expr.args[1], frame) : [];
  return [values.setting(names[0] ?? '', expr), ...fallback];
}

/** Spring's `@Value` and MicroProfile's `@ConfigProperty` fill a field or parameter from the configuration. */
function injected(values: Values, decl: Decl, use: Expr): Value[] | undefined {
  const key = decl.decorators.find((one) => /^(Value|ConfigProperty)$/.test(lastName(one)) && one.args[0])?.args[0];
  return key && values.strings(key).map((text) => expand(values, key.name === 'name' ? `\${${text}}` : text, use));
}

/** Fills the `${name:default}` placeholders of an annotation's string. */
export function expand(values: Values, text: string, use: Expr): Text {
  const parts = text.split(/(\$\{(?:[^{}]|\{[^{}]*\})*\})/).flatMap((piece, i): readonly Part[] => {
    if (i % 2 === 0) return piece === '' ? [] : [{ text: piece }];
    const [, name, fallback] = /^([^:]*)(?::(.*))?$/s.exec(piece.slice(2, -1)) as (string | undefined)[];
    const set = values.setting(name ?? '', use);
    return isKnown(set) || !fallback ? set.parts : expand(values, fallback, use).parts;
  });
  return { is: 'text', parts };
}
