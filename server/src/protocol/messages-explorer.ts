/** What the graph explorer shows, and what passes between its webview and the extension. */
import type { ArchitectureLevel, ArchitectureQuery, LinkSites, SitesQuery } from './messages-architecture';
import type { ChangeAction, ChangeState } from './messages-change';
import type { Place } from './tool-definition';

/** A place that may know the UTF-16 offset of its name. */
export interface Spot extends Place {
  at?: number;
}

/** What sets code apart from a workspace's own source. */
export interface Marks {
  role?: 'test' | 'generated';
  /** It is in a read-only pack. */
  remote?: boolean;
}

export interface SymbolSummary extends Marks {
  id: string;
  /** Qualified, such as `Cart.total`. */
  name: string;
  kind: string;
  spot: Spot;
}

export type Side = 'callers' | 'callees';

export interface CallGraphQuery {
  root: string;
  /** Show the path between `root` and this symbol instead of the surroundings. */
  to?: string;
  direction: Side | 'both';
  depth: number;
  hideTests: boolean;
  hideGenerated?: boolean;
  /** By `sideKey`: sides that were opened or closed by hand, whatever the depth says. */
  expanded: Record<string, boolean>;
  /** The ids of the folds that were opened. */
  unfolded: string[];
}

export const sideKey = (side: Side, id: string): string => `${side} ${id}`;

export interface CallNode extends Marks {
  id: string;
  name: string;
  /** A symbol's kind, or what a fold gathers: `repository`, `folder`, `file`, `implementations` or `more`. */
  kind: string;
  /** Empty for a fold that spans repositories. */
  repo: string;
  /** None for a fold that spans services. */
  service?: string;
  /** Steps from the root: negative for callers. */
  layer: number;
  /** The node that this one was reached from. */
  parent?: string;
  spot?: Spot;
  /** The number of symbols in a fold. */
  folded?: number;
  /** The sides that can be opened or closed, with their numbers of symbols. */
  sides: Partial<Record<Side, { count: number; open: boolean }>>;
}

export type CallStyle = 'exact' | 'inferred' | 'dispatch' | 'contract';

export interface CallEdge {
  from: string;
  to: string;
  style: CallStyle;
  contract?: string;
  /** The first of the `count` call sites. */
  sites: Spot[];
  count: number;
}

export interface CallGraph {
  /** Empty when the root is not in the index. */
  nodes: CallNode[];
  edges: CallEdge[];
  /** What the picture leaves out. */
  notes: string[];
  /** In place of a picture: a symbol of the query has a new id, to ask with instead. */
  renamed?: { from: string; to: SymbolSummary };
}

export interface ContractEnd {
  /** Its name, or in a lone application its folder. A test, a proto file and a file that services share have none. */
  service?: string;
  spot: Spot;
  origin: string;
  /** It is in a read-only pack. */
  remote?: boolean;
}

export interface ContractProblem {
  type: string;
  severity: 'error' | 'warning' | 'info';
  message: string;
  service?: string;
  spot: Spot;
  /** The other side: the nearest provider, the schema, the other copy. */
  related: { message: string; service?: string; spot: Spot }[];
}

export interface ContractEntry {
  id: string;
  kind: string;
  /** The id for people, such as `GET /api/users/{id}`. */
  label: string;
  providers: ContractEnd[];
  consumers: ContractEnd[];
  /** The pairs of services that this contract is proved to join; `generated` if only through generated code. */
  links: { consumer: string; provider: string; generated?: boolean }[];
  problems: ContractProblem[];
}

/** Such as `Provided by cart`, or `Declared in cart.proto` for an end that is no service. */
export function endLabel(role: 'Provided by' | 'Used by', { service, origin, spot }: ContractEnd): string {
  if (service !== undefined) return `${role} ${service}`;
  const verb = role === 'Used by' ? 'Used' : origin === 'spec' ? 'Declared' : origin === 'config' ? 'Set' : 'Provided';
  return `${verb} in ${spot.path.slice(spot.path.lastIndexOf('/') + 1)}`;
}

export const contractKindNames: Record<string, string | undefined> = {
  http: 'HTTP',
  grpc: 'gRPC',
  graphql: 'GraphQL',
  topic: 'Topic',
  ws: 'WebSocket',
  env: 'Environment',
};

/** `GET /api/users/{id}` for `http::GET::/api/users/{id}`, and `Query.user` for `graphql::Query::user`. */
export function contractLabel(id: string): string {
  const [kind, ...parts] = id.split('::');
  if (kind === 'grpc') parts[0] = parts[0].slice(parts[0].lastIndexOf('.') + 1);
  return parts.join(kind === 'http' ? ' ' : kind === 'grpc' || kind === 'graphql' ? '.' : '::');
}

export interface IndexState {
  phase: 'starting' | 'indexing' | 'ready' | 'empty' | 'failed';
  /** Progress while indexing, or why nothing works. */
  message: string;
  done: number;
  total: number;
}

/** Webview to extension, as `[parameters, result]`. */
export interface ExplorerRequests {
  /** The webview has loaded and wants the current state. */
  ready: [null, void];
  callGraph: [CallGraphQuery, CallGraph];
  contracts: [null, ContractEntry[]];
  architecture: [ArchitectureQuery, ArchitectureLevel];
  architectureSites: [SitesQuery, LinkSites];
  search: [string, SymbolSummary[]];
  /** Where to start when nothing is chosen yet. */
  suggestions: [null, SymbolSummary[]];
  symbolAtCursor: [null, SymbolSummary | null];
  open: [{ spot: Spot; takeFocus: boolean }, void];
  copy: [string, void];
  saveSvg: [{ name: string; svg: string }, void];
  /** Carries the view into an editor tab. */
  openInEditor: [{ view: string }, void];
  run: ['restart' | 'showLog' | 'openFolder', void];
  change: [ChangeAction, void];
}

export type ExplorerCall = {
  [Name in keyof ExplorerRequests]: { id: number; name: Name; params: ExplorerRequests[Name][0] };
}[keyof ExplorerRequests];

/** Extension to webview. */
export type ExplorerEvent =
  | { type: 'answer'; id: number; result?: unknown; error?: string }
  | { type: 'index'; state: IndexState }
  | { type: 'changed' }
  | { type: 'change'; state: ChangeState }
  | { type: 'cursorMoved' }
  | { type: 'restore'; state: unknown }
  | { type: 'showCalls'; symbol: SymbolSummary }
  | { type: 'showArchitecture' }
  | { type: 'showContracts'; id?: string };
