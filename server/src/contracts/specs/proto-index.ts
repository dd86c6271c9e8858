import { nearest } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { ProtoService, Rpc } from './proto';

/** `GetCart`, `getCart` and `get_cart` are one method. */
export const folded = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Every gRPC library ships this service, so its proto file is seldom in a workspace. */
const health: ProtoService = {
  key: '',
  name: 'Health',
  fullName: 'grpc.health.v1.Health',
  line: 1,
  rpcs: ['Check', 'Watch'].map((name) => ({ name, line: 1, signature: '' })),
};

/** The gRPC services of a workspace, by the names that generated code gives them. */
export class ProtoIndex {
  readonly rpcNames: ReadonlySet<string>;
  private readonly byName: Map<string, ProtoService[]>;
  private readonly byFullName: Map<string, ProtoService[]>;

  constructor(readonly services: readonly ProtoService[]) {
    const all = [...services, health];
    this.byName = groupBy(all, ({ name }) => folded(name));
    this.byFullName = groupBy(all, ({ fullName }) => fullName);
    this.rpcNames = new Set(services.flatMap(({ rpcs }) => rpcs.map(({ name }) => folded(name))));
  }

  /** Of the services with this name, the one whose package the file mentions, and then the nearest copy. */
  named(name: string, key: string, textOf: () => string): ProtoService | undefined {
    const candidates = this.byName.get(folded(name)) ?? [];
    const packages = new Set(candidates.map(({ fullName }) => fullName));
    if (packages.size <= 1) return nearest(candidates, key, (service) => service.key)[0];
    const text = textOf().toLowerCase();
    const mentions = ({ fullName }: ProtoService): number =>
      fullName
        .toLowerCase()
        .split('.')
        .slice(0, -1)
        .filter((word) => new RegExp(`\\b${word}\\b`).test(text)).length;
    const most = Math.max(...candidates.map(mentions));
    return nearest(
      candidates.filter((service) => mentions(service) === most),
      key,
      (service) => service.key,
    )[0];
  }

  /** The RPC that a method's name stands for, in any copy of the service. */
  rpcOf(service: ProtoService, method: string): Rpc | undefined {
    const rpcs = this.copiesOf(service.fullName).flatMap((copy) => copy.rpcs);
    const find = (name: string): Rpc | undefined => rpcs.find((rpc) => folded(rpc.name) === folded(name));
    return find(method) ?? find(method.replace(/_?async$/i, ''));
  }

  copiesOf(fullName: string): readonly ProtoService[] {
    return this.byFullName.get(fullName) ?? [];
  }
}
