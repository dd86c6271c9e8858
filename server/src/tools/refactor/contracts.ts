/** Warns of a renamed name that another service knows too. Its side is never edited: the two are released apart. */
import { describeSite, type Site } from '../../contracts/model';
import { folded } from '../../contracts/payloads/shape';
import type { Engine } from '../../engine/engine';
import { SourceText } from '../../lookup/source';
import type { Plan } from '../../refactor/plan';
import { comparedContracts } from '../contracts/service';
import { someOf } from '../shared/answer-writer';

export function contractWarnings(engine: Engine, { files }: Plan, name: string): string[] {
  const edited = new Set(
    files.flatMap(({ key, before = '', edits }) => {
      const source = new SourceText(before);
      // `name: newName` keeps the key that is sent.
      return edits
        .filter(({ text }) => !text.startsWith(`${name}:`))
        .map(({ start }) => `${key}:${source.lineAt(start)}`);
    }),
  );
  const isEdited = ({ key, line }: Pick<Site, 'key' | 'line'>): boolean => edited.has(`${key}:${line}`);
  const { fieldUses, links } = comparedContracts(engine);
  const sides = new Set<string>();
  for (const { provider, sites, path, found } of fieldUses) {
    const source = found?.source;
    // A tag or an alias keeps the name on the wire.
    if (folded(path.at(-1) ?? '') !== folded(name)) continue;
    const others = source && isEdited(source) ? sites : sites.some(isEdited) ? [source ?? provider.site] : [];
    for (const site of others) if (!isEdited(site)) sides.add(`${site.key}:${site.line} (${provider.id})`);
  }
  for (const { consumer, provider } of links) {
    // A route is found by its path, but a remote method or a resolver by its name.
    if (provider.kind === 'http' || folded(provider.id.split(/\W/).at(-1) ?? '') !== folded(name)) continue;
    const isHandler =
      provider.handler >= 0 &&
      isEdited({ key: engine.graph.fileOf(provider.handler).key, line: engine.graph.info(provider.handler).line });
    const other = isHandler || isEdited(provider.site) ? consumer : isEdited(consumer.site) ? provider : undefined;
    if (other) sides.add(`${describeSite(other.site)} (${provider.id})`);
  }
  return sides.size > 0
    ? [`Warning: the name ${name} crosses a contract. The other side is ${someOf([...sides])}.`]
    : [];
}
