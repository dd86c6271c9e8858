import type { Confidence, SymbolRef } from '../graph/model';
import type { Place } from '../protocol/tool-definition';

export const contractKinds = ['http', 'grpc', 'graphql', 'topic', 'ws', 'env'] as const;
export type ContractKind = (typeof contractKinds)[number];

/** A provider serves, sends or sets; a consumer calls, listens or reads. */
export type Role = 'provider' | 'consumer';
export type Origin = 'code' | 'spec' | 'config' | 'generated' | 'test';

export interface Site extends Place {
  /** `repo/path` */
  key: string;
  /** The UTF-16 offset of the call's or declaration's name, where it is known. */
  at?: number;
}

/** The call that makes a contract, and the wrappers around it, as `exprId` and `declId` name them. */
export interface Trace {
  call: string;
  /** For each wrapper, the call of it that leads here. */
  wrappers: [callee: string, call: string][];
}

/** One side of an API, at one place. */
export interface Contract {
  /** Such as `http::GET::/api/users/{id}`. A matched consumer carries its provider's id. */
  id: string;
  kind: ContractKind;
  role: Role;
  origin: Origin;
  site: Site;
  /** The folder of the deployable unit that holds the site: `repo` or `repo/folder`. */
  service: string;
  /** What the team calls it, unique in the workspace. A proto file, and what a monorepo's services share, has none. */
  serviceName?: string;
  /** The symbol around the site; -1 outside source code. */
  symbol: SymbolRef;
  /** What runs when a request or message arrives; -1 if that is not a symbol of its own. */
  handler: SymbolRef;
  /** The third-party host that a request goes to. */
  external?: string;
  trace?: Trace;
}

export interface Link {
  id: string;
  consumer: Contract;
  provider: Contract;
  /** `possible` when several services fit and nothing chooses among them. */
  confidence: Confidence;
  /** The gateway rule that the request passes. */
  gateway?: Site;
}

export const severities = ['error', 'warning', 'info'] as const;
export type Severity = (typeof severities)[number];
export type FindingType = 'orphan-consumer' | 'orphan-provider' | 'mismatch' | 'unresolved';

export interface Finding {
  type: FindingType;
  severity: Severity;
  id: string;
  site: Site;
  message: string;
  /** The other side: the nearest provider, the schema, the other copy. */
  related: { site: Site; message: string }[];
  /** The path of the payload's field that it is about, such as `items[].price`. */
  field?: string;
}

/** A call that would count as a request if a route served it. It raises no finding, unless one did before a change. */
export interface Unserved {
  id: string;
  site: Site;
}

/** A reason why a check of a service may pass although something is broken. */
export interface Gap {
  service: string;
  serviceName: string;
  reason: 'unseen-callers' | 'unread-file' | 'unlisted-routes' | 'unserved-requests';
  message: string;
  site?: Site;
}

/** Each list is in an order that depends only on the workspace's content. */
export interface ContractReport {
  contracts: readonly Contract[];
  links: readonly Link[];
  findings: readonly Finding[];
  unserved?: readonly Unserved[];
  gaps: readonly Gap[];
  /** Settings that could not be used and files that could not be searched, in words for the user. */
  problems: readonly string[];
}

export function siteAt(key: string, line: number, at?: number): Site {
  const cut = key.indexOf('/');
  return { key, repo: key.slice(0, cut), path: key.slice(cut + 1), line, at };
}

export const placeOfSite = ({ repo, path, line }: Site): Place => ({ repo, path, line });
export const describeSite = ({ key, line }: Site): string => `${key}:${line}`;

/** The service at one end of a contract, for people; the file where there is no service. */
export const describeService = ({ serviceName, site }: Contract): string => serviceName ?? site.key;
/** Any service may hold a copy of a proto file, so declaring an RPC is not serving it. */
export const onlyDeclares = ({ kind, origin }: Pick<Contract, 'kind' | 'origin'>): boolean =>
  kind === 'grpc' && origin === 'spec';

export const httpId = (method: string, path: string): string => `http::${method}::${path}`;
export const grpcId = (service: string, method: string): string => `grpc::${service}::${method}`;
export const graphqlId = (rootType: string, field: string): string => `graphql::${rootType}::${field}`;
export const namedId = (kind: 'topic' | 'ws' | 'env', name: string): string => `${kind}::${name}`;
export const kindOfId = (id: string): ContractKind => id.slice(0, id.indexOf('::')) as ContractKind;

/** Platforms and browsers call these. */
const calledFromOutside =
  /^grpc::grpc\.|^http::(HEAD|OPTIONS)::|^http::.*(\/_?(health\w*|ready\w*|readiness|live\w*|metrics|ping|version)|\*|\.(txt|xml|ico|js|css|png|svg|html|webmanifest|rss|atom)|::\/)$/;
export const isCalledFromOutside = (id: string): boolean => calledFromOutside.test(id);
