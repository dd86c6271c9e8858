import { canonicalRoutes, literalPrefix, parseAddress } from '../../server/src/contracts/addresses';
import { Configuration } from '../../server/src/contracts/configuration';
import { detectors } from '../../server/src/contracts/detect';
import { TopologyReader } from '../../server/src/contracts/topology';
import { match } from '../../server/src/contracts/match';
import { Ledger } from '../../server/src/contracts/match/ledger';
import { Services } from '../../server/src/contracts/services';

/** Reads and matches a workspace of one file, and returns how many contracts it has. */
export function readSpec([name, text]: [string, string]): number {
  const key = `repo/${name}`;
  const codebase: any = {
    repositories: [{ name: 'repo' }],
    settings: {},
    files: new Map([[key, { stamp: '' }]]),
    readText: (wanted: string) => (wanted === key ? text : undefined),
  };
  const steps = new TopologyReader(codebase).read();
  let step;
  while (!(step = steps.next()).done);
  const { specs, services, configuration, protoFiles, settings } = step.value;
  const detections = specs.flatMap((spec) => spec.detections);
  return match(new Ledger(services, configuration), detections, protoFiles, settings).contracts.length;
}

/** All that is done to a string from the code. */
export function readAddress(text: string): number {
  parseAddress(text);
  literalPrefix(text);
  new Configuration([], [], new Services([], [], [], new Map())).expand(text, 'repo/a');
  return canonicalRoutes(text).length;
}

/** How many detectors a source text calls for. */
export const prefilter = (text: string): number => detectors.filter(({ prefilter }) => prefilter?.test(text)).length;
