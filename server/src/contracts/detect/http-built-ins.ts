import { lastName } from '../../facts/facts';
import { applicationRouter, type BuiltInRoute } from '../detections';
import type { Call } from './call';
import { viewOf } from './routers';
import type { Detector } from './scan';

// Routes that one call makes a framework add. `POST login` is one route, and `docs/**` is a path and all below it.

type Added = string | ((call: Call) => string[]);

const below = (call: Call): string[] => call.strings(0).map((path) => `${path}/**`);
const at = (method: string) => (call: Call) => call.strings(0).map((path) => `${method} ${path}`);
const configurable =
  (defaults: Record<string, string>) =>
  (call: Call): string[] =>
    Object.entries(defaults).flatMap(([option, path]) =>
      call.expr.args.some(({ name }) => name === option) ? call.strings(undefined, option) : path,
    );

/** The matcher that tells a security filter which request to answer, as opposed to one that starts an access rule. */
function filterMatcher(call: Call): string[] {
  const methods = call.positional
    .flatMap((_, i) => call.methodsIn(call.valuesAt(i)))
    .filter((method) => method !== 'GET');
  const paths = call.positional.flatMap((_, i) => call.strings(i)).filter((path) => /^\/[^*]*$/.test(path));
  return call.later.length > 0 ? [] : methods.flatMap((method) => paths.map((path) => `${method} ${path}`));
}

const added: Record<string, Added> = {
  FastAPI: configurable({ docs_url: 'docs', redoc_url: 'redoc', openapi_url: 'openapi.json' }),
  setup: (call) =>
    lastName(call.expr.target?.target) === 'SwaggerModule' ? [...below(call), `${call.strings(0)[0]}-json`] : [],
  'Static StaticFS addResourceHandler MapHub MapHealthChecksUI UseHealthChecks addEndpoint': below,
  'StaticFile StaticFileFS addViewController addRedirectViewController': at('GET'),
  'loginProcessingUrl logoutUrl setFilterProcessesUrl': at('POST'),
  'pathMatchers AntPathRequestMatcher antMatcher': filterMatcher,
  formLogin: 'GET login, POST login, POST logout',
  oauth2Login: 'oauth2/authorization/*, login/oauth2/code/*',
  MapIdentityApi: `POST register, POST login, POST refresh, GET confirmEmail, POST resendConfirmationEmail,
    POST forgotPassword, POST resetPassword, manage/2fa, manage/info`,
  UseIdentityServer: 'connect/*, .well-known/*',
  'UseSwagger UseSwaggerUI UseOpenApi': 'swagger/**',
  MapOpenApi: 'openapi/*',
  MapScalarApiReference: 'scalar/**',
  'MapMetrics MapPrometheusScrapingEndpoint': 'metrics',
};

const byName = new Map(
  Object.entries(added).flatMap(([names, routes]) => names.split(' ').map((name) => [name, routes] as const)),
);
const names = [...byName.keys()];

/** `written` is as in the table above. */
export function builtInRoutes({ scan, expr }: Call, router: string, prefix: string, written: string): BuiltInRoute[] {
  return written.split(/,\s+/).flatMap((route) => {
    const [, method = 'ANY', path] = /^(?:([A-Z]+) )?(.*)$/s.exec(route) as RegExpExecArray;
    const paths = path.endsWith('**') ? [path.slice(0, -2), path.slice(0, -1)] : [path];
    const { site } = scan.at(expr);
    return paths.map((one): BuiltInRoute => ({ type: 'built-in', site, router, method, path: `${prefix}/${one}` }));
  });
}

export const frameworkRoutes: Detector = {
  kind: 'http',
  prefilter: new RegExp(`\\b(SwaggerModule\\.setup|${names.filter((name) => name !== 'setup').join('|')})[(<]`),
  calls: new RegExp(`^(${names.join('|')})$`),
  inCall(call) {
    const { scan, callee } = call;
    const routes = byName.get(lastName(call.expr));
    if (!routes || scan.callsOwnCode(call.expr)) return [];
    const view = callee && /^(Static|Map)/.test(call.name) ? viewOf(scan, callee) : undefined;
    const isJvm = /^(java|kotlin)$/.test(scan.facts.dialect);
    const router = view?.id ?? (isJvm ? applicationRouter(scan.service) : '');
    return (typeof routes === 'string' ? [routes] : routes(call)).flatMap((written) =>
      builtInRoutes(call, router, view?.prefix ?? '', written),
    );
  },
};
