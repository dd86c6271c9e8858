import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { Provider } from './framework';
import { defaultExportOf } from './lazy-components';

export interface ComponentTable {
  /** Keeps the cached names apart from those of other tables. */
  id: string;
  /** The tags by which a `.vue` file can be used. */
  tagsOf(key: string, ev: Evaluation): string[];
  /** Whether one file is part of the application that has the other as a component. */
  offers(key: string, user: string): boolean;
}

/** The components of some folders can be used without an import. */
export const providedComponents = ({ id, tagsOf, offers }: ComponentTable): Provider => ({
  resolve({ kind, name, use, target, decl, owner: { file } }, ev) {
    const isWanted = kind === 'name' ? use === 'render' && !decl : target?.name === '#components';
    if (!isWanted) return undefined;
    const byTag = ev.project.cached(`${id} components`, () =>
      groupBy(
        ev.project.filesNamed('*.vue').flatMap((key) => tagsOf(key, ev).map((tag) => ({ key, tag }))),
        ({ tag }) => tag,
      ),
    );
    const keys = new Set(byTag.get(name)?.map(({ key }) => key));
    const closest = nearest(
      [...keys].filter((key) => inOneRepo(key, file.path) && offers(key, file.path)),
      file.path,
      String,
    );
    return closest.length === 1 ? defaultExportOf(closest[0], ev) : undefined;
  },
});
