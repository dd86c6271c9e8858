/** A picture of any view, before layout. */
import type { Layout } from './layout';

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
  | 'broken'
  | 'uses'
  | 'catalogue'
  | 'table'
  | 'cycle'
  | 'forbidden';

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
  /** A test or generated code. An outline puts it farthest from its parent, since few rows are in sight. */
  isMinor?: boolean;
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
  /** It shows only while the pointer or the focus is on one of its ends. */
  isLatent?: boolean;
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
  /** In place of the canvas's own layouts, and of its help for screen readers. */
  layOut?(view: { width: number; height: number }): Layout;
  keyHelp?: string;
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
  uses: ['Uses', 'Imports, calls or names something in it'],
  catalogue: ['Names', 'The catalogue lists one of its modules among those that the pack uses'],
  table: ['Table', 'Queries, maps or migrates it'],
  cycle: ['Closes a cycle', 'The weakest dependency of a cycle'],
  forbidden: ['Breaks a rule', 'An import that a rule forbids'],
};

/** The styles that a scene needs explained. */
export const stylesIn = ({ edges }: Scene): EdgeStyle[] =>
  (Object.keys(legendTexts) as EdgeStyle[]).filter((style) => edges.some((edge) => edge.style === style));
