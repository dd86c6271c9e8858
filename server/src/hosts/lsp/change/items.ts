// The rows that all parts of the view are made of.
import { contractKinds } from '../../../contracts/model';
import type { Engine } from '../../../engine/engine';
import { lacksSource, sourceOf } from '../../../lookup/source';
import type { ChangePlace, Listed } from '../../../protocol/messages-change';
import { contractLabel, type Spot } from '../../../protocol/messages-explorer';
import { placeOfKey } from '../../../review/model';
import { isGeneratedPath } from '../../../workspace/file-roles';
import { keyOfSpot } from '../places';

const mostItems = 200;
export const mostPlaces = 50;

/** Only the rows that are sent are made, since each may cost a file's text. */
export const listOf = <Item, Row>(all: readonly Item[], rowOf: (item: Item) => Row, most = mostItems): Listed<Row> => ({
  rows: all.slice(0, most).map((item) => rowOf(item)),
  total: all.length,
});

export const noPlaces: Listed<ChangePlace> = { rows: [], total: 0 };

export const spotAt = ({ repo, path, line, at }: Spot): Spot => ({ repo, path, line, at });

/** A line of configuration may hold a secret, so only source is quoted. */
export function quoted(engine: Engine, spot: Spot): ChangePlace {
  const key = keyOfSpot(spot);
  if (!engine.graph.file(key) || lacksSource(engine, key)) return { spot: spotAt(spot) };
  const source = sourceOf(engine, key);
  return {
    spot: spotAt(spot),
    code: spot.at === undefined ? source.excerptOfLine(spot.line) : source.excerpt(spot.at),
  };
}

const contractId = new RegExp(`\\b(${contractKinds.join('|')})::\\S+`, 'g');

/** Names a contract as people do, and leaves out a lone repository's name in front of a path. */
export function plainSentence({ repositories }: Engine, sentence: string): string {
  const labelled = sentence.replace(contractId, contractLabel);
  return repositories.length === 1 ? ` ${labelled}`.replaceAll(` ${repositories[0].name}/`, ' ').slice(1) : labelled;
}

export const isGenerated = (key: string): boolean => isGeneratedPath(placeOfKey(key).path);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
