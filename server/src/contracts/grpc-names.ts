import type { FileFacts } from '../facts/facts';
import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';

/** How generated code names a service's stubs, bases and registrations. */
const generatedName =
  /^(?:New|Register|Unimplemented|add_)?([A-Z]\w*?)(?:Servicer\w*|(?:Blocking|Future)?Stub|Client|Server|Grpc\w*|(?:Impl)?Base)$/;

/** These tell of gRPC even in a file that shows no other sign of it. */
const telling = /^(?:New(\w+)Client|Register(\w+)Server|([A-Z]\w*?)(?:Blocking|Future)?Stub|([A-Z]\w*Service)Client)$/;

/** Tells the services that a file may serve or call, for finding a proto that its own repository lacks. */
export function serviceFinder({ graph, program }: Replica): (file: SourceFile, readsProtos?: boolean) => string[] {
  const byName = new Map<number, string>();
  return (file, readsProtos) => {
    const facts = readsProtos ? program.factsOnce(file) : undefined;
    const names = new Set(facts && servicesNamedIn(facts));
    for (let row = 0; row < file.edges.length; row += edgeWidth) {
      if (file.edges[row + EdgeColumn.To] >= 0) continue;
      const id = file.edges[row + EdgeColumn.Name];
      names.add(cached(byName, id, () => telling.exec(graph.strings.text(id))?.slice(1).join('') ?? ''));
    }
    return [...names].filter(Boolean).sort();
  };
}

function servicesNamedIn({ exprs }: FileFacts): string[] {
  return exprs.flatMap(({ kind, name, parent }) => {
    if (kind !== 'name' && kind !== 'member' && kind !== 'string') return [];
    // A proto that is loaded at run time gives `proto.Stock.service` and `new proto.Stock(address)`.
    const isLoaded = kind === 'member' && (parent?.kind === 'new' || parent?.name === 'service');
    return (
      generatedName.exec(name)?.[1] ?? (/^[A-Z]\w*$/.test(name) && (isLoaded || name.endsWith('Service')) ? name : [])
    );
  });
}
