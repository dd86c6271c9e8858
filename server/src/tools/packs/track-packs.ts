import fs from 'node:fs';
import type { Engine } from '../../engine/engine';
import { hiddenAmong } from '../../packs/directory';
import { isFolderOfPacks } from '../../packs/local-source';
import { PackError } from '../../packs/seal';
import { isUrl } from '../../protocol/catalogue-url';
import { InputError } from '../../protocol/input-error';
import { isScipPath } from '../../scip/source';
import { attempt } from '../../workspace/errors';
import { checkoutsOf } from '../../workspace/repositories';
import { plural } from '../shared/answer-writer';
import { namesOf } from './loader';
import { describeOrigin, originRecord } from './service';

/** Describes the packs at a place, or gives undefined if it is no source of packs. Throws if none of them can be used. */
export async function packsAt(engine: Engine, place: string, signal?: AbortSignal) {
  if (!isUrl(place) && !attempt(() => fs.statSync(place).isFile()) && !isFolderOfPacks(place)) return undefined;
  const source = (await engine.packRegistry()).sourceAt(place);
  source.noteCheckouts?.(checkoutsOf(engine.repositories));
  const { packs } = await (source.refresh?.(signal) ?? source.catalogue(signal));
  if (packs.length === 0) throw new PackError(source.warnings.join('\n') || `${place} lists no pack.`);
  const what = isScipPath(place)
    ? `It is a SCIP index, and now the pack ${packs[0].name} with ${plural(packs[0].files, 'file')}${packs[0].hasSource ? '' : ' and no source'}.`
    : packs.length === 1
      ? `It is a pack of ${packs[0].name} ${describeOrigin(packs[0])}.`
      : `It has ${plural(packs.length, 'pack')}: ${namesOf(packs.map(({ name }) => ({ repo: name })))}.`;
  return {
    lines: [
      `${what} Packs are read-only, and loaded when a question needs them.`,
      ...source.warnings.map((why) => `Left out: ${why}`),
      ...hiddenAmong(packs),
    ],
    data: { packs: packs.map((pack) => originRecord(pack.name, pack)), refused: source.warnings },
  };
}

/** The tracked source that is nothing but a pack of this name. Throws if the pack comes with others. */
export async function sourceOfPack(engine: Engine, name: string, signal?: AbortSignal): Promise<string | undefined> {
  const { packs, replaced, catalogues } = await engine.packDirectory(signal);
  const pack = [...packs.values(), ...replaced.values()].find(({ repo }) => repo === name);
  const others = pack && catalogues.get(pack.source)?.packs.filter((one) => one.name !== pack.name);
  if (pack && others?.length)
    throw new InputError(
      `${name} comes from ${pack.source.location} with ${plural(others.length, 'other pack')}. Remove that to stop tracking them all.`,
    );
  return pack?.source.location;
}
