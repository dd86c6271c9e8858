import { decoratorNamed, lastName, type Decl } from '../../facts/facts';
import { spell, type Value } from '../../resolve/values/model';
import { joinPaths } from '../addresses';
import { applicationRouter, type Detection, type Mount, type Route } from '../detections';
import { Call } from './call';
import { declId, type Detector, type Scan } from './scan';

// NestJS puts a path together from the global prefix, the version, the module's path and the controller's.

const maxModuleDepth = 6;

const classesIn = (scan: Scan, values: readonly Value[]): string[] =>
  scan.values
    .items(values)
    .flatMap((value) => (value.is === 'decl' && value.decl.kind === 'class' ? declId(value.decl) : []));

/** `VERSION_NEUTRAL` is the empty version. */
const versionsIn = (scan: Scan, values: readonly Value[]): string[] =>
  scan.values.items(values).map((value) => (value.is === 'text' ? spell(value) : ''));

export function nestPlace(scan: Scan, type: Decl, method: Decl): Pick<Route, 'controller' | 'versions'> {
  const [controller, version] = [decoratorNamed(type, /^Controller$/), decoratorNamed(method, /^Version$/)];
  if (!controller || scan.facts.dialect !== 'typescript') return {};
  const versions = versionsIn(
    scan,
    version ? new Call(scan, version).valuesAt(0) : new Call(scan, controller).option('version'),
  );
  return { controller: declId(type), versions: versions.length > 0 ? versions : undefined };
}

/** The tree that `RouterModule.register` is given. */
function modulePaths(scan: Scan, entries: readonly Value[], outer: string, depth = 0): Mount[] {
  return scan.values.items(depth < maxModuleDepth ? entries : []).flatMap((entry) => {
    const field = (name: string): Value[] => scan.values.property(entry, name);
    const prefix = joinPaths(outer, ...field('path').flatMap((value) => (value.is === 'text' ? spell(value) : [])));
    const own = classesIn(scan, [entry, ...field('module')]).map((child): Mount => ({
      type: 'mount',
      child,
      parent: '',
      prefix,
    }));
    return [...own, ...modulePaths(scan, field('children'), prefix, depth + 1)];
  });
}

export const nestModules: Detector = {
  kind: 'http',
  prefilter: /\bcontrollers\s*:|\bRouterModule\.(register|forRoutes)\(|\.enableVersioning\(/,
  languages: ['typescript'],
  calls: /^(Module|register|forRoutes|enableVersioning)$/,
  inCall(call): Detection[] {
    const { scan, decorated } = call;
    if (decorated)
      return classesIn(scan, call.option('controllers')).map((child) => ({
        type: 'mount',
        child,
        parent: declId(decorated),
        prefix: '',
      }));
    if (lastName(call.expr.target?.target) === 'RouterModule') return modulePaths(scan, call.valuesAt(0), '');
    const isInPath = call.option('type').every((type) => type.is === 'outside' && type.name === 'URI');
    if (call.name !== 'enableVersioning' || !isInPath) return [];
    const prefix = call.option('prefix').length > 0 ? (call.strings(undefined, 'prefix')[0] ?? '') : 'v';
    const defaults = versionsIn(scan, call.option('defaultVersion'));
    return [{ type: 'versioning', router: applicationRouter(scan.service), prefix, defaults }];
  },
};
