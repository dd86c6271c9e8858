import { SourceText } from '../../lookup/source';
import type { Detection } from '../detections';
import type { ProtoFile } from './proto';

/** Something that is deployed under a name: a Compose service, a Kubernetes workload or service, an application. */
export interface Unit {
  /** The file that declares it. */
  key: string;
  names: string[];
  /** Where its code is, if the file says so. */
  folder?: string;
  image?: string;
  /** The ports at which it is reached on localhost. */
  ports?: string[];
  /** A workload's labels, as `name=value`. */
  labels?: string[];
  /** The labels of the workloads that a Kubernetes service stands for. */
  selector?: string[];
  /** The ConfigMaps from which a workload takes variables. */
  maps?: string[];
}

/** An address or a topic's name that the configuration gives a variable or property. Other values are never kept. */
export interface Setting {
  key: string;
  name: string;
  value: string;
  /** The unit that it is set for; otherwise it holds in the service around the file. */
  unit?: string;
  /** The ConfigMap that holds it. */
  map?: string;
}

/** What a file that is not source code says. */
export interface Spec {
  detections: Detection[];
  units: Unit[];
  settings: Setting[];
  proto?: ProtoFile;
  /** Why it could not be read whole, in words for the user. */
  failure?: string;
}

export const emptySpec = (): Spec => ({ detections: [], units: [], settings: [] });

export const partlyRead = (key: string, fault: string): string =>
  `${key} could not be read whole (${fault}), so some of its contracts may be missing.`;

/** Gives the 1-based line of each offset in a text. */
export function lineFinder(text: string): (offset: number) => number {
  const source = new SourceText(text);
  return (offset) => source.lineAt(offset);
}
