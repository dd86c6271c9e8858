import {
  decoratorNamed,
  childrenNamed,
  Flag,
  has,
  isCallable,
  isClassLike,
  lastName,
  type Decl,
  type Expr,
} from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import { isOutside, spell, stepsOf, type Value } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import { typeNamesIn } from '../../resolve/values/variables';
import { parseAddress } from '../addresses';
import type { Detection, Located } from '../detections';
import { grpcId, siteAt } from '../model';
import type { ProtoService } from '../specs/proto';
import { folded } from '../specs/proto-index';
import { Call } from './call';
import { type Detector, type Scan } from './scan';

// Generated code is known by how each language's generator names things after the service.

const serverBase =
  /^(?:Unimplemented|Unsafe)?(\w+?)(?:CoroutineImplBase|ImplBase|Servicer|Server|Base|Handler|Controller|Implementation|Interface)$/;
const registration = /^(?:Register(\w+?)(?:Handler)?Server|add_(\w+)Servicer_to_server|New(\w+)Handler)$/;
const clientName =
  /^(?:[nN]ew|I(?=[A-Z]))?(\w+?)(?:(?:Blocking|Future|Coroutine|BlockingV2|Async)?Stub|(?:Promise)?Client(?:Impl)?|Grpc(?:Kt)?)$/;
const takesDescriptor = /^(rpc|unary|invoke|client|callUnaryMethod|use(Suspense)?(Infinite)?Query|useMutation)$/;
/** What stubs have besides their RPCs. */
const stubMember =
  /^(with[A-Z_]|new|New|close|Close|get(Channel|CallOptions)|waitForReady|connect|clone|bind|Dispose|toString|[A-Z]\w*(Client|Stub)$|_)/;

export const grpc: Detector = {
  kind: 'grpc',
  prefilter:
    /grpc|Grpc|GRPC|Servicer|Register\w{1,40}Server|Unimplemented\w{1,40}Server|_server::|connectrpc|bufbuild\/connect|New\w{1,40}ServiceHandler|\b(\w{1,40})\.\1Base\b|::Service\b/,
  inFile(scan) {
    const { decls, exprs } = scan.facts;
    const calls = exprs.filter((expr) => expr.kind === 'call').map((expr) => new Call(scan, expr));
    const stubNames = new Set(decls.filter(mayHoldStub).map(({ name }) => name));
    return [
      ...decls.flatMap((decl) => [...byBase(scan, decl), ...byDecorator(scan, decl)]),
      ...calls.flatMap((call) => [...byRegistration(call), ...clientCall(call, stubNames), ...byDescriptor(call)]),
    ];
  },
};

const serviceNamed = (scan: Scan, name: string | undefined): ProtoService | undefined =>
  name ? scan.workspace.protos.named(name, scan.key, () => scan.textOf()) : undefined;

function provided(scan: Scan, service: ProtoService, members: readonly Decl[]): Detection[] {
  return members.flatMap((member): Detection[] => {
    const rpc = has(member, Flag.Abstract) ? undefined : scan.workspace.protos.rpcOf(service, member.name);
    if (!rpc || scan.values.isLibrary(member)) return [];
    const handler = isCallable(member.kind) ? undefined : scan.handlerIn(member.values[0]);
    return [
      {
        type: 'named',
        id: grpcId(service.fullName, rpc.name),
        role: 'provider',
        ...scan.atDecl(member),
        ...(handler === undefined ? {} : { handler }),
      },
    ];
  });
}

/** A server is known even if it has a method for none of its RPCs, so that a call of its last one is seen to break. */
const serverOf = (service: ProtoService, located: Located): Detection => ({
  type: 'grpc-server',
  service: service.fullName,
  site: located.site,
});

/** A type's methods for a service's RPCs, wherever they are declared. */
function methodsOf(scan: Scan, type: Decl, service: ProtoService): Decl[] {
  const inherited = scan.workspace.protos
    .copiesOf(service.fullName)
    .flatMap(({ rpcs }) => rpcs)
    .flatMap(({ name }) => scan.values.evaluation.memberOf(instance(type), name, 'call')?.members[0]?.decl ?? []);
  return [
    ...new Set([...type.children.filter((member) => isCallable(member.kind) || member.kind === 'field'), ...inherited]),
  ];
}

