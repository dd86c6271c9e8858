import type { SymbolRef } from '../graph/model';
import type { ContractKind, Origin, Role, Site, Trace } from './model';

// What one file says about contracts, as plain data. Addresses are strings with `{name}` for what is unknown.

export interface Located {
  site: Site;
  symbol?: SymbolRef;
  handler?: SymbolRef;
  /** By default it follows from the file's path. */
  origin?: Origin;
  trace?: Trace;
}

export interface Route extends Located {
  type: 'route';
  method: string;
  path: string;
  /** What `Mount.child` may name. */
  router: string;
  /** The prefix that the router was made with, which a mount may replace. */
  ownPrefix?: string;
  /** The id of the RPC that a gRPC gateway turns the request into. */
  rpc?: string;
  /** What `Mount.child` may name to put a prefix between the router's and the path. */
  controller?: string;
  /** The versions of the API that have the route, if it says so. */
  versions?: string[];
  /** The controller's method that the framework would call, and that does not exist. */
  missingAction?: string;
  /** What code calls the route to get its path, as in `reverse('boat-list')`. */
  name?: string;
}

export interface Mount {
  type: 'mount';
  child: string;
  parent: string;
  prefix: string;
  replacesOwnPrefix?: boolean;
  /** Paths that are left out. */
  except?: string[];
}

/** The paths of a router's routes start with `prefix` and their version. */
export interface Versioning {
  type: 'versioning';
  router: string;
  prefix: string;
  defaults: string[];
}

/** A place where routes are added that cannot be listed, since their paths or their routers are computed. */
export interface OpenMount {
  type: 'open';
  site: Site;
  parent: string;
  prefix: string;
  method?: string;
  /** Whole routers are mounted here, so it may be the place of one that no mount names. */
  takesRouters?: boolean;
}

/** A route that a framework adds, or a folder that it serves. It becomes a contract only if something requests it. */
export interface BuiltInRoute {
  type: 'built-in';
  site: Site;
  router: string;
  method: string;
  path: string;
}

/** A file that is served as it is, at `path`. */
export interface PublicFile {
  type: 'public';
  site: Site;
  path: string;
}

/** A source file that was read in part, or not at all. */
export interface UnreadFile {
  type: 'unread';
  site: Site;
  isSkipped: boolean;
}

export interface Request extends Located {
  type: 'request';
  /** `ANY` if it cannot be worked out. */
  method: string;
  url: string;
  /** What `BaseAddress.client` may name. */
  clients?: string[];
  /**
   * It counts only if a route fits it. `client`: the callee may be no HTTP client. `use`: a subclass inherits it, and
   * may never send it. `choice`: a caller's constant stands in a segment of the request that `refines` gives.
   */
  doubt?: 'client' | 'use' | 'choice';
  /** Names the callee of a doubtful request, so that its other calls can vouch for it. */
  callee?: string;
  refines?: string;
  /** The settings describe its callee, which wins over what else is found at the site. */
  isDeclared?: boolean;
  /** A test's client sends it, to the application under test (`local`) or to any server. */
  testClient?: 'local' | 'remote';
}

/** A request that names its route instead of a path. */
export interface RouteUse extends Located {
  type: 'routeUse';
  method: string;
  name: string;
  /** The route's handler, where the graph knows it. */
  action?: SymbolRef;
}

/** A base address that is set far from the requests, as by an interceptor. */
export interface BaseAddress {
  type: 'base';
  key: string;
  client: string;
  url: string;
}

