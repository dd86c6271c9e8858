import { folderOf } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { type Named } from '../detections';
import { mayServe, type Ledger } from './ledger';
import { NearestNames } from './nearest';

/** Set by the system, a platform or a tool. */
const ambient =
  /^env::(NODE_\w+|HOME|PATH|PWD|USER(NAME|PROFILE)?|SHELL|TERM\w*|LANG|LC_\w+|TZ|TE?MP(DIR)?|HOSTNAME|PORT|CI|DEBUG|DEV|PROD|MODE|SSR|BASE_URL|PUBLIC_URL|(LOCAL)?APPDATA|(XDG|GITHUB|npm|KUBERNETES|VERCEL|AWS)_\w+|(HTTPS?|NO)_PROXY)$/i;

export function matchEnvironment(ledger: Ledger, named: readonly Named[]): void {
  const settings = named
    .filter(({ role, unit }) => role === 'provider' && !(unit && ledger.services.isForeign(unit)))
    .map((one) => ({ key: one.site.key, unit: one.unit, contract: ledger.add(one.id, 'provider', one) }));
  const byId = groupBy(settings, ({ contract }) => contract.id);
  const readIds = new Set(named.filter(({ role }) => role === 'consumer').map(({ id }) => id));
  const unread = new NearestNames(
    settings.filter(({ contract }) => !readIds.has(contract.id)),
    ({ contract }) => contract.id.slice('env::'.length),
  );
  const configured = new Map<string, boolean>();
  for (const read of named.filter(({ role }) => role === 'consumer')) {
    const consumer = ledger.add(read.id, 'consumer', read);
    const reachOf = (setting: (typeof settings)[number]): number =>
      mayServe(setting.contract, consumer) ? ledger.configuration.reach(setting, read.site.key) : 0;
    const namesakes = byId.get(read.id) ?? [];
    const reaching = namesakes.filter((setting) => reachOf(setting) > 0);
    for (const setting of reaching)
      ledger.link(consumer, setting.contract, reachOf(setting) >= 2 ? 'exact' : 'inferred');
    if (reaching.length > 0 || ambient.test(read.id)) continue;

    const name = read.id.slice('env::'.length);
    const nearest = unread.find(name, 0.2, (setting) => reachOf(setting) > 0);
    const other = nearest ?? namesakes.at(0);
    const hint = nearest
      ? ` The nearest is ${nearest.contract.id.slice('env::'.length)}, which nothing reads.`
      : other
        ? ' It is set for another service.'
        : '';
    if (!other && (read.isOptional || settings.length === 0)) continue;
    const isConfigured = cached(configured, `${consumer.origin} ${folderOf(read.site.key)}`, () =>
      settings.some((setting) => reachOf(setting) >= 2),
    );
    const severity = nearest || (isConfigured && !read.isOptional) ? 'warning' : 'info';
    const related = other ? [{ site: other.contract.site, message: `${other.contract.id} is set here` }] : [];
    ledger.report(
      'orphan-consumer',
      severity,
      consumer,
      `Nothing sets ${name} for ${consumer.serviceName ?? consumer.site.repo}.${hint}`,
      related,
    );
  }
}
