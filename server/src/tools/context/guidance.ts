import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { findFiles } from '../../lookup/paths';
import { rulesFor } from '../../rules';
import { noteLine, notesFor } from '../memory/service';
import { ruleLine } from '../rules/render';
import type { Section } from './sections';

/** The rules and memories that bear on a task. `given` is what the asker named, `found` what the search added. */
export async function guidanceFor(
  engine: Engine,
  task: string,
  given: { symbols: SymbolRef[]; paths: string[] },
  found: SymbolRef[],
) {
  const paths = given.paths.flatMap((path) => {
    const keys = findFiles(engine, path);
    return keys.length > 0 ? keys : [path];
  });
  const likelyPaths = [...new Set(found.map((symbol) => engine.graph.fileOf(symbol).key))];
  const rules = await rulesFor(engine, { task, paths, symbols: given.symbols, likelyPaths });
  const memories = await notesFor(engine, { task, symbols: found, paths });
  const sections: Section[] = [
    { title: '## Rules', rows: rules.map(ruleLine), more: 'rules', share: 3 },
    { title: '## Memories', rows: memories.map(noteLine), more: 'surface_memories', share: 3 },
  ];
  return { rules, memories, sections };
}
