/** A picture of either view, before layout. */

export type EdgeStyle =
  | 'exact'
  | 'inferred'
  | 'dispatch'
  | 'contract'
  | 'request'
  | 'http'
  | 'grpc'
  | 'graphql'
  | 'message'
  | 'setting'
  | 'broken';

/** A small button on a node's border that opens or closes one side of it. */
export interface Handle {
  side: 'before' | 'after';
  text: string;
  title: string;
  toggle(): void;
}

export interface SceneNode {
  id: string;
  label: string;
  /** Stands in for a label that does not fit. */
  shortLabel?: string;
  detail: string;
  /** The end that a long detail loses; a path loses its start. */
  detailCut?: 'start' | 'end';
  icon: string;
  /** Nodes with the same group are boxed together. */
  group?: string;
  tone?: 'root' | 'fold' | 'missing';
  /** It is in a pack, and not on this machine as source. */
  remote?: boolean;
  /** For the tooltip and screen readers. */
  description: string;
  /** For the outline layout: steps from the root, and the node that this one hangs from. */
  layer?: number;
  parent?: string;
  handles: Handle[];
  badge?: { severity: string; text: string };
  activate(): void;
  /** The double click. */
  centre?(): void;
}

export interface SceneEdge {
  id: string;
  from: string;
  to: string;
  style: EdgeStyle;
  label?: string;
  description: string;
  activate(): void;
}

export interface Scene {
  title: string;
  nodes: SceneNode[];
  edges: SceneEdge[];
  /** Whether the nodes form a tree that a narrow view can show as an outline. */
  rooted: boolean;
  /** Each node leads to the next, so an outline needs no indents. */
  isPath?: boolean;
}

export const edgeId = (...parts: string[]): string => JSON.stringify(parts);

export const legendTexts: Record<EdgeStyle, [string, string]> = {
  exact: ['Call', 'Proved by scopes, imports and declared types'],
  inferred: ['Inferred', 'Rests on an inferred type or a framework convention'],
  dispatch: ['Dispatch', 'From a call of an interface or base method to an implementation'],
  contract: ['Contract', 'Across an API: HTTP, gRPC, GraphQL, a topic or a WebSocket'],
  request: ['Request', 'From the caller to the service that answers'],
  http: ['HTTP', 'From the caller to the service that answers'],
  grpc: ['gRPC', 'From the client to the service that answers'],
  graphql: ['GraphQL', 'From the operation to the service that resolves it'],
  message: ['Message', 'From the sender to the listener'],
  setting: ['Environment', 'From where a variable is set to where it is read'],
  broken: ['Broken', 'Nothing provides it, or the two sides disagree'],
};

/** The styles that a scene needs explained. */
export const stylesIn = ({ edges }: Scene): EdgeStyle[] =>
  (Object.keys(legendTexts) as EdgeStyle[]).filter((style) => edges.some((edge) => edge.style === style));