/** A contract that is matched by its id. */
export interface Named extends Located {
  type: 'named';
  id: string;
  role: Role;
  /** The end of a socket that the code runs at. */
  side?: 'server' | 'client';
  /** What carries a socket's message, unless that is socket.io. Only the same protocol hears it. */
  protocol?: 'raw' | 'sse' | 'signalr' | 'phoenix';
  /** The messages of one socket. They count only if the other end of one of them is in the workspace. */
  group?: string;
  /** The name is a queue's or a subscription's, which bindings turn into routing keys or topics. */
  isQueue?: boolean;
  /** The AMQP exchange that is published to. */
  exchange?: string;
  /** Nothing breaks without the other side, as for a variable with a default. */
  isOptional?: boolean;
  /** What the code does without a variable, where that is known: it fails, or goes on with an empty value. */
  ifUnset?: 'fails' | 'goes on';
  /** It counts only if something certain has the same id. */
  isTentative?: boolean;
  /** The host that an RPC goes to, or the deployed unit that a variable is set for. */
  unit?: string;
}

/** A query, mutation or subscription of a tRPC router. */
export interface Procedure extends Located {
  type: 'procedure';
  router: string;
  name: string;
  method: string;
}

/** A tRPC router under a name in another. Without a parent, the name is the path that it is served at. */
export interface Subrouter {
  type: 'subrouter';
  parent: string;
  /** Empty for a router that is merged into its parent. */
  name: string;
  /** Empty if it cannot be worked out. */
  child: string;
}

export interface ProcedureCall extends Located {
  type: 'procedureCall';
  /** Such as `post.byId`. */
  path: string;
  /** A caller on the server names none. */
  method?: string;
  /** It counts only if there is such a procedure. */
  isTentative: boolean;
}

export interface Binding {
  type: 'binding';
  queue: string;
  exchange: string;
  routingKey: string;
  /** The file, if the names may hold `${placeholders}` of the configuration. */
  key?: string;
}

export interface Unresolved extends Located {
  type: 'unresolved';
  kind: ContractKind;
  role: Role;
  /** What is known of the target. If nothing is, not even that it has a name, it is not reported. */
  written: string;
}

/** A site whose evaluation reached its bound, so that what else was found there may be incomplete. */
export interface Abandoned extends Located {
  type: 'abandoned';
  kind: ContractKind;
}

/** A fault that shows at one site, such as a field that the schema lacks. */
export interface Mismatch extends Located {
  type: 'mismatch';
  id: string;
  message: string;
  related?: Site;
}

/** Requests whose path starts with `when` lose `drop` segments and go on to `target`, which may add a prefix. */
export interface GatewayRule {
  type: 'gateway';
  site: Site;
  when: string;
  drop: number;
  target: string;
}

/** Operations or a schema, which are read once all schemas are known. The site is that of the text's start. */
export interface GraphqlDocument extends Located {
  type: 'graphql';
  text: string;
}

/** Code that serves a gRPC service, whichever of its RPCs it has methods for. */
export interface GrpcServer extends Located {
  type: 'grpc-server';
  /** With its package. */
  service: string;
}

/** A Python schema in this file is told to keep the names of its fields, which it would otherwise put in camel case. */
export interface VerbatimFields extends Located {
  type: 'graphql-verbatim';
}

export type Detection =
  | GraphqlDocument
  | VerbatimFields
  | Route
  | Mount
  | GrpcServer
  | Versioning
  | OpenMount
  | BuiltInRoute
  | PublicFile
  | UnreadFile
  | Request
  | RouteUse
  | BaseAddress
  | Named
  | Procedure
  | Subrouter
  | ProcedureCall
  | Binding
  | Unresolved
  | Abandoned
  | Mismatch
  | GatewayRule;
export type DetectionOf<Type extends Detection['type']> = Extract<Detection, { type: Type }>;

export const ofType = <Type extends Detection['type']>(all: readonly Detection[], type: Type): DetectionOf<Type>[] =>
  all.filter((one): one is DetectionOf<Type> => one.type === type);

/** The router that stands for a whole application, so that a prefix set at start-up reaches all its controllers. */
export const applicationRouter = (service: string): string => `application:${service}`;

/** Marks the id of a router that serves nothing until it is mounted. The id starts with a file's key. */
export const partialRouter = (id: string): string => `+${id}`;
export const needsMount = (router: string): boolean => router.startsWith('+');
export const fileOfRouter = (router: string): string => router.slice(1).replace(/[:#]\d+;.*/s, '');
