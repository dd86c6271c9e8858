// Some contracts show only in a file's text, so a pack without source keeps what was detected with it.
import { isDeepStrictEqual } from 'node:util';
import type { Graph } from '../graph/graph';
import { repoOf } from '../languages/kit/paths';
import { lacksSource } from '../lookup/source';
import type { Replica, StandIn } from '../resolve/codebase';
import { attempt } from '../workspace/errors';
import { packOf } from '../workspace/repositories';
import type { Detection } from './detections';
import type { Spec } from './specs/spec';

/** A search's result, and the files and settings that it read. */
interface Found {
  detections?: Detection[];
  reads?: [key: string, revision: number][];
  settings?: [name: string, key: string, value: string | null][];
}

const holdsSymbol = (field: string): boolean => /^(?:symbol|handler|action)$/.test(field);

export const encodeDetections = (graph: Graph, detections: readonly Detection[]): string =>
  JSON.stringify(detections, (field, value: unknown) =>
    holdsSymbol(field) && typeof value === 'number' && value >= 0 ? graph.idOf(value) : value,
  );

function stored<Value>(codebase: Replica, key: string, part: StandIn): Value | undefined {
  // Their keys have the pack's own name, which only its newest version goes by.
  const json = packOf(codebase.repositories, repoOf(key))?.isNewest && codebase.readStandIn?.(key, part);
  const revive = (field: string, value: unknown): unknown =>
    holdsSymbol(field) && typeof value === 'string' ? (codebase.graph.byId(value) ?? -1) : value;
  return json ? attempt(() => JSON.parse(json, revive) as Value) : undefined;
}

export const storedSpec = (codebase: Replica, key: string): Spec | undefined => stored(codebase, key, 'spec');

/** What was found with the text stands, unless the new search drew on something outside the file's repository. */
export function withStoredDetections<Scanned extends Found>(codebase: Replica, key: string, scanned: Scanned): Scanned {
  if (!lacksSource(codebase, key)) return scanned;
  const { detections = [], reads = [], settings = [] } = scanned;
  const isOutside =
    reads.some(([read]) => repoOf(read) !== repoOf(key)) || settings.some(([, , value]) => value !== null);
  const isSettled = ({ type }: Detection): boolean => type !== 'unresolved' && type !== 'abandoned';
  const isGrpc = (one: Detection): boolean =>
    one.type === 'grpc-server' || ('id' in one && one.id.startsWith('grpc::'));
  const fresh = isOutside ? detections : detections.filter(isGrpc);
  const placeOf = (one: Detection): unknown => ('site' in one ? [one.site.key, one.site.line] : one);
  const hasPlaceOf = (all: Detection[], one: Detection): boolean =>
    all.some((other) => isDeepStrictEqual(placeOf(other), placeOf(one)));
  const kept = (stored<Detection[]>(codebase, key, 'detections') ?? []).filter((one) =>
    isSettled(one) ? !hasPlaceOf(fresh.filter(isSettled), one) : !isOutside && !hasPlaceOf(fresh, one),
  );
  const all = [...kept, ...fresh.filter((one) => isSettled(one) || !hasPlaceOf(kept, one))];
  return { ...scanned, detections: all.length > 0 ? all : undefined };
}
