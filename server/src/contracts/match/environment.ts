import { distance } from 'fastest-levenshtein';
import { baseNameOf, folderOf } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { contractLabel } from '../../protocol/messages-explorer';
import { type Named } from '../detections';
import type { Contract, Severity } from '../model';
import { originOf, type Ledger } from './ledger';
import { NearestNames } from './nearest';

/** Set by the system, a language's tools, CI or a hosting platform. */
const ambient = new RegExp(
  `^env::(${`HOME PATH PWD USER(NAME|PROFILE)? LOGNAME SHELL (COLOR)?TERM\\w* LANG LC_\\w+ TZ TE?MP(DIR)? HOSTNAME EDITOR
    DISPLAY (LOCAL)?APPDATA PROGRAM(DATA|FILES) SYSTEMROOT WINDIR COMSPEC COMPUTERNAME XDG_\\w+ (HTTPS?|NO|ALL)_PROXY
    (NO|FORCE)_COLOR (NOTIFY|LISTEN)_(SOCKET|PID|FDS) PORT DEBUG DEV PROD MODE SSR BASE_URL PUBLIC_URL
    (NODE|npm|CARGO|DOTNET|ASPNETCORE|JEST|VITEST|PYTEST)_\\w+ VITEST NEXT_(RUNTIME|PHASE) INIT_CWD OUT_DIR JAVA_HOME
    GO(OS|ARCH|PATH|ROOT) VIRTUAL_ENV PYTHONPATH (RAILS|RACK|MIX)_ENV
    CI (CI|GITHUB|GITLAB|RUNNER|CIRCLE|BUILDKITE|TRAVIS)_\\w+ KUBERNETES_\\w+ \\w+_SERVICE_(HOST|PORT)
    (VERCEL|NETLIFY|RENDER|CF_PAGES) (NEXT_PUBLIC_)?VERCEL_\\w+ (AWS|LAMBDA|ECS|RENDER|RAILWAY|FLY|HEROKU|CF_PAGES|GAE|VCAP)_\\w+
    DYNO K_(SERVICE|REVISION) GOOGLE_CLOUD_PROJECT WEBSITE_(SITE_NAME|HOSTNAME|INSTANCE_ID)`
    .split(/\s+/)
    .join('|')})$`,
  'i',
);
/** Code that is run by hand or by a build, and so not with the deployment's variables. */
const tooling = /(^|\/)(scripts?|tools|hack|examples?|benchmarks?|\.\w+)\/|\.config\.\w+$/;
const pipeline = /^\.(github|circleci|gitlab-ci|travis)\b|^(Jenkinsfile|\w+-pipelines)/;
/** What is of no use when it is empty. */
const connection = /^(?!LISTEN|BIND).*(UR[IL]|DSN|ADDR(ESS)?|HOST|ENDPOINT|KEY|SECRET|TOKEN|PASSWORD)$/;
/** A configuration that leaves out more variables than this, and more than it sets, is a minimal one and no list of them. */
const fewUnset = 3;
/** Scripts and workflows that one read is linked to; a large repository may set a variable in hundreds. */
const maxScripts = 5;

const nameOf = ({ id }: { id: string }): string => id.slice('env::'.length);

interface Read {
  read: Named;
  consumer: Contract;
  /** The settings that hold for it. */
  setBy: Named[];
}

