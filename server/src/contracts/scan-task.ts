import type { SourceFile } from '../graph/model';
import type { Replica } from '../resolve/codebase';
import type { ThreadTask } from '../workspace/threads';
import { FileScanner, type Scanned } from './file-scanner';
import { Topology, type TopologyData } from './topology';

/** Scans files, each given by its slot with the prefilter's earlier result, if that still holds. */
export const scanTask: ThreadTask<Replica, TopologyData, [slot: number, prefilterHits: number | undefined], Scanned[]> =
  {
    name: 'contracts',
    needsEdges: true,
    start(replica, { specs, markers }) {
      const scanner = new FileScanner(replica, new Topology(replica, specs, markers));
      return (batch) =>
        batch.map(([slot, prefilterHits]) => {
          const steps = scanner.scan(replica.graph.slots[slot] as SourceFile, prefilterHits);
          for (;;) {
            const { done, value } = steps.next();
            if (done) return value;
          }
        });
    },
  };
