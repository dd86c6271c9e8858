import { baseNameOf } from '../../languages/kit/paths';
import { literalPrefix, segmentsOf, withoutUser } from '../addresses';
import { siteAt } from '../model';
import { isApplicationConfig, readApplication } from './application';
import { readCompose, readKubernetes } from './deployment';
import { readDockerfile, readDotEnv } from './environment';
import { readHtml } from './html';
import { readCaddyfile, readNginx } from './nginx';
import { readOpenApi } from './openapi';
import { readProto } from './proto';
import { platformFile, readScript, readVariableBlocks, scriptFile } from './scripts';
import { emptySpec, partlyRead, type Spec } from './spec';
import { cloudFormationBindings, readTerraform } from './subscriptions';
import { at, fieldsAt, flatten, itemsAt, parseJson, parseYaml, readProperties, textAt, type Tree } from './tree';

type Reader = (key: string, text: string) => Spec | undefined;

const when =
  (sign: RegExp, read: Reader): Reader =>
  (key, text) =>
    sign.test(text) ? read(key, text) : undefined;

/** By the file's name. A prefilter on the text spares parsing the many files of these names that hold nothing for us. */
const readers: [RegExp, Reader][] = [
  [/\.proto$/, readProto],
  [
    /\.(graphqls?|gql)$/,
    (key, text) => ({ ...emptySpec(), detections: [{ type: 'graphql', text, site: siteAt(key, 1) }] }),
  ],
  [/^\.env($|\.(?![cm]?[jt]s$))|\.env$/, readDotEnv],
  [/^(Docker|Container)file($|[.-])|\.dockerfile$/i, (key, text) => readScript(key, text, readDockerfile(key, text))],
  [/\.tf$/, when(/topic|queue|pubsub/i, readTerraform)],
  [/^Caddyfile/, readCaddyfile],
  [/\.ya?ml$|\.properties$/, readWithVariables],
  [
    /(openapi|swagger|api|appsettings|launchSettings|ocelot|proxy|^package|^vercel)[\w.-]*(?<!-lock)\.json$/i,
    readWithVariables,
  ],
  [scriptFile, readScript],
  [platformFile, readVariableBlocks],
  [
    /\.(html?|gohtml|tmpl|tpl|hbs|handlebars|ejs|erb|twig|jinja2?|j2|njk|jsp|cshtml|vue|svelte|blade\.php)$/,
    when(/<form\b|\bhx-/i, readHtml),
  ],
  [/\.conf($|\.)|nginx[^.]*$|\.nginx$|\.template$/, when(/proxy_pass/, readNginx)],
];

/** Files whose name alone says that they hold contracts. */
export const namedAsSpec = /(openapi|swagger|compose\b)[^/]*\.(json|ya?ml)$|\.(proto|graphqls?|gql)$/i;

export const specReaderFor = (key: string): Reader | undefined => {
  const name = baseNameOf(key);
  return readers.find(([pattern]) => pattern.test(name))?.[1];
};

/** A key in block or flow style, with any quotes and indentation. */
const keySign = (names: string): RegExp => new RegExp(`(?:^|[\\s{,])["']?(?:${names})["']?[ \\t]*:`);
const applicationKeys = /^(spring|zuul|eureka)(\.|$)/;
const applicationSign = /(^|[\s{,"'])(spring|zuul|eureka)["']?[ \t]*[:.]|context-path["']?[ \t]*:|UpstreamPathTemplate/;
const jsonSign = keySign('openapi|swagger|proxy|target|rewrites');
const openApiSign = keySign('openapi|swagger');
const yamlSigns = [
  [openApiSign],
  [keySign('kind'), keySign('apiVersion')],
  [/AWS::SNS::/],
  [keySign('services'), keySign('image|build|environment|ports|labels|extends')],
];

function readWithVariables(key: string, text: string): Spec | undefined {
  const spec = readStructured(key, text);
  // The capitals in an API description or an application's own settings are not variables.
  const isOther =
    /(openapi|swagger|appsettings|application|bootstrap|[.-]lock)[^/]*$/i.test(key) || openApiSign.test(text);
  return isOther ? spec : readVariableBlocks(key, text, spec);
}

function readStructured(key: string, text: string): Spec | undefined {
  const spec = emptySpec();
  const mayBeApplication = isApplicationConfig(key) || applicationSign.test(text);
  if (key.endsWith('.properties')) {
    const properties = mayBeApplication ? readProperties(text) : [];
    if (isApplicationConfig(key) || properties.some(({ name }) => applicationKeys.test(name)))
      readApplication(spec, key, properties);
    return spec;
  }
  const isJson = /\.json$/i.test(key);
  const hasSign = isJson ? jsonSign.test(text) : yamlSigns.some((signs) => signs.every((sign) => sign.test(text)));
  const isNamedAsSpec = namedAsSpec.test(key);
  if (!mayBeApplication && !hasSign && !isNamedAsSpec) return undefined;
  const { trees, fault } = isJson ? parseJson(text) : parseYaml(text);
  const isApplication = isApplicationConfig(key) || (mayBeApplication && trees.some(configuresApplication));
  let isSpec = isApplication || isNamedAsSpec;
  for (const tree of trees) {
    const isOpenApi = at(tree, 'openapi') ?? at(tree, 'swagger');
    const isKubernetes = at(tree, 'kind') && at(tree, 'apiVersion');
    spec.detections.push(...cloudFormationBindings(tree));
    if (isOpenApi && (at(tree, 'paths') || !isApplication)) readOpenApi(spec, key, tree);
    else if (isKubernetes) readKubernetes(spec, key, tree);
    else if (isApplication) readApplication(spec, key, flatten(tree));
    else if (isJson) readDevProxy(spec, key, tree);
    else readCompose(spec, key, tree);
    isSpec ||= Boolean(isOpenApi ?? isKubernetes ?? at(tree, 'services'));
  }
  if (fault && isSpec) spec.failure = partlyRead(key, fault);
  return spec;
}

const configuresApplication = (tree: Tree): boolean =>
  fieldsAt(tree).some(([name]) => applicationKeys.test(name)) ||
  flatten(tree).some(({ name }) => /(^|\.)(context-path|UpstreamPathTemplate)$/.test(name));

/** The `proxy` of a package, Angular's proxy file, and Vercel's rewrites. */
function readDevProxy(spec: Spec, key: string, tree: Tree): void {
  const add = (line: number, when: string, dropped: string, target: string | undefined, added = ''): void => {
    if (!target?.includes('://')) return;
    const drop = segmentsOf(literalPrefix(dropped)).length;
    spec.detections.push({
      type: 'gateway',
      site: siteAt(key, line),
      when: literalPrefix(when),
      drop,
      target: withoutUser(target) + added,
    });
  };
  add(at(tree, 'proxy')?.line ?? 1, '/', '', textAt(tree, 'proxy'));
  for (const [path, rule] of fieldsAt(tree)) {
    const [from = '', to] = fieldsAt(rule, 'pathRewrite')[0] ?? [];
    if (path.startsWith('/')) add(rule.line, path, from, textAt(rule, 'target'), to?.text);
  }
  for (const rule of itemsAt(tree, 'rewrites')) {
    const source = textAt(rule, 'source') ?? '';
    add(rule.line, source, source, textAt(rule, 'destination')?.replace(/\/[:$].*/, ''));
  }
}