export function matchEnvironment(ledger: Ledger, named: readonly Named[]): void {
  const { services } = ledger;
  const provided = named.filter(({ role, unit }) => role === 'provider' && !(unit && services.isForeign(unit)));
  const settings = provided.filter(({ isOptional }) => !isOptional);
  // Scripts and CI set much that is meant for other tools, so theirs are contracts only where code reads them.
  const deployed = settings.filter(({ isTentative }) => !isTentative);
  for (const setting of deployed) ledger.add(setting.id, 'provider', setting);
  const reachOf = (setting: Named, { origin, site, service }: Contract): number =>
    originOf(setting) !== 'test' || (origin === 'test' && service === services.of(setting.site.key))
      ? ledger.configuration.reach({ key: setting.site.key, unit: setting.unit }, site.key)
      : 0;

  const byId = groupBy(settings, ({ id }) => id);
  const reads = named
    .filter(({ role }) => role === 'consumer')
    .map((read): Read => {
      const consumer = ledger.add(read.id, 'consumer', read);
      const setBy = (byId.get(read.id) ?? []).filter((setting) => reachOf(setting, consumer) > 0);
      const scripted = setBy.filter(({ isTentative }) => isTentative).slice(0, maxScripts);
      for (const setting of [...setBy.filter(({ isTentative }) => !isTentative), ...scripted]) {
        const isSure = reachOf(setting, consumer) >= 2 && !setting.isTentative;
        ledger.link(consumer, ledger.add(setting.id, 'provider', setting), isSure ? 'exact' : 'inferred');
      }
      return { read, consumer, setBy };
    });

  const readIds = new Set(reads.map(({ read }) => read.id));
  const unread = new NearestNames(
    settings.filter(({ id }) => !readIds.has(id)),
    nameOf,
  );
  const deployedNames = new NearestNames(
    deployed.filter(({ unit }) => unit),
    nameOf,
  );
  const offered = groupBy(
    provided.filter(({ isOptional }) => isOptional),
    ({ id }) => id,
  );
  const configured = new Map<string, boolean>();
  const judged = reads.filter(({ consumer }) => consumer.origin !== 'test' && !ambient.test(consumer.id));
  for (const all of groupBy(judged, ({ consumer }) => consumer.service).values()) {
    const idsWhere = (test: (one: Read) => unknown): Set<string> =>
      new Set(all.filter(test).map(({ read }) => read.id));
    const ownIds = idsWhere(() => true);
    // One test of a variable usually guards its other reads.
    const optional = idsWhere(
      ({ read, consumer }) => read.isOptional || offered.get(read.id)?.some((one) => reachOf(one, consumer) > 0),
    );
    const isListed =
      idsWhere(({ setBy }) => setBy.length === 0).size <=
      Math.max(fewUnset, idsWhere(({ setBy }) => setBy.length).size);
    for (const { read, consumer, setBy } of all.filter((one) => one.setBy.every(({ isTentative }) => isTentative))) {
      const [name, isOptional] = [nameOf(read), optional.has(read.id)];
      const service = consumer.serviceName ?? consumer.site.repo;
      const report = (severity: Severity, message: string, other: Named | undefined): void =>
        ledger.report(
          'orphan-consumer',
          severity,
          consumer,
          message,
          other ? [{ site: other.site, message: `${contractLabel(other.id)} is set here` }] : [],
        );
      const isConfigured =
        !tooling.test(read.site.path) &&
        cached(configured, folderOf(read.site.key), () => deployed.some((setting) => reachOf(setting, consumer) >= 2));
      if (setBy.length > 0) {
        if (isConfigured && !isOptional && setBy.every(({ site }) => pipeline.test(site.path)))
          report('info', `Only CI sets ${name} for ${service}, in ${baseNameOf(setBy[0].site.key)}.`, setBy[0]);
        continue;
      }
      const isLikely = (setting: Named): boolean =>
        isTypo(name, nameOf(setting)) || (!isOptional && !setting.isTentative && !tooling.test(read.site.path));
      // Other services may read the name that this one misspells.
      const isMeant = (setting: Named): boolean =>
        !ownIds.has(setting.id) && isTypo(name, nameOf(setting)) && reachOf(setting, consumer) >= 2;
      const nearest =
        unread.find(name, 0.2, (setting) => reachOf(setting, consumer) > 0 && isLikely(setting)) ??
        deployedNames.find(name, 0.2, isMeant);
      const elsewhere = byId.get(read.id)?.find((one) => !one.isTentative && originOf(one) !== 'test');
      const isMissed = read.ifUnset === 'fails' || (isListed && (read.ifUnset === undefined || connection.test(name)));
      if (nearest)
        report(
          'warning',
          `Nothing sets ${name} for ${service}. The nearest is ${nameOf(nearest)}, which ${readIds.has(nearest.id) ? 'it never' : 'nothing'} reads.`,
          nearest,
        );
      else if (elsewhere ?? (isOptional ? isConfigured && connection.test(name) : settings.length > 0))
        report(
          isConfigured && !isOptional && isMissed ? 'warning' : 'info',
          `Nothing sets ${name} for ${service}.${elsewhere ? ' It is set for another service.' : ''}`,
          elsewhere,
        );
    }
  }
}

/** Whether two names differ by a slip of the hand, and not by a word as `MIN_SIZE` and `MAX_SIZE` or `DB1` and `DB2` do. */
function isTypo(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => name.toUpperCase().split('_'));
  if (first.join('') === second.join('')) return true;
  const differing = first.flatMap((word, i) => (word === second[i] ? [] : [[word, second[i]]]));
  if (first.length !== second.length || differing.length !== 1) return false;
  const [[one, other]] = differing;
  const isSwapped = [...one].sort().join() === [...other].sort().join();
  if (/\d|^HTTPS?$/.test(one) || /\d/.test(other)) return false;
  return isSwapped || (distance(one, other) === 1 && Math.max(one.length, other.length) > 3);
}