function byBase(scan: Scan, type: Decl): Detection[] {
  if (type.kind === 'variable' || type.kind === 'constant') {
    const service = serviceNamed(scan, /^I?(\w+)(Server|Handlers|Implementation)$/.exec(lastName(type.type))?.[1]);
    const object = type.values[0]?.decl;
    if (!service || !object) return [];
    return [
      ...provided(scan, service, object.children),
      ...(object.bases.length === 0 ? [serverOf(service, scan.atDecl(type))] : []),
    ];
  }
  if ((!isClassLike(type.kind) && type.kind !== 'extension') || type.kind === 'interface') return [];
  return type.bases.flatMap((base) => {
    const name = lastName(base);
    // `Silo::Service` in C++ and Ruby, and in Rust a trait named as the service is.
    const isNested = /^(Service|AsyncService|CallbackService)$/.test(name);
    const stem = isNested
      ? lastName(base.target).replace(/Grpc$/, '')
      : type.kind === 'extension'
        ? name
        : serverBase.exec(name)?.[1];
    const service = serviceNamed(scan, stem) ?? serviceNamed(scan, stem?.replace(/^I(?=[A-Z])/, ''));
    const isOwn = scan.values.of(base).some((value) => value.is === 'decl');
    if (!service || isOwn) return [];
    const subtypes = scan.values.usage.subtypesOf(type);
    const methods = [type, ...subtypes].flatMap((one) =>
      provided(scan, service, one.kind === 'extension' ? one.children : methodsOf(scan, one, service)),
    );
    // With no method to confirm it, a base such as `CartController` may have nothing to do with the service.
    const isSure =
      isNested ||
      /^Unimplemented|(ImplBase|Servicer)$/.test(name) ||
      lastName(base.target) === stem ||
      /grpc|tonic|_server::|connectrpc/i.test(scan.textOf());
    return isSure ? [...methods, serverOf(service, scan.atDecl(type))] : methods;
  });
}

/** NestJS's `@GrpcMethod('Service', 'Method')`. */
function byDecorator(scan: Scan, method: Decl): Detection[] {
  const decorator = decoratorNamed(method, /^Grpc(Stream)?(Method|Call)$/);
  if (!decorator) return [];
  const call = new Call(scan, decorator);
  const service = serviceNamed(scan, call.strings(0)[0] ?? method.parent?.name);
  const name = call.strings(1)[0] ?? method.name;
  if (!service) return [];
  const rpc = scan.workspace.protos.rpcOf(service, name);
  return rpc
    ? [{ type: 'named', id: grpcId(service.fullName, rpc.name), role: 'provider', ...scan.atDecl(method) }]
    : [missing(scan, service, name, decorator)];
}

function byRegistration(call: Call): Detection[] {
  const { scan } = call;
  const name = lastName(call.expr);
  const stem = registration.exec(name)?.slice(1).find(Boolean);
  const [definition] = call.positional;
  // Connect's `router.service(Silo, methods)` and nice-grpc's `server.add(SiloDefinition, methods)`.
  const isPlain = /^(service|add)$/.test(name) && call.positional.length > 1 && /connect|nice-grpc/.test(scan.textOf());
  if (!stem && !isPlain && !/^(addService|addProtoService)$/.test(name)) return [];
  const written = lastName(definition) === 'service' ? lastName(definition.target) : lastName(definition);
  const service =
    serviceNamed(scan, stem ?? written) ??
    (stem ? undefined : serviceNamed(scan, written.replace(/(Service|Definition)$/, '')));
  if (!service) return [];
  const membersOf = (value: Value): Decl[] => {
    if (!('decl' in value)) return [];
    if (value.decl.kind === 'module') return value.decl.children.filter((member) => isCallable(member.kind));
    if (value.decl.kind !== 'interface') return methodsOf(scan, value.decl, service);
    return scan.values.usage.subtypesOf(value.decl).flatMap((type) => methodsOf(scan, type, service));
  };
  const servers = call.valuesAt(/^(add_|New)/.test(name) ? 0 : name.endsWith('HandlerServer') ? 2 : 1);
  // An object that is spread from others, or filled in later, may have any method.
  const isComplete = (value: Value): boolean =>
    'decl' in value &&
    (value.decl.kind === 'object'
      ? value.decl.bases.length === 0 && (value.decl.children.length > 0 || value.decl.expr?.parent === call.expr)
      : value.decl.kind === 'class' || value.decl.kind === 'struct');
  return [
    ...(servers.length > 0 && servers.every(isComplete) ? [serverOf(service, scan.at(call.expr))] : []),
    ...provided(scan, service, servers.flatMap(membersOf)),
    ...servers.flatMap((server) => (server.is === 'instance' ? healthOf(scan, server.decl) : [])),
  ];
}

