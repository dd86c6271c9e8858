import { lastName, type Decl, type Expr } from '../../facts/facts';
import { spell, textOf, type Text } from '../../resolve/values/model';
import { calleeOf, writtenName } from '../../resolve/values/usage';
import type { Detection, Located } from '../detections';
import { namedId } from '../model';
import { Call } from './call';
import { environmentKeyOf } from './conventions';
import { Fallbacks, type Need } from './fallbacks';
import type { Detector, Scan } from './scan';

const variableName = /^[A-Z][A-Z\d_]*$/;
/** Readers of layered configuration, which stand for the environment when the key is written as a variable is. */
const layeredReader = /^env(\.(str|int|bool|list))?$|(configService|viper)\.get\w*$/i;
/** Any map may be called `config`, as Flask's is, so such a reader counts only if it is from one of these libraries. */
const configReader = /^config$|config\.get\w*$/i;
const layeredLibrary = /@nestjs\/config|spf13\/viper|\bdecouple\b|\bstarlette[.#]config\b|\bIConfiguration/;
const throwingReader = /environ$|ENV\.fetch$|fetch_env!$|sys\.env$/;
/** Those that a programmer chooses in order to allow for no value. */
const lenientReader = /([gG]etenv|get_env|\.get)$/;
const writer = /^(Setenv|setenv|putenv|put_env|set_var|SetEnvironmentVariable)$/;
const buildConfig = /(\.conf(ig)?|\/webpack\.\w+)\.[cm]?[jt]s$/;

export const environment: Detector = {
  kind: 'env',
  libraries: /[#.](Getenv|LookupEnv|getenv|GetEnvironmentVariable)$|env\.var|^(decouple|starlette[.#]config)\b/,
  prefilter:
    /(process|Bun|meta|Deno|sys)\.env\b|\benviron\b|[gGsS]etenv|putenv|put_env|env::set_var|LookupEnv|\bENV[[.]|\$_ENV|[GS]etEnvironmentVariable|env::var|get_env|\benv\(["']|BaseSettings|[cC]onfigService|@Value\(|Configuration\["/,
  paths: buildConfig,
  inFile(scan) {
    const fallbacks = new Fallbacks(scan);
    return [
      ...scan.facts.exprs.flatMap((expr) => [...readIn(scan, expr, fallbacks), ...setIn(scan, expr)]),
      ...scan.facts.decls.flatMap((decl) => [
        ...settingsFields(scan, decl),
        ...injected(scan, decl),
        ...defined(scan, decl),
      ]),
    ];
  },
};

function readIn(scan: Scan, expr: Expr, fallbacks: Fallbacks): Detection[] {
  if (expr.parent?.kind === 'assign' && expr.parent.target === expr) return [];
  const read = (name: Text): Detection[] => {
    const written = writtenName(expr.target);
    const needAt = (site: Expr): Need =>
      site.args.length > 1 || /LookupEnv$|var_os$/.test(written)
        ? 'optional'
        : fallbacks.needOf(site, spell(name), site === expr && throwingReader.test(written));
    // The call of a helper may give the default, or test what comes back.
    const helper = name.parts.find(({ from }) => from && from !== expr)?.from;
    const isOptional = [expr, helper].some(
      (site) => site && (site.parent ?? site.holder ?? site === expr) && needAt(site) === 'optional',
    );
    // Go gives an empty string, which is safe to use.
    const fails = !isOptional && !written.endsWith('os.Getenv') && needAt(expr) === 'required';
    const ifUnset = fails ? 'fails' : lenientReader.test(written) ? 'goes on' : undefined;
    return scan.named('env', 'consumer', [name], expr, { isOptional, ifUnset });
  };
  const key = environmentKeyOf(expr);
  // `env['NAME']` is recorded as a member too, but only the index shows what becomes of the value.
  if (key === expr) return fallbacks.isQuoted(expr) ? [] : read(textOf(expr.name));
  if (key) return scan.acrossCallers(expr, () => scan.values.texts(key).flatMap(read), true);
  const [first] = expr.args;
  return first?.kind === 'string' && variableName.test(first.name) && isLayered(scan, expr)
    ? scan.named('env', 'consumer', [textOf(first.name)], expr, { isOptional: true })
    : [];
}

function isLayered(scan: Scan, expr: Expr): boolean {
  if (expr.kind === 'index') return scan.facts.dialect === 'csharp' && /Configuration$/i.test(lastName(expr));
  const written = expr.kind === 'call' ? writtenName(calleeOf(expr)) : '';
  if (layeredReader.test(written)) return true;
  if (!configReader.test(written)) return false;
  const call = new Call(scan, expr);
  return call.isUntraced ? scan.imports(layeredLibrary) : layeredLibrary.test(call.path);
}

const setting = (name: string, located: Located): Detection[] =>
  /^[A-Za-z_]\w*$/.test(name)
    ? [{ type: 'named', id: namedId('env', name), role: 'provider', origin: 'config', isTentative: true, ...located }]
    : [];

/** A program may set a variable for itself or for the processes that it starts. */
function setIn(scan: Scan, expr: Expr): Detection[] {
  const { kind, target } = expr;
  if (!target || (kind !== 'assign' && kind !== 'call')) return [];
  if (kind === 'assign' && target.kind === 'member')
    return writtenName(target.target).endsWith('process.env') ? setting(target.name, scan.at(target)) : [];
  const key = kind === 'assign' ? environmentKeyOf(target) : writer.test(lastName(expr)) ? expr.args[0] : undefined;
  return key?.kind === 'string' ? setting(key.name.split('=')[0], scan.at(expr)) : [];
}

/** What a bundler or a process manager is told to set: an `env` block, or a definition of `process.env.NAME`. */
function defined(scan: Scan, decl: Decl): Detection[] {
  const at = (field: Decl): Located => ({ site: scan.atDecl(field).site });
  const name = /^(?:process|import\.meta)\.env\.(\w+)$/.exec(decl.name)?.[1];
  if (name) return setting(name, at(decl));
  if (!/^(env(_\w+)?|process\.env)$/.test(decl.name) || !buildConfig.test(scan.key)) return [];
  return scan.values
    .of(decl.values[0])
    .flatMap((value) => ('decl' in value && value.decl.kind === 'object' ? value.decl.children : []))
    .flatMap((field) => setting(field.name, at(field)));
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
