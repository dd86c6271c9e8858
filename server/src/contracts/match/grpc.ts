import { inOneRepo, isInside } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { isTestPath } from '../../workspace/file-roles';
import { ofType, type Detection, type GrpcServer, type Named } from '../detections';
import { grpcId, siteAt, type Site } from '../model';
import type { ProtoFile, ProtoService } from '../specs/proto';
import { mayServe, originOf, type Ledger } from './ledger';

const serviceOf = (id: string): string => id.split('::')[1];

/** An RPC's HTTP route runs its method. Of the copies of a proto file, the server's or else the shared one declares it. */
export function withGatewayRoutes(
  { services }: Ledger,
  detections: readonly Detection[],
  named: readonly Named[],
): Detection[] {
  const methods = groupBy(
    named.filter((one) => one.role === 'provider' && one.origin !== 'spec'),
    ({ id }) => id,
  );
  const routes = ofType(detections, 'route').filter(({ rpc }) => rpc);
  const kept = new Set(
    [...groupBy(routes, ({ rpc = '' }) => rpc)].flatMap(([rpc, copies]) => {
      const homes = methods.get(rpc)?.map(({ site }) => services.homeOf(site.key)) ?? [];
      const own = copies.filter(({ site }) => homes.includes(services.homeOf(site.key)));
      const shared = copies.filter(({ site }) => services.nameOf(site.key, false) === undefined);
      return [own, shared].find((some) => some.length > 0) ?? copies;
    }),
  );
  return detections.flatMap((one): Detection[] => {
    if (one.type !== 'route' || !one.rpc) return [one];
    const handler = methods.get(one.rpc)?.find((method) => method.handler !== undefined)?.handler;
    return kept.has(one) ? [{ ...one, handler }] : [];
  });
}

export function matchGrpc(
  ledger: Ledger,
  named: readonly Named[],
  servers: readonly GrpcServer[],
  protos: readonly ProtoFile[],
): void {
  const providers = named.filter(({ role }) => role === 'provider').map((one) => ledger.add(one.id, 'provider', one));
  const byId = groupBy(new Set(providers), ({ id }) => id);
  const implementers = groupBy(
    providers.filter(({ origin }) => origin === 'code'),
    ({ id }) => serviceOf(id),
  );
  const serversOf = groupBy(
    servers.filter((one) => originOf(one) === 'code'),
    ({ service }) => service,
  );
  for (const call of named.filter(({ role }) => role === 'consumer')) {
    const consumer = ledger.add(call.id, 'consumer', call);
    const all = (byId.get(call.id) ?? []).filter(
      (provider) => provider.origin !== 'spec' && mayServe(provider, consumer),
    );
    const folders = call.unit ? ledger.services.at(call.unit) : [];
    const addressed = all.filter(({ site }) => folders.some((folder) => isInside(site.key, folder)));
    const near = all.filter(({ service }) => inOneRepo(service, consumer.service));
    const chosen = [addressed, near].find((some) => some.length > 0) ?? all;
    const isOneService = new Set(chosen.map(({ service }) => service)).size === 1;
    for (const provider of chosen) ledger.link(consumer, provider, isOneService ? 'exact' : 'possible');
    const service = serviceOf(call.id);
    if (chosen.length > 0 || service.startsWith('grpc.')) continue;
    const sibling = implementers.get(service)?.[0];
    const server = (sibling ?? serversOf.get(service)?.[0])?.site;
    const declared = (byId.get(call.id) ?? [])
      .slice(0, 1)
      .map(({ site }) => ({ site, message: 'It is declared here' }));
    if (!server)
      ledger.report('orphan-consumer', 'info', consumer, `Nothing in this workspace implements ${service}.`, declared);
    else {
      const related = [{ site: server, message: `${sibling?.id ?? service} is implemented here` }, ...declared];
      ledger.report(
        'orphan-consumer',
        'error',
        consumer,
        `${ledger.services.nameOf(server.key) ?? server.repo} implements ${service}, but not ${call.id.split('::')[2]}.`,
        related,
      );
    }
  }
  const implementedIn = (service: ProtoService): boolean =>
    implementers.get(service.fullName)?.some((provider) => isInside(service.key, provider.service)) ?? false;
  compareCopies(
    ledger,
    protos.filter(
      ({ key }) => !isTestPath(key.slice(key.indexOf('/') + 1)) && !/(^|\/)(vendor|third_party)\//.test(key),
    ),
    implementedIn,
  );
}

/** Copies are held against the implementer's own, or else against the first. */
function compareCopies(
  ledger: Ledger,
  protos: readonly ProtoFile[],
  isImplementers: (service: ProtoService) => boolean,
): void {
  const report = (id: string, isConflict: boolean, site: Site, other: Site, message: string): void =>
    ledger.report('mismatch', isConflict ? 'error' : 'warning', { id, site, origin: 'spec' }, message, [
      { site: other, message: 'The other copy' },
    ]);
  const files = new Map(protos.map((proto) => [proto.key, proto]));
  const compared = new Set<string>();
  for (const [name, copies] of groupBy(
    protos.flatMap(({ services }) => services),
    ({ fullName }) => fullName,
  )) {
    const reference = copies.find(isImplementers) ?? copies[0];
    for (const copy of name.startsWith('grpc.') ? [] : copies.filter((one) => one !== reference)) {
      for (const rpc of copy.rpcs) {
        const [site, other] = [siteAt(copy.key, rpc.line), reference.rpcs.find((one) => one.name === rpc.name)];
        const otherSite = siteAt(reference.key, other?.line ?? reference.line);
        if (!other)
          report(
            grpcId(name, rpc.name),
            false,
            site,
            otherSite,
            `${rpc.name} is not in ${reference.key}, another copy of ${name}.`,
          );
        else if (other.signature !== rpc.signature)
          report(
            grpcId(name, rpc.name),
            true,
            site,
            otherSite,
            `${rpc.name} is ${rpc.signature} here, but ${other.signature} in ${reference.key}.`,
          );
      }
      for (const rpc of reference.rpcs.filter((one) => !copy.rpcs.some((own) => own.name === one.name)))
        report(
          grpcId(name, rpc.name),
          false,
          siteAt(copy.key, copy.line),
          siteAt(reference.key, rpc.line),
          `This copy of ${name} lacks ${rpc.name}, which ${reference.key} has.`,
        );

      const pair = [copy.key, reference.key].sort().join(' ');
      if (compared.has(pair)) continue;
      compared.add(pair);
      const theirs = groupBy(files.get(reference.key)?.fields ?? [], ({ message }) => message);
      for (const field of files.get(copy.key)?.fields ?? []) {
        const others = theirs.get(field.message) ?? [];
        const other =
          others.find((one) => one.name === field.name) ?? others.find((one) => one.number === field.number);
        if (!other || (other.number === field.number && other.type === field.type && other.name === field.name))
          continue;
        const [own, their] = [field, other].map((one) => `${one.type} ${one.name} = ${one.number}`);
        const breaksWire = other.number !== field.number || other.type !== field.type;
        report(
          grpcId(field.message, field.name),
          breaksWire,
          siteAt(copy.key, field.line),
          siteAt(reference.key, other.line),
          `${field.message} has "${own}" here, but "${their}" in ${reference.key}.`,
        );
      }
    }
  }
}
