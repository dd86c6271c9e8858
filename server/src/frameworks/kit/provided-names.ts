import { Flag, has } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { resolvedToDecls } from '../../languages/kit/types';
import type { Provider } from './framework';

/** The exports of some files can be named without an import. `offers` is given the keys of that file and of its user. */
export const providedNames = (offers: (key: string, user: string, ev: Evaluation) => boolean): Provider => ({
  resolve({ kind, name, decl, owner: { file } }, ev) {
    if (kind !== 'name' || decl) return undefined;
    const offered = ev
      .symbolsNamed(ev.languageOf(file), name)
      .filter(
        (one) =>
          one.holder === '' &&
          has(one, Flag.Exported) &&
          inOneRepo(one.key, file.path) &&
          offers(one.key, file.path, ev),
      );
    const closest = nearest(offered, file.path, ({ key }) => key);
    return closest.every(({ key }) => key === closest[0].key)
      ? resolvedToDecls(closest.flatMap((one) => one.load() ?? []))
      : undefined;
  },
});