/** A server often answers health checks too, under no base and no registration of their own. */
function healthOf(scan: Scan, server: Decl): Detection[] {
  const health = serviceNamed(scan, 'Health');
  const takesCheck = (method: Decl): boolean =>
    method.children.some(({ type }) => lastName(type) === 'HealthCheckRequest');
  return health ? provided(scan, health, methodsOf(scan, server, health).filter(takesCheck)) : [];
}

/** Connect's `Silo.method.load` and gRPC-Web's `Silo.Load` stand for an RPC, which the call serves or sends. */
function byDescriptor(call: Call): Detection[] {
  const { scan, expr } = call;
  const [descriptor, handler] = call.positional;
  const name = lastName(expr);
  if (descriptor?.kind !== 'member' || !takesDescriptor.test(name)) return [];
  const owner = /^methods?$/.test(lastName(descriptor.target)) ? descriptor.target?.target : descriptor.target;
  const service = serviceNamed(scan, lastName(owner));
  const rpc = service && scan.workspace.protos.rpcOf(service, descriptor.name);
  if (!service || !rpc) return [];
  const found = { type: 'named', id: grpcId(service.fullName, rpc.name), ...scan.at(expr) } as const;
  return [
    name === 'rpc' ? { ...found, role: 'provider', handler: scan.handlerIn(handler) } : { ...found, role: 'consumer' },
  ];
}

const stubWord = /stub|client/i;
const mayHoldStub = ({ kind, type, values }: Decl): boolean =>
  !isCallable(kind) && [type, ...values.map((value) => calleeOf(value))].some((expr) => stubWord.test(lastName(expr)));

/** A method that is no RPC, as after one was removed, is looked at only on what may be a stub. */
function clientCall(call: Call, stubNames: ReadonlySet<string>): Detection[] {
  const { scan } = call;
  const callee = calleeOf(call.expr);
  if (callee?.kind !== 'member') return [];
  const isRpcName = [callee.name, callee.name.replace(/_?async$/i, '')].some((name) =>
    scan.workspace.protos.rpcNames.has(folded(name)),
  );
  const receiver = lastName(callee.target);
  if (!isRpcName && !/^check/i.test(callee.name) && !stubWord.test(receiver) && !stubNames.has(receiver)) return [];
  // `promisify(client.getCart)` and the like are not followed; a wrapper that is the workspace's own is not a stub.
  const stubs = call.receivers.filter(
    (value) => value.is === 'outside' || (value.is === 'instance' && value.decl.kind === 'interface'),
  );
  for (const stub of stubs) {
    const { service, isCertain } = serviceOfStub(call, stub) ?? {};
    if (!service) continue;
    const rpc = scan.workspace.protos.rpcOf(service, callee.name);
    if (rpc)
      return [
        {
          type: 'named',
          id: grpcId(service.fullName, rpc.name),
          role: 'consumer',
          ...scan.at(call.expr),
          unit: hostOf(call, stub),
        },
      ];
    if (isCertain && service.key && !stubMember.test(callee.name))
      return [missing(scan, service, callee.name, call.expr)];
  }
  return [];
}

