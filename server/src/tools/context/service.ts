import path from 'node:path';
import type { Engine } from '../../engine/engine';
import { SegmentFolder } from '../../search/segment-folder';
import { SymbolIndex } from '../../search/symbol-index';
import { SymbolSearch } from '../../search/symbol-search';

function createSearch(engine: Engine): SymbolSearch {
  const folder = new SegmentFolder(() => path.join(engine.cacheFolder, 'search'));
  return new SymbolSearch(new SymbolIndex(engine.graph, (key) => engine.readText(key), folder));
}

/** The search index, which is loaded or built by the first question that needs it. */
export async function searchOf(engine: Engine): Promise<SymbolSearch> {
  const search = engine.service(createSearch);
  await search.index.update();
  return search;
}
