// What the editor's features need of the packs. Lenses and hovers ask for nothing, so they never fetch.
import type { Position } from 'vscode-languageserver';
import type { CallGraphQuery } from '../../protocol/messages-explorer';
import { loadSymbol, packsNamed } from '../../tools/packs/choose-packs';
import { linkImportsOf } from '../../tools/packs/link-dependencies';
import { idsOf, linkInto, linkOutOf, linkWalk } from '../../tools/packs/link-walks';
import type { Loader } from '../../tools/packs/loader';
import { pathWithin, realPath } from '../../workspace/repositories';
import { pathOfUri } from './places';
import type { PackQuestion, Session } from './session';
import { cursorAt, namedAt } from './symbols';

const minSearchedName = 4;

/** The packs of these ids or keys, which may have left the graph since the editor was given them. */
export const packsOf =
  (...ids: (string | undefined)[]) =>
  (loader: Loader) =>
    loader.load(packsNamed(loader, ids));

/** What the name under the cursor means, and with `withUses` also where that is used. */
export const atCursor =
  (session: Session, uri: string, position: Position, withUses = false): PackQuestion =>
  async (loader) => {
    const { engine } = session;
    const file = realPath(pathOfUri(uri) ?? '');
    const holds = (repo: string, checksum: string): boolean =>
      pathWithin(engine.mounts.rootOf(repo, checksum), file) !== undefined;
    await loader.load([...loader.directory.packs.values()].filter(({ repo, checksum }) => holds(repo, checksum)));
    const cursor = cursorAt(session, uri, position);
    if (!cursor) return;
    const around = (): string[] => {
      const source = engine.graph.file(cursor.key);
      return idsOf(loader, [(source && engine.graph.symbolAt(source, cursor.line)) ?? -1]);
    };
    if (namedAt(engine, cursor) === undefined) {
      await linkImportsOf(loader, [cursor.key]);
      await linkOutOf(loader, around());
    }
    const named = idsOf(loader, [namedAt(engine, cursor) ?? -1]);
    await packsOf(...named)(loader);
    if (withUses) await linkInto(loader, named);
  };

/** Only a whole name loads a pack, since a search box asks at every keystroke. */
export const namedBy =
  (query: string): PackQuestion =>
  async (loader) => {
    if (query.trim().length >= minSearchedName) await loadSymbol(loader, query);
    loader.gaps.clear();
  };

export const callsAt =
  (id: string, end: 'from' | 'to'): PackQuestion =>
  async (loader) => {
    await packsOf(id)(loader);
    await (end === 'from' ? linkInto : linkOutOf)(loader, [id]);
  };

/** A closed node shows how many neighbours it has, so each walk goes one level further than the picture. */
export const callGraphAt =
  ({ root, to, direction, depth, expanded }: CallGraphQuery): PackQuestion =>
  async (loader, { linkPath }) => {
    await packsOf(root, to)(loader);
    if (to !== undefined) {
      await linkPath(loader, [root], [to]);
      return linkPath(loader, [to], [root]);
    }
    for (const [side, way] of [
      ['callers', 'up'],
      ['callees', 'down'],
    ] as const) {
      if (direction !== 'both' && direction !== side) continue;
      await linkWalk(loader, [root], way, depth + 1);
      const opened = Object.keys(expanded).flatMap((key) =>
        expanded[key] && key.startsWith(`${side} `) ? key.slice(side.length + 1) : [],
      );
      await packsOf(...opened)(loader);
      await linkWalk(loader, opened, way, 2);
    }
  };

/** What the tool of this name would load. */
export const asFor =
  (tool: string, input: object): PackQuestion =>
  (loader, { questions }) =>
    questions.get(tool)?.(loader, input as never);