function serviceOfStub(call: Call, stub: Value): { service: ProtoService | undefined; isCertain: boolean } | undefined {
  const { scan } = call;
  const fromNames = (names: readonly string[]): ProtoService | undefined =>
    names.map((name) => serviceNamed(scan, clientName.exec(name)?.[1])).find(Boolean);
  if (stub.is !== 'outside') {
    // NestJS types a stub by an interface of the workspace's own.
    const name = 'decl' in stub && /ClientGrpc/.test(scan.textOf()) ? stub.decl.name : '';
    return { service: fromNames([name]) ?? serviceNamed(scan, name), isCertain: false };
  }
  const steps = stepsOf(stub);
  const words = stub.path
    .replace(/^[^#]*#/, '')
    .split(/[.?]/)
    .map((word) => word.replace(/\(\)$/, ''))
    .filter((word) => !/^(with[A-Z_]|clone$|unwrap$|expect$)/.test(word));
  const [last, beforeLast] = [words.at(-1) ?? '', words.at(-2) ?? ''];
  const made = steps.findLast((step) => step.call);
  const maker = made?.call && new Call(scan, made.call, made.frame);
  // `new proto.Silo(address)`, `getService('Silo')`, `createClient(Silo, transport)`, `Silo::Stub.new`, `SiloClient::connect`.
  const direct = made?.call?.kind === 'new' && made === steps.at(-1) ? serviceNamed(scan, last) : undefined;
  const asked =
    maker && (/^(getService|create\w*Client)$/.test(last) || (last === 'create' && stub.path.startsWith('nice-grpc')))
      ? serviceNamed(scan, maker.strings(0)[0] ?? lastName(maker.positional[0]).replace(/Definition$/, ''))
      : undefined;
  const isFactory = /^(new\w*|New\w*|connect|Stub|stub)$/.test(last);
  const nested = isFactory
    ? (fromNames([beforeLast]) ??
      (/Stub/.test(last + beforeLast)
        ? serviceNamed(scan, beforeLast === 'Stub' ? words.at(-3) : beforeLast)
        : undefined))
    : undefined;
  const traced = stub.path.startsWith('?') && !stub.call ? undefined : (fromNames([last]) ?? direct ?? asked ?? nested);
  if (traced) return { service: traced, isCertain: /grpc|pb|proto|Stub/i.test(stub.path) };
  const isVague = stub.path.startsWith('?') || stub.aliases.some((alias) => /^[A-Z]/.test(alias));
  return isVague ? { service: fromNames([...stub.aliases, ...typesOfReceiver(call)]), isCertain: false } : undefined;
}

function typesOfReceiver(call: Call): string[] {
  const receiver = calleeOf(call.expr)?.target;
  const decl =
    receiver?.decl ??
    (receiver?.kind === 'name' ? childrenNamed(call.scan.facts.decls[0], receiver.name)[0] : undefined);
  return typeNamesIn(decl?.type);
}

/** The host that the stub, or its channel, was given. */
function hostOf(call: Call, stub: Value, depth = 0): string | undefined {
  if (stub.is === 'text')
    return /^(\w+:\/\/)?[\w.-]+:\d+$/.test(spell(stub)) ? parseAddress(spell(stub))?.host : undefined;
  const makers = isOutside(stub) && depth < 2 ? stepsOf(stub).filter((step) => step.call) : [];
  return makers
    .flatMap((step) => call.scan.values.of(step.call?.args[0], step.frame))
    .map((value) => hostOf(call, value, depth + 1))
    .find(Boolean);
}

function missing(scan: Scan, service: ProtoService, method: string, at: Expr): Detection {
  const message = `${service.fullName} has no RPC ${method}; it has ${service.rpcs.map(({ name }) => name).join(', ') || 'none'}.`;
  return {
    type: 'mismatch',
    id: grpcId(service.fullName, method),
    message,
    related: siteAt(service.key, service.line),
    ...scan.at(at),
  };
}
