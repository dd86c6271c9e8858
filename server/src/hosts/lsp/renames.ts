import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { symbolPrint } from '../../memory/look-alikes';

const mostSymbolsKept = 100;
const mostNamesakes = 500;

interface Sighting {
  key: string;
  name: string;
  kind: string;
  /** Of its text without its name. */
  hash: string;
  /** The ids of the symbols that were there beside it, and so cannot be what it has become. */
  others: Set<string>;
}

/** Follows the symbols that pictures were drawn of through a rename or a move, whichever tool made it. */
export class Renames {
  private readonly sightings = new Map<string, Sighting>();

  constructor(private readonly engine: Engine) {}

  note(symbol: SymbolRef): void {
    const { graph } = this.engine;
    const { file, name, kind } = graph.info(symbol);
    const others = new Set(this.candidates(file.key, name).map((other) => graph.idOf(other)));
    const id = graph.idOf(symbol);
    this.sightings.delete(id);
    this.sightings.set(id, { key: file.key, name, kind, hash: symbolPrint(this.engine, symbol).hash, others });
    if (this.sightings.size > mostSymbolsKept) this.sightings.delete([...this.sightings.keys()][0]);
  }

  /** The one new symbol with its text, or with its name in its file, as after its class was renamed. */
  successorOf(id: string): SymbolRef | undefined {
    const { graph } = this.engine;
    const seen = this.sightings.get(id);
    if (!seen) return undefined;
    const fitting = this.candidates(seen.key, seen.name).filter((symbol) => {
      const { file, name, kind } = graph.info(symbol);
      if (kind !== seen.kind || seen.others.has(graph.idOf(symbol))) return false;
      return (name === seen.name && file.key === seen.key) || symbolPrint(this.engine, symbol).hash === seen.hash;
    });
    const namesakes = fitting.filter((symbol) => graph.nameOf(symbol) === seen.name);
    return [fitting, namesakes].find((some) => some.length === 1)?.[0];
  }

  private candidates(key: string, name: string): SymbolRef[] {
    const { graph } = this.engine;
    const namesakes = graph.named(name);
    return [...new Set([...(graph.file(key)?.symbols ?? []), ...(namesakes.length > mostNamesakes ? [] : namesakes)])];
  }
}
