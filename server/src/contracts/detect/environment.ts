import { lastName, type Decl, type Expr } from '../../facts/facts';
import { textOf } from '../../resolve/values/model';
import { writtenName } from '../../resolve/values/usage';
import type { Detection } from '../detections';
import { namedId } from '../model';
import { Call } from './call';
import { environmentKeyOf } from './conventions';
import type { Detector, Scan } from './scan';

const variableName = /^[A-Z][A-Z\d_]*$/;
/** Readers of layered configuration, which stand for the environment when the key is written as a variable is. */
const configReader = /^(env(\.(str|int|bool|list))?|config)$|(config(Service)?|viper)\.(get|getOrThrow|Get\w*)$/i;

export const environment: Detector = {
  kind: 'env',
  libraries: /[#.](Getenv|LookupEnv|getenv|GetEnvironmentVariable)$|env\.var/,
  prefilter:
    /(process|Bun|meta|Deno|sys)\.env\b|\benviron\b|[gG]etenv|LookupEnv|\bENV[[.]|\$_ENV|GetEnvironmentVariable|env::var|get_env|\benv\(["']|BaseSettings|[cC]onfigService|@Value\(|Configuration\["/,
  inFile(scan) {
    return [
      ...scan.facts.exprs.flatMap((expr) => readIn(scan, expr)),
      ...scan.facts.decls.flatMap((decl) => [...settingsFields(scan, decl), ...injected(scan, decl)]),
    ];
  },
};

/** Whether the code does without the variable: it has a default, or is only tested. */
function hasDefault(read: Expr): boolean {
  const { parent } = read;
  if (read.kind === 'call' && (read.args.length > 1 || /LookupEnv|getenv|Getenv|^get$|^var/.test(lastName(read))))
    return true;
  if (read.holder && read.holder.values.length > 1) return true;
  if (!parent) return !read.holder;
  return (
    parent.kind === 'union' ||
    (parent.kind === 'operator' && parent.name !== '+') ||
    (parent.kind === 'call' &&
      parent.args.length === 1 &&
      /^(Number|parseInt|Boolean)$/.test(lastName(parent)) &&
      hasDefault(parent))
  );
}

function readIn(scan: Scan, expr: Expr): Detection[] {
  if (expr.parent?.kind === 'assign' && expr.parent.target === expr) return [];
  const key = environmentKeyOf(expr);
  if (key === expr) return scan.named('env', 'consumer', [textOf(expr.name)], expr, { isOptional: hasDefault(expr) });
  if (key) {
    const look = (): Detection[] =>
      scan.named('env', 'consumer', scan.values.texts(key), expr, { isOptional: hasDefault(expr) });
    return scan.acrossCallers(expr, look, true);
  }
  const [first] = expr.args;
  const isLayered =
    expr.kind === 'call'
      ? configReader.test(writtenName(expr.target))
      : expr.kind === 'index' && /Configuration$/i.test(lastName(expr));
  return isLayered && first?.kind === 'string' && variableName.test(first.name)
    ? scan.named('env', 'consumer', [textOf(first.name)], expr, { isOptional: true })
    : [];
}

/** Pydantic fills each field of a settings class from the variable of its name. */
function settingsFields(scan: Scan, type: Decl): Detection[] {
  if (!type.bases.some((base) => lastName(base) === 'BaseSettings')) return [];
  const config = type.children.find(({ name }) => name === 'model_config')?.values[0];
  const inner = type.children.find(({ name }) => name === 'Config')?.children.find(({ name }) => name === 'env_prefix');
  const [prefix = ''] = config
    ? new Call(scan, config).strings(undefined, 'env_prefix')
    : scan.values.strings(inner?.values[0]);
  return type.children
    .filter((field) => field.kind === 'field' && field.type && field.name !== 'model_config')
    .map((field) => ({
      type: 'named',
      id: namedId('env', (prefix + field.name).toUpperCase()),
      role: 'consumer',
      ...scan.atDecl(field),
      isOptional: field.values.length > 0,
    }));
}

/** Spring's `@Value("${NAME:default}")`. */
function injected(scan: Scan, decl: Decl): Detection[] {
  return decl.decorators
    .filter((decorator) => lastName(decorator) === 'Value')
    .flatMap((decorator) =>
      [...(scan.values.strings(decorator.args[0])[0] ?? '').matchAll(/\$\{([A-Z][A-Z\d_]*)(:)?/g)].flatMap(
        ([, name, fallback]) =>
          scan.named('env', 'consumer', [textOf(name)], decorator, { isOptional: Boolean(fallback) }),
      ),
    );
}
