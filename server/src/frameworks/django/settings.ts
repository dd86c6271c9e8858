import { isCallable, type Expr } from '../../facts/facts';
import { namingStrings } from '../kit/strings';
import { callAround, isDottedPath, pathEdges } from '../python/dotted-paths';
import { siteOf } from '../python/syntax';
import { modelLabelled } from './models';

const settingsFile = /\/(\w*settings\w*\.py|settings\/[^/]+)$/;
/** Settings that hold paths, wherever they are assigned. */
const pathSetting =
  /^(MIDDLEWARE|INSTALLED_APPS|AUTHENTICATION_BACKENDS|ROOT_URLCONF|REST_FRAMEWORK|TEMPLATES|DATABASE_ROUTERS|[AW]SGI_APPLICATION|AUTH_USER_MODEL|default_app_config|handler[45]\d\d)$/;

/** Whether a string is a dotted path in a place where Django imports it. */
export function isSetting(literal: Expr): boolean {
  if (!isDottedPath(literal)) return false;
  const callee = callAround(literal)?.target?.name ?? '';
  if (callee === 'getLogger') return false;
  return (
    /^(include|override_settings|modify_settings)$/.test(callee) ||
    (settingsFile.test(literal.owner.file.path) && !isCallable(literal.owner.kind)) ||
    pathSetting.test(literal.owner.name)
  );
}

export const settings = namingStrings({
  strings: ({ exprs }) => exprs.filter(isSetting),
  named(literal, ev) {
    if (literal.owner.name !== 'AUTH_USER_MODEL') return pathEdges(literal, ev);
    const to = modelLabelled(literal.name, literal.owner, ev);
    const site = siteOf(literal);
    return (
      to && [{ kind: 'references', site: { ...site, name: to.name, at: site.at + site.name.indexOf('.') + 1 }, to }]
    );
  },
});
