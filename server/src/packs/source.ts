import type { NamedRoot } from '../workspace/repositories';
import type { Catalogue, CatalogueEntry, Shard } from './catalogue';
import type { Pack } from './pack';

/** Where packs come from. Each method throws `PackError` with the cause. */
export interface PackSource {
  /** As it is tracked: a path or a URL. */
  readonly location: string;
  /** What the user should know although the catalogue could be read, such as a pack that was left out. */
  readonly warnings: readonly string[];
  /** For a source whose packs depend on what is checked out. It is told before `catalogue` is asked. */
  noteCheckouts?(checkouts: readonly NamedRoot[]): void;
  /** The same object for as long as it is unchanged. It is asked before each question, so it must be cheap. */
  catalogue(signal?: AbortSignal): Promise<Catalogue>;
  /** For a source that keeps a copy: the catalogue as it is now, however long that takes. */
  refresh?(signal?: AbortSignal): Promise<Catalogue>;
  shard(name: string, signal?: AbortSignal): Promise<Shard>;
  pack(entry: CatalogueEntry, signal?: AbortSignal): Promise<Pack>;
}
